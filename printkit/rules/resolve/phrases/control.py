"""Words that govern other statements: if, while, repeat and for each."""

from typing import Any

from printkit.rules.resolve.blocks import below
from printkit.rules.resolve.costs import has_cost
from printkit.rules.resolve.phrases.descriptions import Wanted
from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.phrases.players import HIGH, LOW, PLAYER, in_order, sharing_ties
from printkit.rules.resolve.phrases.sentences import (
    Body,
    acting,
    by_subject,
    deed,
    is_said_to_each,
    note_held,
    suffix,
)
from printkit.rules.resolve.phrases.things import OnEach
from printkit.rules.resolve.phrases.traits import numeric_trait
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, find, has, substitute, used_in
from printkit.rules.tree.statements import Block


def _rest(statement: Parse | None) -> Body:
    """The rest of the line, or else the lines under it."""
    return lambda s: s.read(statement) if statement else below(s)


def _inside(s: Scope, inner: Scope, body: Body) -> Block:
    steps = body(inner)
    inner.mentions = (
        *s.mentions,
        *(
            e._replace(sort="did if", name=("may",) * has(st.May, steps)) if e.sort == "did" else e
            for e in inner.mentions[len(s.mentions) :]
        ),
    )
    s.learn(inner, "inner")
    return steps


def _asked(s: Scope, condition: Parse) -> v.Condition:
    """Read a condition. What it asks about is then "it"."""
    test: v.Condition = s.read(condition)
    first = v.conjuncts(test)[0]
    note_held(s, test)
    first = first.test if isinstance(first, v.Not) else first
    about = getattr(first, "card", None) or getattr(first, "left", None)
    about = about.card if isinstance(about, v.Cell) else about
    if isinstance(about, v.Card) and not isinstance(about, Variable):
        s.remember("card", ("card",), about, "asked")
    elif isinstance(about, v.Count) and isinstance(cards := about.things, v.Selection):
        has_card = any(each.sort == "card" and each.meaning != THIS for each in s.mentions)
        is_holding = s.line.words[condition.start].stem in ("you", "they", "there")
        if cards.where and first == v.Compare(about, ">=", v.ONE) and not has_card:
            s.remember("some", (), cards, "inner")
        elif not (cards.where or has_card or is_holding):
            s.remember("it", (), cards.source, "inner")
    return test


@phrase("opener", "{if|unless} <condition> [then] [<statement>]", lazy=True)
def _if(s: Scope, word: Word, condition: Parse, statement: Parse | None) -> Block:
    if statement:
        # The comma shows where the condition ends.
        first = s.line.words[statement.start]
        if (
            first.stem in ("for", "per")
            and not first.after_comma
            and s.line.stems[statement.start - 1] != "then"
        ):
            raise Misreading
        s.meets(Convention.SHORTHAND, not s.line.words[statement.start].after_comma)
    return _conditional(s, _rest(statement), word, condition)


def _conditional(s: Scope, body: Body, word: Word, condition: Parse) -> Block:
    test = v.negated(_asked(s, condition), word.stem == "unless")
    inner = s.but()
    # What a "may" named is not there if it was declined.
    if isinstance(test, v.Not) and isinstance(test.test, v.Done):
        inner.mentions = tuple(
            e._replace(sort="gone") if e.doubt == "maybe" and e.sort != "player" else e for e in s.mentions
        )
    steps = _inside(s, inner, body)
    return _as_long_as(test, steps, False) or (st.If(test, body=steps),)


def _as_long_as(test: v.Condition, steps: Block, is_said: bool) -> Block:
    """Return bonuses or triggers that hold only while the test does, if the steps are nothing else.

    A mere "if" does that only to a bonus that lasts as long as the card that it is printed on.
    """
    held: list[st.Statement] = []
    for step in steps:
        if isinstance(step, st.Modify) and (step.lasting.anchor == THIS or is_said):
            held.append(step.but(where=step.where.but(test=v.joined("and", step.where.test, test))))
        elif isinstance(step, st.Whenever) and is_said:
            held.append(step.but(test=v.all_of([step.test, test])))
        else:
            return ()
    return tuple(held)


@phrase("opener", "[for] as long as <condition> <statement>")
def _so_long(_s: Scope, test: v.Condition, steps: Block) -> Block:
    if not (held := _as_long_as(test, steps, True)):
        raise Misreading
    return held


suffix("[for] as long as <condition>")(lambda s, body, test: _so_long(s, s.read(test), body(s)))


@suffix("{if|unless} <condition>", "[but] only {if} <condition>")
def _if_after(s: Scope, body: Body, word: Word, condition: Parse) -> Block:
    _look_ahead(s, body, condition)
    return _conditional(s, body, word, condition)


def _look_ahead(s: Scope, body: Body, condition: Parse) -> None:
    """In "discard the top card of the deck if it is red", "it" is the card that the deed names."""
    words = s.words_of(condition)
    if words[-1].stem in ("1", "any") and (some := next(iter(find(st.Some, body(s.but()))), None)):
        s.remember("one", (), some.selection)
    if words[-1].stem == "none" and (changes := find(st.Change, body(s.but()))):
        s.remember("store", (), changes[0].store)
    pronoun = next((word for word in words if word.stem in ("it", "its")), None)
    if not pronoun:
        return
    first = next(iter(find(st.Handling, body(s.but()))), None)
    if first and isinstance(first.cards, v.Card):
        s.remember("card", ("card",), first.cards)
    elif s.find("card") in (None, THIS) and (first or find(st.Deal, body(s.but()))):
        raise s.mistake(f"No card is in hand yet for '{pronoun.text}' to mean. Name the card first.", pronoun)


@suffix("if able|possible", "if you|they can", by=Convention.SET_PHRASE)
def _if_able(s: Scope, body: Body) -> Block:
    """In full, or not at all."""
    if has(st.Choice, steps := body(s)):
        raise Misreading
    return (st.InReturn(steps, body=()),)


@phrase("opener", "if ( able|possible | you|they can ) <statement>", by=Convention.SHORTHAND, lazy=True)
def _if_able_first(s: Scope, statement: Parse) -> Block:
    if not s.line.words[statement.start].after_comma:
        raise Misreading
    done, steps = s.variable(v.Done), _if_able(s, _rest(statement))
    s.remember("did", (), (done, s.actor))
    return (st.Attempt(done, body=steps),)


@suffix("unless there is a tie", "including tie")
def _with_a_word_on_ties(s: Scope, body: Body) -> Block:
    if not has((v.Leader, v.Leads), (steps := body(s), s.pending)) and s.actor == s.context.you:
        raise Misreading
    return steps


@phrase("opener", "unless <player> <simple> <statement>", by=Convention.SHORTHAND, lazy=True)
def _unless_paid_first(s: Scope, player: Parse, act: Parse, statement: Parse) -> Block:
    if not s.line.words[statement.start].after_comma:
        raise Misreading
    return _unless_paid(s, _rest(statement), player, act)


@suffix("unless <player> <simple> [( for each|every | per ) <things>]", by=Convention.SHORTHAND)
def _unless_paid(s: Scope, body: Body, player: Parse, act: Parse, things: Parse | None = None) -> Block:
    """ "Discard a card unless you pay 2 coins" offers the choice."""
    done, label = s.variable(v.Done, s.line.words[act.start]), " ".join(word.text for word in s.words_of(act))

    def offer(inner: Scope) -> Block:
        paying = _rest(act)
        if not has_cost(steps := _for_each(inner, paying, things) if things else deed(inner, paying)):
            raise Misreading
        return (st.May(inner.actor, None, label, body=steps),)

    first = s.line.words[player.start]
    if first.stem in ("a", "any") and first.text:
        return _unless_anyone(s, body, player, offer)
    return st.Attempt(done, body=by_subject(s, player, offer)), st.If(
        v.Not(done), body=_inside(s, s.but(), body)
    )


def _unless_anyone(s: Scope, body: Body, player: Parse, offer: Body) -> Block:
    """They are asked in turn, until one agrees."""
    outer, done, agreed = s.apart(), s.variable(v.Done), s.variable(v.NumberVariable, tag="agreed")
    seat = outer.read(player)
    if len(outer.pending) != 1 or outer.pending[0].variable != seat:
        raise Misreading
    nobody, players = v.Compare(agreed, "==", v.ZERO), outer.pending[0].players
    asking = st.Attempt(done, body=offer(acting(outer, seat))), st.If(done, body=(st.Let(agreed, v.ONE),))
    loop = st.For(seat, players, body=(st.If(nobody, body=asking),))
    return st.Let(agreed, v.ZERO), loop, st.If(nobody, body=_inside(s, s.but(), body))


@phrase("otherwise", "( otherwise|else | if not ) [<statement>]", lazy=True)
def _otherwise(s: Scope, statement: Parse | None) -> Block:
    return _inside(s, s.but(), _rest(statement))


@phrase(
    "opener",
    "( each|every|any|a|all player|opponent | those | player ) where who "
    "( do|did [{not}] [so] | can|could {not} ) <statement>",
    lazy=True,
)
def _those_who_did(s: Scope, is_not: Word | None, statement: Parse, actor: v.Player | None = None) -> Block:
    return _if_they_did(s, _rest(statement), is_not, actor)


def _words_before_who(s: Scope) -> list[str]:
    stems = [word.stem for word in s.words]
    return [stems[at - 1] for at, stem in enumerate(stems) if stem == "where" and at]


def _if_they_did(s: Scope, body: Body, is_not: Word | None, actor: v.Player | None) -> Block:
    done, seat = s.find("did") or (None, None)
    if not (done and isinstance(seat, v.PlayerVariable)):
        raise Misreading
    before, said = s.latest("subject"), {word.stem for word in s.words}
    is_described = (
        before and before.line and getattr(before.meaning, "where", None) and "may" not in before.line.stems
    )
    # After "each player who holds a wolf …", "who does not" is about holding one.
    if is_described and said.isdisjoint({"can", "could"}):
        raise Misreading
    test = v.negated(done, is_not)
    # After "each player may …", "each opponent who does" leaves you out.
    if "opponent" in _words_before_who(s) and not (before and getattr(before.meaning, "besides", None)):
        test = v.joined("and", test, v.Not(v.Same(seat, s.context.you)))
    return (st.If(test, body=_inside(s, s.but(actor=actor or seat), body)),)


@phrase(
    "opener", "for each|every one|player|opponent where who|that do|did [{not}] [so] <statement>", lazy=True
)
def _for_those_who_did(s: Scope, is_not: Word | None, statement: Parse) -> Block:
    return _those_who_did(s, is_not, statement, s.actor)


@suffix("for each|every one|player|opponent where who|that do|did [{not}] [so]")
def _for_those_who_did_after(s: Scope, body: Body, is_not: Word | None) -> Block:
    return _if_they_did(s, body, is_not, s.actor)


@phrase("opener", "<start> <statement>")
def _starting_with(s: Scope, start: v.Player, steps: Block) -> Block:
    loop = next(iter(find(st.For, steps)), None)
    if not (loop and isinstance(loop.among, v.Players) and s.words[0].stem != "("):
        raise Misreading
    return substitute(steps, {loop: loop.but(among=loop.among.but(start=start))})


@phrase(
    "opener", "in turn|player|clockwise order <statement>", "in turn <statement>", by=Convention.SHORTHAND
)
def _in_turn_order(_s: Scope, steps: Block) -> Block:
    if not isinstance(getattr(steps[0], "among", None), v.Players):
        raise Misreading
    return steps


phrase("opener", "either way <statement>", "in either|any case <statement>")(lambda _s, steps: steps)


@phrase("opener", "as {step} {LETTER} [<statement>]", lazy=True)
def _as_step(s: Scope, noun: Word, letter: Word, statement: Parse | None) -> Block:
    return (st.Attempt(lettered(noun, letter), body=_rest(statement)(s)),)


# Loops


@phrase("opener", "[repeat] {while|until} <condition> [as long as {possible}] [<statement>]", lazy=True)
def _while(s: Scope, word: Word, condition: Parse, can: Word | None, statement: Parse | None) -> Block:
    test = v.negated(s.read(condition), word.stem == "until")
    steps = _inside(s, s.but(), _rest(statement))
    return (
        _so_long(s, test, steps)
        if has((st.Modify, st.Whenever), steps)
        else (st.While(test, bool(can), body=steps),)
    )


@suffix("{while|until} <condition>")
def _while_after(s: Scope, body: Body, word: Word, condition: Parse) -> Block:
    """Drawing or discarding also stops when there is nothing left."""
    _look_ahead(s, body, condition)
    test = v.negated(s.read(condition), word.stem == "until")
    steps = _inside(s, s.but(), body)
    if has((st.Modify, st.Whenever), steps):
        return _so_long(s, test, steps)
    return (st.While(test, isinstance(steps[-1], st.Deal | st.DrawByRule | st.Move), body=steps),)


def _adds_up(steps: Block) -> bool:
    return isinstance(steps[-1], st.Modify) or (len(steps) == 1 and isinstance(steps[0], st.Change))


def repeated(times: v.Value, steps: Block) -> Block:
    """Points and counters that are gained so many times are gained at once."""
    if isinstance(steps[-1], st.Modify):
        return tuple(
            e.but(amount=v.plus(e.amount, times, "*")) if isinstance(e, st.Modify) else e for e in steps
        )
    first = steps[0]
    if (
        len(steps) == 1
        and isinstance(first, st.Change)
        and not has((v.Stored, v.Score, v.Formula), first.amount)
    ):
        times = times if isinstance(times, v.Count | v.Whole) else v.Arithmetic("max", times, v.ZERO)
        return (first.but(amount=v.plus(first.amount, times, "*")),)
    return (st.Repeat(times, body=steps),)


@phrase("opener", "[repeat [this] | do this|following] ( <number> times | {twice} ) [<statement>]", lazy=True)
def _repeat(s: Scope, number: Parse | Word, statement: Parse | None) -> Block:
    times = v.Whole(2) if isinstance(number, Word) else s.read(number)
    return (st.Repeat(times, body=_inside(s, s.but(), _rest(statement))),)


@suffix("<amount> times", "twice", by=Convention.SHORTHAND)
def _repeat_after(s: Scope, body: Body, number: Parse | None = None) -> Block:
    return (st.Repeat(s.read(number) or v.Whole(2), body=_inside(s, s.but(), body)),)


@suffix("up to <amount> times")
def _at_will_after(s: Scope, body: Body, number: Parse) -> Block:
    steps = _inside(s, s.but(), body)
    return (st.Repeat(s.read(number), body=steps if has(st.May, steps) else (st.May(s.actor, body=steps),)),)


phrase("opener", "[repeat [this]] up to <amount> times [<statement>]", lazy=True)(
    lambda s, n, rest: _at_will_after(s, _rest(rest), n)
)


def _for_players(s: Scope, body: Body, players: v.Players, label: Any = None) -> Block:
    seat = label or s.variable(v.PlayerVariable, tag="each")
    if not isinstance(seat, v.PlayerVariable):
        raise Misreading
    is_table = s.context.section == "table" and s.actor == v.Active()
    who = v.Team(seat) if players.by_team and not label else seat
    inner = acting(s, who) if is_table else s.but(each=who)
    if not (is_table or label) and is_said_to_each(s, players):
        inner = s.but(actor=who, you=who, each=None)
    inner.remember("player", PLAYER, who)
    if isinstance(who, v.Team):
        inner.remember("team", (), who)
    steps = body(inner)
    if seat not in used_in(steps) and _adds_up(steps) and not label:
        return repeated(v.Count(sharing_ties(players).but(start=None)), steps)
    return (st.For(seat, sharing_ties(in_order(s, players)), body=steps),)


def _for_cards(s: Scope, body: Body, wanted: Wanted | v.Cards, label: Any = None) -> Block:
    card = label or s.variable(v.CardVariable, tag="each")
    if not isinstance(card, v.CardVariable):
        raise Misreading
    inner, cards = s.but(), wanted.cards(s.but(is_having=True)) if isinstance(wanted, Wanted) else wanted
    inner.remember("card", wanted.fits.noun if isinstance(wanted, Wanted) else ("card",), card)
    steps = body(inner)
    if card not in used_in(steps) and _adds_up(steps) and not label:
        return repeated(v.Count(cards), steps)
    return (st.For(card, cards, body=steps),)


def _for_values(s: Scope, body: Body, column: Name, label: Any = None) -> Block:
    value, inner = label or s.variable(v.ValueVariable, tag="each"), s.but()
    if not isinstance(value, v.ValueVariable):
        raise Misreading
    inner.remember("value", column.stems, value)
    inner.remember("column", (), (value, v.Trait(column.meaning)))
    return (st.For(value, v.Trait(column.meaning), body=body(inner)),)


def _for_places(s: Scope, body: Body, among: v.Slots | v.Parts, label: Any = None) -> Block:
    sort, name = (v.PileVariable, "pile") if isinstance(among, v.Slots) else (v.CardsVariable, "cards")
    each, inner = label or s.variable(sort, tag="each"), s.but()
    if not isinstance(each, sort):
        raise Misreading
    inner.remember(name, (), each)
    if isinstance(among, v.Slots):
        inner.remember("it", (), each)
    steps = body(inner)
    if isinstance(among, v.Parts) and each not in used_in(steps) and _adds_up(steps) and not label:
        return repeated(v.Count(among), steps)
    return (st.For(each, among, body=steps),)


def _for_each(s: Scope, body: Body, things: Parse, label: Parse | None = None) -> Block:
    def loop(inner: Scope) -> Block:
        each, name = inner.read(things), inner.read(label)
        if isinstance(each, OnEach) and not name:
            return (st.For(each.card, each.cards, body=repeated(each.number, body(inner.but()))),)
        if isinstance(each, v.Value):
            if name:
                raise Misreading
            return repeated(each, body(inner.but()))
        over = {v.Players: _for_players, Name: _for_values, v.Slots: _for_places, v.Parts: _for_places}.get(
            type(each), _for_cards
        )
        return over(inner, body, each, name)  # type: ignore[operator, no-any-return]

    return deed(s, loop)


@phrase("opener", "for each|every|all <things> [<label>] [<statement>]", lazy=True)
def _for(s: Scope, things: Parse, label: Parse | None, statement: Parse | None) -> Block:
    if statement:
        s.meets(Convention.SHORTHAND, not s.line.words[statement.start].after_comma)
    return _for_each(s, _rest(statement), things, label)


@suffix("( for each|every | per ) <things>")
def _so_much_for_each(s: Scope, body: Body, things: Parse) -> Block:
    """In "your coins plus 1 point for each wolf", only what follows "plus" is repeated."""

    def undivided(inner: Scope) -> Block:
        steps = body(inner)
        is_a_sum = any(getattr(getattr(each, "amount", None), "sign", "") in ("+", "-") for each in steps[:1])
        before = s.line.stems[: things.start]
        if is_a_sum and not steps[1:] and {"plus", "minus", "+"} & {*before} and ")" not in before:
            raise Misreading
        return steps

    return _for_each(s, undivided, things)


same("ordering", "<trait>", "<each_ones>")
_ENDS = f"{{{HIGH}|{LOW}}}"


@phrase(
    "order",
    "in {ascending|increasing|descending|decreasing} order of <ordering>",
    f"from {_ENDS} ( to {HIGH}|{LOW} [by] <ordering> | <ordering> to {HIGH}|{LOW} )",
    f"{_ENDS} <ordering> first",
)
def _order(s: Scope, word: Word | None, by: v.Trait | v.Tally) -> tuple[bool, v.Trait | v.Tally]:
    """Return whether the highest goes first. Readers differ if nothing says."""
    return word.stem in ("descending", "decreasing", *HIGH.split("|")) if word else s.either(False, True), by


phrase("order", f"in order of <ordering> [{_ENDS} first]")(lambda s, by, word: _order(s, word, by))
phrase("order", "sorted by '(' <number> ')'")(lambda _s, key: (False, key))


@phrase("opener", "for each|every <things> [<label>] from left to right [<statement>]", lazy=True)
def _from_the_left(s: Scope, things: Parse, label: Parse | None, statement: Parse | None) -> Block:
    """That is the order of a row anyway."""
    steps = _for(s, things, label, statement)
    if isinstance(getattr(steps[-1], "among", None), v.Players):
        raise Misreading
    return steps


@phrase("opener", "for each|every <things> [<label>] <order> [<statement>]", lazy=True)
def _for_in_order(
    s: Scope, things: Parse, label: Parse | None, order: Parse, statement: Parse | None
) -> Block:
    *before, loop = _for(s, things, label, statement)
    is_falling, key = s.read(order)
    if not isinstance(loop, st.For):
        raise Misreading
    if isinstance(key, v.Trait) and isinstance(loop.variable, v.CardVariable):
        key = v.Cell(loop.variable, numeric_trait(s, key))
    elif isinstance(key, v.Tally) and isinstance(loop.variable, v.PlayerVariable):
        key = substitute(key.number, {key.variable: loop.variable})
    if not isinstance(key, v.Value):
        raise Misreading
    return *before, loop.but(key=v.Arithmetic("-", v.ZERO, key) if is_falling else key)


@phrase(
    "opener",
    "for <described_player> <label> [<statement>]",
    "for '(' <player> ')' <label> [<statement>]",
    "for <lettered_player> <label> [<statement>]",
    lazy=True,
)
def _for_one(s: Scope, player: Parse, label: Parse, statement: Parse | None) -> Block:
    who, seat = s.read(player), s.read(label)
    if not isinstance(seat, v.PlayerVariable):
        raise Misreading
    return (st.ForPlayer(seat, who, body=_rest(statement)(s.but())),)
