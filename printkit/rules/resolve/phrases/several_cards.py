"""Words for several cards: those that need no choosing, and so many that the sentence leaves open."""

from typing import Any, NamedTuple

from printkit.rules.resolve.phrases.descriptions import (
    CARD,
    SEEN,
    Description,
    Wanted,
    combined,
    is_overshadowed,
    just_seen,
    noun,
    other_than_this,
    owned,
    those,
)
from printkit.rules.resolve.phrases.named import Name, lettered
from printkit.rules.resolve.phrases.piles import (
    draw_pile,
    face_up_rows,
    hand,
    in_play,
    pile_of,
    single,
    spec_of,
)
from printkit.rules.resolve.scope import Scope, cards_in_order
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree.facts import is_unseen_hand
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import find, renumbered
from printkit.rules.tree.statements import Result, Some
from printkit.rules.tree.values import (
    KIND,
    ONE,
    Arithmetic,
    Both,
    Card,
    Cards,
    CardsVariable,
    CardVariable,
    Cell,
    Copies,
    Count,
    EndCard,
    EndCards,
    EveryPile,
    Except,
    IsFaceUp,
    NamedPile,
    OneOfEach,
    OnlyCard,
    Place,
    Player,
    Same,
    Selection,
    Slot,
    Total,
    Value,
    Whole,
    negated,
    plus,
)

# With these verbs, "a card" of a stack is its top one, even where all of it can be seen.
_OFF_THE_TOP = (
    "take",
    "draw",
    "move",
    "put",
    "place",
    "add",
    "discard",
    "turn",
    "flip",
    "give",
    "steal",
    "show",
)
_SORTING = ("put", "place", "move", "take", "discard", "trash")


class Open(NamedTuple):
    """So many cards, before the verb has settled where they come from and who picks them."""

    number: Value | None
    wanted: Wanted = Wanted()
    # "random", "any" or "choice", if the words say so; or one of Some's own ways, for explicit rules.
    how: str = ""
    chooser: Player | None = None
    may_stop: bool = False
    # A number with no noun, as in "keep one".
    is_bare: bool = False


Moved = Cards | Open

same("cards", "<card>", "<plural>")
same("plural", "<them>", "'(' <plural> ')'")
same("moved", "<cards>", "<some>")


@phrase(
    "them", "{them}", "{those|these} card", "[that] {set|run|group}", "that {row|column|line|diagonal|area}"
)
def _them(s: Scope, word: Word) -> Cards:
    """After "keep one", "them" are those that are left; after "discard 2 cards", those two."""
    shapes = (e for e in reversed(s.mentions) if e.sort == "cards" and e.name not in (CARD, SEEN, ()))
    is_shape = word.stem not in ("them", "those", "these", "card", "revealed", "chosen")
    mention = (next(shapes, None) if is_shape else None) or s.latest("cards")
    if mention is None or (word.stem == "them" and is_overshadowed(s, mention, word)):
        raise s.mistake(f"No cards have been named for '{word.text}' to mean.", word)
    s.meets(Convention.SHORTHAND, 3 * (word.stem == "them" and s.latest("cards", "player") is not mention))
    cards: Cards = mention.meaning
    return cards


phrase("them", "[that] <shape_name>", by=Convention.SHORTHAND)(lambda s, name: _them(s, name.words[0]))


@phrase("plural", "{THE_REST|THE_OTHER} [card|one] [of them]", "{THE_REMAINING} card|one")
@phrase("plural", "{THE_LAST} [one]", by=Convention.SHORTHAND)
def _rest(s: Scope, word: Word) -> Cards:
    mention = s.latest("rest", "remainder")
    rest = s.find("rest")
    if isinstance(rest, Except) and not (mention and mention.sort == "remainder"):
        return rest
    if left := s.latest("remainder"):
        whole: Except = left.meaning.but(cards=Selection(left.meaning.cards.source))
        if not left.name or s.words[-1] is not word:
            return whole
        # Of the cards in play, those of the sort are meant. Elsewhere, readers differ.
        is_in_play = spec_of(s, left.meaning.cards.source) in face_up_rows(s.unit)
        return left.meaning if is_in_play else s.either(whole, left.meaning)
    raise s.mistake(f"No cards have been left over for 'the {word.text}' to mean.", word)


@phrase("plural", "{THE_REST} of <piles>")
def _rest_of(s: Scope, word: Word, place: Place) -> Cards:
    if not s.latest("rest", "remainder"):
        return Selection(place)
    if not isinstance(rest := _rest(s, word), Except) or rest.cards != Selection(place):
        raise Misreading
    return rest


@phrase("plural", "( those | THE_1 | any ) <qualifier>")
def _those_that(s: Scope, fits: Description) -> Cards:
    if not (cards := s.find("rest")) or (s.words[0].stem == "1" and not s.words[0].is_inflected):
        raise Misreading
    return Selection(cards, fits.where)


phrase("plural", "those", by=Convention.SHORTHAND)(lambda s: _them(s, s.words[0]))


@phrase("plural", "<the_noun_name> [card]", "those <noun_name> [card]")
def _those_of_them(s: Scope, name: Name) -> Cards:
    """ "The Treasures", of the cards just drawn or revealed."""
    if not (s.words[-1].is_inflected and (cards := s.find("rest"))):
        raise Misreading
    return Selection(cards, noun(s, name).where)


@phrase("plural", "( <the_noun_name> [card] | THE_CARD ) <whence>", by=Convention.SHORTHAND)
def _the_ones_there(s: Scope, name: Name | None, source: Place | Cards) -> Cards:
    if not any(word.is_inflected for word in s.words[: len(name.words) + 1 if name else 1]):
        raise Misreading
    return Selection(source, noun(s, name).where if name else None)


@phrase("plural", "[THE_2] THE_FACE|face {up|down} card <whence>", by=Convention.SHORTHAND)
def _those_facing(s: Scope, side: Word, source: Place | Cards) -> Cards:
    if not (s.words[0].after_the and any(word.is_inflected and word.stem == "card" for word in s.words[:4])):
        raise Misreading
    card = s.variable(CardVariable)
    return Selection(source, those(card, negated(IsFaceUp(card), side.stem == "down")).where)


@phrase("plural", "{THE_CARD|THE_REVEALED|THE_CHOSEN} [card]", by=Convention.SHORTHAND)
def _the_cards(s: Scope, word: Word) -> Cards:
    if not s.words[-1].is_inflected:
        raise Misreading
    return _them(s, word)


@phrase("plural", "<whose> <selection>", by=Convention.SHORTHAND)
def _ones_own(s: Scope, owner: Player, wanted: Wanted) -> Cards:
    if not any(word.is_inflected for word in s.words[1:]):
        raise Misreading
    return _all_of_yours(s, owner, wanted)


@phrase("plural", "{card} {LETTER}")
def _lettered(_s: Scope, word: Word, letter: Word) -> Cards:
    if not word.is_inflected:
        raise Misreading
    return lettered(word, letter)  # type: ignore[no-any-return]


@phrase("plural", "( every | each | all [of] ) <selection>")
def _every(s: Scope, wanted: Wanted) -> Cards:
    return wanted.cards(s)


@phrase("plural", "all [of] <them>", "both [of] <them>")
def _all_of_them(_s: Scope, cards: Cards) -> Cards:
    return cards


@phrase("plural", "( all [of] | each of ) <whose> <selection>")
def _all_of_yours(s: Scope, owner: Player, wanted: Wanted) -> Cards:
    return owned(s, owner, wanted).cards(s)


@phrase("plural", "all|everything but|except top card of|in <piles>", "<piles> except [for] [its] top card")
def _below_the_top(s: Scope, place: Place) -> Cards:
    return EndCards("bottom", plus(Count(Selection(place)), ONE, "-"), single(s, place))


@phrase("plural", "<piles>", "everything in|from|on <piles>", "<whole_pile>", by=Convention.SHORTHAND)
def _whole_pile(_s: Scope, place: Place) -> Cards:
    return Selection(place)


@phrase("whole_pile", "<whose> whole|entire <own_pile_name>")
def _entire(_s: Scope, owner: Player, name: Any) -> Place:
    return NamedPile(name.meaning.name, owner)


phrase("whole_pile", "whole|entire <pile_name>")(lambda s, name: pile_of(s, name.meaning))


@phrase("plural", "{top|bottom} <amount> card of|in|from <piles>")
def _from_an_end(s: Scope, word: Word, number: Value, place: Place) -> Cards:
    return EndCards("top" if word.stem == "top" else "bottom", number, single(s, place))


@phrase("cards", "<count> card from|off top of <piles>")
def _from_the_top(s: Scope, count: Value, place: Place) -> Cards:
    if s.line.words[s.line.words.index(s.words[0]) - 1].stem == "draw":
        raise Misreading
    return off_the_top(s, count, place)


def off_the_top(s: Scope, count: Value, place: Any) -> Cards:
    return EndCard("top", single(s, place)) if count == ONE else EndCards("top", count, single(s, place))


@phrase("cards", "THE_TOP [<amount>] card", by=Convention.SHORTHAND)
def _top_of_the_deck(s: Scope, count: Value | None) -> Cards:
    return off_the_top(s, count or ONE, draw_pile(s))


@phrase("plural", "<number> [copy] of <card>")
def _copies(_s: Scope, number: Value, card: Card) -> Cards:
    return Copies(number, card)


@phrase("plural", "one of each <kinds> [in|from <place>]")
def _one_of_each(s: Scope, fits: Description, place: Place | None) -> Cards:
    return OneOfEach(fits.where, single(s, Wanted(fits, place).cards(s).source))


@phrase("plural", "both [of] ( card | them )", "THE_2 card", by=Convention.SHORTHAND)
def _both_cards(s: Scope) -> Cards:
    """The two that were named one by one, or else the cards last named."""
    if (last := s.latest("card", "cards")) and last.sort == "cards":
        return _them(s, s.words[-1])
    if len(cards := cards_in_order(s)) != 2:
        raise Misreading
    return Both(*cards)


@phrase("plural", "<card> BARE_AND <cards>", by=Convention.SHORTHAND)
@phrase("plural", "'(' <cards> together with <cards> ')'")
def _and(_s: Scope, first: Cards, second: Cards) -> Cards:
    return Both(first, second)


@phrase("plural", "( <piles> | <them> ) BARE_AND|plus ( <piles> | <card> )", "<piles> [together] with <card>")
def _together(s: Scope, *parts: Place | Cards) -> Cards:
    s.meets(Convention.SHORTHAND, 4)
    return Both(*(Selection(each) if isinstance(each, Place) else each for each in parts))


@phrase("plural", "'(' <cards> without <cards> ')'")
def _except(_s: Scope, cards: Cards, without: Cards) -> Cards:
    return Except(cards, without)


# So many cards

same("count", "<number> [more|extra|new|additional]")
same("count", "( a extra|additional|further | another ) <amount>", by=Convention.SHORTHAND)
phrase("count", "a|another [extra|new|additional]")(lambda _s: ONE)


@phrase("some", "<count> [{random}] <selection> [at {random}]")
def _some(s: Scope, count: Value, before: Word | None, wanted: Wanted, after: Word | None) -> Open:
    if s.words[0].stem == "another" and s.find("card", ("this",)):
        wanted = wanted._replace(fits=other_than_this(s, wanted.fits))
    return Open(count, wanted, "random" if before or after else "")


@phrase("some", "another of <whose> <selection>")
def _another_of(s: Scope, owner: Player, wanted: Wanted) -> Open:
    return _some(s, ONE, None, owned(s, owner, wanted), None)


@phrase(
    "some",
    "as many <filter> as ( there is [card] in <cards> | <cards> hold|has ) [<whence>]",
    by=Convention.SET_PHRASE,
)
def _as_many(_s: Scope, fits: Description, cards: Cards, source: Place | Cards | None) -> Open:
    return Open(Count(cards), Wanted(fits, source))


@phrase("some", "<count> <filter> at random <whence>")
def _random_first(_s: Scope, count: Value, fits: Description, source: Place) -> Open:
    return Open(count, Wanted(fits, source), "random")


@phrase("some", "<count> <selection> of <whose> choice|choosing")
def _of_choice(_s: Scope, count: Value, wanted: Wanted, chooser: Player) -> Open:
    return Open(count, wanted, "choice", chooser)


@phrase("some", "<count> <filter> of {your|their} choice|choosing <whence>")
def _choice_first(s: Scope, count: Value, fits: Description, whose: Word, source: Place) -> Open:
    """In "a card of their choice from another player", "their" looks ahead."""
    owner = getattr(source, "owner", None)
    theirs = s.actor if s.actor != s.context.you else owner or s.find("player")
    if not (chooser := s.context.you if whose.stem == "your" else theirs):
        raise Misreading
    return Open(count, Wanted(fits, source), "choice", chooser)


@phrase("some", "<the_noun_name> [card] from <place>", by=Convention.SHORTHAND)
def _the_one_there(s: Scope, name: Name, source: Place) -> Open:
    if any(word.is_inflected for word in s.words[: len(name.words) + 1] if word.stem != "from"):
        raise Misreading
    return Open(ONE, Wanted(noun(s, name), source), "any")


@phrase("some", "{THE_CARD} in|from|on <pile_name>", by=Convention.SHORTHAND)
def _the_card_there(s: Scope, word: Word, name: Name) -> Open:
    """Of a row that is down to its last card."""
    if word.is_inflected or s.find("card") or name.meaning.is_stack:
        raise Misreading
    return Open(ONE, Wanted(source=pile_of(s, name.meaning)))


@phrase("some", "any [<number>] <selection>")
def _any(_s: Scope, count: Value | None, wanted: Wanted) -> Open:
    return Open(count or ONE, wanted, "any")


@phrase(
    "some",
    "up to <number> <selection>",
    "any number of [<number>] <selection>",
    "as many [<number>] <selection> as you|they like|want|wish|choose",
)
def _up_to(s: Scope, count: Value | None, wanted: Wanted) -> Open:
    s.meets(Convention.SET_PHRASE, s.words[0].stem == "any")
    return Open(count, wanted, may_stop=True)


phrase("some", "any of <them>")(lambda _s, cards: Open(None, Wanted(source=cards), may_stop=True))


@phrase("some", "[{up} to] <number> of <whose> <selection>")
def _of_yours(s: Scope, up: Word | None, count: Value, owner: Player, wanted: Wanted) -> Open:
    # What is discarded or played comes from the hand.
    is_from_hand = not {"discard", "play", "reveal", "show"}.isdisjoint(
        s.line.stems[: s.line.words.index(s.words[0])][-1:]
    )
    return Open(count, owned(s if is_from_hand else s.but(is_having=True), owner, wanted), may_stop=bool(up))


@phrase("some", "[[{up} to] <number> | {another}] target <selection>", lazy=True)
def _target(s: Scope, word: Word | None, count: Parse | None, selection: Parse) -> Open:
    """A card in play, unless the words say where."""
    wanted: Wanted = (
        s.but(part_of="target").read(selection) if s.words[-1].stem == "play" else s.read(selection)
    )
    fits = other_than_this(s, wanted.fits) if word and word.stem == "another" else wanted.fits
    source = wanted.source or EveryPile(in_play(s).name)
    return Open(s.read(count) or ONE, Wanted(fits, source), "any", may_stop=bool(word and word.stem == "up"))


@phrase("some", "all but <number> [of <whose>] <selection>", by=Convention.SET_PHRASE)
def _all_but(s: Scope, kept: Value, owner: Player | None, wanted: Wanted) -> Open:
    wanted = owned(s, owner, wanted)
    return Open(Arithmetic("-", Count(renumbered(wanted.cards(s), "all")), kept), wanted)


@phrase("some", "half [of] ( <piles> | <whose_cards> ) [<rounding>]")
def _half(_s: Scope, place: Place, sign: Any) -> Open:
    return Open(Arithmetic(sign or "/", Count(Selection(place)), Whole(2)), Wanted(source=place))


phrase("whose_cards", "<whose> card [in hand]")(hand)
same("whose_cards", "card in <piles>")


@phrase("rounding", "round|rounded|rounding {up|down}", "'(' round|rounded|rounding {up|down} ')'")
def _rounding(_s: Scope, way: Word) -> str:
    return "/up" if way.stem == "up" else "/"


@phrase("some", "{NUMERAL}", by=Convention.SHORTHAND)
def _bare(_s: Scope, number: Word) -> Open:
    return Open(Whole(int(number.stem)), is_bare=True)


@phrase("some", "[{up} to] <number> of <them>", "{any} number of [<number>] <them>")
def _of_them(s: Scope, up: Word | None, count: Value | None, cards: Cards) -> Open:
    return Open(count, Wanted(source=s.find("rest") or cards), may_stop=bool(up))


@phrase("some", "<number> [of them]", by=Convention.SHORTHAND)
def _of_those_held(s: Scope, count: Value) -> Open:
    mention = s.latest("held", "cards", "rest")
    if not (mention and mention.sort == "held" and mention.line is s.line and isinstance(count, Whole)):
        raise Misreading
    if not isinstance(cards := mention.meaning, Selection):
        raise Misreading
    s.meets(Convention.RUNS_ON)
    return Open(count, Wanted(Description(cards.where), cards.source))


@phrase("some", "<whose> <selection>", by=Convention.SHORTHAND)
def _someones(s: Scope, owner: Player, wanted: Wanted) -> Open:
    """ "An opponent's Creature" is one card."""
    if s.words[0].stem not in ("a", "another") or any(
        word.is_inflected for word in s.words if word.stem != "'s"
    ):
        raise Misreading
    return Open(ONE, owned(s.but(is_having=True), owner, wanted))


@phrase("some", "{it}", by=Convention.SHORTHAND)
def _the_one_asked_about(s: Scope, _it: Word) -> Open:
    """ "If you hold a wolf, discard it"."""
    mention = s.latest("some", "card", "cards", "it")
    if not mention or mention.sort != "some":
        raise Misreading
    return Open(ONE, Wanted(Description(mention.meaning.where), mention.meaning.source), "any")


@phrase(
    "some",
    "( {up} to <number> | {any} number of | [{exactly}] <number> ) <filter> '(' <how> ')' <whence> "
    "[<exact_qualifier>]",
)
def _explicit(
    _s: Scope,
    word: Word | None,
    count: Value | None,
    fits: Description,
    how: Open,
    source: Place,
    more: Description | None,
) -> Open:
    wanted = Wanted(combined("and", fits, more) if more else fits, source)
    return how._replace(number=count, wanted=wanted, may_stop=bool(word and word.stem != "exactly"))


@phrase("how", "chosen by <player> [after {looking}]", "at random or chosen by <player> if face up")
def _chosen_by(_s: Scope, chooser: Player, looking: Word | None = None) -> Open:
    return Open(None, how="searched" if looking else "chosen", chooser=chooser)


phrase("how", "at random")(lambda _s: Open(None, how="random"))
phrase("how", "nearest top")(lambda _s: Open(None, how="top"))


def settled(s: Scope, verb: str, moved: Moved) -> Cards | Some:
    """Return the cards, with who picks them. The actor picks among those that they can see.

    Of others they get the topmost of a stack, or one by chance from a hand.
    """
    if isinstance(moved, OnlyCard) and moved.kind in s.unit.cards.repeated:
        raise s.mistake(f"The game has several of '{moved.kind}'. Say which, as in 'a {moved.kind}'.")
    if moved == s.find("named") and s.actor != s.find("namer"):
        # A card that someone else has named is any of that kind.
        each = s.variable(CardVariable, tag="named")
        moved = Open(ONE, Wanted(those(each, Same(Cell(each, KIND), Cell(s.find("named"), KIND)))))
    if not isinstance(moved, Open):
        return moved
    wanted, how, chooser = _among_those_seen(s, verb, moved), moved.how, moved.chooser or s.actor
    selection = wanted.cards(s)
    spec, source = spec_of(s, selection.source), selection.source
    if selection.where and is_unseen_hand(source, chooser, s.unit.piles) and how != "random":
        raise s.mistake("The player cannot see these cards to pick a sort of card. Write 'a card'.")
    if isinstance(source, Slot) and not (how or moved.may_stop or selection.where):
        row = s.unit.piles[source.row.name]
        how = "top" if row.is_several and row.is_stack else ""
    if how in ("random", "top"):
        if how == "random" and isinstance(source, Place):
            single(s, source)
        return Some(moved.number, selection, "top" if how == "top" else "random")
    if how == "tied":
        return Some(moved.number, selection, "chosen", chooser)
    if how in ("chosen", "searched"):
        return Some(
            moved.number, selection, "chosen" if how == "chosen" else "searched", chooser, moved.may_stop
        )
    is_seen = any(each.sort == "seen" and each.meaning == (source, chooser) for each in s.mentions)
    is_hidden = bool(
        spec and spec.seen_by not in ("everyone", "others") and getattr(source, "owner", None) != chooser
    )
    is_hidden |= bool(spec and spec.seen_by in ("nobody", "top"))
    is_hand = bool(spec and spec.seen_by == "owner")
    if spec and is_hidden and isinstance(source, EveryPile) and not spec.slots:
        remedies = s.reworded(f"{s.words[0].text} a card from another player's {spec.title}")
        raise s.mistake("These cards are hidden. Have a player chosen first.", None, *remedies)
    if is_hidden and (is_seen or how == "choice" or (how == "any" and not is_hand)):
        return Some(moved.number, selection, "searched", chooser, moved.may_stop)
    is_open = spec and spec.seen_by == "everyone"
    is_picked = how or is_seen or (is_open and (verb not in _OFF_THE_TOP or selection.where))
    if spec and spec.is_stack and not is_picked and not spec.slots and isinstance(source, NamedPile):
        if not moved.may_stop:
            return Some(moved.number, selection, "top")
        if spec.seen_by != "everyone":
            raise s.mistake("A player cannot pick among cards that are face down. Say how many.")
    return Some(moved.number, selection, "chosen", chooser, moved.may_stop)


def _among_those_seen(s: Scope, verb: str, moved: Open) -> Wanted:
    """ "Keep one" is of the cards just drawn, and so is "put one …" of those just looked at."""
    rest, wanted = s.latest("rest"), moved.wanted
    if wanted.source or not rest or s.context.within:
        return wanted
    among = wanted._replace(source=rest.meaning)
    if verb == "keep" or (moved.is_bare and (rest.name == SEEN or s.is_near(rest))):
        return among
    if wanted.fits.where or not just_seen(s) or s.find("it") == hand(s):
        return wanted
    return s.either(wanted, among) if verb in ("discard", "give", "trash", "play") else among


def result_for(s: Scope, verb: str, what: Moved, cards: Cards | Some, name: tuple[str, ...] = CARD) -> Result:
    """Return the variable by which later words refer to the cards: "it", "them", "the rest", "that many"."""
    if isinstance(cards, CardVariable):
        s.mentions += tuple(each for each in s.mentions if each.meaning == cards and each.sort == "card")[-1:]
        s.remember("deed", (), (verb, cards))
        _left_over(s, cards)
        return None
    if isinstance(cards, CardsVariable):
        s.remember("count", (), Count(cards))
        s.remember("deed", (), (verb, cards))
        return None
    is_one = isinstance(cards, Card) or (isinstance(cards, Some) and cards.count == ONE)
    result, selection = s.result(is_one), cards.selection if isinstance(cards, Some) else cards
    source = selection.source if isinstance(selection, Selection) else None
    is_among = isinstance(source, Cards) and bool(s.find("rest"))
    if is_one:
        s.remember("card", what.wanted.fits.noun if isinstance(what, Open) else CARD, result)
    else:
        s.remember("cards", name, result)
    is_open = isinstance(cards, Some) and cards.may_stop
    s.remember_count(Count(result), None if is_open else getattr(cards, "count", ONE if is_one else None))
    s.remember("deed", (), (verb, result))
    if is_among or is_one or (source and source == s.find("it") and not isinstance(cards, Selection)):
        _left_over(s, result)
    else:
        s.remember("rest", name, result)
    # "Take a card from the market, and discard the rest."
    if isinstance(cards, Some) and isinstance(source, NamedPile) and cards.chooser:
        among = cards.selection
        # The rest of "the weakest card" are all the others, and not only those that are as weak.
        if isinstance(what, Open) and what.how == "tied":
            among = next(e.cards for e in find(Total, among)[::-1] if isinstance(e.cards, Selection))
        is_of_a_sort = verb in ("choose", "keep") and among.where
        s.remember(
            "remainder", ("of a sort",) * bool(is_of_a_sort), Except(renumbered(among, "rest"), result)
        )
    elif isinstance(cards, Selection) and isinstance(source, NamedPile) and cards.where and verb in _SORTING:
        s.remember("remainder", (), Except(Selection(source), result))
    return result


def _left_over(s: Scope, taken: Any) -> None:
    if (rest := s.latest("rest")) and taken != THIS:
        s.mentions += (rest._replace(meaning=Except(rest.meaning, taken)),)
