"""Lines at the margin: what is on the table, definitions, and when the lines under them apply."""

from dataclasses import replace
from typing import Any, cast

from printkit.rules.resolve.phrases.descriptions import Description
from printkit.rules.resolve.phrases.groups import Shape
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy, as_written
from printkit.rules.syntax.words import Word, stems
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import THIS, Definition, Kept, PileSpec, Trigger
from printkit.rules.tree.nodes import substitute

_HAS = "( there is | each|every {player|team} has ) a|one"
_OTHERS = ("other", "but", "except")
_NOT_A_NAME = {"face", "seen", "holding", "showing", "reset", "starting", "called", "of", "with"}
# "A pile for each colour" is no pile's name.
_NOT_A_NAME |= {"each", "every", "per", "where", "and", "or", "that", "which"}


@phrase("declaration", f"{_HAS} <new_name>", by=Convention.SHORTHAND)
def _pile(s: Scope, is_own: Word | None, name: Name) -> PileSpec:
    s.meets(Convention.RUNS_ON, -len(name.words))
    for at, word in enumerate(name.words[1:], 1):
        if word.after_comma or word.stem in _NOT_A_NAME:
            hint = "It may be 'face down', 'face up', 'top card showing', 'in a row' or 'holding the deck'."
            kept = name.words[: at - (name.stems[at - 1] == "for")] or name.words[:1]
            remedies = s.reworded(Name(None, kept).text, words=name.words)
            raise s.mistake(f"'{word.text}' is not understood after the pile's name. {hint}", word, *remedies)
    return _pile_called(is_own, name.text.casefold())


def _pile_called(owner: Word | None, text: str) -> PileSpec:
    short, seen_by = (
        text.removesuffix(" pile"),
        cast(Any, "owner" if owner and text == "hand" else "everyone"),
    )
    return PileSpec(
        short, bool(owner), seen_by, "pile" in text.split()[-1:], by_team=_is_team(owner), title=text
    )


def _is_team(owner: Word | None) -> bool:
    return bool(owner and owner.stem == "team")


def _a_pile(s: Scope, spec: PileSpec | Kept) -> PileSpec:
    if not isinstance(spec, PileSpec):
        raise s.mistake("Only a pile can be described like this.")
    return spec


@phrase("declaration", "<declaration> of|with <number> slot|space")
def _slots(s: Scope, spec: PileSpec | Kept, number: v.Value) -> PileSpec:
    return _a_pile(s, spec).but(slots=_before_play(s, number), is_stack=True)


@phrase(
    "size_of_grid",
    "<amount> by|x|* <amount> [slot|space|card]",
    "<amount> row and|of|by <amount> column|slot|space|card",
)
def _size(s: Scope, rows: v.Value, columns: v.Value) -> dict[str, object]:
    columns = _before_play(s, columns)
    return {"slots": v.Arithmetic("*", _before_play(s, rows), columns), "columns": columns, "is_stack": True}


phrase("size_of_grid", "{SIZE}")(
    lambda s, word: _size(s, *(v.Whole(int(each)) for each in word.stem.split("x")))
)


@phrase(
    "declaration",
    "<declaration> ( [[laid out] in|as] a ( grid of <size_of_grid> "
    "| <size_of_grid> grid ) | of|with <size_of_grid> )",
)
def _as_a_grid(s: Scope, declared: PileSpec | Kept, size: dict[str, object]) -> PileSpec:
    return _a_pile(s, declared).but(**size)


@phrase(
    "declaration",
    f"{_HAS} <size_of_grid> [grid called] <new_name>",
    f"{_HAS} grid of <size_of_grid> called <new_name>",
)
def _grid(s: Scope, owner: Word | None, size: dict[str, object], name: Name) -> PileSpec:
    return _pile(s, owner, name).but(**size)


@phrase("declaration", "<declaration> ( for|of each|every | per ) <column_name>")
def _for_each_value(s: Scope, declared: PileSpec | Kept, column: Name) -> PileSpec:
    return _a_pile(s, declared).but(slots=v.ONE, is_several=True, by=column.meaning)


@phrase("declaration", "<declaration> <amount> times over")
def _several(s: Scope, declared: PileSpec | Kept, number: v.Value) -> PileSpec:
    return _a_pile(s, declared).but(slots=_before_play(s, number), is_several=True)


@phrase(
    "declaration",
    "( there is | each|every {player|team} has ) <amount> [<new_name>] {pile|row|column|lane|stack}",
)
def _so_many(s: Scope, owner: Word | None, number: v.Value, name: Name | None, noun: Word) -> PileSpec:
    if not noun.is_inflected or (name and not _NOT_A_NAME.isdisjoint(name.stems)):
        raise Misreading
    return _several(
        s, _pile_called(owner, f"{name.text.casefold()} {noun.stem}" if name else noun.stem), number
    )


@phrase("declaration", "( there is | each|every player has ) <amount> <new_name>", by=Convention.SHORTHAND)
def _so_many_of_something(s: Scope, _number: v.Value, name: Name) -> None:
    is_shared = s.words[0].stem == "there"
    start, has = (
        as_written(s.words[3 - is_shared : -len(name.words)]),
        "there is" if is_shared else "each player has",
    )
    message = (
        "Say whether these are piles or a counter. Several piles are 'piles', 'rows', 'columns' or 'lanes'."
    )
    raise s.mistake(
        message, name.words[0], Remedy(f"{has} a counter called {name.text}, starting at {start}")
    )


def _before_play(s: Scope, value: v.Value) -> v.Value:
    value = substitute(value, {v.Count(v.Players()): v.SeatCount()})
    if not is_fixed(value, {}):
        raise s.mistake("Only a number, a word or a setting can stand here. Do the rest in 'set up'.")
    return value


@phrase(
    "declaration",
    "<declaration> ( face {up|down} | top card {showing} | in a {row|stack} | seen only by {them|owner} )",
)
@phrase("declaration", "<declaration> seen only by {active|current} player")
@phrase(
    "declaration",
    "<declaration> seen [only] by ( [each|all] {other} [player] "
    "| all|each [player] {but|except} ( them | [their] owner ) )",
)
def _facing(s: Scope, declared: PileSpec | Kept, word: Word) -> PileSpec | Kept:
    if word.stem in ("them", "owner", *_OTHERS) and not (declared.is_own and not declared.by_team):
        remedies = s.reworded("each player has a", words=s.words[: 3 + declared.is_own])
        raise s.mistake("No one player owns this.", word, *remedies)
    if word.stem in ("them", "owner") and isinstance(declared, Kept):
        return declared.but(is_secret=True)
    spec = _a_pile(s, declared)
    if word.stem in _OTHERS:
        return spec.but(seen_by="others", is_stack=False)
    if word.stem in ("row", "stack"):
        return spec.but(is_stack=word.stem == "stack")
    seen_by = {"up": "everyone", "down": "nobody", "showing": "top", "them": "owner", "owner": "owner"}
    is_stack = {"down": True, "showing": True, "them": False, "owner": False}.get(word.stem, spec.is_stack)
    return spec.but(seen_by=seen_by.get(word.stem, "active player"), is_stack=is_stack)


@phrase("declaration", "<declaration> holding <listed_pile_name> [card]")
def _holding(s: Scope, declared: PileSpec | Kept, name: Name) -> PileSpec:
    spec = _a_pile(s, declared)
    if spec.is_own or spec.slots:
        remedy = Remedy(f"there is a {spec.name} pile, face down, holding the {name.text}")
        raise s.mistake(
            "These cards start in one shared pile. Deal from there in 'set up'.", name.words[0], remedy
        )
    return spec.but(holds=name.meaning)


@phrase(
    "declaration", "<declaration> ( kept [in] secret|hidden | COMMA_IN secret | COMMA_SECRET|COMMA_HIDDEN )"
)
def _secret(s: Scope, declared: PileSpec | Kept) -> PileSpec | Kept:
    if isinstance(declared, Kept) and not declared.is_own:
        return declared.but(is_secret=True)
    return _facing(s, declared, replace(s.words[-1], stem="them" if declared.is_own else "down"))


@phrase("declaration", f"{_HAS} secret|hidden {{counter|note|list|role}} called <new_name>")
def _secretly_kept(s: Scope, is_own: Word | None, sort: Word, name: Name) -> PileSpec | Kept:
    return _secret(s, _kept(s, is_own, sort, name))


@phrase("declaration", f"{_HAS} {{counter|note|list|role}} called <new_name>")
def _kept(s: Scope, is_own: Word | None, sort: Word, name: Name) -> Kept:
    s.meets(Convention.RUNS_ON, -len(name.words))
    if is_own and sort.stem == "role":
        remedy = Remedy(f"there is a role called {name.text}")
        raise s.mistake("A role is held by one player at a time.", sort, remedy)
    for at, word in enumerate(name.words[1:], 1):
        if word.after_comma or word.stem in ("each", "every", "per", "where", "and", "or"):
            remedies = s.reworded(Name(None, name.words[:at]).text.removesuffix(" for"), words=name.words)
            raise s.mistake(
                "After the name may come 'starting at 3', or 'reset each turn' or 'round'.", word, *remedies
            )
    what: Any = sort.stem
    start = {"note": v.Text(""), "counter": v.ZERO}.get(what)
    return Kept(name.text.casefold(), what, bool(is_own), start=start, by_team=_is_team(is_own))


@phrase("declaration", "remember whether [each {player|team}] <new_name>")
def _flag(s: Scope, is_own: Word | None, name: Name) -> Kept:
    s.meets(Convention.RUNS_ON, -len(name.words))
    if any(word.after_comma for word in name.words) or name.stems[:2] in (
        ("each", "player"),
        ("each", "team"),
    ):
        raise s.mistake("After the name may come 'reset each turn' or 'reset each round'.", name.words[-1])
    return Kept(name.text.casefold(), "flag", bool(is_own), by_team=_is_team(is_own))


@phrase("declaration", "<declaration> reset each|every {turn|round}")
def _reset(s: Scope, declared: PileSpec | Kept, period: Word) -> Kept:
    if not isinstance(declared, Kept):
        raise s.mistake("A pile is not reset. Move its cards, or use 'gather the cards'.", period)
    return declared.but(lasts=period.stem)


@phrase("declaration", "<declaration> starting at <value>")
def _starting(s: Scope, declared: PileSpec | Kept, value: v.Value) -> Kept:
    if not isinstance(declared, Kept) or declared.sort not in ("counter", "note"):
        raise s.mistake("Only a counter or a note starts at a value.")
    return declared.but(start=_before_play(s, value))


@phrase("declaration", "<declaration> [where which] may|can go below {NUMERAL}")
def _signed(s: Scope, declared: PileSpec | Kept, zero: Word) -> Kept:
    if not isinstance(declared, Kept) or declared.sort not in ("counter", "note") or zero.stem != "0":
        raise s.mistake("Only a counter can be said to go 'below 0'.")
    return declared.but(may_be_negative=True)


# Definitions


phrase("definition", "a card is [a] <new_name> if|when <condition>")(lambda _s, _name, test: test)
phrase(
    "defined",
    "( your [team 's] | a|each player|team 's | THE_TEAM 's ) <new_name> is",
    "<formula_name> is",
    "THE_SCORE is",
)(lambda _s, _name=None: v.Case(v.ZERO))


@phrase("defined", "( <new_name> of a | a ) <filter> [<qualifier>] [ 's <new_name> ] is [{worth}]")
def _of_some_cards(
    s: Scope,
    before: Name | None,
    fits: Description,
    more: Description | None,
    after: Name | None,
    worth: Word | None,
) -> v.Case:
    if [bool(before), bool(after), bool(worth)].count(True) != 1:
        raise Misreading
    return v.Case(v.ZERO, v.all_of([fits.test(THIS), more and more.test(THIS)]))


@phrase("definition", "<defined> <case>")
def _defined(_s: Scope, heading: v.Case, case: v.Case) -> v.Case:
    return case.but(test=v.all_of([heading.test, case.test]))


same("case_value", "<number>")


@phrase(
    "case_value",
    "<number> ( but ( at {least|most} | no|never {less|more} than ) | to a {minimum|maximum} of ) <amount>",
)
def _bounded(_s: Scope, number: v.Value, word: Word, limit: v.Value) -> v.Value:
    return v.Arithmetic("max" if word.stem in ("least", "less", "minimum") else "min", number, limit)


same("case_value", "<number> point", "<value>", by=Convention.SHORTHAND)
phrase("case_value", "<amount> or <amount> [or <amount>]")(
    lambda _s, *numbers: v.OneOf(tuple(filter(None, numbers)))
)


@phrase("case", "[otherwise [it is]] <case_value> [{if|when|unless} <condition>]")
def _case(_s: Scope, value: v.Value, word: Word | None, test: v.Condition | None) -> v.Case:
    if isinstance(value, v.Player):
        raise Misreading
    return v.Case(value, test and v.negated(test, word and word.stem == "unless"))


@phrase(
    "definition", "<formula_name> is ( <card> | <player> )", "your <formula_name> is ( <card> | <player> )"
)
def _another_name(s: Scope, _name: Name, meaning: Any) -> v.Case:
    s.meets(Convention.RUNS_ON)
    return v.Case(meaning)


@phrase("definition", "a <new_name> is [either] a <shapes>")
def _shape(s: Scope, _name: Name, shape: Shape) -> v.Group:
    return shape.group(s, least=2)


def _teams(sort: Any, number: v.Value) -> Definition:
    return Definition(sort, "", number, True)


_ALL = "( [all|each] player | you [all] )"
phrase(
    "teams",
    "partner sit opposite|across [from] [each other | one another]",
    "( player [sitting] opposite [each other] | opposite player ) is partner",
    f"{_ALL} play in partnership|pair [sitting opposite [each other]]",
)(lambda _s: _teams("team size", v.Whole(2)))
phrase("teams", f"{_ALL} ( form | play in ) team of <number>", "size of a team is <number>")(
    lambda s, size: _teams("team size", _before_play(s, size))
)
phrase(
    "teams",
    "there is <number> team",
    f"{_ALL} ( form | play in ) <number> team",
    "number of team is <number>",
)(lambda s, count: _teams("teams", _before_play(s, count)))
phrase(
    "teams",
    f"{_ALL} ( play|work | win or lose ) together [as a|one team]",
    "game|this is [a] cooperative|co-operative|co-op [game]",
)(lambda _s: _teams("teams", v.ONE))
same("definition", "break tie by|with <number>", "tie go to player with most|highest <tally>")
same("definition", "( game ( lasts | end after ) | play ) <number> round", "number of round is <number>")


@phrase("definition", "tie go to <player>", by=Convention.SHORTHAND)
def _tie_to_someone(s: Scope, player: v.Player) -> v.Value:
    if isinstance(player, v.Leader):
        raise Misreading
    seat = s.variable(v.PlayerVariable)
    return v.Count(
        v.Players(where=v.Where(seat, v.joined("and", v.Same(seat, s.actor), v.Same(seat, player))))
    )


@phrase("definition", "tie go to player with fewest|lowest|least <tally>")
def _low_tie_break(_s: Scope, number: v.Value) -> v.Value:
    return v.Arithmetic("-", v.ZERO, number)


# Sections

SECTIONS = {
    "set_up": "( set up | setup ) [game]",
    "round_start": "( set up each|a round | at start|beginning of each|a round )",
    "round": "( in|play each round )",
    "turn_start": "at start|beginning of each|a|your turn",
    "turn": "on each|your turn",
    "first_choice": "at first choice of each|a|your turn [you may [also]]",
    "turn_end": "at end of each|a|your turn",
    "round_end": "at end of each|a round",
    "between_rounds": "between round",
    "game_end": "at end of game",
    "lowest_wins": "( lowest score | player with ( lowest score | fewest point ) ) win",
    "highest_wins": "( highest score | player with ( highest score | most point ) ) win",
}
for _section, _text in SECTIONS.items():
    phrase("heading", _text)(lambda _s, section=_section: section)


@phrase("heading", "game end when|once <condition>", "when <condition> game end", lazy=True)
def _ends_when(s: Scope, test: Parse) -> None:
    _say_when(s, f"at the end of each turn: if {as_written(s.words_of(test))}, end the game")


def _say_when(s: Scope, remedy: str) -> None:
    raise s.mistake("Say at what moment this is looked at.", None, Remedy(remedy))


phrase("heading", "first player to reach|score|get {NUMERAL} point win")(
    lambda s, word: _say_when(
        s,
        f"at the end of each turn: if you have {word.stem} points, you win",
    )
)


@phrase(
    "heading",
    ("( player with | whoever has ) {most|highest|fewest|lowest} <tally> win"),
    lazy=True,
    by=Convention.SHORTHAND,
)
def _most_wins(s: Scope, word: Word, tally: Parse) -> None:
    said = as_written(s.words_of(tally))
    own = f"your {said}" if s.unit.vocabulary.get("own_variable", stems(said)) else f"the number of {said}"
    also = "" if word.stem in ("most", "highest") else "the lowest score wins"
    if stems(said)[-1] == "point":
        raise s.mistake("Points are the score.", None, Remedy(also or "the highest score wins"))
    raise s.mistake("The score says who wins.", None, Remedy(f"your score is {own}", addition=also))


phrase("heading", "when|whenever|if <pile_name> ( run out | is empty )")(
    lambda s, name: _say_when(s, f"when a card is needed from the empty {name.text}")
)


def _trigger(word: Word, event: Any, fits: Description, pile: str = "") -> Trigger:
    test = fits.test(THIS)
    return Trigger(word.stem == "instead", event, v.Where(THIS, test) if test else None, pile, sections=())


@phrase("heading", "{when|whenever} a <kinds> is {drawn|dealt}", "{instead} of a <kinds> being {drawn|dealt}")
def _off_the_top(_s: Scope, word: Word, fits: Description, event: Word) -> tuple[Trigger, Description]:
    return _trigger(word, event.stem, fits), fits


@phrase(
    "heading", "{when|whenever} a <kinds> go to|into <where>", "{instead} of a <kinds> going to|into <where>"
)
def _arriving(_s: Scope, word: Word, fits: Description, pile: str) -> tuple[Trigger, Description]:
    return _trigger(word, "goes", fits, pile), fits


@phrase(
    "heading",
    "when a card is needed from [a|your] empty <where>",
    "when a card is needed and <where> is empty",
)
def _needed(_s: Scope, pile: str) -> tuple[Trigger, Description]:
    return Trigger(True, "needed", None, pile, sections=()), Description()


phrase("where", "<pile_name>", "[a|any|your] <own_pile_name>")(lambda _s, name: name.meaning.name)
