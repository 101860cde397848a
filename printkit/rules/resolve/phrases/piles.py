"""Words for piles."""

from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Unit
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree.game import PileSpec
from printkit.rules.tree.values import Active, Beside, EveryPile, NamedPile, Pile, Place, Player, Slot, Value


def pile_of(s: Scope, spec: PileSpec, owner: Player | None = None) -> NamedPile:
    return NamedPile(spec.name, (owner or s.actor) if spec.is_own else None)


def spec_of(s: Scope, place: object) -> PileSpec | None:
    return s.unit.piles[place.name] if isinstance(place, NamedPile | EveryPile) else None


def hand(s: Scope, owner: Player | None = None) -> NamedPile:
    spec = s.unit.piles.get("hand")
    if not (spec and spec.is_own):
        raise s.mistake(
            "Players have no hands in this game.", None, Remedy(addition="each player has a hand")
        )
    return pile_of(s, spec, owner)


def draw_pile(s: Scope) -> NamedPile:
    """Return where cards come from if no pile is named: one's own deck, or the pile that holds the deck."""
    specs = s.unit.piles.values()
    own = [spec for spec in specs if spec.is_own and spec.name in ("deck", "draw")]
    if found := own or [spec for spec in specs if spec.holds == "deck"]:
        return pile_of(s, found[0])
    addition = "there is a draw pile, face down, holding the deck"
    raise s.mistake("There is no pile for the cards to come from.", None, Remedy(addition=addition))


def discard_pile(s: Scope, owner: Player | None = None) -> NamedPile:
    if spec := s.unit.piles.get("discard") or s.unit.piles.get("discards"):
        return pile_of(s, spec, owner)
    raise s.mistake("Discards have nowhere to go.", None, Remedy(addition="there is a discard pile"))


def face_up_rows(unit: Unit) -> list[PileSpec]:
    """A player's lanes count as one row, in a game that has no other."""
    own = (spec for spec in unit.piles.values() if spec.is_own and spec.seen_by == "everyone")
    rows = [spec for spec in own if not (spec.is_stack or spec.by)]
    return [spec for spec in rows if not spec.is_several] or rows


def had(s: Scope, owner: Player | None = None) -> NamedPile:
    """On a card, readers differ on whether "your wolves" are in hand or in play."""
    if "hand" not in s.unit.piles and len(face_up_rows(s.unit)) == 1:
        return pile_of(s, in_play(s), owner)
    rows = face_up_rows(s.unit) if s.line.source.is_cell else []
    return s.either(hand(s, owner), *(pile_of(s, row, owner) for row in rows if row.name != "hand"))


def in_play(s: Scope) -> PileSpec:
    """Return the players' one face-up row."""
    rows = face_up_rows(s.unit)
    if len(rows) == 1:
        return rows[0]
    if rows:
        remedies = s.reworded(*(f"in your {spec.name}" for spec in rows))
        raise s.mistake("Players have several face-up rows. Say which is meant.", None, *remedies)
    raise s.mistake("Players have nowhere to play cards.", None, Remedy(addition="each player has a tableau"))


def single(s: Scope, place: object) -> Pile:
    if not isinstance(place, Pile) or ((spec := spec_of(s, place)) and spec.slots):
        raise s.mistake("Only one pile can be meant here, and not several or a row of slots.")
    return place


def one_row(s: Scope, place: Place) -> Pile:
    """Like `single`, but a row of slots will do."""
    if not isinstance(place, Pile):
        raise s.mistake("The cards can go to one pile only. To share cards out, use 'deal'.")
    return place


@phrase("piles", "<pile_name>")
@phrase("piles", "<own_pile_name>", by=Convention.SHORTHAND)
def _named(s: Scope, name: Name) -> Place:
    if name.meaning.is_own and s.context.section == "table" and s.actor == Active():
        remedies = s.reworded(f"each {name.text}", f"their {name.text}")
        raise s.mistake("Each player has one of these. Say whose.", name.words[0], *remedies)
    return pile_of(s, name.meaning)


@phrase("piles", "<whose> <own_pile_name>")
def _owned(s: Scope, owner: Player, name: Name) -> Place:
    return pile_of(s, name.meaning, owner)


@phrase("piles", "<whose> <pile_name>", by=Convention.SHORTHAND)
def _shared_by(s: Scope, owner: Player, name: Name) -> Place:
    """Where all draw from one deck, it is also "your deck"."""
    if not name.meaning.is_stack or owner not in (s.actor, s.context.you):
        raise Misreading
    return pile_of(s, name.meaning)


@phrase("piles", "<own_pile_name> of <player>")
def _owned_by(s: Scope, name: Name, owner: Player) -> Place:
    return pile_of(s, name.meaning, owner)


@phrase("piles", "any|each|every|all|no [{other}] <own_pile_name>")
def _everyones(s: Scope, other: Word | None, name: Name) -> Place:
    # A test of piles reads its own "no".
    if s.words[0].stem == "no" and s.context.part_of != "piles":
        raise Misreading
    return EveryPile(name.meaning.name, s.actor if other else None)


phrase("piles", "( THE_OTHER | all other ) player 's <own_pile_name>", by=Convention.SET_PHRASE)(
    lambda s, name: _everyones(s, s.words[0], name)
)


@phrase("piles", "any|each|every <own_pile_name> other than that of <player>")
def _all_but_ones(_s: Scope, name: Name, besides: Player) -> Place:
    return EveryPile(name.meaning.name, besides)


@phrase("piles", "[that] {pile|slot|space}", by=Convention.SHORTHAND)
def _that_pile(s: Scope, word: Word) -> Place:
    pile: Pile | None = s.find("pile")
    if pile is None:
        remedies = s.reworded(*(f"the {spec.name} pile" for spec in s.unit.piles.values()))
        raise s.mistake(f"Say which {word.text} is meant.", word, *remedies)
    return pile


@phrase("piles", "{it}", by=Convention.SHORTHAND)
def _it(s: Scope, word: Word) -> Place:
    mention = s.latest("it", "card")
    if not mention or mention.sort != "it":
        remedies = s.reworded(*(f"the {spec.name} pile" for spec in s.unit.piles.values()))
        raise s.mistake(f"Say which pile '{word.text}' is.", word, *remedies)
    place: Place = mention.meaning
    return place


@phrase("piles", "slot|space <amount> of|in <piles>")
def _slot(s: Scope, number: Value, row: Place) -> Place:
    if (spec := spec_of(s, row)) and spec.by:
        raise Misreading
    return Slot(number, with_slots(s, row, NamedPile))  # type: ignore[arg-type]


def with_slots(s: Scope, place: Place, sort: type = Place) -> NamedPile | EveryPile:
    if not (
        isinstance(place, NamedPile | EveryPile)
        and isinstance(place, sort)
        and s.unit.piles[place.name].slots
    ):
        raise s.mistake("That pile has no slots. Declare it as, say, 'a row of 3 slots'.")
    return place


phrase("piles", "{pile} {LETTER}")(lambda _s, noun, letter: lettered(noun, letter))
same("piles", "'(' <piles> ')'")
same("place", "<piles>")


@phrase("place", "[your|their] {left|right}", by=Convention.SHORTHAND)
def _neighbours_hand(s: Scope, side: Word) -> Place:
    owner = s.context.you if s.words[0].stem == "your" else s.actor
    return hand(s, Beside("left" if side.stem == "left" else "right", owner))


@phrase("place", "<player>", by=Convention.SHORTHAND)
def _player_as_place(s: Scope, player: Player) -> Place:
    return hand(s, player)


@phrase("place", "front of <player>")
def _in_front(s: Scope, player: Player) -> Place:
    return pile_of(s, in_play(s), player)
