"""Put what the played games showed into findings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median_low

from printkit.checks.play.audited_game import DEAD_END, NOT_REPEATABLE, PRINTS, UNFINISHED, Failure
from printkit.checks.play.batch import Results
from printkit.checks.play.evidence import with_record
from printkit.checks.setups import Setup, in_words
from printkit.core.findings import Finding, Severity, counted
from printkit.core.model import Game, is_plain_rules
from printkit.core.paths import shown
from printkit.engine.source_lines import place_of

NO_END, LONG_GAME = "no-end", "long-game"
# A game this many times as long as any that ended is not just an unlucky one.
OUT_OF_ALL_PROPORTION = 20
# Among fewer games that ended, the longest says little.
ENOUGH_TO_COMPARE = 10
# A fault that strikes once in n / 3 games stays hidden from n games one time in twenty.
RULE_OF_THREE = 3
TOO_MANY_MOVES = 3_000

ResultsBySetup = Mapping[Setup, Results]


def failure_findings(game: Game, by_setup: ResultsBySetup, evidence: Path) -> list[Finding]:
    """One finding for each kind of failure, with the shortest record of it."""
    alike: dict[tuple[str, str], list[Failure]] = {}
    for results in by_setup.values():
        for failure in results.failures:
            code = (
                _unfinished_code(failure, results, by_setup) if failure.code == UNFINISHED else failure.code
            )
            alike.setdefault((code, failure.where), []).append(failure)
    # Games that do not end are told of once, by the firmest evidence.
    for weaker in [code for code in (DEAD_END, NO_END, LONG_GAME) if (code, "") in alike][1:]:
        del alike[weaker, ""]
    findings, written = [], Counter[str]()
    for (code, where), failures in alike.items():
        shortest = min(failures, key=lambda failure: len(failure.moves))
        severity: Severity = "warning" if code in (LONG_GAME, PRINTS) else "error"
        message = _message(game, code, shortest, failures, by_setup)
        finding = Finding(severity, code, message, where or _blamed(game, code, shortest.message))
        written[code] += 1
        findings.append(with_record(finding, game, shortest, evidence, written[code]))
    return findings


def long_games(game: Game, by_setup: ResultsBySetup) -> list[Finding]:
    """For games that do end, but later than any table would stay for."""
    usual = {setup: median_low(results.lengths) for setup, results in by_setup.items() if results.lengths}
    slow = {setup: moves for setup, moves in usual.items() if moves >= TOO_MANY_MOVES}
    if not slow:
        return []
    message = (
        f"The game ends, but {in_words(game, slow)} it usually took the bots {min(slow.values()):,} moves "
        "or more: hours at a table. Make scoring easier, or bring the end nearer."
    )
    return [Finding("warning", LONG_GAME, message, _blamed(game, LONG_GAME, ""))]


def coverage(game: Game, by_setup: ResultsBySetup, deep: bool) -> Finding:
    games = [results.games for results in by_setup.values()]
    rate = min(games) // RULE_OF_THREE
    missed = f"A fault that strikes less than 1 game in {rate:,}" if rate > 1 else "Even a common fault"
    message = (
        f"Bots played {counted(sum(games), 'game')} {in_words(game, by_setup)}, at least {min(games):,} for "
        f"each {'edition and ' * (len(game.editions) > 1)}number of players, and every card was counted "
        f"after every move. {missed} could have been missed."
    )
    return Finding("note", "games-played", message + " --deep plays many more." * (not deep))


def _unfinished_code(failure: Failure, results: Results, by_setup: ResultsBySetup) -> str:
    """For a game that was given up, though nothing showed that it could not end."""
    enough = len(results.lengths) >= ENOUGH_TO_COMPARE
    ended = (results if enough else sum(by_setup.values(), Results())).lengths
    is_odd = len(failure.moves) >= OUT_OF_ALL_PROPORTION * max(ended, default=0)
    return NO_END if is_odd else LONG_GAME


def _message(
    game: Game, code: str, shortest: Failure, failures: Sequence[Failure], by_setup: ResultsBySetup
) -> str:
    if code == PRINTS:
        return shortest.message
    struck = {setup: by_setup[setup] for setup in (Setup(each.edition, each.players) for each in failures)}
    total = sum(struck.values(), Results())
    often = f"{len(failures):,} of {counted(total.games, 'game')} {in_words(game, struck)}"
    moves = counted(len(shortest.moves), "move")
    record = f"The shortest record found has {counted(shortest.players, 'player')} and {moves}."
    if code == NOT_REPEATABLE:
        # Only a few games are replayed, so a count among all of them would make it seem rare.
        return f"{shortest.message} {record}"
    if code == DEAD_END:
        return f"The game can get stuck for ever, as it did in {often}. {shortest.message} {record}"
    if code not in (NO_END, LONG_GAME):
        return f"{shortest.message} This happened in {often}. {record}"
    others = f" The longest that ended took {counted(max(total.lengths), 'move')}." if total.lengths else ""
    if code == NO_END:
        advice = "See that the end can be reached from every position, and soon enough for people."
        if game.rules and not is_plain_rules(game.rules):
            advice += " If it takes sensible play to finish, teach that to the bots with keen()."
        return f"The game does not end: {often} had no end after {moves} or more.{others} {advice}"
    return (
        f"The game can be very long: {often} had no end after {moves} or more, though no dead position was "
        f"found.{others} Make scoring easier, or bring the end nearer."
    )


def _blamed(game: Game, code: str, reason: str) -> str:
    """A game that does not end is its designer's doing, most likely by a setting that the rules name."""
    if code in (DEAD_END, NO_END, LONG_GAME) and game.base and game.base.rules == game.rules:
        named = [f"settings.{name}" for name in game.manifest().settings if name in reason]
        changed = [key for key, place in game.places.items() if place != game.base.places.get(key)]
        causes = [key for key in changed if key in named] or [key for key in changed if "." in key]
        return place_of(game, causes) if len(causes) == 1 else shown(game.file)
    return shown(game.rules or game.file)
