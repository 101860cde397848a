""" "Choose one", and the options under it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from printkit.rules.resolve.blocks import Below, below
from printkit.rules.resolve.phrases.calls import rule_for
from printkit.rules.resolve.phrases.card_moves import Destination, check_facing, move, play
from printkit.rules.resolve.phrases.dice import SPENDING
from printkit.rules.resolve.phrases.picks import is_hidden
from printkit.rules.resolve.phrases.piles import discard_pile, hand, pile_of
from printkit.rules.resolve.phrases.players import PLAYER, in_order, sharing_ties
from printkit.rules.resolve.phrases.secrets import unseen_pile
from printkit.rules.resolve.phrases.sentences import FILLERS, Chain, option_named, sentence
from printkit.rules.resolve.phrases.tricks import may_be_played
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.sequels import noting
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading, Remedy, as_written
from printkit.rules.syntax.words import Stems, Word, stem
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find
from printkit.rules.tree.statements import Block, Option, Pick

_PARTICLES = {"over", "up", "down", "face", "away", "back", "aside", "off", "out"}
_NOT_PUTTING = {"name", "choose", "pick", "look", "peek", "reveal", "show", "take", "buy", "steal", "guess"}
_INTO = ("in", "into", "on", "onto", "to")
_MOST_PICKS = 4
Wording = tuple[Word | Pick, ...]


class _Riders(NamedTuple):
    test: v.Condition | None = None
    once_a: Any = ""
    again: bool = False
    price: Block = ()


@phrase("wording", "{FREE}")
@phrase("wording", "{draw} a card", by=Convention.SET_PHRASE)
@phrase("quoted_wording", "{QUOTED}")
def _first_word(_s: Scope, word: Word) -> Wording:
    return (word,)


@phrase("wording", "<wording> {FREE}", by=Convention.SHORTHAND)
@phrase("wording", "<wording> <pick>")
@phrase("quoted_wording", "<quoted_wording> ( {QUOTED} | <named_pick> )")
def _next_part(s: Scope, before: Wording, part: Word | Pick) -> Wording:
    # A word between two picks is as plain as the verb.
    is_linked = isinstance(part, Pick) and len(before) > 2 and isinstance(before[-2], Pick)
    s.meets(Convention.SHORTHAND, -(is_linked and isinstance(before[-1], Word) and not before[-1].is_quoted))
    return (*before, part)


@phrase("riders", "[<riders>] [but|open] [only] {if|unless} <condition>")
def _condition(_s: Scope, riders: _Riders | None, word: Word, test: v.Condition) -> _Riders:
    riders = riders or _Riders()
    return riders._replace(test=v.all_of([riders.test, v.negated(test, word.stem == "unless")]))


@phrase("riders", "[<riders>] <following>", by=Convention.SET_PHRASE)
def _following(s: Scope, riders: _Riders | None, trait: v.Trait) -> _Riders:
    if not (card := s.find("card")):
        raise Misreading
    return _condition(s, riders, s.words[0], may_be_played(s, card, trait))


@phrase("riders", "[<riders>] <paying>")
def _paying(s: Scope, riders: _Riders | None, price: tuple[v.Trait, v.Stored]) -> _Riders:
    if not (card := s.find("card")):
        raise Misreading
    return (riders or _Riders())._replace(price=(st.Change("pay", v.Cell(card, price[0]), price[1]),))


@phrase("riders", "[<riders>] once a|per|each {turn|round|game}")
def _once(_s: Scope, riders: _Riders | None, period: Word) -> _Riders:
    return (riders or _Riders())._replace(once_a=period.stem)


@phrase("riders", "[<riders>] [and] then choose again")
def _again(_s: Scope, riders: _Riders | None) -> _Riders:
    return (riders or _Riders())._replace(again=True)


def _finished(s: Scope, option: Option, riders: _Riders | None) -> Option:
    test, once_a, again, price = riders or _Riders()
    if price and option.label[:1] == ("sell",):
        raise Misreading
    body = (*price, *option.body, *(below(s) if s.line.children else ()), *[st.Signal("again")] * again)
    return option.but(test=test, once_a=once_a, body=body, own=option.own + len(price))


@phrase("option", "<quoted_wording> [<riders>]")
def _explicit(s: Scope, parts: Wording, riders: _Riders | None) -> Option:
    """Words in quotes name the move, and do nothing."""
    words = tuple(
        each for part in parts for each in ([part] if isinstance(part, Pick) else part.text[1:-1].split())
    )
    if not words or isinstance(words[0], Pick):
        raise Misreading
    _check_picks(s, [each for each in words if isinstance(each, Pick)], may_be_hidden=True)
    return _finished(s, Option(words, None, "", (), _label(words)), riders)


def _label(parts: tuple[Any, ...]) -> tuple[str | int, ...]:
    numbers = iter(range(len(parts)))
    return tuple(
        next(numbers)
        if isinstance(part, Pick)
        else part
        if isinstance(part, str)
        else "the " * part.after_the + part.text
        for part in parts
    )


def _check_picks(s: Scope, picks: list[Pick], may_be_hidden: bool = False) -> None:
    if not may_be_hidden and any(is_hidden(s, pick) for pick in picks):
        raise s.mistake("The player cannot see these cards to pick one. Have them 'look at' them first.")
    if len(picks) > _MOST_PICKS or sum(isinstance(pick, st.GroupPick) for pick in picks) > 1:
        raise s.mistake(f"A move may name {_MOST_PICKS} things at most, and one set or run. Split it in two.")


@phrase("option", "<wording> [<target>] [<riders>]", lazy=True)
def _named_move(s: Scope, wording: Parse, where: Parse | None, riders: Parse | None) -> Option:
    parts: Wording = s.read(wording)
    verb, picks = s.words[0], [part for part in parts if isinstance(part, Pick)]
    _check_picks(s, picks)
    limits, target = s.read(riders), s.read(where)
    if target and (target.pick or (target.is_unsure and verb.stem in _NOT_PUTTING)):
        raise Misreading
    # In "a card in an empty space in your park", the park is where the space is.
    if target and picks and isinstance(picks[-1], st.SlotPick) and picks[-1].rows == target.place:
        link = parts[parts.index(picks[-1]) - 1]
        if isinstance(link, Word) and link.stem in _INTO:
            raise Misreading
    if target and target.is_unsure:
        is_put = verb.stem in ("put", "place", "lay") and target.place != v.NamedPile("hand", s.actor)
        s.meets(Convention.SET_PHRASE if is_put else Convention.SHORTHAND)
    spelt = [
        p if isinstance(p, Pick) else p.text.casefold()
        for at, p in enumerate(parts)
        if not (at and _is_filler(p))
    ]
    label = (as_written(s.words_of(wording)),) if verb.stem == "draw" and len(parts) == 1 else _label(parts)
    steps = _meaning(s, parts, target, len(s.words_of(wording)))
    plain = [part for part in parts if isinstance(part, Word)]
    rows: dict[v.Place, v.Place] = {
        pick.variable: pick.rows for pick in picks if isinstance(pick, st.SlotPick)
    }
    for side in (
        word for before, word in pairwise(plain) if before.stem == "face" and word.stem in ("up", "down")
    ):
        for step in find(st.Move, steps):
            check_facing(s, side, rows.get(step.target, step.target))
    return _finished(s, Option(tuple(spelt), None, "", steps, label, len(steps)), limits)


def _is_filler(part: Word | Pick) -> bool:
    return isinstance(part, Word) and part.stem in FILLERS


@phrase("option", "<chain> [<riders>]", lazy=True)
def _statement_as_option(s: Scope, words: Parse, riders: Parse | None) -> Option:
    chain: Chain = s.read(words)
    last, limits = chain[-1], s.read_with(riders)
    is_rider = any(
        each.words[0].stem in ("if", "unless", "but", "only", "following", "paying") for each in last.suffixes
    )
    is_rider |= any(
        each.is_opener
        and each.words[0].stem in ("if", "unless")
        and s.line.stems[each.act.start - 1] not in ("then", "and")
        for each in chain
    )
    if is_rider or chain[0].is_opener or [w.stem for w in last.words] == ["choose", "again"]:
        raise Misreading
    # A move that names what it picks goes before a statement that asks afterwards.
    s.meets(Convention.SET_PHRASE, -1 if len(s.words_of(words)) == 1 else 0)
    s.meets(Convention.RUNS_ON, -100)
    steps = sentence(s, chain)
    if _is_spelt_out(s, s.words[0]):
        message = "The lines under this option do again what it says. Name it by one word, or take them out."
        raise s.mistake(message)
    # An Attempt that nothing asks about is later unwrapped.
    own = sum(len(step.body) if isinstance(step, st.Attempt) else 1 for step in steps)
    return _finished(s, option_named(s.words_of(words), steps).but(own=own), limits)


def _is_spelt_out(s: Scope, verb: Word) -> bool:
    """Return whether the lines under an option say for themselves what its verb would do."""
    counted = {"counter", "token", "damage", *(stem(name) for name in s.unit.kept)}
    return any(
        word in (verb.stem, "put", "move")
        and (word != "put" or counted.isdisjoint(line.stems[at + 1 : at + 4]))
        for child in s.line.children
        for line in child.walk()
        for at, word in enumerate(line.stems)
    )


def _meaning(s: Scope, parts: Wording, target: Destination | None, length: int) -> Block:
    """Return what an option's own words do: the rule that has them, or what its verb says."""
    verb, picks = s.words[0], [part for part in parts if isinstance(part, Pick)]
    given = tuple(pick.variable for pick in picks)
    if not (s.line.children or target) and (rule := rule_for(s, _signature(parts))):
        s.meets(Convention.OWN_WORD, 3)
        s.meets(Convention.WHOLE_NAME, sum(isinstance(part, Word) for part in parts))
        return (st.Follow(s.actor, rule.title, given),)
    _refuse_stray_words(s, parts)
    cards = [each for each in given if isinstance(each, v.Cards)]
    if not target and picks and (steps := _implied_by_the_last(s, parts, picks, cards)):
        return steps
    is_implied = not (target or _is_spelt_out(s, verb))
    if (verb.stem == "draw" and not _is_spelt_out(s, verb)) or (
        verb.stem == "discard" and is_implied and not cards
    ):
        raise s.mistake(f"Say what to {verb.stem}.", verb, Remedy(f"{verb.stem} a card"))
    if is_implied and cards and (steps := _implied(s, parts, picks, cards)):
        return steps
    if target and not cards:
        raise s.mistake("This move names no card to put there.")
    if not (target or s.line.children or length == 1):
        raise s.mistake(
            "Say what this move does: on indented lines below it, or in a rule 'to …' with the same words."
        )
    return tuple(step for each in cards if target for step in move(s.but(), verb.stem, each, target))


def _implied_by_the_last(s: Scope, parts: Wording, picks: list[Pick], cards: list[Any]) -> Block:
    """Return what an option does with the die, the value or the slot that it ends in."""
    verb, last, first = s.words[0].stem, picks[-1], picks[0].variable
    said = {word for child in s.line.children for line in child.walk() for word in line.stems}
    # Lines that say nothing of the slot cannot be putting the card there.
    is_left_out = isinstance(last, st.SlotPick) and said.isdisjoint(
        {"slot", "space", "pile", "that", "there"}
    )
    if _is_spelt_out(s, s.words[0]) and not is_left_out:
        return ()
    if isinstance(last, st.DiePick) and verb in ("reroll", *SPENDING):
        dice = (v.Dice("count", "==", each.variable) for each in picks if isinstance(each, st.DiePick))
        return tuple(
            st.UseDice(s.actor, "reroll" if verb == "reroll" else "spend", each, v.ONE, "first")
            for each in dice
        )
    if isinstance(last, st.NumberPick) and not (picks[1:] or s.line.children):
        kept = s.unit.vocabulary.get("own_variable", (verb,))
        return (st.Set(v.Stored(kept.name, s.actor), last.variable),) if kept else ()
    if isinstance(last, st.ValuePick) and isinstance(first, v.Player) and verb in ("tell", "hint", "clue"):
        return (st.Tell(s.actor, unseen_pile(s, first), last.trait, last.variable),)
    link = parts[parts.index(last) - 1]
    if not (isinstance(last, st.SlotPick) and isinstance(link, Word) and link.stem in _INTO):
        return ()
    spec = s.unit.piles[last.rows.name]
    is_said = spec.columns or spec.is_several or not s.line.children
    return tuple(
        step for each in cards if is_said for step in move(s.but(), verb, each, Destination(last.variable))
    )


def _implied(s: Scope, parts: Wording, picks: list[Pick], cards: list[Any]) -> Block:
    verb, last = s.words[0].stem, picks[-1].variable
    is_from = any(isinstance(part, Word) and part.stem == "from" for part in parts)
    if is_from and isinstance(last, v.Player):
        raise Misreading
    if verb in ("swap", "exchange", "trade") and len(cards) == 2 and s.line.children:
        is_said = any({"swap", "exchange", "trade"} & set(e.stems) for c in s.line.children for e in c.walk())
        return () if is_said or not all(isinstance(each, v.Card) for each in cards) else (st.Swap(*cards),)
    if verb in ("give", "pass") and isinstance(last, v.Player) and s.line.children:
        target = hand(s, last)
    elif verb in ("trash", "exile", "scrap", "banish") and verb in s.unit.piles:
        target = pile_of(s, s.unit.piles[verb])
    elif verb == "play" and not s.line.children:
        return tuple(step for each in cards for step in play(s.but(), s.words[0], each))
    elif verb in ("discard", "take"):
        target = discard_pile(s) if verb == "discard" else hand(s)
    else:
        return ()
    if verb == "take" and isinstance(picks[0], st.CardPick) and picks[0].selection.source == target:
        raise s.mistake("Say where from, as in '- take a card from the market'.")
    return tuple(step for each in cards for step in move(s.but(), verb, each, Destination(target)))


def _refuse_stray_words(s: Scope, parts: Wording) -> None:
    """Words that were meant to describe a pick must not pass for part of the move's name."""
    first = next((at for at, part in enumerate(parts) if isinstance(part, Pick)), len(parts))
    for at, word in enumerate(parts[first:], first):
        is_link = at + 1 < len(parts) and isinstance(parts[at - 1], Pick) and isinstance(parts[at + 1], Pick)
        if isinstance(word, Word) and not (is_link or word.stem in FILLERS or word.stem in _PARTICLES):
            raise s.mistake(f"'{word.text}' is not understood as part of this option.", word)


def _signature(parts: Wording) -> list[Any]:
    signature: list[Stems | Any] = []
    for part in parts:
        if isinstance(part, Pick):
            signature.append(part.variable)
        elif signature and type(signature[-1]) is tuple:
            signature[-1] += (part.stem,)
        else:
            signature.append((part.stem,))
    return signature


# Choices


def _chooser(s: Scope) -> v.Player:
    """Under "for each other player", whoever the options have act also chooses."""
    each = s.context.each
    if each is None or s.actor != s.context.you:
        return s.actor
    lines = [line for child in s.line.children for line in child.walk()]
    said = {word for line in lines for word in line.stems}
    if any(child.stems[0] == "they" for child in s.line.children) or not said & {"them", "their", "that"}:
        return each
    return s.actor if said & {"them", "that"} else s.either(s.actor, each)


@phrase(
    "simple",
    "choose|pick one [option|effect | of these|following] [if you|they {can}]",
    by=Convention.SET_PHRASE,
)
def _choose_one(s: Scope, if_possible: Word | None) -> Block:
    lines, chooser = s.line.children, _chooser(s)
    if (s.find("rest") or s.find("roll")) and not lines:
        raise Misreading
    # On a card, "choose one: A or B" lists its options in one sentence.
    if len(lines) == 1 and not lines[0].is_bullet and "or" in lines[0].stems:
        return below(s.but(is_listing=True))  # type: ignore[no-any-return]
    inner = s.but(actor=chooser, each=None, is_named=False)
    sort: Any = "can" if if_possible or s.line.source.is_cell else "must"
    return (st.Choice(chooser, sort, below(inner, "options")),)


@phrase(
    "simple",
    "choose|pick {NUMERAL} [different] [option|effect | of these|following]",
    by=Convention.SET_PHRASE,
)
def _choose_several(s: Scope, word: Word, is_all: bool = False) -> Block:
    """One after another, and none twice."""
    if not 1 < int(word.stem) < len(s.line.children) + is_all:
        raise Misreading
    taken = [s.variable(v.NumberVariable, tag=f"taken {at}") for at in range(len(s.line.children))]

    def once_each(options: tuple[Option, ...]) -> Iterator[Option]:
        for option, flag in zip(options, taken, strict=False):
            yield noting(option, flag).but(test=v.all_of([v.Compare(flag, "==", v.ZERO), option.test]))

    chooser = _chooser(s)
    (options,) = below(s.but(actor=chooser, each=None, is_named=False), "options")
    choice = st.Choice(chooser, "can", (options.but(then=once_each),))
    return *(st.Let(each, v.ZERO) for each in taken), st.Repeat(v.Whole(int(word.stem)), body=(choice,))


@phrase("simple", "choose|pick one or both|more", by=Convention.OWN_WORD)
def _one_or_more(s: Scope) -> Block:
    *notes, loop = _choose_several(s, Word("", str(len(s.line.children))), is_all=True)
    (choice,), done = find(st.Choice, loop), s.variable(v.NumberVariable, tag="done")
    (options,) = find(Below, choice)
    begun = v.AnyOf(tuple(v.Compare(each.variable, "==", v.ONE) for each in find(st.Let, tuple(notes))))  # type: ignore[arg-type]
    stop = Option(("done",), begun, "", (st.Let(done, v.ONE),), ("done",))
    asking = st.If(v.Compare(done, "==", v.ZERO), body=(choice.but(options=(options, stop)),))
    return *notes, st.Let(done, v.ZERO), loop.but(body=(asking,))


@phrase("simple", "choose one {if|of} ( any is open | these alternative )")
def _explicit_choice(s: Scope, word: Word) -> Block:
    return (st.Choice(s.actor, "can" if word.stem == "if" else "or", below(s.but(each=None), "options")),)


@phrase("simple", "choose whether to do this [open only if <condition>]", by=Convention.SET_PHRASE)
def _whether(s: Scope, test: v.Condition | None) -> Block:
    return (st.May(s.actor, test, body=below(s)),)


@phrase("simple", "choose again")
def _choose_again(s: Scope) -> Block:
    if not s.context.in_choice:
        raise s.mistake("'Choose again' belongs under an option of 'choose one', in the same rule.")
    return (st.Signal("again"),)


@phrase("simple", "{choose|pick|name|call} <pick>")
def _choose(s: Scope, verb: Word, pick: Pick) -> Block:
    if isinstance(pick, st.CardPick) and verb.stem in ("choose", "pick"):
        raise Misreading
    if isinstance(pick, st.CardPick) and s.line.source.is_cell and s.words[-1].stem != "hand":
        pick = st.KindPick(pick.variable, pick.selection.where, hand(s))
    if is_hidden(s, pick):
        raise s.mistake("The player cannot see these cards to name one. Write 'name a kind of card'.")
    if isinstance(pick, st.KindPick):
        s.remember("named", (), pick.variable)
        s.remember("namer", (), s.actor)
    if isinstance(pick, st.DiePick):
        s.remember("count", (), pick.variable)
    if isinstance(pick, st.PlayerPick):
        s.remember("subject", (), pick.variable)
    return (st.Choose(s.actor, pick),)


@phrase(
    "opener",
    "each|every|all <players> [<label>] choose|pick one ( at once | in secret | at same time )",
    "each|every|all <players> [<label>] secretly|simultaneously choose|pick one",
    by=Convention.OWN_WORD,
)
def _all_at_once(s: Scope, players: v.Players, label: Any) -> Block:
    seat = label or s.variable(v.PlayerVariable)
    if not isinstance(seat, v.PlayerVariable):
        raise Misreading
    if any(line.stems[-2:] == ("choose", "again") for child in s.line.children for line in child.walk()):
        raise s.mistake("Choices that are made at once cannot be made again.")
    inner = s.but(actor=seat, you=seat, each=None)
    inner.remember("player", PLAYER, seat)
    return (st.AtOnce(seat, sharing_ties(in_order(s, players)), below(inner, "options")),)
