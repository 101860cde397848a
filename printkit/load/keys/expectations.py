"""[[expect]] rules, and the `where` that they share with [[design]]."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit.core.findings import suggest
from printkit.core.model import Card, Expectation
from printkit.load.files.section import Section, as_number, as_whole
from printkit.load.rows.editions import Editions

_BOUNDS = ("count", "least", "most")


def read_expectations(top: Section, editions: Editions, rows: Sequence[Card]) -> tuple[Expectation, ...]:
    expectations = []
    for entry in top.tables("expect"):
        reported = len(top.findings)
        entry.allow_only(("where", "edition", *_BOUNDS, "equal"))
        count, least, most = (entry.count(key) for key in _BOUNDS)
        edition, equal = entry.text("edition"), entry.text("equal")
        where = read_where(entry, rows)
        if equal is not None:
            _check_column(entry, "equal", equal, rows)
        if edition is not None and edition not in editions:
            message = f"There is no edition '{edition}'. {suggest(edition, editions)}"
            entry.report("edition", "unknown-edition", message)
        if least is not None and most is not None and least > most:
            entry.report("least", "out-of-range", f"'least' is {least}, above 'most'. Swap them.")
        # A rule that was only partly understood would raise false alarms.
        if len(top.findings) > reported or where is None:
            continue
        if (count, least, most, equal) == (None, None, None, None):
            entry.report(
                None, "missing-key", "This [[expect]] checks nothing. Add count, least, most or equal."
            )
        else:
            expectations.append(Expectation(entry.place(), where, edition, count, least, most, equal))
    return tuple(expectations)


def read_where(entry: Section, rows: Sequence[Card]) -> Mapping[str, tuple[str, ...]] | None:
    """Each column's accepted cells; None if the table is faulty."""
    reported = len(entry.findings)
    if not isinstance(entry.values.get("where", {}), Mapping):
        entry.wrong_type("where", 'a column and its value, like { type = "Spell" }')
        return None
    table = entry.table("where")
    where = {}
    for column, value in table.values.items():
        _check_column(table, column, column, rows)
        items = value if isinstance(value, list) else [value]
        if items and all(isinstance(item, str | bool) or as_number(item) is not None for item in items):
            where[column] = tuple(_as_cell(item) for item in items)
        else:
            table.wrong_type(column, "a cell's text, or a list of them")
    return where if len(entry.findings) == reported else None


def untouched_expectations(
    rules: Sequence[Expectation], before: Editions, after: Editions
) -> tuple[Expectation, ...]:
    """The inherited rules, for the editions in which nothing that they count has changed."""

    def counted(rule: Expectation, cards: Sequence[Card]) -> set[tuple[str, int, str]]:
        return {(card.id, card.quantity, card.value(rule.equal or "")) for card in cards if rule.covers(card)}

    kept = []
    for rule in rules:
        editions = [name for name in after if rule.edition in (None, name)]
        untouched = [name for name in editions if counted(rule, before[name]) == counted(rule, after[name])]
        kept += (
            [rule] if editions and untouched == editions else [replace(rule, edition=e) for e in untouched]
        )
    return tuple(kept)


def _as_cell(value: object) -> str:
    whole = as_whole(value)
    return str(value if whole is None else whole).strip()


def _check_column(section: Section, key: str, column: str, rows: Sequence[Card]) -> None:
    if not rows:
        return
    columns = [*rows[0].fields, "id", "kind", "pile"]
    if column.casefold() not in {name.casefold() for name in columns}:
        section.report(
            key, "unknown-column", f"The card list has no column '{column}'. {suggest(column, columns)}"
        )
