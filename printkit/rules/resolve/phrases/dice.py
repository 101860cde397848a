"""Words for dice."""

import re
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from printkit.rules.resolve.blocks import below
from printkit.rules.resolve.phrases.counters import GAIN, LOSE, Store, change
from printkit.rules.resolve.phrases.descriptions import Bound
from printkit.rules.resolve.phrases.players import HIGH, LOW, best, ties_said
from printkit.rules.resolve.scope import ROLLED, Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.statements import Block

_SIDES = 6
SPENDING = ("spend", "use", "remove", "discard", "assign")
_AGAIN = re.compile(r"each (other )?(player|opponent)(?! 's)|twice|\d time|for each")
_FACES = {
    "highest": "max",
    "higher": "max",
    "larger": "max",
    "lowest": "min",
    "lower": "min",
    "smaller": "min",
}


def _of_the_roll(s: Scope, how: Any, is_of_several: bool = False) -> v.Dice:
    """Only the last roll is on the table, so words for the dice of several rolls are refused."""
    rolls = [each for each in s.mentions if each.sort == "roll" and s.is_near(each)]
    is_apart = rolls and rolls[-1].line is not s.line and {"they", "their", "them"}.isdisjoint(s.line.stems)
    is_by_each = (
        rolls
        and rolls[-1].line
        and rolls[-1].doubt == "inner"
        and _AGAIN.search(" ".join(rolls[-1].line.stems))
    )
    if (is_of_several and rolls[1:] and rolls[-1].meaning == v.ONE) or (is_apart and is_by_each):
        raise s.mistake(
            "Dice have been rolled more than once. Roll them together, as in 'roll 2 dice'.",
            s.words[0],
            Remedy("roll 2 dice"),
        )
    return v.Dice(how)


def _rolled(s: Scope, count: v.Value, sides: v.Value | None) -> Block:
    total = s.variable(v.NumberVariable, tag="result")
    s.remember("count", ROLLED, total)
    s.remember("roll", (), count)
    s.remember("faces", (), sides or v.Whole(_SIDES))
    return (st.Roll(s.actor, count, sides or v.Whole(_SIDES), total),)


@phrase("simple", "roll|throw <count> die [with|of <amount> side]", by=Convention.SET_PHRASE)
def _roll(s: Scope, count: v.Value, sides: v.Value | None) -> Block:
    return _rolled(s, count, sides)


@phrase("simple", "roll|throw [<count>] {SIDED} [die]", by=Convention.SET_PHRASE)
def _roll_sided(s: Scope, count: v.Value | None, word: Word) -> Block:
    """ "A d6", "2d6" or "a 20-sided die"."""
    many, sides = re.findall(r"(?:(\d+)d)?\D*(\d+)", word.stem.replace("six", "6"))[0]
    return _rolled(s, v.Whole(int(many)) if many else count or v.ONE, v.Whole(int(sides)))


@phrase("simple", "roll|throw {THE_DIE}", by=Convention.SET_PHRASE)
def _roll_them(s: Scope, word: Word) -> Block:
    if word.text.casefold() == "dice":
        raise s.mistake("Say how many dice.", word, *s.reworded("roll 2 dice"))
    return _rolled(s, v.ONE, None)


@phrase("simple", f"{{{GAIN}|{LOSE}}} ( {{SIDED}} <supply> )", by=Convention.SET_PHRASE)
def _as_many_as_rolled(s: Scope, verb: Word, dice: Word | None, store: Store) -> Block:
    """ "Gain 1d6 coins"."""
    (roll,) = _roll_sided(inner := replace(s, words=s.words[1:]), None, dice or Word("d6", "d6"))
    s.learn(inner, "")
    return roll, *change(s, verb, s.find("count"), store)


phrase("simple", f"{{{GAIN}|{LOSE}}} <supply> equal to ( a die roll | roll of a die )")(
    lambda s, verb, store: _as_many_as_rolled(s, verb, None, store)
)


def _just_rolled(s: Scope) -> None:
    if not (
        (mention := s.latest("roll", "card", "cards")) and mention.sort == "roll" and mention.meaning != v.ONE
    ):
        raise Misreading


@phrase(
    "simple", "choose|pick|keep|use one [result|roll | of them | of die|result]", by=Convention.SET_PHRASE
)
def _choose_a_die(s: Scope) -> Block:
    _just_rolled(s)
    number = s.variable(v.NumberVariable)
    for sort in ("count", "die"):
        s.remember(sort, (), number)
    return (st.Choose(s.actor, st.DiePick(number, v.Dice("count"))),)


@phrase(
    "simple",
    f"( keep|take|use {{{'|'.join(_FACES)}}} [one|die|roll|result] | add them [up|together] )",
    by=Convention.SET_PHRASE,
)
def _take_the_result(s: Scope, word: Word | None) -> Block:
    _just_rolled(s)
    number = s.variable(v.NumberVariable)
    for sort in ("count", "die"):
        s.remember(sort, (), number)
    return (st.Let(number, _of_the_roll(s, _FACES[word.stem] if word else "sum", is_of_several=True)),)


class _Handful(NamedTuple):
    dice: v.Dice
    number: v.Value | None = None
    how: Any = "first"


@phrase("some_dice", "[your|their] <dice>")
def _some_dice(_s: Scope, dice: v.Dice) -> v.Dice:
    return dice


@phrase("some_dice", "{them|it}")
def _those_dice(s: Scope, word: Word) -> v.Dice:
    mention = s.latest("roll", "card", "cards")
    if not mention or mention.sort != "roll" or (word.stem == "it") != (mention.meaning == v.ONE):
        raise Misreading
    return v.Dice("count")


@phrase("some_dice", "[your|their] {NUMERAL}")
def _the_ones(_s: Scope, word: Word) -> v.Dice:
    """ "Reroll any 1s"."""
    if not word.text.endswith("s"):
        raise Misreading
    return v.Dice("count", "==", v.Whole(int(word.stem)))


@phrase("handful", "[all|each|every|both [of] | remaining|other] <some_dice>")
def _all_dice(s: Scope, dice: v.Dice) -> _Handful:
    if s.words[-1].text.casefold() == "die" and len(s.words) == 1 and s.find("roll") != v.ONE:
        raise Misreading
    return _Handful(dice)


phrase("handful", "( any [number] [of] <some_dice> | as many <some_dice> as you|they like|want|wish )")(
    lambda s, dice: (
        _Handful(dice, v.ONE, "chosen")
        if s.words[1].text.casefold() == "die"
        else _Handful(dice, None, "up to")
    )
)


@phrase("handful", "[{up} to | {first}] <count> [of] <some_dice>")
def _so_many_dice(_s: Scope, word: Word | None, count: v.Value, dice: v.Dice) -> _Handful:
    return _Handful(dice, count, "chosen" if not word else "up to" if word.stem == "up" else "first")


@phrase("simple", "reroll|re-roll <handful> [once]", "roll <handful> again", by=Convention.SET_PHRASE)
def _reroll(s: Scope, handful: _Handful) -> Block:
    s.remember("count", (), v.Dice("sum"))
    return (st.UseDice(s.actor, "reroll", *handful),)


@phrase(
    "simple",
    f"( {'|'.join(SPENDING)} | set|put aside ) <handful>",
    "set|put <handful> aside",
    by=Convention.SET_PHRASE,
)
def _spend(s: Scope, handful: _Handful) -> Block:
    s.remember("count", (), total := s.variable(v.NumberVariable, tag="result"))
    s.remember("die", (), total)
    return (st.UseDice(s.actor, "spend", *handful, total),)


@phrase(
    "amount",
    "that die ['s number|value|result]",
    "its|their number|value|result|total",
    "number|value|result|total of|on that|those die",
)
def _that_die(s: Scope) -> v.Value:
    mention = s.latest("die") if s.words[0].stem not in ("its", "their") else s.latest("die", "card", "cards")
    if not mention or mention.sort != "die":
        raise Misreading
    s.meets(Convention.SET_PHRASE)
    return mention.meaning  # type: ignore[no-any-return]


@phrase("amount", "<whose> [last] roll|result")
@phrase("tally", "roll|result", by=Convention.SET_PHRASE)
def _ones_roll(s: Scope, player: v.Player | None = None) -> v.Value:
    if not s.unit.has_dice:
        raise Misreading
    return v.LastRoll(player or s.actor)


@phrase("player_clause", f"where who roll|rolled {{{HIGH}|{LOW}|higher|lower}} [number|total]")
def _rolls_highest(s: Scope, word: Word) -> v.Where:
    seat, each = s.variable(v.PlayerVariable), s.variable(v.PlayerVariable, tag="each")
    how: Any = _FACES.get(word.stem) or best(word)
    return v.Where(seat, v.Leads(seat, how, v.Tally(each, v.LastRoll(each)), ties_said(s)))


@phrase("fact", "<player> roll|rolled {higher|more|lower|less} [than <player> [do|did]]")
def _rolls_higher(s: Scope, player: v.Player, word: Word, other: v.Player | None) -> v.Condition:
    if not (other := other or (s.find("player") if player == s.context.you else s.context.you)):
        raise Misreading
    return v.Compare(v.LastRoll(player), ">" if word.stem in ("higher", "more") else "<", v.LastRoll(other))


@phrase("amount", "[die] result [of die|roll]", "THE_ROLL|THE_SUM|THE_TOTAL", "number|total rolled")
@phrase("amount", "that|final|new roll|result")
def _result(s: Scope) -> v.Value:
    if not s.unit.has_dice:
        raise Misreading
    s.meets(Convention.SHORTHAND)
    # After "roll 2 dice and keep the higher", the result is that die.
    mention = s.latest("roll", "die")
    is_kept = (
        mention
        and mention.sort == "die"
        and mention.line
        and {"keep", "choose", "pick", "take"} & {*mention.line.stems}
    )
    return mention.meaning if mention and is_kept else _of_the_roll(s, "sum")


@phrase("amount", "difference [between [2] them|die|roll|result]")
def _difference(s: Scope) -> v.Value:
    if s.find("roll") != v.Whole(2):
        raise Misreading
    return v.Arithmetic("-", _of_the_roll(s, "max"), v.Dice("min"))


@phrase("things", "{even|odd} [number|result|roll|die] [[that] [you] rolled|roll]")
def _each_even(s: Scope, word: Word) -> v.Value:
    if not isinstance(sides := s.find("faces"), v.Whole) or not 1 < sides.number <= 20:
        raise Misreading
    dice = _of_the_roll(s, "count", is_of_several=True)
    faces = range(1 if word.stem == "odd" else 2, sides.number + 1, 2)
    counts: list[v.Value] = [dice.but(number=v.Whole(each)) for each in faces]
    return reduce(v.plus, counts)


@phrase("things", "( roll|result of <faces> | <bound> ) [[that] [you] rolled|roll]", by=Convention.SHORTHAND)
def _each_showing(s: Scope, faces: Bound) -> v.Value:
    if not s.find("roll"):
        raise Misreading
    return _dice(s, faces)


@phrase("amount", "total|sum of|on [your] die|roll|result", "total of both die")
def _total(s: Scope) -> v.Value:
    return _of_the_roll(s, "sum", is_of_several=True)


@phrase(
    "amount",
    f"{{{'|'.join(_FACES)}}} ( die|roll|result | of two|both [die|roll|result] )",
    by=Convention.SET_PHRASE,
)
def _highest(s: Scope, word: Word) -> v.Value:
    return _of_the_roll(s, _FACES[word.stem], is_of_several=True)


phrase("amount", "most die [where that is] alike")(lambda _s: v.Dice("alike"))
phrase("amount", "longest run|straight of|in|among die")(lambda _s: v.Dice("run"))
phrase("amount", "number of different die|result")(lambda _s: v.Dice("different"))
phrase("outcome", "a run|straight of <amount>")(lambda _s, length: v.Compare(v.Dice("run"), ">=", length))
phrase("faces", "<number>")(lambda _s, number: Bound("==", number))
phrase("faces", "a <number>")(lambda _s, number: Bound("==", number))
same("faces", "[a] <bound>")


@phrase("dice", "die [showing <faces>]", "die that show <faces>")
def _dice(s: Scope, faces: Bound | None) -> v.Value:
    dice = _of_the_roll(s, "count", is_of_several=True)
    return dice.but(sign=faces.sign, number=faces.number) if faces else dice


phrase("dice", "{NUMERAL} [[that] you] rolled|roll")(
    lambda _s, word: v.Dice("count", "==", v.Whole(int(word.stem)))
)
same("amount", "number of <dice>")
same("things", "<dice>")
same("countable", "<dice>")


@phrase("outcome", "<faces>")
def _comes_to(_s: Scope, faces: Bound) -> v.Condition:
    return faces.test(v.Dice("sum"))


@phrase("outcome", "[a] {NUMERAL} -|to {NUMERAL}", by=Convention.SET_PHRASE)
def _in_range(_s: Scope, least: Word, most: Word) -> v.Condition:
    low, high = (v.Whole(int(word.stem)) for word in (least, most))
    return v.joined("and", v.Compare(v.Dice("sum"), ">=", low), v.Compare(v.Dice("sum"), "<=", high))


@phrase("outcome", "[a] {RANGE}")
def _hyphenated_range(s: Scope, word: Word) -> v.Condition:
    return _in_range(s, *(Word(each, each) for each in word.stem.split("-")))


@phrase("outcome", "[a] {NUMERAL} [or] <outcome>")
def _any_of(s: Scope, word: Word, more: v.Condition) -> v.Condition:
    if not any(each.stem == "or" for each in s.words):
        raise Misreading
    return v.joined("or", v.Compare(v.Dice("sum"), "==", v.Whole(int(word.stem))), more)


@phrase("outcome", "[a] {even|odd} [number|result|roll]")
def _even(_s: Scope, word: Word) -> v.Condition:
    return v.Compare(
        v.Arithmetic("%", v.Dice("sum"), v.Whole(2)), "==", v.ONE if word.stem == "odd" else v.ZERO
    )


phrase("outcome", "[a] double|pair")(lambda _s: v.Compare(v.Dice("alike"), ">=", v.Whole(2)))
phrase("outcome", "<amount> of a kind")(lambda _s, number: v.Compare(v.Dice("alike"), ">=", number))


@phrase("fact", "<player> ( roll|rolled | do|did {not} roll ) <outcome>")
def _rolled_it(s: Scope, _player: v.Player, is_not: Word | None, test: v.Condition) -> v.Condition:
    """With several dice, "you roll a 6" may be of one of them or of their total."""
    is_one = s.find("roll") == v.ONE
    if (
        not is_one
        and isinstance(test, v.Compare)
        and test.left == v.Dice("sum")
        and any(w.stem == "a" for w in s.words[1:])
    ):
        is_small = isinstance(test.right, v.Whole) and test.right.number <= _SIDES
        test = (
            s.either(test, v.Compare(v.Dice("count", test.sign, test.right), ">=", v.ONE))
            if is_small
            else test
        )
    return v.negated(test, is_not)


@phrase("fact", "{it} is [{not}] <outcome>")
def _it_came_up(s: Scope, _it: Word, is_not: Word | None, test: v.Condition) -> v.Condition:
    mention = s.latest("roll", "card", "cards")
    if not mention or mention.sort != "roll":
        raise Misreading
    s.meets(Convention.SET_PHRASE)
    return v.negated(test, is_not)


@phrase("fact", "die ( match | is equal|alike )")
def _match(_s: Scope) -> v.Condition:
    return v.Compare(v.Dice("alike"), "==", v.Dice("count"))


@phrase("fact", "{any|either|each|every|both|all|no|neither} die show|is <faces>")
def _shows(_s: Scope, word: Word, faces: Bound) -> v.Condition:
    showing = v.Dice("count", *faces)
    if word.stem in ("each", "every", "both", "all"):
        return v.Compare(showing, "==", v.Dice("count"))
    return v.negated(v.Compare(showing, ">=", v.ONE), word.stem in ("no", "neither"))


@phrase("opener", "on [a roll|result of] <outcome> [<statement>]", lazy=True)
def _on(s: Scope, outcome: Parse, statement: Parse | None = None) -> Block:
    if not s.unit.has_dice or (statement and not s.line.words[statement.start].after_comma):
        raise Misreading
    _of_the_roll(s, "sum")
    test, inner = s.read(outcome), s.but()
    steps = inner.read(statement) if statement else below(inner)
    s.learn(inner, "inner")
    return (st.If(test, body=steps),)


@phrase("opener", "<outcome>", by=Convention.SHORTHAND, lazy=True)
def _row_of_a_table(s: Scope, outcome: Parse) -> Block:
    """ "1-2: Lose 1 coin"."""
    is_of_faces = s.words[0].stem[0].isdigit() or s.words[0].stem in ("even", "odd", "double")
    if not (is_of_faces and s.find("roll") and s.line.children and s.words == s.line.words):
        raise Misreading
    return _on(s, outcome)
