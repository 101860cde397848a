"""Findings on what never took part in play: seats, cards, piles, settings and lines of the rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from printkit.checks.play.activity import Activity
from printkit.checks.play.batch import Results
from printkit.checks.setups import Setup, in_words
from printkit.core.findings import Finding, Severity, counted, listing
from printkit.core.grouping import grouped
from printkit.core.model import Card, Game, Manifest, with_bases
from printkit.core.paths import is_built_in, shown
from printkit.engine.source_lines import place_of
from printkit.rules.card_words import EFFECT
from printkit.rules.program import Program
from printkit.rules.sources import rule_sources
from printkit.rules.syntax.lines import read_lines
from printkit.rules.syntax.words import stems

# Fewer games than this, or than this many for each seat, could miss something by chance.
ENOUGH_GAMES, ENOUGH_FOR_A_SEAT = 30, 30
_NOT_PLAYED = ("aids", "tokens")
_SEATS_PILE = re.compile(r"(\D+) (\d+)(?: \d+)?")
_NEVER = {
    "player": "There was never such a player",
    "option": "This move was never open to anyone",
    "rule": "This never happened",
}


@dataclass(frozen=True)
class _Seen:
    """`subjects` are what a designer can name to accept it, and `say` has {} for those not accepted."""

    severity: Severity
    code: str
    say: str
    where: str
    subjects: Sequence[str] = ()
    # Where each subject is, if that is not `where`.
    places: Mapping[str, str] = field(default_factory=dict)


def idle_findings(
    game: Game, by_setup: Mapping[Setup, Results], program: Program | None, told: Sequence[Finding]
) -> list[Finding]:
    """`told` are the findings so far, which these do not repeat."""
    ended = {setup: results for setup, results in by_setup.items() if results.lengths}
    total = sum(ended.values(), Results())
    if len(total.lengths) < ENOUGH_GAMES:
        return []
    games = f"In {counted(len(total.lengths), 'game')}"
    seen = [*_results(game, ended, games), *_seats(game, ended), *_deals(game, ended)]
    # Little else can have happened in a game that is over at once.
    if not any(each.code == "over-at-once" for each in seen):
        seen += _cards(
            game, ended, " ".join(finding.message for finding in told if finding.severity != "note")
        )
        if {setup.edition for setup in ended} == set(game.editions):
            seen += _settings(game, total.activity, program, games)
            if game.rules and not is_built_in(game.rules):
                seen += _rules(game, total.activity, program, games)
    return list(dict.fromkeys(filter(None, (_unless_accepted(game, each) for each in seen))))


def _unless_accepted(game: Game, seen: _Seen) -> Finding | None:
    subjects = [each for each in seen.subjects if not game.accepts(seen.code, each)]
    if game.accepts(seen.code) or (seen.subjects and not subjects):
        return None
    entry = " ".join([seen.code, *subjects[:1]])
    said = seen.say.replace("{}", listing(subjects))
    message = f'{said} If that is meant, add accept = ["{entry}"] to the game file.'
    where = seen.places[subjects[0]] if seen.places else seen.where
    return Finding(seen.severity, seen.code, message, where)


def _rules_file(game: Game) -> str:
    return shown(game.rules if game.rules and not is_built_in(game.rules) else game.file)


def _results(game: Game, ended: Mapping[Setup, Results], games: str) -> Iterator[_Seen]:
    total, place = sum(ended.values(), Results()), _rules_file(game)
    counts = total.activity.games_with
    if brief := [setup for setup, each in ended.items() if max(each.lengths) < min(2, setup.players)]:
        when = "one move" if max(ended[brief[0]].lengths) else "the deal"
        say = f"Every game {in_words(game, brief)} was over after {when}. Look at what ends the game."
        yield _Seen("error", "over-at-once", say, place)
        return
    if not counts["choice"]:
        say = f"{games}, nobody ever had two moves to choose from. Look at what makes a move legal."
        yield _Seen("warning", "no-choice", say, place)
    is_solo = counts["together"] == len(total.lengths)
    if not counts["scored"] and not counts["decided"] and not is_solo:
        say = (
            f"{games}, nobody scored and nobody beat anyone. Look at how the score is counted, and that the "
            "kinds and cells which it names are spelt as in the card list."
        )
        yield _Seen("error", "cannot-score", say, place)
    elif not counts["decided"] and not is_solo:
        how = "all scores were equal" if not counts["scores differ"] else "all won, or nobody did"
        yield _Seen("warning", "always-tied", f"{games}, {how}. Look at how the winner is found.", place)


def _seats(game: Game, ended: Mapping[Setup, Results]) -> Iterator[_Seen]:
    idle: dict[Setup, set[int]] = {}
    losers: dict[Setup, set[int]] = {}
    for setup, results in ended.items():
        seats, activity = set(range(1, setup.players + 1)), results.activity
        if max(results.lengths) > 1 and len(results.lengths) >= ENOUGH_GAMES / 3:
            idle[setup] = seats - activity.seats
        if activity.games_with["decided"] >= ENOUGH_FOR_A_SEAT * setup.players:
            losers[setup] = {seat for seat in seats & activity.seats if not activity.games_with[seat, "won"]}
    findings: list[tuple[Severity, str, dict[Setup, set[int]], str]] = [
        ("error", "idle-seat", idle, "never moved. Look at how the turn passes, and at what ends the game"),
        ("warning", "seat-never-wins", losers, "never won. Look at who scores, and at what ends the game"),
    ]
    for severity, code, by_setup, what in findings:
        if setups := [setup for setup, seats in by_setup.items() if seats]:
            seats = set().union(*by_setup.values())
            games = counted(sum(len(ended[setup].lengths) for setup in setups), "game")
            say = f"In {games} {in_words(game, setups)}, seat{'s' * (len(seats) > 1)} {{}} {what}."
            yield _Seen(severity, code, say, _rules_file(game), [str(seat) for seat in sorted(seats)])


def _deals(game: Game, ended: Mapping[Setup, Results]) -> Iterator[_Seen]:
    left_out: dict[tuple[str, int], list[Setup]] = {}
    for setup, results in ended.items():
        if len(results.lengths) >= ENOUGH_GAMES / 3:
            for place in _undealt(results.activity, setup.players):
                left_out.setdefault(place, []).append(setup)
    for name, places in grouped(left_out, lambda place: place[0]).items():
        setups = list(dict.fromkeys(setup for place in places for setup in left_out[place]))
        say = (
            f"In every game {in_words(game, setups)}, the deal put no card in the {name} of "
            f"{'seats' if places[1:] else 'seat'} {{}}, though it did in another's. Look at the set-up."
        )
        yield _Seen(
            "warning", "empty-deal", say, _rules_file(game), [str(seat) for _, seat in sorted(places)]
        )


def _undealt(activity: Activity, players: int) -> Iterator[tuple[str, int]]:
    """Yield each pile that every seat has, with a seat that the deal always passes over."""

    def owned(names: Iterable[str]) -> set[tuple[str, int]]:
        return {(found[1], int(found[2])) for found in map(_SEATS_PILE.fullmatch, names) if found}

    seats = set(range(1, players + 1))
    piles, dealt, hidden = map(owned, (activity.piles, activity.dealt, activity.hidden))
    sizes: dict[tuple[str, int], list[int]] = defaultdict(list)
    for seat, name, size in activity.at_first_move:
        for place in owned([name]):
            sizes[place] += [size] if place[1] == seat else []
    for name, places in grouped(sorted(piles), lambda place: place[0]).items():
        served = {seat for each, seat in dealt if each == name}
        # One seat's face-up card may be a marker.
        is_dealt = not hidden.isdisjoint(places) or len(served) > players / 2
        if served and is_dealt and {seat for _, seat in places} == seats:
            for seat in sorted(seats - served):
                # Whoever begins may have drawn or played already, as the others will when their turn comes.
                is_as_dealt = seat not in activity.openers and served - activity.openers
                usual = min((size for each in served for size in sizes[name, each]), default=0)
                if is_as_dealt or max(sizes[name, seat], default=0) < usual:
                    yield name, seat


def _cards(game: Game, ended: Mapping[Setup, Results], told: str) -> Iterator[_Seen]:
    total = sum(ended.values(), Results())
    activity, games = total.activity, f"In {counted(len(total.lengths), 'game')}"
    manifests: list[Manifest] = [
        game.manifest(edition) for edition in dict.fromkeys(setup.edition for setup in ended)
    ]
    cards = [card for manifest in manifests for card in manifest.cards if card.quantity]
    unsaid = [c for c in cards if not re.search(rf"(?<![\w-]){re.escape(c.kind)}(?![\w-])", told)]
    used = activity.named() | activity.noticed
    idle = [c for c in unsaid if c.kind not in used and c.pile not in _NOT_PLAYED]
    # Kinds that are dealt, here or in the game that this one extends, were not meant to lie in the box.
    known = [*cards, *(card for base in with_bases(game.base) for card in base.manifest().cards)]
    dealt = {c.kind for c in known if c.quantity and c.pile == "deck"}
    in_play = dealt | {c.kind for c in known if c.quantity and c.pile == "supply"}
    strays = [
        c
        for c in unsaid
        if (c.pile in _NOT_PLAYED and c.kind in in_play)
        or (c.kind in dealt and (c.pile == "supply" or c.pile not in activity.opened))
    ]
    # A card of the deck that is never dealt lies too deep; one of any other pile is in the wrong one.
    still = [c for c in (*idle, *strays) if c.pile != "deck" and (c.pile, c.kind) not in activity.moved]
    for pile, its_cards in grouped(still, lambda card: card.pile).items():
        say = f"{games}, {{}} never left the pile '{pile}'. To have a card dealt, make its pile 'deck'."
        yield _of_cards("misplaced-card", say, its_cards)
    if unusable := [c for c in idle if c.pile == "deck" or (c.pile, c.kind) in activity.moved]:
        say = (
            f"{games}, no legal move named {{}}, and the games that were played again with a blank card in "
            "its place went just the same. Give it a move or a rule, or see how the rules spell it."
        )
        yield _of_cards("unusable-card", say, unusable)


def _of_cards(code: str, say: str, cards: Sequence[Card]) -> _Seen:
    rows = {card.kind: card.where for card in reversed(cards)}
    return _Seen("warning", code, say, "", list(dict.fromkeys(card.kind for card in cards)), rows)


def _settings(game: Game, activity: Activity, program: Program | None, games: str) -> Iterator[_Seen]:
    read = program.settings if program else activity.settings
    counted_by = {factor for factors in game.supplies.values() for factor in factors}
    for name, value in game.manifest().settings.items():
        if name not in {*read, *counted_by} and isinstance(value, int):
            say = (
                f"{games}, the rules never read the setting {{}}, so the rulebook may print one number while "
                "play uses another. Use the setting in the rules."
            )
            yield _Seen("warning", "unused-setting", say, place_of(game, [f"settings.{name}"]), [name])


def _rules(game: Game, activity: Activity, program: Program | None, games: str) -> Iterator[_Seen]:
    if program:
        watched = [(place, what, at in activity.reached) for at, (place, what) in enumerate(program.watched)]
        never = {place: what for place, what, was in watched if not (was or what.startswith("question"))}
        for place in _outermost(game, never):
            what = _NEVER.get(never[place], f"What follows this {never[place]} was never done")
            say = f"{what}, {games[0].lower()}{games[1:]}. Look at its condition, and at what it names."
            yield _Seen("warning", "never-reached", say, place, [place.rpartition(":")[2]])
    # In plain rules, a pile that stays empty shows as a line that is never reached, or that names it nowhere.
    elif not game.base and (
        empty := _without_numbers(activity.piles) - _without_numbers(activity.filled_piles)
    ):
        say = f"{games}, no card ever lay in {{}}. Look at what should put one there."
        yield _Seen("warning", "unused-pile", say, _rules_file(game), sorted(empty))


def _without_numbers(piles: Iterable[str]) -> set[str]:
    return {re.sub(r"( \d+)+$", "", name) for name in piles}


def _outermost(game: Game, never: Mapping[str, str]) -> Iterator[str]:
    """Places of the last rules file, leaving out those under another, and those behind a switch."""
    switches = [stems(name) for name, value in game.manifest().settings.items() if isinstance(value, bool)]
    has_action_cards = any(card.cell(EFFECT) for each in game.editions.values() for card in each.cards)
    waiting = read_lines(rule_sources(game)[-1])
    for line in waiting:
        # A named rule is done only by other lines, and rounds depend on a setting.
        if "action" in line.stems and not has_action_cards:
            continue
        if line.place not in never:
            waiting += line.children
        elif line.stems[0] not in ("to", "between") and not any(
            set(each) <= set(line.stems) for each in switches
        ):
            yield line.place
