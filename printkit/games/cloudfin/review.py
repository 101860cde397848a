"""What follows from Cloudfin Club's cards and settings, before any game is played."""

from collections import Counter
from collections.abc import Iterator

from printkit.core.findings import counted, listing
from printkit.engine import Box, Problem, of_kinds
from printkit.games.variant_checks import is_action_card, misspelt_kinds, playing_alone

from .config import SHOWER, SPOTTER, USUAL_MARKS, WILD, CloudfinConfig


def review(box: Box, players: int) -> Iterator[Problem]:
    club, deck = box.derive(CloudfinConfig), Counter(box.deck)
    yield from _the_deal(club, deck, players)
    yield from _sets(box, club, deck)
    yield from _hands(club)
    yield from _wilds(box, club, deck)
    yield from _idle_cards(box, club, deck)
    yield from _habitat_column(box, club)
    yield from _fish_with_text(box, club)
    yield from misspelt_kinds(box, club.habitats, (*USUAL_MARKS, WILD, SPOTTER, SHOWER))
    yield from playing_alone(players)


def _the_deal(club: CloudfinConfig, deck: Counter[str], players: int) -> Iterator[Problem]:
    needed, there = players * club.starting_hand + club.market_size, deck.total() - deck[SHOWER]
    if needed > there:
        yield Problem(
            "error",
            "too-few-cards",
            f"The deal takes {needed} cards ({players} hands of {club.starting_hand} and a market of "
            f"{club.market_size}), but the deck has {there}{' apart from showers' if deck[SHOWER] else ''}. "
            "Add cards, lower starting_hand or market_size, or allow fewer players.",
            ("settings.starting_hand", "settings.market_size", *of_kinds(*deck), "players"),
        )


def _wild_can_be_bought(box: Box, club: CloudfinConfig, deck: Counter[str]) -> bool:
    most_held = max(club.starting_hand, club.hand_limit + club.cast_draw)
    return WILD in box.supply and 0 < len(club.marks) <= most_held and all(deck[mark] for mark in club.marks)


def _fish_needed(box: Box, club: CloudfinConfig, deck: Counter[str]) -> int:
    return club.set_size - bool(deck[WILD] or _wild_can_be_bought(box, club, deck))


def _sets(box: Box, club: CloudfinConfig, deck: Counter[str]) -> Iterator[Problem]:
    needed = _fish_needed(box, club, deck)
    short = [habitat for habitat in club.habitats if deck[habitat] < needed]
    if len(short) == len(club.habitats):
        most = max((deck[habitat] for habitat in club.habitats), default=0)
        or_a_wild = f" (or {needed} and a wild)" * (needed < club.set_size)
        yield Problem(
            "error",
            "cannot-score",
            f"Nobody can ever earn a badge: a set takes {club.set_size} fish of one habitat{or_a_wild}, "
            f"and no habitat has more than {most}. Add fish, or lower set_size.",
            ("settings.set_size", *of_kinds(*club.habitats)),
        )
    elif useless := [habitat for habitat in short if deck[habitat]]:
        yield Problem(
            "warning",
            "unusable-card",
            f"{listing(useless)} can never be showcased: that takes at least {needed} fish of the habitat. "
            "Add more, or set the quantity to 0.",
            (*of_kinds(*useless), "settings.set_size"),
        )


def _hands(club: CloudfinConfig) -> Iterator[Problem]:
    if club.hand_limit < club.set_size:
        when = "after their first turn" if club.starting_hand >= club.set_size else "at all"
        yield Problem(
            "error",
            "cannot-score",
            f"Nobody can showcase {when}: a set takes {counted(club.set_size, 'card')}, but a turn ends "
            f"with at most {club.hand_limit} in hand. Raise hand_limit, or lower set_size.",
            ("settings.hand_limit", "settings.set_size"),
        )
    elif not club.cast_draw and club.starting_hand < club.set_size * club.badges_to_end:
        yield Problem(
            "error",
            "cannot-end",
            "The end can never be reached: a cast draws nothing, and "
            f"{counted(club.starting_hand, 'starting card')} cannot earn "
            f"{counted(club.badges_to_end, 'badge')}. Raise cast_draw.",
            ("settings.cast_draw",),
        )


def _wilds(box: Box, club: CloudfinConfig, deck: Counter[str]) -> Iterator[Problem]:
    idle = [mark for mark in club.marks if deck[mark]] + [WILD] * (WILD in box.supply)
    if not idle or _wild_can_be_bought(box, club, deck):
        return
    if missing := [mark for mark in club.marks if not deck[mark]]:
        why, about = f"the deck has no {listing(missing, last='or')}", of_kinds(*missing)
    elif not club.marks:
        why, about = "the card list has no support cards", ("cards",)
    elif WILD not in box.supply:
        why, about = "the supply has none", of_kinds(WILD)
    else:
        why, about = "no hand can hold one of each mark", ("settings.hand_limit",)
    yield Problem(
        "warning",
        "unusable-card",
        f"{listing(idle)} cards can never be used: nobody can buy a wild, because {why}. "
        "Mend that, or set their quantities to 0.",
        about,
    )


def _idle_cards(box: Box, club: CloudfinConfig, deck: Counter[str]) -> Iterator[Problem]:
    known = {*club.habitats, *club.marks, WILD, SPOTTER, SHOWER}
    strangers = [kind for kind in deck if kind not in known and not is_action_card(box, kind)]
    strangers += sorted(set(box.supply) - {WILD})
    if strangers:
        yield Problem(
            "warning",
            "unusable-card",
            f"The rules have no use for {listing(strangers)}. A habitat or a mark belongs in the deck, "
            "with 'fish' or 'support' in the type column.",
            of_kinds(*strangers),
        )
    if deck[WILD]:
        yield Problem(
            "warning",
            "misplaced-card",
            "Wilds are in the deck, but the rules keep them in the supply. Make their pile 'supply'.",
            of_kinds(WILD),
        )
    if deck[SHOWER] and not (club.market_size and club.cast_draw):
        yield Problem(
            "warning",
            "unusable-card",
            "A shower can never do anything: it needs a cast that draws, and a market to wash away. "
            "Raise cast_draw and market_size above 0, or set the quantity of shower to 0.",
            ("settings.market_size", "settings.cast_draw"),
        )
    if deck[SPOTTER] and club.spotter_looks < 2:
        yield Problem(
            "warning",
            "unusable-card",
            "A spotter can never change the order of the draw pile. Raise spotter_looks to 2 or more.",
            ("settings.spotter_looks",),
        )


def _habitat_column(box: Box, club: CloudfinConfig) -> Iterator[Problem]:
    for card in box.manifest.cards:
        habitat = card.cell("habitat")
        if card.kind in club.habitats and habitat and habitat.casefold() != card.kind.casefold():
            yield Problem(
                "warning",
                "unread-column",
                f"The rules do not read the habitat column, so {card.name} is a '{card.kind}' fish and not "
                f"a '{habitat}' one. Put each fish's habitat in a column named kind.",
                of_kinds(card.kind),
            )
            return


def _fish_with_text(box: Box, club: CloudfinConfig) -> Iterator[Problem]:
    for kind in club.habitats:
        if not box.cell(kind, "type") and any(
            box.cell(kind, column) for column in ("text", "rules", "ability")
        ):
            yield Problem(
                "warning",
                "unread-column",
                f"The rules take '{kind}' for a new habitat of fish, and do not read its text. To have that "
                "played, move it to a column named effect. For a fish, put 'fish' in a column named type.",
                of_kinds(kind),
            )
