"""Words that describe cards, and say where they are looked for."""

from functools import reduce
from typing import Any, NamedTuple

from printkit.rules.card_words import Noun
from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.phrases.piles import face_up_rows, had, hand, in_play, pile_of, spec_of
from printkit.rules.resolve.phrases.players import described
from printkit.rules.resolve.phrases.traits import column_as_played, definitions, for_whom
from printkit.rules.resolve.scope import Mention, Scope
from printkit.rules.resolve.teams import opposed
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Ambiguity, Misreading
from printkit.rules.syntax.words import Stems, Word
from printkit.rules.tree.facts import is_fixed, only_kinds
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, find, renumbered, substitute
from printkit.rules.tree.values import (
    Both,
    Card,
    Cards,
    CardVariable,
    Cell,
    Condition,
    EveryPile,
    IsA,
    IsFaceUp,
    IsMarked,
    IsSameCard,
    Largest,
    NamedPile,
    Near,
    Not,
    Place,
    Player,
    Same,
    Selection,
    Sign,
    Text,
    Trait,
    Value,
    Where,
    Whole,
    compare,
    joined,
    negated,
)

CARD, SEEN = ("card",), ("seen",)
DONE = {"discarded": "discard", "revealed": "show", "drawn": "draw", "drew": "draw", "trashed": "trash"}
DONE |= {
    "played": "play",
    "chosen": "choose",
    "chose": "choose",
    "taken": "take",
    "took": "take",
    "returned": "return",
    "destroyed": "destroy",
    "sacrificed": "sacrifice",
    "stolen": "steal",
    "exiled": "exile",
    "scrapped": "scrap",
    "banished": "banish",
    "tapped": "tap",
    "exhausted": "tap",
}


class Description(NamedTuple):
    """Which cards are meant. Later words may call one of them by `noun`."""

    where: Where | None = None
    noun: Stems = CARD

    def test(self, card: Card | Variable) -> Condition | None:
        return substitute(self.where.test, {self.where.variable: card}) if self.where else None


class Wanted(NamedTuple):
    """Without a `source`, the sentence says where the cards are looked for."""

    fits: Description = Description()
    source: Place | Cards | None = None

    def cards(self, s: Scope) -> Selection:
        seen = just_seen(s) if self.fits.where and s.context.part_of != "holder" else None
        return Selection(self.source or s.context.within or seen or self.unsaid_pile(s), self.fits.where)

    def unsaid_pile(self, s: Scope, owner: Player | None = None) -> NamedPile:
        is_had = (s.context.is_having or "hand" not in s.unit.piles) and self.fits.where
        return had(s, owner) if is_had else hand(s, owner)


def just_seen(s: Scope) -> Cards | None:
    """Return what is left of the cards that this row or cell has had the actor look at or reveal."""
    rest = s.latest("rest")
    if not (rest and rest.name == SEEN and s.is_near(rest) and s.find("looker") in (s.actor, s.context.you)):
        return None
    return rest.meaning if s.actor == s.context.you or s.find("looker") == s.actor else None


def is_overshadowed(s: Scope, mention: Mention, pronoun: Word) -> bool:
    """Return whether a card's sentence speaks of other cards before the pronoun, without picking any.

    In "anyone holding a wolf discards it", readers do not take "it" for a card of an earlier sentence.
    """
    before = s.line.stems[: s.line.words.index(pronoun)] if s.line.source.is_cell else ()
    is_of_that_card = not {"it", "its", "this", "them"}.isdisjoint(before)
    is_compared = before[-1:] in (("than",), ("as",), ("to",)) and mention.name != ("this",)
    is_compared |= before[-1:] in (("among",), ("of",), ("from",))
    is_compared |= "is" in before and "there" not in before
    if mention.line is s.line or is_of_that_card or is_compared:
        return False
    return any(s.unit.vocabulary.get("noun", (word,)) for word in before)


def card_before(s: Scope, card: Card | None = None) -> Card:
    """Return what "the same suit" or "a higher number" compares with, if the sentence has named one card."""
    named = {each.meaning for each in s.mentions if each.sort == "card" and each.line is s.line} - {card}
    if len(named) != 1:
        raise Misreading
    return named.pop()  # type: ignore[no-any-return]


def dealt_with(s: Scope, verb: str) -> Cards | None:
    """Return the cards that were last discarded, drawn or the like."""
    deeds = [each.meaning for each in s.mentions if each.sort == "deed"]
    return next((cards for done, cards in reversed(deeds) if done == verb), None)


class Bound(NamedTuple):
    sign: Sign
    number: Value

    def test(self, number: Value) -> Condition:
        return compare(number, self.sign, self.number)


def owned(s: Scope, owner: Player | None, wanted: Wanted) -> Wanted:
    """Return the cards of "your wolves", where the verb or the words after may say which of your piles."""
    if not owner:
        return wanted
    rows = face_up_rows(s.unit)
    # "Your other wolves" lie where this card does.
    is_beside_this = len(rows) == 1 and any(
        each.other == THIS for each in find(IsSameCard, wanted.fits.where)
    )
    source = wanted.source or s.context.within
    source = source or (
        pile_of(s, rows[0]) if is_beside_this and s.line.source.is_cell else wanted.unsaid_pile(s, owner)
    )
    if not (isinstance(source, NamedPile | EveryPile) and s.unit.piles[source.name].is_own):
        raise Misreading
    return wanted._replace(source=NamedPile(source.name, owner))


def kinds_fitting(s: Scope, where: Where | None) -> tuple[str, ...] | None:
    return only_kinds(where, s.unit.kinds)


def only_of_kinds(s: Scope, fits: Description) -> Description:
    if not is_fixed(fits.where, definitions(s)):
        raise s.mistake("Only kinds of card can be meant here, with no word on where or how they lie.")
    return fits


def those(card: CardVariable, test: Condition, noun: Stems = CARD) -> Description:
    return Description(Where(card, test), noun)


@phrase("adjective", "<noun_name> ['(' for <player> ')']")
def noun(s: Scope, name: Name, player: Player | None = None) -> Description:
    card, meaning = s.variable(CardVariable), name.meaning
    if not isinstance(meaning, Noun):
        return those(card, IsA(card, meaning.name, True, for_whom(s, meaning, player)), name.stems)
    if meaning.clash:
        kind, column = meaning.clash
        ways = f'card whose {column} is "{name.text}"', f'card whose kind is "{kind}"'
        message = f"'{name.text}' is the name of one card, and the {column} of others."
        raise Ambiguity(message, s.line.source, name.words[0], s.line, s.reworded(*ways, words=name.words))
    if changing := _as_played(s, name):
        return those(card, Same(Cell(card, changing[0]), changing[1]), name.stems)
    s.unit.kinds[meaning.spelling] = meaning.kinds
    if meaning.partly:
        s.unit.partly[meaning.spelling] = meaning.partly
    return those(card, IsA(card, meaning.spelling), name.stems)


def _as_played(s: Scope, name: Name) -> tuple[Trait, Text] | None:
    """Where cards can change their suit, "a heart" is one whose suit is now hearts."""
    word, vocabulary = s.unit.vocabulary.get("text", name.stems), s.unit.vocabulary
    columns = filter(
        None, (vocabulary.get("column", each) for each in vocabulary.meanings.get("measure", ()))
    )
    traits = (column_as_played(s, column) for column in columns if word in s.unit.cards.values(column))
    return next(((trait, Text(word)) for trait in traits if trait.is_defined), None)


@phrase("adjective", "face {up|down}")
def _facing(s: Scope, side: Word) -> Description:
    card = s.variable(CardVariable)
    return those(card, negated(IsFaceUp(card), side.stem == "down"))


@phrase("adjective", "[marked] <mark_name>")
def _marked(s: Scope, name: Name) -> Description:
    card = s.variable(CardVariable)
    return those(card, IsMarked(card, name.meaning))


@phrase("adjective", "non <adjective>")
def _non(_s: Scope, fits: Description) -> Description:
    assert fits.where
    return Description(fits.where.but(test=negated(fits.where.test)))


def combined(word: str, one: Description, other: Description) -> Description:
    if not (one.where and other.where):
        return one if one.where else other
    test = other.test(one.where.variable)
    assert test
    name = CARD if word == "or" else one.noun if other.noun == CARD else other.noun
    return Description(one.where.but(test=joined(word, one.where.test, test)), name)


@phrase("adjectives", "<adjective> <adjectives>", lazy=True)
def _joined(s: Scope, one: Parse, rest: Parse) -> Description:
    if (word := s.words_of(rest)[0]).after_comma:
        raise s.mistake("A list of cards needs 'or' before its last one.", word)
    return combined("and", s.read(one), s.read(rest))


@phrase("listed", "<noun_phrase> [a] <listed>", lazy=True)
def _listed(s: Scope, one: Parse, rest: Parse) -> Description:
    if not s.line.words[one.end].after_comma:
        raise Misreading
    return combined("or", s.read(one), s.read(rest))


@phrase("listed", "<noun_phrase> BARE_OR [a] <noun_phrase>", "<noun_phrase> BARE_OR [a] <listed>")
@phrase("listed", "<noun_phrase> COMMA_OR [a] <noun_phrase>", by=Convention.SHORTHAND)
def _either(s: Scope, one: Description, other: Description) -> Description:
    # "2 rocks or a wolf" are two amounts.
    pairs = zip(s.words, s.words[1:], s.words[2:], strict=False)
    if any(noun.is_inflected and (link.stem, after.stem) == ("or", "a") for noun, link, after in pairs):
        raise Misreading
    s.meets(Convention.RUNS_ON)
    return combined("or", one, other)


same("adjectives", "<adjective>")
same("noun_phrase", "<adjectives> [card]")
same("filter", "<noun_phrase>", "<listed>")
phrase("filter", "card")(lambda _s: Description())


@phrase("kinds", "<filter> [<exact_qualifier>]")
def _kinds(s: Scope, fits: Description, qualifier: Description | None) -> Description:
    return only_of_kinds(s, _qualified(fits, qualifier))


def other_than_this(s: Scope, fits: Description) -> Description:
    """Return the description without the card whose cell this is, or else the card last named."""
    card, this = s.variable(CardVariable, tag="other"), s.find("card", ("this",)) or s.find("card")
    return _qualified(fits, those(card, Not(IsSameCard(card, this)))) if this else fits


@phrase("filter", "other ( <noun_phrase> | card )")
def _other(s: Scope, fits: Description | None) -> Description:
    if not s.find("card") or s.words[0].after_the:
        raise Misreading
    return other_than_this(s, fits or Description())


# What follows the noun


def _having(s: Scope, trait: Trait, value: Value) -> Description:
    card = s.variable(CardVariable)
    return those(card, Same(Cell(card, trait), value))


@phrase("qualifier", "where <condition>", lazy=True)
def _where(s: Scope, condition: Parse) -> Description:
    card = s.variable(CardVariable)
    return those(card, described(s, card, condition, Mention("card", ("that",), card)))


@phrase("exact_qualifier", "'(' a|any {card} {LETTER} such that <condition> ')'")
def _such_that(_s: Scope, word: Word, letter: Word, test: Condition) -> Description:
    return those(lettered(word, letter), test)


same("qualifier", "<exact_qualifier>")


@phrase("qualifier", "of|with same <trait> as <card>")
def _alike(s: Scope, trait: Trait, card: Card) -> Description:
    return _having(s, trait, Cell(card, trait))


phrase("qualifier", "of|with same <trait>", by=Convention.SHORTHAND)(
    lambda s, trait: _alike(s, trait, card_before(s))
)


@phrase("noun_phrase", "{FACE}", by=Convention.SHORTHAND)
def _numbered(s: Scope, word: Word) -> Description:
    """ "A 7", or "7s"."""
    columns = [name for name in ("number", "value") if int(word.stem) in _cells(s, name)]
    if len(columns) != 1 or s.unit.vocabulary.get("noun", (word.stem,)) or s.unit.has_dice:
        raise Misreading
    return _having(s, Trait(columns[0]), Whole(int(word.stem)))._replace(noun=(word.stem,))


def _cells(s: Scope, column: str) -> list[Any]:
    return s.unit.cards.values(column) if column in s.unit.cards.columns else []


phrase("qualifier", "of|with <card_owning> <trait>", by=Convention.SHORTHAND)(
    lambda s, card, trait: _alike(s, trait, card)
)


@phrase("qualifier", "of|with ( that <column_name> | <the_column_name> )")
def _of_that(s: Scope, name: Name) -> Description:
    trait, value, card = column_as_played(s, name.meaning), s.find("value", name.stems), s.find("card")
    if not (value or card):
        raise s.mistake(f"No {name.text} has been named for these words to mean.", name.words[0])
    return _having(s, trait, value or Cell(card, trait))


@phrase("qualifier", "of|with [a] <trait> [of | equal to] <value>", by=Convention.SHORTHAND)
def _of_value(s: Scope, trait: Trait, value: Value) -> Description:
    return _having(s, trait, value)


@phrase("qualifier", "( other than | except [for] ) <card>")
def _but_not(s: Scope, other: Card) -> Description:
    card = s.variable(CardVariable)
    return those(card, Not(IsSameCard(card, other)))


@phrase("qualifier", "( other than | except [for] ) [a] <noun_phrase>", by=Convention.SHORTHAND)
def _but_none(s: Scope, fits: Description) -> Description:
    return _non(s, fits)


def _qualified(fits: Description, qualifier: Description | None) -> Description:
    return combined("and", fits, qualifier)._replace(noun=fits.noun) if qualifier else fits


# Where they are looked for

same("source", "<place>")
same("whence", "in|from|on|of <place>", "from in <place>")
same("leftover", "left|remaining in|on <place>")


@phrase("whence", "among <cards>", "from among <cards>")
@phrase("source", "<plural>")
def _among(_s: Scope, cards: Cards) -> Cards | Place:
    return cards.source if isinstance(cards, Selection) and not cards.where else cards


@phrase(
    "whence",
    f"[that] [<player>] {'|'.join(DONE)} [this way]",
    lazy=True,
)
def _just_dealt_with(s: Scope, _player: Parse | None) -> Cards:
    if not (cards := dealt_with(s, next(DONE[word.stem] for word in s.words if word.stem in DONE))):
        raise Misreading
    return cards


@phrase("whence", "from|in <them>")
def _from_them(_s: Scope, cards: Cards) -> Cards:
    return cards


@phrase("whence", "[that] <player> hold|has", by=Convention.SHORTHAND, lazy=True)
def _held(s: Scope, player: Parse) -> Place:
    return hand(s, s.read(player))


@phrase("whence", "[that] <player> do not control")
def _not_controlled(s: Scope, player: Player) -> Place:
    return EveryPile(in_play(s).name, player)


@phrase("whence", "[that] <player> ( control | own | has in play )", "in play [that] <player> control")
@phrase("whence", "( belonging to | owned|controlled by ) <player>", by=Convention.SHORTHAND)
def _controlled(s: Scope, player: Player) -> Place:
    return pile_of(s, in_play(s), player)


@phrase(
    "whence",
    "( [that] <whose> {opponent} ( control | has in play ) | controlled by <whose> {opponent} )",
    by=Convention.SET_PHRASE,
)
def _all_opposing(s: Scope, whose: Player, word: Word) -> Place:
    if not word.is_inflected:
        raise Misreading
    return EveryPile(in_play(s).name, opposed(s, whose))


@phrase("whence", "[that] <player> has in|on <piles>")
def _has_in(s: Scope, player: Player, place: Place) -> Place:
    if not (isinstance(place, NamedPile) and place.owner in (player, s.actor)):
        raise Misreading
    return place.but(owner=player)


@phrase("whence", "in|from [either] <piles> [<piles>] or [in|from] <piles>", lazy=True)
def _one_pile_or_another(s: Scope, *named: Parse | None) -> Place | Cards:
    """In a deed it is a choice, which reads the deed once for each."""
    piles = list(filter(None, named))
    if s.line.words[piles[0].end].after_comma != bool(piles[2:]):
        raise Misreading
    if s.context.side is not None and not s.context.part_of:
        s.remember("sides", (), tuple(map(s.words_of, piles)))
        return s.read(piles[s.context.side])  # type: ignore[no-any-return]
    places = [s.read(each) for each in piles]
    for spec, place in ((spec_of(s, each), each) for each in places):
        if not spec or (
            spec.seen_by != "everyone" and (spec.seen_by, place) != ("owner", NamedPile(spec.name, s.actor))
        ):
            raise Misreading
    selections: list[Cards] = [Selection(each) for each in places]
    return reduce(Both, selections)


@phrase("whence", "in|from <piles> BARE_AND [in|from] <piles>")
def _both_piles(_s: Scope, one: Place, other: Place) -> Cards:
    return Both(Selection(one), Selection(other))


@phrase("whence", "in|from play", "on battlefield")
def _in_play(s: Scope) -> Place:
    """After "you have", they are yours. Elsewhere, readers differ on whose they are."""
    spec = in_play(s)
    if s.context.part_of == "holder":
        return pile_of(s, spec)
    if s.context.part_of == "target" or getattr(s.context.within, "name", "") == spec.name:
        return s.context.within or EveryPile(spec.name)
    return s.either(pile_of(s, spec), EveryPile(spec.name))


@phrase("selection", "{enemy|opposing|friendly|allied} <filter> [<qualifier>]")
def _sided(s: Scope, word: Word, fits: Description, qualifier: Description | None) -> Wanted:
    row = in_play(s)
    source = (
        EveryPile(row.name, opposed(s, s.actor)) if word.stem in ("enemy", "opposing") else pile_of(s, row)
    )
    return Wanted(_qualified(fits, qualifier), source)


@phrase("selection", "{discarded|revealed|drawn|trashed|destroyed} <filter>", by=Convention.SHORTHAND)
def _dealt_with(s: Scope, _word: Word, fits: Description) -> Wanted:
    return Wanted(fits, _just_dealt_with(s, None))


@phrase("selection", "<filter> [<whence>] [<qualifier>]")
def _selection(
    s: Scope, fits: Description, source: Place | Cards | None, qualifier: Description | None
) -> Wanted:
    if fits.where and isinstance(source, NamedPile) and s.words[-1].stem == "has" and not qualifier:
        source = had(s, source.owner)
    # In "each pond in its connected group", it is the ponds that connect.
    if isinstance(source, Near) and source.how == "connected to" and not source.through:
        source = source.but(through=renumbered(fits.where, "through"))
    elif (
        isinstance(source, Largest)
        and source.among.is_unbroken
        and not (source.among.fits or source.among.alike)
    ):
        source = source.but(among=source.among.but(fits=renumbered(fits.where, "through")))
    return Wanted(_qualified(fits, qualifier), source)


@phrase("counted", "<filter> <leftover>", by=Convention.SHORTHAND)
@phrase("things", "<filter> <leftover>", by=Convention.SHORTHAND)
def _left_in(_s: Scope, fits: Description, source: Place) -> Cards:
    return Selection(source, fits.where)


@phrase("selection", "<filter> <qualifier> <whence>")
def _qualified_first(s: Scope, fits: Description, qualifier: Description, source: Place | Cards) -> Wanted:
    return _selection(s, fits, source, qualifier)
