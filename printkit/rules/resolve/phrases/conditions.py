"""Words for what may be true or false."""

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from printkit.rules.resolve.phrases.descriptions import (
    Bound,
    Description,
    Wanted,
    card_before,
    dealt_with,
    those,
)
from printkit.rules.resolve.phrases.holding import own_tally
from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.phrases.numbers import check_comparable
from printkit.rules.resolve.phrases.piles import in_play, pile_of, spec_of
from printkit.rules.resolve.phrases.standing import asking_about_outs, last_one_in, still_in
from printkit.rules.resolve.phrases.traits import column_as_played
from printkit.rules.resolve.scope import Quantified, Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, has, renumbered, substitute, walk
from printkit.rules.tree.values import (
    ONE,
    ZERO,
    Card,
    Condition,
    Count,
    Place,
    Player,
    Value,
    joined,
    negated,
)

# A comma binds less tightly: "A or B, and C" is "(A or B) and C".
same("condition", "<either>")
same("either", "<both>")
same("both", "<test>")

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@phrase("condition", "<condition> {COMMA_AND|COMMA_OR} <either>")
@phrase("either", "<either> {BARE_OR} <both>")
@phrase("both", "<both> {BARE_AND|but} <test>")
def _joined(_s: Scope, left: Condition, word: Word, right: Condition) -> Condition:
    return joined("or" if word.stem == "or" else "and", left, right)


@phrase("test", "<fact>", lazy=True)
def _test(s: Scope, fact: Parse) -> Condition:
    """ "Any player holds a wild" asks the same of each player."""
    inner = s.apart()
    test: Condition = inner.read(fact)
    if s.words[0].stem in ("nobody", "no") and has(v.Nobody, test) and not isinstance(test, v.Same):
        seat = s.variable(v.PlayerVariable, tag="nobody")
        inner.pending += (Quantified("no", seat, v.Players(), s.words[0]),)
        test = substitute(test, {v.Nobody(): seat})
    for word, seat, players, _ in reversed(inner.pending):
        players = asking_about_outs(seat, players.but(start=None), test)
        test = negated(v.ForAny(seat, players, test, word == "each"), word == "no")
    if inner.pending:
        s.remember("several", (), inner.pending[0].at)
    else:
        s.mentions = inner.mentions
    return test


@phrase("fact", "[{not}] '(' <condition> ')'")
def _bracketed(_s: Scope, is_not: Word | None, test: Condition) -> Condition:
    return negated(test, is_not)


@phrase(
    "fact", "[{not}] '(' for ( any|every <players> | any|every <slots> | <piles> ) <label> <condition> ')'"
)
def _for_any(s: Scope, is_not: Word | None, among: Any, label: Any, test: Condition) -> Condition:
    if (type(among), type(label)) not in (
        (v.Players, v.PlayerVariable),
        (v.EveryPile, v.PileVariable),
        (v.Slots, v.PileVariable),
    ):
        raise Misreading
    return negated(v.ForAny(label, among, test, s.words[2 + bool(is_not)].stem != "any"), is_not)


@phrase("fact", "<switch_name> [is {on|true|off|false}]")
def _switch(_s: Scope, name: Name, state: Word | None) -> Condition:
    return negated(v.Switch(name.meaning), state and state.stem in ("off", "false"))


@phrase("fact", "<flag_name>")
def _flag(s: Scope, name: Name) -> Condition:
    return _own_flag(s, None, name)


@phrase("fact", "<player> <own_flag_name>")
def _own_flag(_s: Scope, owner: Player | None, name: Name) -> Condition:
    kept, is_affirmed = name.meaning
    return negated(v.Flag(kept.name, owner), not is_affirmed)


@phrase("fact", f"this|it is [{{not}}] {{{'|'.join(_ORDINALS)}}} {{turn|round}}")
def _is_nth(s: Scope, is_not: Word | None, nth: Word, what: Word) -> Condition:
    return _is_numbered(s, is_not, what, v.Whole(_ORDINALS.index(nth.stem) + 1))


@phrase("fact", "each|every|all player has has|take|taken|play|played <amount> turn")
def _all_have_had(s: Scope, number: Value) -> Condition:
    if s.unit.has_odd_turns or not s.context.is_after_a_turn:
        message = "This can be asked at the end of each turn, if play simply goes round. Count the turns."
        raise s.mistake(message, s.words[0], *s.reworded("the turn number is at least 12"))
    return v.Compare(v.SoFar("turn"), ">=", v.Arithmetic("*", number, v.Count(v.Players(with_out=True))))


@phrase("fact", "this|it is [{not}] {turn|round} <amount>")
def _is_numbered(_s: Scope, is_not: Word | None, what: Word, number: Value) -> Condition:
    return negated(v.Compare(v.SoFar("turn" if what.stem == "turn" else "round"), "==", number), is_not)


@phrase("fact", "<player> ( do|did [{not}] [so] | can|could {not} [do so] | choose {not} to )")
def _did(s: Scope, player: Player, is_not: Word | None) -> Condition:
    """All of what the last sentence had that player do must have happened."""
    deeds = [e for e in s.mentions if e.sort in ("did", "did if") and e.meaning[1] == player]
    sure = [each for each in deeds if each.sort == "did"]
    last = deeds[-1] if deeds and s.is_near(deeds[-1]) and not is_not else sure[-1] if sure else None
    if last is None:
        raise s.mistake("These words must follow 'you may …', or a statement that picks a card.", s.words[0])
    # After "if you do, you may …", "if you do not" can be about either offer.
    is_unsure = last is not deeds[-1] and deeds[-1].name and s.is_near(deeds[-1])
    return negated((s.either(last, deeds[-1]) if is_unsure else last).meaning[0], is_not)


@phrase("fact", "{step} {LETTER} is [{not}] done in full")
def _step_done(_s: Scope, noun: Word, letter: Word, is_not: Word | None) -> Condition:
    return negated(lettered(noun, letter), is_not)


@phrase("fact", "there is ( <bound> | <number> ) player [{left}]", "( <bound> | <number> ) player is {left}")
@phrase("fact", "( <bound> | <number> ) player {remain}")
def _players(s: Scope, bound: Bound | Value, left: Word | None) -> Condition:
    bound = bound if isinstance(bound, Bound) else Bound("==", bound)
    if left and bound.number == ONE and bound.sign in ("==", "<="):
        s.remember("player", ("in passing",), last_one_in(s), "asked")
    return bound.test(Count(still_in(s)) if left else v.SeatCount())


phrase("fact", "win is [{not}] shared")(lambda _s, is_not: negated(v.SharedWin(), is_not))
phrase("fact", "best|top score is [{not}] tied")(lambda _s, is_not: negated(v.TiedScore(), is_not))
phrase("fact", "all but one player is out", "all player but one is out", by=Convention.SET_PHRASE)(
    lambda s: _players(s, v.ONE, s.words[0])
)
phrase("fact", "( no player | nobody | no one ) ( is left | remain )", by=Convention.SET_PHRASE)(
    lambda s: v.Compare(Count(still_in(s)), "==", ZERO)
)
# Comparisons

for _sign, _texts in {
    ">": ("( more|greater|higher than | over|above|> ) <number>",),
    "<": ("( less|fewer|lower than | under|below|< ) <number>",),
    ">=": (
        "( at least | no less|fewer than | >= ) <number>",
        "<number> or more|higher|greater|above",
        "<amount> +",
    ),
    "<=": ("( at most | no more than | <= ) <number>", "<number> or less|fewer|lower|below|under"),
    "==": ("exactly|only|just <number>",),
}.items():
    phrase("bound", *_texts)(partial(lambda sign, _s, number: Bound(sign, number), _sign))


@phrase("fact", "<number> [is] [{not}] <bound>")
def _compared(_s: Scope, number: Value, is_not: Word | None, bound: Bound) -> Condition:
    return negated(bound.test(number), is_not)


@phrase(
    "fact",
    "<number> is [{not}] ( {more|greater|higher|less|lower} than "
    "| {above|below} | {equal} to | {same} as ) <theirs>",
    by=Convention.SHORTHAND,
)
def _than_theirs(s: Scope, number: Value, is_not: Word | None, word: Word, rival: Player) -> Condition:
    owners = {owner for each in walk(number) if (owner := getattr(each, "owner", None))}
    if len(owners) != 1 or rival in owners:
        raise Misreading
    sign: Any = (
        "==" if word.stem in ("equal", "same") else "<" if word.stem in ("less", "lower", "below") else ">"
    )
    return negated(
        v.Compare(number, sign, substitute(renumbered(number, "theirs"), {owners.pop(): rival})), is_not
    )


same("theirs", "<player> 's")


@phrase("fact", "<number> is {even|odd}")
def _parity(_s: Scope, number: Value, word: Word) -> Condition:
    return v.Compare(v.Arithmetic("%", number, v.Whole(2)), "==", ONE if word.stem == "odd" else ZERO)


@phrase("values", "<value> [BARE_OR <values>]")
def _values(s: Scope, value: Value, rest: tuple[Value, ...] | None) -> tuple[Value, ...]:
    return (value, *(rest or ()))


@phrase("values", "<value> <values>", by=Convention.SHORTHAND, lazy=True)
def _listed_values(s: Scope, value: Parse, rest: Parse) -> tuple[Value, ...]:
    words = s.words_of(rest)
    if not words[0].after_comma or all(word.stem != "or" for word in words):
        raise Misreading
    return (s.read(value), *s.read(rest))


@phrase("fact", "<value> ( is [{not}] [equal to | same as] | = | equal ) <values>")
def _equal(s: Scope, value: Value, is_not: Word | None, others: tuple[Value, ...]) -> Condition:
    # "It is a heart" describes the card, and does not compare its kind with a word.
    s.meets(Convention.SHORTHAND, isinstance(value, v.Cell) and value.trait == v.KIND)
    tests: list[Condition] = []
    for other in others:
        check_comparable(s, value, other)
        are_numbers = isinstance(value, v.Number) and isinstance(other, v.Number)
        tests.append(v.compare(value, "==", other) if are_numbers else v.Same(value, other))
    return negated(reduce(partial(joined, "or"), tests), is_not)


@phrase("fact", "<list> ( hold|contain|include | do {not} hold|contain|include ) <value>")
def _listed(_s: Scope, words: v.WordList, is_not: Word | None, value: Value) -> Condition:
    return negated(v.Includes(words, value), is_not)


@phrase("fact", "<list> is [{not}] empty")
def _empty_list(_s: Scope, words: v.WordList, is_not: Word | None) -> Condition:
    return negated(v.Compare(Count(words), "==", ZERO), is_not)


# Cards and piles


@phrase("fact", "<card> is [{not}] [a] <filter>")
def _is_a(s: Scope, card: Card, is_not: Word | None, fits: Description) -> Condition:
    return negated(test, is_not) if (test := fits.test(card)) else _is_found(s, card, is_not)


@phrase(
    "fact",
    "<card> is ( {neither} [a] <filter> nor | [{not}] [a] <filter> BARE_AND [{not}] ) [a] <filter>",
    lazy=True,
)
def _is_two_things(
    s: Scope, card: Parse, word: Word | None, one: Parse, is_not: Word | None, other: Parse
) -> Condition:
    is_neither = bool(word and word.stem == "neither")
    if word and not (is_neither or is_not):
        raise Misreading
    s.meets(Convention.SHORTHAND, not is_neither)
    meant = s.read(card)
    first = _is_a(s, meant, word, s.read(one))
    return joined("and", first, _is_a(s, meant, word if is_neither else is_not, s.read(other)))


@phrase("fact", "<number> is [{not}] within <amount> of <amount>")
def _is_within(_s: Scope, number: Value, is_not: Word | None, most: Value, other: Value) -> Condition:
    ends = (
        v.Compare(number, ">=", v.Arithmetic("-", other, most)),
        v.Compare(number, "<=", v.Arithmetic("+", other, most)),
    )
    return negated(v.AllOf(ends), is_not)


@phrase(
    "values",
    "<amount> higher|more|above|lower|less|below or [<amount>] "
    "higher|more|above|lower|less|below [than] <amount>",
    "<amount> [<amount>] away from <amount>",
)
def _either_side(s: Scope, step: Value, again: Value | None, number: Value) -> tuple[Value, ...]:
    if again not in (None, step):
        raise Misreading
    s.meets(Convention.SET_PHRASE)
    return v.Arithmetic("+", number, step), v.Arithmetic("-", renumbered(number, "below"), step)


@phrase(
    "fact",
    "<number> is [{not}] ( between <amount> and | from <amount> to ) <amount>",
    by=Convention.SET_PHRASE,
)
def _is_between(_s: Scope, number: Value, is_not: Word | None, least: Value, most: Value) -> Condition:
    if not (isinstance(least, v.Whole) and isinstance(most, v.Whole)):
        raise Misreading
    return negated(
        v.AllOf((v.Compare(number, ">=", least), v.Compare(renumbered(number, "most"), "<=", most))), is_not
    )


@phrase(
    "fact",
    "<cards> ( is [{not}] same size|length as | ( has|hold | do {not} has|hold ) "
    "( as many card | same number of card ) as ) <cards>",
)
def _same_size(_s: Scope, cards: v.Cards, is_not: Word | None, other: v.Cards) -> Condition:
    return negated(v.Compare(Count(cards), "==", Count(other)), is_not)


@phrase("fact", "<cards> has|hold {more|fewer} card than <cards>", "<cards> is {longer|shorter} than <cards>")
def _larger(s: Scope, cards: v.Cards, word: Word, other: v.Cards) -> Condition:
    s.meets(Convention.SHORTHAND)
    return v.Compare(Count(cards), ">" if word.stem in ("more", "longer") else "<", Count(other))


@phrase("fact", "<card> is [{not}] found")
def _is_found(_s: Scope, card: Card, is_not: Word | None) -> Condition:
    return negated(v.Compare(Count(card), ">=", ONE), is_not)


@phrase("fact", "there is ( {no} such card | such a card | {none} | one )", by=Convention.SET_PHRASE)
def _is_there_one(s: Scope, is_not: Word | None) -> Condition:
    if (card := s.find("card")) in (None, THIS):
        raise Misreading
    return _is_found(s, card, is_not)


@phrase("fact", "<them> ( hold|has|contain | do {not} hold|has|contain ) <holding>", lazy=True)
def _cards_hold(s: Scope, cards: Parse, is_not: Word | None, holding: Parse) -> Condition:
    return negated(s.read_with(holding, within=s.read(cards)), is_not)


@phrase("fact", "<card> is [{not}] same card as <card>", by=Convention.SET_PHRASE)
def _is_same(_s: Scope, card: Card, is_not: Word | None, other: Card) -> Condition:
    return negated(v.IsSameCard(card, other), is_not)


@phrase("fact", "<card> ( has | do {not} has ) same <trait> as <card>")
def _alike(_s: Scope, card: Card, is_not: Word | None, trait: v.Trait, other: Card) -> Condition:
    return negated(v.Same(v.Cell(card, trait), v.Cell(other, trait)), is_not)


@phrase("fact", "<card> ( has | do {not} has ) same <trait>", by=Convention.SHORTHAND)
def _alike_unsaid(s: Scope, card: Card, is_not: Word | None, trait: v.Trait) -> Condition:
    return _alike(s, card, is_not, trait, card_before(s, card))


phrase("traits", "<trait> or [a|same] ( <trait> | <traits> )")(
    lambda _s, one, more: (one, *(more if isinstance(more, tuple) else (more,)))
)
phrase("traits", "<trait>")(lambda _s, trait: (trait,))


@phrase(
    "fact",
    "<card> ( ( has same | share a|its ) <traits> as|with | match <traits> of|with ) <card>",
    by=Convention.SHORTHAND,
)
def _matches(s: Scope, card: Card, traits: tuple[v.Trait, ...], other: Card) -> Condition:
    return reduce(
        partial(joined, "or"), (_alike(s, card, None, each, renumbered(other, each.name)) for each in traits)
    )


phrase("fact", "<card> match <card> in|by [either] <traits>")(
    lambda s, card, other, traits: _matches(s, card, traits, other)
)


@phrase("fact", "<card> is [{not}] in|on <piles>")
def _lies_in(_s: Scope, card: Card, is_not: Word | None, place: Place) -> Condition:
    return negated(v.LiesIn(card, place), is_not)


@phrase("fact", "<piles> is [{not}] {empty}", lazy=True)
@phrase("fact", "<piles> ( hold|has|contain | do {not} hold|has|contain ) <holding>", lazy=True)
def _pile_holds(s: Scope, piles: Parse, is_not: Word | None, holding: Parse | Word) -> Condition:
    place, word = s.read_with(piles, part_of="piles"), s.words[0].stem
    if (spec := spec_of(s, place)) and spec.is_several and word in ("any", "each", "every", "all", "no"):
        if isinstance(place, v.EveryPile):
            raise Misreading
        place = v.Slots(place)
    pile = s.variable(v.PileVariable) if isinstance(place, v.EveryPile | v.Slots) else place
    if isinstance(holding, Word):
        test: Condition = v.Compare(Count(v.Selection(pile)), "==", ZERO)
    else:
        test = s.read_with(holding, within=pile)
    test = negated(test, is_not)
    if not isinstance(place, v.EveryPile | v.Slots):
        return test
    return negated(v.ForAny(pile, place, test, word not in ("any", "no")), word == "no")


@phrase(
    "fact",
    "<player> ( [alone|now|still|then] hold|has|control | do {not} hold|has|control ) <holding>",
    lazy=True,
)
def _player_holds(s: Scope, player: Parse, is_not: Word | None, holding: Parse) -> Condition:
    owner, verb = s.read(player), s.line.words[holding.start - 1].stem
    within = pile_of(s, in_play(s), owner) if verb == "control" else None
    is_alone = s.line.words[player.end].stem == "alone"
    ties = "nobody" if is_alone else s.context.ties
    inner = s.but(
        actor=owner, within=within, part_of="holder", is_named=False, ties=ties, is_having=verb == "has"
    )
    test = inner.read(holding)
    s.pending = inner.pending
    s.mentions += tuple(each for each in inner.mentions[len(s.mentions) :] if each.sort == "player")
    return negated(test, is_not)


@phrase("fact", "{any|one|either|none|neither|all|each|both} of <them> is [{not}] [a] <filter>")
def _of_them(s: Scope, word: Word, cards: v.Cards, is_not: Word | None, fits: Description) -> Condition:
    if not fits.where:
        raise Misreading
    is_all = word.stem in ("all", "each", "both")
    source = cards.source if isinstance(cards, v.Selection) and not cards.where else cards
    fitting = v.Selection(source, fits.where.but(test=negated(fits.where.test, bool(is_not) != is_all)))
    return negated(v.Compare(Count(fitting), ">=", ONE), is_all or word.stem in ("none", "neither"))


@phrase("fact", "<quantity> of <them> is [a] <filter>", by=Convention.SHORTHAND)
def _so_many_of_them(_s: Scope, bound: Bound, cards: v.Cards, fits: Description) -> Condition:
    return bound.test(Count(v.Selection(cards, fits.where)))


@phrase(
    "fact",
    "{every|each|all|any|no} <selection> is [{not}] ( [a] <filter> | <of_a_sort> )",
    by=Convention.SHORTHAND,
)
def _all_are(s: Scope, word: Word, wanted: Wanted, is_not: Word | None, fits: Description) -> Condition:
    if not wanted.source:
        raise Misreading
    return _of_them(
        s,
        replace(word, stem={"every": "all", "no": "none"}.get(word.stem, word.stem)),
        wanted.cards(s),
        is_not,
        fits,
    )


@phrase("of_a_sort", "[of] that|THE_NAMED|THE_DECLARED|THE_CHOSEN kind")
def _of_that_kind(s: Scope) -> Description:
    picked = [each.meaning for each in s.mentions if each.sort == "named" or each.name == ("kind",)]
    if not picked or not isinstance(picked[-1], Card):
        raise Misreading
    card = s.variable(v.CardVariable)
    return those(card, v.Same(v.Cell(card, v.KIND), v.Cell(picked[-1], v.KIND)))


phrase("fact", "<card> is [{not}] <of_a_sort>", by=Convention.SET_PHRASE)(_is_a)


@phrase("fact", "{they} is [{not}] [all|both] <filter>")
def _they_are(s: Scope, word: Word, is_not: Word | None, fits: Description) -> Condition:
    if not (cards := s.find("cards")):
        raise Misreading
    return negated(_of_them(s, replace(word, stem="all"), cards, None, fits), is_not)


@phrase(
    "fact",
    "( <plural> | they ) [all|both] ( has|share|is [all] [of] {same} "
    "| has|is [all] {different} | {share} a ) <trait>",
)
def _agree(s: Scope, cards: v.Cards | None, word: Word, trait: v.Trait) -> Condition:
    """Too few cards are neither the same nor different."""
    if not (cards := cards or s.find("cards")):
        raise Misreading
    if not isinstance(cards, Variable):
        s.remember("cards", ("card",), renumbered(cards, "them"), "asked")
    number = Count(renumbered(cards, "all")) if word.stem == "different" else ONE
    is_several = v.Compare(Count(renumbered(cards, "several")), ">", ONE)
    return joined("and", is_several, v.Compare(v.Total("different", trait, cards), "==", number))


@phrase(
    "fact",
    "<card> ( is [{not}] [of] | has | match | do {not} has|match ) that|THE_NAMED|THE_CHOSEN <column_name>",
)
def _has_that(s: Scope, card: Card, is_not: Word | None, name: Name) -> Condition:
    if not (value := s.find("value", name.stems)):
        raise Misreading
    return negated(v.Same(v.Cell(card, column_as_played(s, name.meaning)), value), is_not)


@phrase("fact", "<card> is [{not}] THE_NAMED card")
def _is_the_one_named(s: Scope, card: Card, is_not: Word | None) -> Condition:
    if not (named := s.find("named")):
        raise Misreading
    return negated(v.Same(v.Cell(card, v.KIND), v.Cell(named, v.KIND)), is_not)


@phrase(
    "fact",
    "<player> {discarded|discard|revealed|reveal|drew|draw|trashed|trash} <quantity> <filter> [this way]",
)
def _has_dealt_with(s: Scope, _player: Player, word: Word, bound: Bound, fits: Description) -> Condition:
    verb = {"drew": "draw", "revealed": "show", "reveal": "show"}.get(word.stem, word.stem.removesuffix("ed"))
    if not (cards := dealt_with(s, verb)):
        raise Misreading
    return bound.test(Count(v.Selection(cards, fits.where)))


@phrase(
    "fact", "<player> has|hold|control <held> {and|or|but} [do {not}] has|hold|control <holding>", lazy=True
)
def _holds_and_holds(
    s: Scope, player: Parse, one: Parse, word: Word, is_not: Word | None, other: Parse
) -> Condition:
    return _joined(s, _player_holds(s, player, None, one), word, _player_holds(s, player, is_not, other))


@phrase("held", "a {even|odd} number of <each_ones>")
def _even_number(s: Scope, word: Word, tally: v.Tally) -> Condition:
    return _parity(s, own_tally(s, tally), word)


phrase("fact", "<plural> match", by=Convention.SHORTHAND)(
    lambda s, cards: _agree(s, cards, s.words[-1], v.KIND)
)
