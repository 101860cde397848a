"""What goes on after its sentence is over: triggers, bonuses, and how long they last."""

from typing import Any, NamedTuple

from printkit.rules.resolve.blocks import below
from printkit.rules.resolve.phrases.comparing import trait_for
from printkit.rules.resolve.phrases.descriptions import Bound, Description, Wanted
from printkit.rules.resolve.phrases.named import lettered
from printkit.rules.resolve.phrases.on_cards import fighting_trait, in_play_cards
from printkit.rules.resolve.phrases.piles import face_up_rows
from printkit.rules.resolve.phrases.players import PLAYER
from printkit.rules.resolve.phrases.sentences import Body, suffix
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import BY_VERB
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import has, substitute
from printkit.rules.tree.statements import Block

# How long

_UNTIL = {
    "turn": "( [for rest of | during] this turn | until end of [this|your] turn | for rest of [your] turn )",
    "next turn": "until [start|beginning of] your next turn",
    "end of next turn": "until end of your next turn",
    "round": "( [for rest of | during] this round | until end of [this] round | for rest of round )",
    "game": "( for rest of game | permanently | from now on )",
    "in play": "( while | as long as | for as long as ) "
    "( this [card] is|stay|remain in play | you control this [card] )",
}
for _until, _text in _UNTIL.items():
    phrase("duration", _text, by=Convention.SET_PHRASE)(lambda _s, until=_until: until)


_ENDED_BY: dict[str, Any] = {"turn": "turn end", "next turn": "turn start", "round": "round end"}


def _lasting(s: Scope, until: Any = "", anchor: v.Card | None = None) -> st.Lasting:
    """On a card it lasts while that card is in play, and elsewhere for the game, unless the words say."""
    anchor = anchor or (THIS if s.line.source.is_cell else None)
    until = until or s.context.until or ("in play" if anchor else "game")
    if until == "in play" and not anchor:
        raise Misreading
    return st.Lasting(s.context.you, until, anchor if until == "in play" else None)


@suffix("<duration>")
def _for_a_time(s: Scope, body: Body, duration: Parse) -> Block:
    inner = s.but(until=s.read(duration))
    steps = body(inner)
    s.learn(inner, "")
    if has((st.Whenever, st.Modify), steps):
        return steps
    if isinstance(last := steps[-1], st.SetFlag) and (event := _ENDED_BY.get(inner.context.until)):
        seat, holder = s.variable(v.PlayerVariable, s.line.words[duration.start], "who"), s.context.you
        test = v.Same(seat, v.Acting()) if event == "turn start" else None
        undone = substitute(last.but(is_set=not last.is_set), {holder: v.Acting()})
        return *steps, st.Whenever(
            event, "", seat, None, test, st.Lasting(holder, "game"), "once", body=(undone,)
        )
    raise s.mistake("Only a trigger, a bonus or a flag can last for a time.", s.line.words[duration.start])


@phrase("opener", "<duration> <statement>", lazy=True)
def _for_a_time_first(s: Scope, duration: Parse, statement: Parse) -> Block:
    return _for_a_time(s, lambda inner: inner.read(statement), duration)


# Triggers


class Happening(NamedTuple):
    event: Any
    player: v.PlayerVariable
    thing: Any = None
    tests: tuple[v.Condition | None, ...] = ()
    what: str = ""
    # It is about THIS card; or it happens just once.
    is_of_this: bool = False
    is_once: bool = False
    is_next: bool = False


_DEEDS = BY_VERB | {"cast": "play", "reveal": "reveal"}
_DONE = {"drawn": "draw", "discarded": "discard", "played": "play", "trashed": "trash", "exiled": "trash"}
_DONE |= {"revealed": "reveal", "destroyed": "die", "scrapped": "trash", "banished": "trash"}
_BY_ITSELF = f"( is {{{'|'.join(_DONE)}}} | {{die|enter}} | "
_BY_ITSELF += "{enter|leave|leaf} play|battlefield | {come} into play )"


def _who(s: Scope, player: Parse | None) -> tuple[v.PlayerVariable, tuple[Any, ...]]:
    """Return the variable for whoever it happens to, and what is asked of them."""
    inner, seat = s.apart(), s.variable(v.PlayerVariable, tag="who")
    named = inner.read(player)
    if named is None or not inner.pending:
        if named != s.context.you:
            s.remember("player", PLAYER, seat)
        return seat, (named and v.Same(seat, named),)
    (_, each, players, _), *more = inner.pending
    if more or named != each:
        raise Misreading
    s.remember("player", PLAYER, seat)
    is_other = players.besides and v.Not(v.is_same_side(seat, players.besides))
    return seat, (is_other, players.where and substitute(players.where.test, {players.where.variable: seat}))


@phrase("which", "a|another|any <selection>", "<card>", lazy=True)
def _which(s: Scope, words: Parse) -> tuple[Any, ...]:
    """Return the card's variable, what is asked of it, whether it is THIS card, and whose it must be."""
    card, meant = s.variable(v.CardVariable, tag="which"), s.but(part_of="target").read(words)
    if isinstance(meant, v.Card):
        return card, v.IsSameCard(card, meant), meant == THIS, None
    wanted: Wanted = meant
    is_another = s.words[0].stem == "another" and s.find("card", ("this",))
    s.remember("card", wanted.fits.noun, card)
    test = v.all_of([wanted.fits.test(card), v.Not(v.IsSameCard(card, THIS)) if is_another else None])
    return card, test, False, wanted.source


def _of_a_card(event: str, who: tuple[Any, ...], which: tuple[Any, ...]) -> Happening:
    (seat, tests), (card, test, is_this, source) = who, which
    owner, besides = getattr(source, "owner", None), getattr(source, "besides", None)
    if source and not isinstance(source, v.NamedPile | v.EveryPile):
        raise Misreading
    whose = v.Same(seat, owner) if owner else v.Not(v.is_same_side(seat, besides)) if besides else None
    return Happening(event, seat, card, (*tests, test, whose), is_of_this=is_this)


@phrase("happening", f"<player> {{{'|'.join(_DEEDS)}}} <which>", lazy=True)
def _someone_does(s: Scope, player: Parse, verb: Word, which: Parse) -> Happening:
    return _of_a_card(_DEEDS[verb.stem], _who(s, player), s.read(which))


@phrase("happening", f"<which> {_BY_ITSELF} [under <whose> control]", lazy=True)
def _it_happens(s: Scope, which: Parse, word: Word, whose: Parse | None) -> Happening:
    event = _DONE.get(word.stem) or {"come": "enter", "leaf": "leave"}.get(word.stem, word.stem)
    who, inner = _who(s, whose), s.apart()
    card = inner.read(which)
    s.mentions = inner.mentions
    # "A creature an opponent controls" is one that is not yours.
    for _, each, players, _ in inner.pending:
        if getattr(card[3], "owner", None) != each or players.where:
            raise Misreading
        card = (*card[:3], v.EveryPile(card[3].name, players.besides))
    return _of_a_card(event, who, card)


phrase("happening", "{played|drawn|discarded|destroyed|trashed}")(
    lambda s, word: _of_a_card(
        _DONE[word.stem],
        _who(s, None),
        ((c := s.variable(v.CardVariable)), v.IsSameCard(c, THIS), True, None),
    )
)


@phrase("happening", "<player> {gain|score|get|earn|lose|pay|spend} [a|any | <bound>] <supply>", lazy=True)
def _counted(s: Scope, player: Parse, verb: Word, bound: Parse | None, supply: Parse) -> Happening:
    (seat, tests), amount, store = _who(s, player), s.variable(v.NumberVariable, tag="amount"), s.read(supply)
    s.remember("count", (), amount)
    s.remember("store", (), store)
    limit: Bound | None = s.read(bound)
    event = "lose" if verb.stem in ("lose", "pay", "spend") else "gain"
    return Happening(event, seat, amount, (*tests, limit and limit.test(amount)), getattr(store, "name", ""))


@phrase("happening", "<player> roll [a die | die | <outcome>]", lazy=True)
def _rolls(s: Scope, player: Parse, outcome: Parse | None) -> Happening:
    (seat, tests), amount = _who(s, player), s.variable(v.NumberVariable, tag="amount")
    s.remember("count", (), amount)
    s.remember("roll", (), amount)
    return Happening("roll", seat, amount, (*tests, s.read(outcome)))


@phrase("happening", "<player> ( is|go|drop out [of round] | is eliminated | is knocked out )", lazy=True)
def _goes_out(s: Scope, player: Parse) -> Happening:
    seat, tests = _who(s, player)
    return Happening("out", seat, None, tests)


@phrase("moment", "at {start|beginning|end} of [{each|every} of] <whose> [{next}] turn", lazy=True)
def _ones_turn(s: Scope, end: Word, _each: Word | None, whose: Parse, is_next: Word | None) -> Happening:
    seat, tests = _who(s, whose)
    return Happening(
        f"turn {'end' if end.stem == 'end' else 'start'}",
        seat,
        None,
        tests,
        is_once=bool(is_next),
        is_next=bool(is_next),
    )


@phrase("moment", "at {start|beginning|end} of [{each|every|this|next}] {turn|round|game}")
def _any_turn(s: Scope, end: Word, which: Word | None, period: Word) -> Happening:
    is_start, is_next = end.stem != "end", bool(which and which.stem == "next")
    if (is_start and (period.stem != "turn" or not which)) or (is_next and period.stem != "turn"):
        raise Misreading
    is_once = not which or which.stem in ("this", "next")
    event = f"{period.stem} {'start' if is_start else 'end'}"
    return Happening(event, _who(s, None)[0], is_once=is_once and period.stem != "game", is_next=is_next)


@phrase("moment", "[on|during] [your] next turn", by=Convention.SHORTHAND)
def _next_turn(s: Scope) -> Happening:
    seat = s.variable(v.PlayerVariable, tag="who")
    return Happening("turn start", seat, None, (v.Same(seat, s.context.you),), is_once=True)


@phrase("moment", "( {when|whenever|after} | each|every {time} | {next|first} time ) <happening>")
def _when(_s: Scope, word: Word, happening: Happening) -> Happening:
    return happening._replace(is_once=word.stem in ("next", "first"))


phrase("how_often", "[once] a|per|each turn", "in a turn")(lambda _s: "once a turn")


def _trigger(s: Scope, moment: Parse, body: Body, until: Any = "", often: Any = "") -> Block:
    inner = s.but(
        you=v.Acting(),
        actor=v.Acting() if s.actor == s.context.you else s.actor,
        section="rule",
        in_choice=False,
        until="",
        each=None,
    )
    happening: Happening = inner.read(moment)
    inner.remember("owner", (), (happening.thing, happening.player))
    if happening.is_of_this and happening.event in ("play", "enter"):
        return body(s)
    steps, tests, before = body(inner), list(happening.tests), Block()
    times: Any = often or ("once" if happening.is_once else "each")
    if happening.is_next and happening.event == "turn end":
        before = (st.Let(now := s.variable(v.NumberVariable, tag="now"), v.SoFar("turn")),)
        tests.append(v.Compare(v.SoFar("turn"), ">", now))
    if happening.is_of_this and happening.event not in ("die", "leave"):
        raise s.mistake(
            "A card's effect starts when it is played. For this, write a rule like 'when a joker is drawn'."
        )
    s.learn(inner, "inner")
    lasting = _lasting(s, until or s.context.until or ("game" if times == "once" else ""))
    event, seat, thing, _, what = happening[:5]
    return *before, st.Whenever(event, what, seat, thing, v.all_of(tests), lasting, times, body=steps)


@phrase("trigger", "[<how_often>] <moment> [<duration>] [<how_often>] [<statement>]", lazy=True)
def _from_now_on(
    s: Scope,
    before: Parse | None,
    moment: Parse,
    duration: Parse | None,
    after: Parse | None,
    rest: Parse | None,
) -> Block:
    if rest and not s.line.words[rest.start].after_comma:
        s.meets(Convention.SHORTHAND)
    body: Body = (lambda inner: inner.read(rest)) if rest else below
    return _trigger(s, moment, body, s.read(duration), s.read(before or after))


same("opener", "<trigger>")


def _now_and_then(s: Scope, body: Body, moment: Parse) -> Block:
    return *body(s.but()), *_trigger(s, moment, body)


suffix("now and [again] <moment>")(_now_and_then)
phrase("opener", "now and <moment> [<statement>]", lazy=True)(
    lambda s, moment, rest: _now_and_then(s, lambda inner: inner.read(rest) if rest else below(inner), moment)
)
suffix("<moment> [<duration>]")(lambda s, body, moment, until: _trigger(s, moment, body, s.read(until)))


# Bonuses


@phrase("gain", "{+|-|plus|minus} <amount> <trait> [and <gain>]")
def _gain(
    _s: Scope, sign: Word, amount: v.Value, trait: v.Trait, more: tuple[Any, ...] | None
) -> tuple[Any, ...]:
    return ((trait, _signed(sign, amount)), *(more or ()))


def _signed(sign: Word, amount: v.Value) -> v.Value:
    return v.Arithmetic("-", v.ZERO, amount) if sign.stem in ("-", "minus", "less") else amount


@phrase("gain", "{+|-} <amount> / {+|-} <amount>")
def _both_gains(s: Scope, *parts: Any) -> tuple[Any, ...]:
    traits = fighting_trait(s, 0), fighting_trait(s, 1)
    return tuple((trait, _signed(*parts[2 * at : 2 * at + 2])) for at, trait in enumerate(traits) if trait)


same("changes", "get|has|gain <gain>")


@phrase("changes", "{cost} [you] <amount> [<currency>] {less|more} [to buy|play] [for you]")
def _cost_less(s: Scope, word: Word, amount: v.Value, _unit: object, way: Word) -> tuple[Any, ...]:
    return ((trait_for(s, word), _signed(way, amount)),)


@phrase("bonus", "<moved> [each] <changes>", "<selection> [each] <changes>", lazy=True)
def _bonus(s: Scope, cards: Parse, changes: Parse) -> Block:
    """A bonus for one card goes with it. One for a sort of card holds for those that come later, too."""
    gains, card = s.read_with(changes), s.variable(v.CardVariable, tag="bonus")
    is_of_cost = s.line.words[changes.start].stem == "cost"
    rows, inner = face_up_rows(s.unit), s.but(you=v.Acting(), actor=v.Acting(), part_of="target")
    inner.context = inner.context._replace(within=v.EveryPile(rows[0].name) if len(rows) == 1 else None)
    meant, steps, anchor = inner.read(cards), Block(), None
    if not gains or not all(trait.is_changed for trait, _ in gains):
        raise Misreading
    health = fighting_trait(s, 1)
    if any(trait == health and getattr(amount, "left", None) == v.ZERO for trait, amount in gains):
        message = "Only damage destroys a card, so a bonus cannot take health away. Deal damage instead."
        raise s.mistake(message, None, Remedy("deal 1 damage to the top card of the deck"))
    if isinstance(meant, v.Selection | Wanted) and not inner.pending:
        source, fits = (
            (meant.source, meant.fits)
            if isinstance(meant, Wanted)
            else (meant.source, Description(meant.where))
        )
        source = source or (None if is_of_cost else inner.context.within)
        tests = [fits.test(card), _is_among(s, card, source) if source else None]
        said = [word.stem for word in s.words_of(cards)]
        if is_of_cost and said[0] in ("your", "enemy", "opponent") and {"in", "control"}.isdisjoint(said):
            # "Your Farms cost 1 less" is about those that you would pay for, wherever they lie.
            is_own = v.is_same_side(v.Acting(), v.Active())
            tests[1] = v.negated(is_own, isinstance(source, v.EveryPile))
    elif isinstance(meant, Wanted):
        raise Misreading
    else:
        steps, named = in_play_cards(s, cards)
        anchor, tests = (named if isinstance(named, v.Card) else None), [_is_among(s, card, named)]
    if is_of_cost and any(word.stem == "you" for word in s.words_of(changes)):
        tests.append(v.Same(v.Acting(), v.Active()))
    where = v.Where(card, v.all_of(tests) or v.Compare(v.Count(card), ">=", v.ONE))
    return *steps, *(st.Modify(where, trait.name, amount, _lasting(s, "", anchor)) for trait, amount in gains)


def _is_among(s: Scope, card: v.Card, source: v.Place | v.Cards) -> v.Condition:
    if isinstance(source, v.Place | v.Card):
        return v.LiesIn(card, source) if isinstance(source, v.Place) else v.IsSameCard(card, source)
    each = s.variable(v.CardVariable, tag="among")
    return v.Compare(v.Count(v.Selection(source, v.Where(each, v.IsSameCard(each, card)))), ">=", v.ONE)


same("simple", "<bonus>")
phrase("simple", "give <moved> <gain>", lazy=True)(_bonus)


# Explicit wording

_EVENTS = {
    "draw": "draw <lettered>",
    "discard": "discard <lettered>",
    "play": "play <lettered>",
    "trash": "trash <lettered>",
    "reveal": "reveal <lettered>",
    "enter": "bring <lettered> into play",
    "leave": "lose <lettered> from play",
    "die": "has <lettered> destroyed",
    "roll": "roll <lettered>",
    "out": "go out",
    "turn start": "begin a turn",
    "turn end": "end a turn",
    "round end": "end a round",
    "game end": "end game",
}
for _event, _text in _EVENTS.items():
    phrase("explicit_event", _text)(lambda _s, thing=None, event=_event: (event, "", thing))
phrase("lettered", "{card|number|player} {LETTER}")(lambda _s, noun, letter: lettered(noun, letter))


@phrase("explicit_event", "{gain|lose} <lettered> <supply>")
def _explicit_count(_s: Scope, verb: Word, amount: Any, store: Any) -> tuple[Any, ...]:
    return verb.stem, getattr(store, "name", ""), amount


@phrase(
    "explicit_lasting",
    "'(' for <player> ( <explicit_until> | while <card> stay in play ) [{once} [a {turn}]] ')'",
)
def _explicit_lasting(
    _s: Scope, holder: v.Player, until: Any, once: Word | None, turn: Word | None
) -> tuple[Any, ...]:
    lasting = st.Lasting(holder, "in play", until) if isinstance(until, v.Card) else st.Lasting(holder, until)
    return lasting, "once a turn" if turn else "once" if once else "each"


for _until, _text in {
    "turn": "until end of this turn",
    "next turn": "until that player 's next turn",
    "end of next turn": "until end of that player 's next turn",
    "round": "until end of this round",
    "game": "for rest of game",
}.items():
    phrase("explicit_until", _text)(lambda _s, until=_until: until)


@phrase(
    "opener",
    "whenever any <lettered> <explicit_event> [if <condition>] <explicit_lasting>",
    by=Convention.OWN_WORD,
    lazy=True,
)
def _explicit_trigger(s: Scope, player: Parse, event: Parse, test: Parse | None, lasting: Parse) -> Block:
    inner = s.but(you=v.Acting(), actor=v.Acting(), section="rule", in_choice=False, each=None)
    (name, what, thing), seat = s.read(event), s.read(player)
    wanted = v.NumberVariable if name in ("gain", "lose", "roll") else v.CardVariable if thing else type(None)
    if not isinstance(seat, v.PlayerVariable) or not isinstance(thing, wanted):
        raise Misreading
    return (st.Whenever(name, what, seat, thing, inner.read(test), *s.read(lasting), body=below(inner)),)


@phrase(
    "simple",
    "any <lettered> such that '(' <condition> ')' get plus <amount> <trait> <explicit_lasting>",
    lazy=True,
)
def _explicit_bonus(s: Scope, card: Parse, test: Parse, amount: Parse, trait: Parse, lasting: Parse) -> Block:
    inner, variable = s.but(you=v.Acting(), actor=v.Acting(), section="rule"), s.read(card)
    if not isinstance(variable, v.CardVariable):
        raise Misreading
    return (
        st.Modify(
            v.Where(variable, inner.read(test)), s.read(trait).name, s.read(amount), s.read(lasting)[0]
        ),
    )
