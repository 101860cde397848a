"""Words for one card, and for what the card list says of it."""

from printkit.rules.card_words import Noun
from printkit.rules.resolve.phrases.descriptions import (
    DONE,
    Description,
    Wanted,
    dealt_with,
    is_overshadowed,
    kinds_fitting,
)
from printkit.rules.resolve.phrases.descriptions import noun as noun_of
from printkit.rules.resolve.phrases.named import Name, lettered, stands_for
from printkit.rules.resolve.phrases.piles import single
from printkit.rules.resolve.phrases.players import HIGH, LOW, best
from printkit.rules.resolve.phrases.traits import numeric_trait
from printkit.rules.resolve.scope import Scope, cards_in_order
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree.values import (
    Card,
    Cards,
    CardVariable,
    EndCard,
    Extreme,
    GroupLead,
    OnlyCard,
    Place,
    Player,
    Trait,
    Where,
)

_PARTICIPLES = "chosen|revealed|drawn|played|discarded|trashed|destroyed|sacrificed|returned"
_ORDINALS = ("first", "second", "third")


@phrase("card", "{it|itself}", "{that} card")
@phrase("card_owning", "{its}")
def _it(s: Scope, word: Word) -> Card:
    """The card last named. A card's own cell names it only until the sentence names others."""
    mention = s.latest("card")
    if word.stem == "its" and not mention and s.find("lead"):
        return _of_the_set(s)
    last = s.latest("card", "cards", "it", "some")
    is_hidden = mention and is_overshadowed(s, mention, word)
    if not mention or is_hidden or (mention.name == ("this",) and last is not mention):
        remedies = s.reworded("a card" if word.stem != "its" else "this card's", "them")
        raise s.mistake(f"No card has been named for '{word.text}' to mean. Say which card.", word, *remedies)
    s.meets(Convention.SHORTHAND, 2 * bool(last and last.sort == "it"))
    rivals = [
        each for each in s.mentions if each.sort == "card" and each.name != ("this",) and not each.doubt
    ]
    # A card that was only asked about, or may never have been named, competes with the one before it.
    if mention.doubt and rivals:
        return s.either(mention.meaning, rivals[-1].meaning)  # type: ignore[no-any-return]
    earlier = [each.meaning for each in rivals if s.is_near(each) and each.meaning != mention.meaning]
    # A card that is drawn in passing is not what "its cost" or "it was" need be about.
    if earlier and mention.meaning == dealt_with(s, "draw") and _looks_back(s, word):
        return s.either(mention.meaning, earlier[-1])  # type: ignore[no-any-return]
    card: Card = mention.meaning
    return card


def _looks_back(s: Scope, word: Word) -> bool:
    following = s.line.words[s.line.words.index(word) + 1 :]
    return word.stem == "its" or any(each.text.casefold().startswith("was") for each in following[:1])


@phrase("card", "{this} card", "{this}")
def _this(s: Scope, word: Word) -> Card:
    return s.find("card", ("this",)) or _it(s, word)


@phrase("card", "this <noun_name>")
def _this_noun(s: Scope, _name: Name) -> Card:
    if not (card := s.find("card", ("this",))):
        raise Misreading
    return card  # type: ignore[no-any-return]


@phrase("card", "{THE_CARD}", by=Convention.SHORTHAND)
def _the_card(s: Scope, word: Word) -> Card:
    if word.is_inflected:
        raise Misreading
    return s.find("card", ("card",)) or _it(s, word)


@phrase("card", f"{{{_PARTICIPLES}}} ( {{card}} | <noun_name> [card] )")
def _the_one_dealt_with(s: Scope, participle: Word, noun: Word | Name) -> Card:
    if s.words[-1].is_inflected:
        raise Misreading
    if isinstance(card := dealt_with(s, DONE[participle.stem]), Card):
        return card
    # A rule may be given a card, or have one named by its option, with no deed to say how.
    if card or not isinstance(noun, Word) or sum(each.sort == "deed" for each in s.mentions) > 1:
        raise s.mistake(f"No one card has been {participle.text} here. Say which card.", participle)
    return _the_card(s, noun)


@phrase("card", f"{{THE_CARD}} [that] <player> {{{_PARTICIPLES}|drew|chose|took}}")
def _the_card_that_was(s: Scope, noun: Word, _player: Player, participle: Word) -> Card:
    if noun.is_inflected or not isinstance(card := dealt_with(s, DONE[participle.stem]), Card):
        raise Misreading
    return card


@phrase("card", "that|which")
@phrase("card_owning", "whose")
def _that(s: Scope) -> Card:
    if not isinstance(s.context.subject, CardVariable):
        raise Misreading
    return s.context.subject


same("card_owning", "<card> 's")
same("card", "'(' <card> ')'")


@phrase("card", "{card} {LETTER}")
def _lettered(_s: Scope, noun: Word, letter: Word) -> Card:
    if noun.is_inflected:
        raise Misreading
    return lettered(noun, letter)  # type: ignore[no-any-return]


@phrase("card", "<the_noun_name> [card]", "that <noun_name> [card]")
def _the_noun(s: Scope, name: Name) -> Card:
    if card := s.find("card", name.stems):
        return card  # type: ignore[no-any-return]
    s.meets(Convention.SHORTHAND)
    kinds = kinds_fitting(s, noun_of(s, name).where)
    if isinstance(name.meaning, Noun) and kinds and len(kinds) == 1:
        return OnlyCard(kinds[0])
    message = f"No one card is 'the {name.text}' here."
    raise s.mistake(message, name.words[0], *s.reworded(f"a {name.text}", f"every {name.text}"))


@phrase("card", "card of kind {QUOTED}")
def _of_kind(s: Scope, word: Word) -> Card:
    if word.text[1:-1] not in s.unit.cards.kinds:
        raise Misreading
    return OnlyCard(word.text[1:-1])


@phrase("card", "[<whose>] <formula_name>")
def _named(s: Scope, owner: Player | None, name: Name) -> Card:
    return stands_for(s, owner, name, Card)  # type: ignore[no-any-return]


@phrase("card_owning", "THE_SET|THE_RUN|THE_GROUP 's", by=Convention.SHORTHAND)
def _of_the_set(s: Scope) -> Card:
    if not (card := s.find("lead")):
        raise Misreading
    return card  # type: ignore[no-any-return]


@phrase("card", "that|THE_CLAIMED|THE_NAMED kind", by=Convention.SHORTHAND)
def _that_kind(s: Scope) -> Card:
    if not (card := s.find("card", ("kind",))):
        raise Misreading
    return card  # type: ignore[no-any-return]


@phrase("card", "<local_name>")
def _called(s: Scope, name: Name) -> Card:
    card: Card | None = s.find("card", name.stems)
    if card is None:
        raise s.mistake(f"No card is called '{name.text}' here.", name.words[0])
    return card


@phrase("card", "{first|second|third} card", by=Convention.SHORTHAND)
def _nth(s: Scope, word: Word) -> Card:
    cards = cards_in_order(s)
    if len(cards) <= _ORDINALS.index(word.stem):
        raise s.mistake(f"No {word.text} card has been named here.", word, *s.reworded("a card"))
    return cards[_ORDINALS.index(word.stem)]


@phrase("card", "{top|bottom|first|last|oldest|newest|leftmost|rightmost} card of|in|from|on <piles>")
def _at_an_end(s: Scope, word: Word, place: Place) -> Card:
    spec = s.unit.piles.get(getattr(place, "name", ""))
    # The first card of a row is its oldest, and the first of a stack is on top.
    is_top = word.stem in ("top", "newest", "rightmost") or word.stem == (
        "first" if spec and spec.is_stack else "last"
    )
    return EndCard("top" if is_top else "bottom", single(s, place))


@phrase("card", "{THE_CARD} in|on <piles>", by=Convention.SHORTHAND)
def _the_one_there(s: Scope, word: Word, place: Place) -> Card:
    """ "The card in the block", where this sentence has named no card."""
    is_named = (named := s.latest("card")) and named.line is s.line
    if is_named or word.is_inflected or getattr(place, "name", "hand") == "hand":
        raise Misreading
    return EndCard("top", single(s, place))


@phrase("card", f"{{{HIGH}|{LOW}}} <selection> by <trait>")
def _extreme(s: Scope, word: Word, wanted: Wanted, trait: Trait) -> Card:
    return Extreme(best(word), numeric_trait(s, trait), wanted.cards(s))


@phrase("card", f"<filter> with {{{HIGH}|{LOW}}} <trait> [in|from|of|among <source>]")
def _with_extreme(
    s: Scope, fits: Description, word: Word, trait: Trait, source: Place | Cards | None
) -> Card:
    return _extreme(s, word, Wanted(fits, source), trait)


@phrase("card", "leading card of <cards> [with <kinds> wild]")
def _lead(_s: Scope, cards: Cards, wilds: Description | None) -> Card:
    where: Where | None = wilds.where if wilds else None
    return GroupLead(cards, where)
