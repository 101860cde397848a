"""Words for piles."""

from printkit.engine.language.names import PileSpec
from printkit.engine.language.phrases.named import Name, key
from printkit.engine.language.scope import Piles, Scope
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.words import Word


def pile_of(s: Scope, spec: PileSpec, seat: str | None = None) -> Piles:
    s.unit.mentioned.add(("pile", spec.name))
    owner = (seat or s.actor) if spec.is_own else None
    return Piles(key(s, spec.name, owner), spec, owner=owner or "")


def hand(s: Scope, seat: str | None = None) -> Piles:
    spec = s.unit.piles.get("hand")
    if not (spec and spec.is_own):
        raise s.mistake("Say which pile is meant, or add the line 'each player has a hand'.")
    return pile_of(s, spec, seat)


def draw_pile(s: Scope) -> Piles:
    """Where cards come from if no pile is named: one's own deck, or else the pile that holds the deck."""
    specs = s.unit.piles.values()
    own = [spec for spec in specs if spec.is_own and spec.name in ("deck", "draw")]
    if found := own or [spec for spec in specs if spec.holds == "deck"]:
        return pile_of(s, found[0])
    raise s.mistake("Say which pile the cards come from: 'from the …'.")


def discard_pile(s: Scope) -> Piles:
    if spec := s.unit.piles.get("discard") or s.unit.piles.get("discards"):
        return pile_of(s, spec)
    raise s.mistake("Discards have nowhere to go. Add the line 'there is a discard pile'.")


def single(s: Scope, piles: Piles) -> str:
    if not piles.is_single:
        raise s.mistake("Only one pile can be meant here, and not several or a row of slots.")
    return piles.code


@phrase("piles", "<pile_name>")
@phrase("piles", "<own_pile_name>", cost=0.2)
def _named(s: Scope, name: Name) -> Piles:
    if name.meaning.is_own and s.section == "table" and s.actor == "you":
        message = f"Each player has one of these. Say whose: 'each {name.text}', or 'their {name.text}'."
        raise s.mistake(message, name.words[0])
    return pile_of(s, name.meaning)


@phrase("piles", "<whose> <own_pile_name>")
def _owned(s: Scope, seat: str, name: Name) -> Piles:
    return pile_of(s, name.meaning, seat)


@phrase("piles", "<own_pile_name> of <player>", cost=0.2)
def _owned_by(s: Scope, name: Name, seat: str) -> Piles:
    return pile_of(s, name.meaning, seat)


@phrase("piles", "{any|each|every|all|no} [{other}] <own_pile_name>", cost=-0.2)
def _everyones(s: Scope, word: Word, other: Word | None, name: Name) -> Piles:
    pile_of(s, name.meaning)
    names = s.unit.constant(f"each({name.meaning.name!r})", s.place)
    code = f"{names}[1:]" if not other else f"piles_of({names}, others(g, {s.actor}))"
    return Piles(code, name.meaning, word.stem if word.stem in ("any", "no") else "each")


@phrase("piles", "[that] {pile|slot}", cost=0.4)
def _that_pile(s: Scope, word: Word) -> Piles:
    piles: Piles | None = s.find("pile")
    if piles is None:
        raise s.mistake(f"Say which {word.text} is meant.", word)
    return piles


@phrase("piles", "{it}", cost=0.8)
def _it(s: Scope, word: Word) -> Piles:
    sorts = [each.sort for each in s.locals if each.sort in ("it", "card")]
    if sorts[-1:] != ["it"]:
        raise s.mistake(f"Say which pile '{word.text}' is.", word)
    piles: Piles = s.find("it")
    return piles


@phrase("piles", "slot <amount> of|in <piles>")
def _slot(s: Scope, number: str, row: Piles) -> Piles:
    if row.quantifier or not (row.spec and row.spec.slots):
        raise s.mistake("That pile has no slots. Declare it as, say, 'a row of 3 slots'.")
    return Piles(f"slot_numbered(SLOTS[{row.code}], {number})")


@phrase("place", "<piles>")
def _pile_as_place(_s: Scope, piles: Piles) -> Piles:
    return piles


@phrase("place", "[your|their] {left|right}", cost=0.5)
def _neighbours_hand(s: Scope, side: Word) -> Piles:
    return hand(s, f"beside(g, {s.actor}, {1 if side.stem == 'left' else -1})")


@phrase("place", "<player>", cost=0.3)
def _player_as_place(s: Scope, seat: str) -> Piles:
    return hand(s, seat)
