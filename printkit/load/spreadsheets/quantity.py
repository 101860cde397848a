"""Which column says how many copies of a card there are, and what it says."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from printkit.core.findings import Finding, listing, shortened, suggest
from printkit.load.spreadsheets.header_words import (
    DECK_QUANTITY,
    LOOSE_QUANTITY,
    NO,
    NUMERIC_QUANTITY,
    OFF_SWITCH,
    QUANTITY,
    QUANTITY_HINTS,
    RANK,
    SUIT,
    YES,
    answer_in,
    fold,
    is_switch,
)
from printkit.load.spreadsheets.sheet import rows_named
from printkit.load.spreadsheets.table import CardTable

# Three zeros are left out: 1.000 is one in England and a thousand in Germany.
_WHOLE = re.compile(
    r"'?(?:\+|[x×] ?)?(\d{1,30})(?:[.,](?!000$)0*| ?(?:[x×枚張张장]|pcs|cop(?:y|ies)))?", re.IGNORECASE
)
_SCIENTIFIC = re.compile(r"\d(\.\d{1,20})?e\+?\d\d?", re.IGNORECASE)
_PLAIN_QUANTITY = (*QUANTITY, "count")
_COUNTED_NAME = re.compile(r" \(?[x×]\d+\)?$")
_REFERS_TO_AMOUNT = re.compile(r"\b(?:th(?:is|at) (?:much|many)|amount)\b", re.IGNORECASE)
_MOST_REPORTED = 20
_OTHER_COLUMN = 'If it is the wrong column, name the right one with --quantity, or none with --quantity "".'


def parse_quantity(cell: str) -> int | None:
    if match := _WHOLE.fullmatch(cell):
        return int(match[1])
    return int(float(cell)) if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer() else None


def choose_quantity_column(table: CardTable, named: str | None) -> str | None:
    report = partial(table.sheet.report, table.header_row)

    asked = table.column(named or "")
    if named and not asked:
        hint = suggest(named, table.headers)
        report("error", "unknown-column", f"There is no column '{named}' to take quantities from. {hint}")
    candidates = [asked] if asked else [] if named == "" else _candidates(table)
    if not candidates:
        return None
    column = candidates[0]
    # A hidden column may have been replaced by one like "New qty".
    if is_hidden := not asked and any(table.headers[column] in span for span in table.sheet.hidden_columns):
        candidates += [h for h in table.headers if h not in candidates and _hints_at_quantity(table, h)]
    others = [
        other
        for other in candidates[1:]
        if _counts(table, other) and any(row.get(other) != row.get(column) for row in table.rows.values())
    ]
    if others:
        # Beside a full column "Qty", an "Amount" is a number that is printed on the card.
        is_clear = _word(table, column) in QUANTITY and len(table.cells(column)) == len(table.rows)
        tied = is_hidden or not is_clear or any(_word(table, other) in _PLAIN_QUANTITY for other in others)
        names = listing([f"'{name}'" for name in (column, *others)])
        message = f"The columns {names} could each be the quantity, and they differ. {_how(column)}"
        report("error" if tied else "warning", "ambiguous-quantity", message)
    return column


def quantity_notes(table: CardTable, named: str | None, column: str | None) -> list[Finding]:
    """Say where the quantities come from, if that might surprise."""
    if named is not None or (column and _word(table, column) in _PLAIN_QUANTITY):
        return []
    names = (text for cells in table.rows.values() for text in islice(cells.values(), 1))
    if not column and (counted := next(filter(_COUNTED_NAME.search, names), None)):
        message = f"'{shortened(counted)}' is one card of that name. For copies, add a column \"Quantity\"."
        return [Finding("warning", "quantity-column", message, table.sheet.place(table.header_row))]
    if not column and not any(_counts(table, header) for header in table.headers):
        return []
    message = f"Quantities come from the column '{column}'. {_OTHER_COLUMN}" if column else _none_used(table)
    if column and _is_a_figure_of_the_game(table, column):
        message = (
            f"'{column}' is taken for the number of copies, but may be a figure to print. "
            'If it is, give --quantity "", or quantity = "" in a game file. If not, head it "Quantity".'
        )
        return [Finding("warning", "quantity-column", message, table.sheet.place(table.header_row))]
    return [Finding("note", "quantity-column", message, table.sheet.place(table.header_row))]


def _is_a_figure_of_the_game(table: CardTable, column: str) -> bool:
    """An "Amount" may be of gold: the cards speak of it, or it comes in round sums."""
    figures = [parse_quantity(cell) or 0 for cell in table.cells(column)]
    are_round = len(set(figures)) > 1 and max(figures) >= 20 and not any(n % 5 for n in figures if n > 2)
    texts = (text for cells in table.rows.values() for text in cells.values())
    return _word(table, column) in LOOSE_QUANTITY and (are_round or any(map(_REFERS_TO_AMOUNT.search, texts)))


def read_quantities(table: CardTable, column: str | None) -> dict[int, int]:
    """Each row's quantity, by the row's number."""
    if column is None:
        return dict.fromkeys(table.rows, 1)
    typed = {number: table.figure(number, column) for number in table.rows}
    quantities = {number: parse_quantity(cell or "1") for number, cell in typed.items()}
    blank = [number for number, cell in typed.items() if not cell]
    bad = [number for number, quantity in quantities.items() if quantity is None]
    doubt = "" if 2 * len(bad) < len(typed) - len(blank) else f" {_OTHER_COLUMN}"
    for number in bad[:_MOST_REPORTED]:
        message = (
            f"Row {number}, column '{column}': '{shortened(typed[number])}' is not a quantity. "
            f"Write a whole number of 0 or more, in digits alone.{doubt}"
        )
        table.sheet.report(number, "error", "bad-quantity", message)
    if rest := bad[_MOST_REPORTED:]:
        message = f"'{column}' has no quantity in {rows_named(rest)} either. {_OTHER_COLUMN}"
        table.sheet.report(rest[0], "error", "bad-quantity", message)
    return {number: 1 if quantity is None else quantity for number, quantity in quantities.items()}


def switched_off(table: CardTable) -> set[int]:
    """Return the rows that say no under "Print?", or yes under "Exclude", and report them."""
    left_out = set[int]()
    for header in (h for h in table.headers if is_switch(h, (row.get(h, "") for row in table.rows.values()))):
        answers = {number: answer_in(cells.get(header, "")) for number, cells in table.rows.items()}
        if odd := [number for number, answer in answers.items() if answer not in (*YES, *NO, "")]:
            message = f"'{header}' is neither yes nor no in {rows_named(odd)}. Write one of them."
            table.sheet.report(odd[0], "error", "switched-off", message)
        is_off = fold(header) in OFF_SWITCH
        rows = [n for n, answer in answers.items() if answer in (YES if is_off else NO)]
        # Where only ticks are given, a blank is no.
        rows = rows or [n for n, answer in answers.items() if not (answer or is_off)]
        if rows:
            table.sheet.report(rows[0], "note", "switched-off", f"'{header}' leaves out {rows_named(rows)}.")
        left_out.update(rows)
    return left_out


def _word(table: CardTable, header: str) -> str:
    return fold(table.as_typed(header))


def _candidates(table: CardTable) -> list[str]:
    certain = [header for header in table.headers if _word(table, header) in QUANTITY]
    likely = [
        header
        for header in table.headers
        if _word(table, header) in LOOSE_QUANTITY
        or (_word(table, header) in NUMERIC_QUANTITY and _counts(table, header))
    ]
    return certain + likely or [header for header in table.headers if _counts_in_deck(table, header)]


def _counts_in_deck(table: CardTable, header: str) -> bool:
    """'# in deck' may also be each card's place in it."""
    if fold(table.as_typed(header).replace("#", "number")) not in DECK_QUANTITY or not _counts(table, header):
        return False
    figures = sorted(figure for cell in table.cells(header) if (figure := parse_quantity(cell)) is not None)
    are_distinct = len(set(figures)) == len(figures) > 4
    return not are_distinct and figures != list(range(1, len(figures) + 1))


def _counts(table: CardTable, header: str) -> bool:
    """Whether most of the column's cells could be quantities."""
    cells = table.cells(header)
    return 2 * sum(parse_quantity(cell) is not None for cell in cells) > len(cells)


def _none_used(table: CardTable) -> str:
    headers = listing([f"'{shortened(header, 30)}'" for header in table.headers])
    message = f"There is no quantity column among {headers}, so each row is one card."
    likely = next((header for header in table.headers if _hints_at_quantity(table, header)), None)
    if likely is None:
        return f'{message} For copies, add a column "Quantity", or name one with --quantity.'
    return f"{message} {_question(likely)}"


def _question(header: str) -> str:
    return f"Is it '{header}'? {_how(header)}"


def asks_about_a_rank(finding: Finding, headers: Iterable[str], rules: Callable[[], str]) -> bool:
    """Return whether a note suggests as the quantity a column like `number`, which the rules read."""
    return finding.code == "quantity-column" and any(
        re.search(
            rf"(?<!any )\b{re.escape(header)}s?\b(?! of (?!(?:the|that|this|its) (?:\w+ )?card\b))",
            rules(),
            re.I,
        )
        for header in headers
        if fold(header) in RANK and finding.message.endswith(_question(header))
    )


def _hints_at_quantity(table: CardTable, header: str) -> bool:
    words = {fold(word) for word in re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header))}
    if words.intersection(QUANTITY + LOOSE_QUANTITY + NUMERIC_QUANTITY):
        return _counts(table, header)
    if not (header == "#" or fold(header) in QUANTITY_HINTS) or not _counts(table, header):
        return False
    suits = (table.cells(other) for other in table.headers if _word(table, other) in SUIT)
    if (header == "#" or fold(header) in RANK) and any(len(set(cells)) < len(cells) for cells in suits):
        return False
    # Under '#' or 'No.', 1, 2, 3 … are the cards' own numbers.
    figures = [figure for cell in table.cells(header) if (figure := parse_quantity(cell)) is not None]
    return figures != list(range(figures[0], figures[0] + len(figures)))


def _how(header: str) -> str:
    return f'Choose with --quantity "{header}", or quantity = "{header}" in a game file.'
