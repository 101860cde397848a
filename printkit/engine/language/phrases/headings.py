"""Lines at the margin that say what is on the table, or when the lines under them apply."""

from dataclasses import dataclass, replace

from printkit.engine.language.names import PileSpec, Variable
from printkit.engine.language.phrases.named import Name
from printkit.engine.language.scope import Filter, Piles, Scope, Value
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.words import Word

_HAS = "( there is | each|every player {has} ) a"
_NOT_A_NAME = {"face", "seen", "holding", "showing", "reset", "starting", "called", "of", "with"}


def _name(s: Scope, name: Name) -> str:
    for word in name.words[1:]:
        if word.after_comma or word.stem in _NOT_A_NAME:
            hint = "It may be 'face down', 'face up', 'top card showing', 'in a row' or 'holding the deck'."
            raise s.mistake(f"'{word.text}' is not understood after the pile's name. {hint}", word)
    return name.text.casefold()


@phrase("declaration", f"{_HAS} <new_name>", cost=1)
def _pile(s: Scope, is_own: Word | None, name: Name) -> PileSpec:
    text = _name(s, name)
    short = text.removesuffix(" pile")
    return PileSpec(
        short,
        bool(is_own),
        "owner" if is_own and text == "hand" else "everyone",
        short != text,
        "",
        "",
        s.place,
    )


def _a_pile(s: Scope, spec: PileSpec | Variable) -> PileSpec:
    if not isinstance(spec, PileSpec):
        raise s.mistake("Only a pile can be described like this.")
    return spec


@phrase("declaration", "<declaration> of|with <number> slot")
def _slots(s: Scope, spec: PileSpec | Variable, number: str) -> PileSpec:
    return replace(_a_pile(s, spec), slots=number, is_stack=True)


@phrase(
    "declaration",
    "<declaration> ( face {up|down} | top card {showing} | in a {row} | seen only by {them|owner} )",
)
@phrase("declaration", "<declaration> seen only by {active|current} player")
def _facing(s: Scope, declared: PileSpec | Variable, word: Word) -> PileSpec:
    spec = _a_pile(s, declared)
    if word.stem in ("them", "owner") and not spec.is_own:
        raise s.mistake("Nobody owns this pile. Write 'each player has a …'.", word)
    if word.stem == "row":
        return replace(spec, is_stack=False)
    seen_by = {"up": "everyone", "down": "nobody", "showing": "top", "them": "owner", "owner": "owner"}
    is_stack = {"down": True, "showing": True, "them": False, "owner": False}.get(word.stem, spec.is_stack)
    return replace(spec, seen_by=seen_by.get(word.stem, "active player"), is_stack=is_stack)


@phrase("declaration", "<declaration> holding <listed_pile_name> [card]")
def _holding(s: Scope, declared: PileSpec | Variable, name: Name) -> PileSpec:
    spec = _a_pile(s, declared)
    if spec.is_own or spec.slots:
        raise s.mistake("These cards start in one shared pile. Deal from there in 'set up'.", name.words[0])
    return replace(spec, holds=name.meaning)


@phrase("declaration", f"{_HAS} {{counter|note|list|role}} called <new_name>")
def _variable(s: Scope, is_own: Word | None, sort: Word, name: Name) -> Variable:
    if is_own and sort.stem == "role":
        raise s.mistake("A role is held by one player at a time. Write 'there is a role called …'.", sort)
    if any(word.after_comma for word in name.words):
        raise s.mistake(
            "After the name may come 'starting at 3', or 'reset each turn' or 'round'.", name.words[-1]
        )
    start = {"note": "''", "list": "[]"}.get(sort.stem, "0")
    return Variable(name.text.casefold(), sort.stem, bool(is_own), "game", start, s.place)


@phrase("declaration", "remember whether [{each} player] <new_name>")
def _flag(s: Scope, is_own: Word | None, name: Name) -> Variable:
    if any(word.after_comma for word in name.words) or name.stems[:2] == ("each", "player"):
        raise s.mistake("After the name may come 'reset each turn' or 'reset each round'.", name.words[-1])
    return Variable(name.text.casefold(), "flag", bool(is_own), "game", "False", s.place)


@phrase("declaration", "<declaration> reset each|every {turn|round}", cost=-0.5)
def _reset(s: Scope, declared: PileSpec | Variable, period: Word) -> Variable:
    if not isinstance(declared, Variable):
        raise s.mistake("A pile is not reset. Move its cards, or use 'gather the cards'.", period)
    return replace(declared, lasts=period.stem)


@phrase("declaration", "<declaration> starting at <value>", cost=-0.5)
def _starting(s: Scope, declared: PileSpec | Variable, value: Value) -> Variable:
    if not isinstance(declared, Variable) or declared.sort not in ("counter", "note"):
        raise s.mistake("Only a counter or a note starts at a value.")
    return replace(declared, start=value.code)


# Sections


@dataclass(frozen=True)
class Trigger:
    """`event` is "drawn", "dealt", "needed", or "goes" to `piles`."""

    is_instead: bool
    event: str
    fits: Filter
    piles: Piles | None = None


_SECTIONS = {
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
for _section, _text in _SECTIONS.items():
    phrase("heading", _text)(lambda _s, section=_section: section)


@phrase(
    "heading", "{when|whenever} a <filter> is {drawn|dealt}", "{instead} of a <filter> being {drawn|dealt}"
)
def _off_the_top(_s: Scope, word: Word, fits: Filter, event: Word) -> Trigger:
    return Trigger(word.stem == "instead", event.stem, fits)


@phrase(
    "heading",
    "{when|whenever} a <filter> go to|into <where>",
    "{instead} of a <filter> going to|into <where>",
)
def _arriving(_s: Scope, word: Word, fits: Filter, piles: Piles) -> Trigger:
    return Trigger(word.stem == "instead", "goes", fits, piles)


@phrase(
    "heading",
    "when a card is needed from [a|your] empty <where>",
    "when a card is needed and <where> is empty",
)
def _needed(_s: Scope, piles: Piles) -> Trigger:
    return Trigger(True, "needed", Filter(), piles)


@phrase("where", "<pile_name>", "[a|any|your] <own_pile_name>")
def _where(_s: Scope, name: Name) -> Piles:
    return Piles("", name.meaning)
