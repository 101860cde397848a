"""A study as plain text."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from printkit.balance.advice import Advice
from printkit.balance.cards.strength import Strength
from printkit.balance.comparison import Comparison, Difference, spelled
from printkit.balance.playtests import Playtests
from printkit.balance.report import playtests as played
from printkit.balance.report import summary, wording
from printkit.balance.report import tuning as tuned
from printkit.balance.simulation import CAVEAT, Simulation
from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate
from printkit.balance.studies import Study
from printkit.balance.sweep import Sweep
from printkit.balance.tuning.tuner import Tuning

WIDTH = 100
WIDEST_LABEL = 50
Row = Sequence[str]


def as_text(study: Study) -> str:
    """A comparison or a sweep takes the place of the game's own figures, which it repeats."""
    simulation = study.simulation
    parts = [f"{simulation.name}: {wording.what_was_played(simulation, study.by_players)}"]
    if study.comparison:
        parts += _comparison(study.comparison)
    if study.sweep:
        parts += _sweep(study.sweep)
    if study.by_players:
        parts.append(_table(wording.by_players(study.by_players), "<>>><"))
    is_compared = bool(study.comparison or study.sweep)
    if study.skill or study.strengths or not (is_compared or study.by_players):
        parts.insert(1, _prose(*summary.headlines(study)))
    if not (is_compared or study.by_players):
        parts += _figures(simulation)
    if study.strengths is not None:
        parts.append(_strengths(study.strengths))
    parts[1:1] = map(_prose, summary.doubts(study))
    parts.append(_prose(*[wording.REAL] * is_compared, wording.INTERVALS, CAVEAT))
    parts += [_advice(study.advice)] * (study.strengths is not None or not is_compared)
    return "\n\n".join(parts)


def tuning_as_text(tuning: Tuning) -> str:
    parts = (
        *map(_prose, summary.doubts(tuning.after.study)),
        _prose(tuned.headline(tuning)),
        _table(tuned.table(tuning), "<<<<"),
        _prose(*tuned.remarks(tuning), CAVEAT),
    )
    return "\n\n".join(parts)


def playtests_as_text(found: Playtests) -> str:
    parts = [f"{found.name}: recorded games", _prose(*played.headlines(found))]
    for each in found.seatings:
        parts += (
            f"{played.heading(each)}\n{_table(played.table(each), '<>>')}",
            _table(played.cards(each), "<>>"),
        )
    parts.append(_table(played.slowest(found), "<>>>"))
    for card, notes in played.notes(found).items():
        lines = (
            textwrap.fill(_harmless(e), WIDTH, initial_indent="  - ", subsequent_indent="    ") for e in notes
        )
        parts.append("\n".join([f"Notes: {_harmless(card)}", *lines]))
    return "\n\n".join(filter(None, [*parts, _prose(wording.INTERVALS) * bool(found.seatings)]))


def _harmless(text: str) -> str:
    """A guest's words must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


def _figures(simulation: Simulation) -> Iterator[str]:
    def section(group: str, rows: list[Row], *remarks: str) -> str:
        lines = [
            wording.wins_heading(simulation) if group == measures.SEAT else wording.HEADINGS[group],
            _table([["", *row] for row in rows], "<<><<"),
        ]
        return "\n".join(filter(None, [*lines, textwrap.indent(_prose(*remarks), "  ")]))

    def share(name: str, estimate: Estimate) -> Row:
        return [name, wording.figure(estimate.value, True), wording.bracket(estimate, True)]

    def count(name: str, estimate: Estimate) -> Row:
        return [name, wording.figure(estimate.value, False), wording.bracket(estimate, False)]

    lengths = [count("Median turns", simulation.median_turns), count("Mean turns", simulation.mean_turns)]
    yield section(measures.LENGTH, lengths, wording.length_range(simulation))
    seats = [share(*side) for side in wording.sides(simulation)]
    yield section(measures.SEAT, seats, wording.seat_verdict(simulation))
    results = [] if simulation.is_together else [share("Shared wins", simulation.shared_wins)]
    if simulation.no_winner.value and not simulation.is_together:
        results.append(share("No winner", simulation.no_winner))
    yield section(measures.RESULT, [*results, share("Unfinished", simulation.unfinished_share)])
    yield f"Scores\n{textwrap.indent(_prose(*summary.about_scores(simulation)), '  ')}"
    yield section(measures.ENDING, [share(*ending) for ending in simulation.endings.items()])
    yield section(measures.MOVE, [count(*move) for move in simulation.moves.items()])
    cards: list[Row] = [[*count(c.kind, c.per_game), wording.played_by(c)] for c in simulation.cards]
    yield section(measures.CARD, cards)


def _strengths(strengths: Sequence[Strength]) -> str:
    rows = [["", each.kind, summary.points(each), summary.interval(each), each.verdict] for each in strengths]
    if any(each.cost is not None for each in strengths):
        for row, each in zip(rows, strengths, strict=True):
            row[-1:] = ["" if each.cost is None else f"cost {each.cost}", each.verdict]
    remark = textwrap.indent(_prose(summary.about_strength(strengths)), "  ")
    return "\n".join(filter(None, ["Card strength", _table(rows, "<<><<<"), remark]))


def _advice(advice: Sequence[Advice]) -> str:
    lines = ["What to try"]
    for each in advice:
        lines.append(textwrap.fill(each.text, WIDTH, initial_indent="  - ", subsequent_indent="    "))
        lines += [f"      {each.command}"] * bool(each.command)
    return "\n".join(lines)


def _comparison(comparison: Comparison) -> Iterator[str]:
    yield _prose(wording.edits_sentence(comparison), wording.comparison_verdict(comparison))
    rows: list[Row] = [["", "Base", "Variant", "Change"]]
    for group, differences in groupby(comparison.differences, lambda each: each.measure[0]):
        named = group in (measures.ENDING, measures.MOVE, measures.CARD)
        rows += [[wording.HEADINGS[group]]] * named
        for each in differences:
            is_share = measures.is_share(each.measure)
            rows.append(
                [
                    "  " * named + wording.label(each.measure, comparison.base),
                    wording.figure(each.before.value, is_share),
                    wording.figure(each.after.value, is_share),
                    wording.change(each),
                    wording.change_bracket(each),
                    "real" * each.real,
                ]
            )
    yield _table(rows, "<>>><<")


def _sweep(sweep: Sweep) -> Iterator[str]:
    def cell(difference: Difference) -> str:
        estimate, is_share = difference.after, measures.is_share(difference.measure)
        interval = (
            ""
            if difference.measure == measures.UNFINISHED or difference.measure[0] == measures.SEAT
            else wording.bracket(estimate, is_share)
        )
        return " ".join(
            filter(None, [wording.figure(estimate.value, is_share), interval, "*" * difference.real])
        )

    rows: list[Row] = [
        [sweep.parameter.name, *(wording.label(measure, sweep.simulation) for _, measure in sweep.columns)]
    ]
    for row in sweep.rows:
        cells = (
            [cell(row.differences[at]) for at, _ in sweep.columns] if row.simulation else ["cannot be played"]
        )
        rows.append([wording.value_label(sweep, row), *cells])
    yield _table(rows, "<" * max(map(len, rows)))
    now = f"{sweep.parameter.name} = {spelled(sweep.parameter.current)}"
    yield _prose(
        f"* A real difference from the game as it is now, with {now}.", *wording.sweep_remarks(sweep)
    )


def _table(rows: Sequence[Row], alignments: str) -> str:
    """One very long label pushes out its own row only."""
    widths = [min(WIDEST_LABEL, max(map(len, column))) for column in zip_longest(*rows, fillvalue="")]
    lines = (
        "  ".join(
            f"{cell:{align}{width or ''}}"
            for cell, align, width in zip(row, alignments, widths, strict=False)
        )
        for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def _prose(*paragraphs: str) -> str:
    return "\n".join(textwrap.fill(paragraph, WIDTH) for paragraph in paragraphs)
