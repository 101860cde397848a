"""Play the rulebook's worked examples on the real rules, so that its pictures are true."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from printkit.checks.examples.file import Example, read_examples
from printkit.checks.examples.formulas import BadFormula
from printkit.checks.examples.layout import DoesNotApply, DoesNotHold, Roles, lay_out
from printkit.core.findings import Finding, InputError, listing, suggest
from printkit.core.model import Game, Manifest, Position, WorkedExample
from printkit.engine.audit import CardCount
from printkit.engine.events import Event
from printkit.engine.faults import Fault, guarded
from printkit.engine.interface import engine_of, offered_moves
from printkit.engine.playout import Playout
from printkit.engine.rules import Move, Rules, spell
from printkit.engine.seats import player_counts
from printkit.engine.table import Box, card_list, difference
from printkit.rules.loading import load_rules

REPEAT = "..."
ANY = "*"
MOST_REPEATS = 2_000


def work_examples(game: Game) -> tuple[dict[str, WorkedExample], list[Finding]]:
    """The examples that hold, by name, and a finding for each that is left out."""
    if not (game.examples and game.rules):
        return {}, []
    try:
        rules = load_rules(game)
    except Fault as fault:
        return {}, [fault.finding(game)]
    try:
        examples = read_examples(game.examples)
    except InputError as error:
        return {}, list(error.findings)
    worked: dict[str, WorkedExample] = {}
    findings: list[Finding] = []
    for example in examples:
        try:
            with guarded():
                result = _attempt(example, game, rules)
        except Fault as fault:
            result = _no_longer_holds(example, fault.message)
            if fault.code == "rules-hang":
                return worked, [*findings, result]
        if isinstance(result, Finding):
            findings.append(result)
        else:
            worked[example.name] = result
    return worked, findings


def rulebook_examples(game: Game) -> tuple[dict[str, WorkedExample], list[str], list[Finding]]:
    """Also the names of those that are left out. A game that has no `setup` example gets its deal as one."""
    worked, findings = work_examples(game)
    names = []
    # What goes wrong here is told by work_examples, or by the check of the rules.
    with suppress(InputError):
        names = [example.name for example in read_examples(game.examples)] if game.examples else []
    if game.rules and "setup" not in names:
        names.append("setup")
        worked |= dealt(game, game.manifest())
    return worked, [name for name in names if name not in worked], findings


class _Onlooker(list[Event]):
    """Stands in for the table's events, to see it before the first turn has changed it."""

    def __init__(self, playout: Playout) -> None:
        self._playout = playout
        self.position: Position | None = None

    def append(self, event: Event) -> None:
        if event.what == "turn" and not self.position:
            self.position = self._playout.rules.position()


def dealt(game: Game, manifest: Manifest, piles: Collection[str] = ()) -> dict[str, WorkedExample]:
    """Return the table after set-up as the example "setup", unless the rules fail.

    `piles` are the titles of those that are labelled in full, and shown even when empty.
    """
    with suppress(Fault, InputError), guarded():
        playout = Playout(Box(manifest), player_counts(game)[0], "example")
        onlooker = playout.table.events = _Onlooker(playout)
        playout.deal(load_rules(game))
        position = onlooker.position or playout.rules.position()
        if layout := engine_of(playout.rules).layout(playout.rules):
            position = replace(
                position, titles={n: title for n, title in layout.titles.items() if title in piles}
            )
        return {"setup": WorkedExample("setup", (), (), (position,))}
    return {}


def _attempt(example: Example, game: Game, rules: type[Rules]) -> WorkedExample | Finding:
    try:
        return _work(example, game, rules)
    except DoesNotApply as reason:
        message = f"The rulebook leaves out its example '{example.name}': {reason}."
        return Finding("note", "example-left-out", message, example.where)
    except DoesNotHold as reason:
        return _no_longer_holds(example, f"{reason}.")
    except BadFormula as error:
        return Finding("error", "bad-example", f"In the example '{example.name}', {error}", example.where)


def _no_longer_holds(example: Example, reason: str) -> Finding:
    message = f"The example '{example.name}' does not hold, so the rulebook leaves it out: {reason}"
    return Finding("warning", "example-fails", message, example.where)


def _work(example: Example, game: Game, rules_class: type[Rules]) -> WorkedExample:
    counts = player_counts(game)
    players = max(example.players or 0, counts[0])
    if players not in counts:
        raise DoesNotApply(f"it needs {players} players")
    playout = Playout(Box(_manifest_for(example, game)), players, "example")
    playout.deal(rules_class)
    rules, count = playout.rules, CardCount(playout.table)
    roles = Roles(example, rules)
    if example.table:
        lay_out(example, rules, roles)
    moves, seats, positions = [], [], [rules.position()]
    for move in _moves(example, rules, roles):
        moves.append(spell(move))
        seats.append(rules.seat)
        rules.apply(move)
        count.check()
        positions.append(rules.position())
    winners = tuple(sorted(rules.winners())) if rules.ending else ()
    worked = WorkedExample(example.name, tuple(moves), tuple(seats), tuple(positions), winners)
    _check_outcome(example, worked, roles, rules.seat)
    return worked


def _manifest_for(example: Example, game: Game) -> Manifest:
    # A card list of one's own may lack the edition: its fullest is the nearest.
    editions = list(game.editions)
    edition = example.edition or editions[0]
    manifest = game.manifest(edition if edition in editions else editions[-1])
    if unknown := [name for name in example.settings if name not in manifest.settings]:
        raise BadFormula(f"'{unknown[0]}' is no setting. {suggest(unknown[0], manifest.settings)}")
    return replace(manifest, settings={**manifest.settings, **example.settings})


def _moves(example: Example, rules: Rules, roles: Roles) -> Iterator[Move]:
    """Each is chosen once the one before has been made."""
    last_turns = (
        pattern for _ in rules.table.seats if not rules.ending for pattern in example.then_each_turn
    )
    for pattern in chain(example.moves, last_turns):
        words = [roles.kinds.get(word, word) for word in pattern.removesuffix(REPEAT).split()]
        if pattern.endswith(REPEAT):
            yield from islice(iter(partial(_first_fitting, words, rules), None), MOST_REPEATS)
        elif move := _first_fitting(words, rules):
            yield move
        else:
            raise DoesNotHold(f"the move '{' '.join(words)}' is not legal for seat {rules.seat}")


def _first_fitting(words: list[str], rules: Rules) -> Move | None:
    """A last word `*` stands for any words, or none."""
    wanted, is_open = " ".join(word for word in words if word != ANY), ANY in words
    for move in () if rules.ending else offered_moves(rules):
        if spell(move) == wanted or (is_open and f"{spell(move)} ".startswith(f"{wanted} ".lstrip())):
            return move
    return None


def _check_outcome(example: Example, worked: WorkedExample, roles: Roles, seat: int) -> None:
    piles = worked.after.piles
    for name in (*example.holds, *example.sizes):
        if name not in piles:
            raise DoesNotHold(f"the table has no pile '{name}'")
    for name, entries in example.holds.items():
        if lacking := difference((card for entry in entries for card in roles.cards(entry)), piles[name]):
            raise DoesNotHold(f"'{name}' ends without {card_list(lacking)}")
    for name, formula in example.sizes.items():
        if len(piles[name]) != roles.number(formula):
            raise DoesNotHold(f"the size of '{name}' ends as {len(piles[name])}, not {roles.number(formula)}")
    scores = [roles.number(formula) for formula in example.scores]
    if list(worked.after.scores[: len(scores)]) != scores:
        raise DoesNotHold(f"the scores end as {listing(worked.after.scores)}, not {listing(scores)}")
    if example.winners is not None and list(worked.winners) != sorted(example.winners):
        won = f"seat {listing(worked.winners)}" if worked.winners else "nobody"
        raise DoesNotHold(f"the win goes to {won}, not to seat {listing(example.winners)}")
    if example.next_seat not in (None, seat):
        raise DoesNotHold(f"seat {seat} decides next, not seat {example.next_seat}")
