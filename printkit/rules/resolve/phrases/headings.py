"""Lines at the margin: what is on the table, definitions, and when the lines under them apply."""

from typing import Any

from printkit.rules.resolve.phrases.descriptions import Description
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import THIS, Kept, PileSpec, Trigger
from printkit.rules.tree.nodes import substitute

_HAS = "( there is | each|every player {has} ) a"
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
    text = name.text.casefold()
    short = text.removesuffix(" pile")
    return PileSpec(
        short, bool(is_own), "owner" if is_own and text == "hand" else "everyone", short != text, title=text
    )


def _a_pile(s: Scope, spec: PileSpec | Kept) -> PileSpec:
    if not isinstance(spec, PileSpec):
        raise s.mistake("Only a pile can be described like this.")
    return spec


@phrase("declaration", "<declaration> of|with <number> slot")
def _slots(s: Scope, spec: PileSpec | Kept, number: v.Value) -> PileSpec:
    return _a_pile(s, spec).but(slots=_before_play(s, number), is_stack=True)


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
def _facing(s: Scope, declared: PileSpec | Kept, word: Word) -> PileSpec:
    spec = _a_pile(s, declared)
    if word.stem in ("them", "owner") and not spec.is_own:
        remedies = s.reworded("each player has a", words=s.words[:3])
        raise s.mistake("Nobody owns this pile.", word, *remedies)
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
    return Kept(
        name.text.casefold(), what, bool(is_own), start={"note": v.Text(""), "counter": v.ZERO}.get(what)
    )


@phrase("declaration", "remember whether [{each} player] <new_name>")
def _flag(s: Scope, is_own: Word | None, name: Name) -> Kept:
    s.meets(Convention.RUNS_ON, -len(name.words))
    if any(word.after_comma for word in name.words) or name.stems[:2] == ("each", "player"):
        raise s.mistake("After the name may come 'reset each turn' or 'reset each round'.", name.words[-1])
    return Kept(name.text.casefold(), "flag", bool(is_own))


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


@phrase("definition", "a card is [a] <new_name> if|when <condition>", "<new_name> of a card is <number>")
@phrase(
    "definition", "a card 's <new_name> is <number>", "( your | a|each player 's ) <new_name> is <number>"
)
def _defined(_s: Scope, _name: Name, meaning: v.Value | v.Condition) -> v.Value | v.Condition:
    return meaning


same("definition", "break tie by|with <number>", "tie go to player with most|highest <tally>")
same("definition", "game lasts <number> round", "number of round is <number>")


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
    "lowest_wins": "lowest score win",
    "highest_wins": "highest score win",
}
for _section, _text in SECTIONS.items():
    phrase("heading", _text)(lambda _s, section=_section: section)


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
