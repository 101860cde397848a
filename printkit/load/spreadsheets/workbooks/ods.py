"""LibreOffice's ods files, which keep each cell's text as it is shown."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from printkit.load.spreadsheets.formatting import PLAIN, Font, Stretch, put_formatted
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.workbooks.number_format import show_general
from printkit.load.spreadsheets.workbooks.ods_styles import OdsStyles
from printkit.load.spreadsheets.workbooks.zipped_xml import attributes, stream

# Rows that have formatting and nothing else, written out one by one.
_FILLER = re.compile(
    rb'(?:<table:table-row(?: table:style-name="[^"]*+")?+>'
    rb'(?:<table:table-cell(?: table:(?:style-name|number-columns-repeated)="[^"]*+")*+/>)*+'
    rb"</table:table-row>\s*+)++"
)
_ERROR_MARK = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SAVED_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_MOST_SPACES = 100
_WIDEST = 16_384


def ods_tabs(archive: zipfile.ZipFile) -> Iterator[Tab]:
    """All sheets are in one stream, so each must be filled, or not, before the next is asked for."""
    elements = stream(archive, "content.xml", ("table-row", "style"), partial(_FILLER.sub, _one_blank_row))
    styles = OdsStyles()
    for named in stream(archive, "styles.xml", ("style",)) if "styles.xml" in archive.namelist() else ():
        if named.tag == "style":
            styles.add(named)
    next_table: list[Element] = []

    def fill(sheet: Sheet) -> None:
        number = 1
        # The style of each column's cells, where they have none of their own.
        defaults: list[str] = []
        for element in elements:
            if element.tag == "table":
                next_table.append(element)
                return
            if element.tag == "table-column":
                _read_column(attributes(element), defaults, sheet)
            elif element.tag == "table-row":
                rows = range(number, number + int(attributes(element).get("number-rows-repeated", 1)))
                _read_row(element, rows, sheet, styles, defaults)
                number = max(rows.stop, number)

    while (element := next_table.pop() if next_table else next(elements, None)) is not None:
        if element.tag == "style":
            styles.add(element)
        elif element.tag == "table":
            table = attributes(element)
            yield Tab(table.get("name", "Sheet"), styles.is_hidden(table.get("style-name", "")), fill)


def _one_blank_row(filler: re.Match[bytes]) -> bytes:
    return b'<table:table-row table:number-rows-repeated="%d"/>' % filler[0].count(b"</table:table-row>")


def _read_column(facts: dict[str, str], defaults: list[str], sheet: Sheet) -> None:
    start = len(defaults)
    stop = min(start + int(facts.get("number-columns-repeated", 1)), _WIDEST)
    defaults += [facts.get("default-cell-style-name", "")] * (stop - start)
    if facts.get("visibility", "visible") != "visible":
        sheet.hidden_columns.append(range(start, stop))


def _read_row(row: Element, numbers: range, sheet: Sheet, styles: OdsStyles, defaults: list[str]) -> None:
    row_style = attributes(row).get("default-cell-style-name")
    start, hidden = 0, attributes(row).get("visibility", "visible") != "visible"
    for cell in row:
        facts = attributes(cell)
        columns = range(start, start + int(facts.get("number-columns-repeated", 1)))
        start = max(columns.stop, start)
        if cell.tag != "table-cell" or not numbers or not columns:
            continue
        position = numbers.start, columns.start
        if cell.get(_ERROR_MARK) == "error":
            sheet.errors.append(position)
        elif "formula" in facts and not len(cell) and not any(name in facts for name in _SAVED_VALUES):
            sheet.unsaved_formulas.append(position)
        elif facts.get("value-type") == "date":
            sheet.dates.append(position)
        if "number-rows-spanned" in facts or "number-columns-spanned" in facts:
            down, across = (int(facts.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
            sheet.merges.append(
                (range(numbers.start, numbers.start + down), range(columns.start, columns.start + across))
            )
        for number, column in ((number, column) for number in numbers for column in columns):
            style = facts.get("style-name") or row_style or "".join(defaults[column : column + 1])
            shown = _shown(cell, facts, styles.font(style, PLAIN), styles)
            if facts.get("value-type") == "float" and [facts.get("value")] not in (
                [None],
                [text for text, _ in shown],
            ):
                sheet.numbers[number, column] = float(facts["value"])
            # Blank filler is repeated a million times, so only its first cell is looked at.
            is_filled = any(font.white for _, font in shown) and styles.is_filled(style)
            if not put_formatted(sheet, number, column, shown, is_filled):
                break
            if hidden:
                sheet.hidden_rows.add(number)


def _shown(cell: Element, facts: dict[str, str], font: Font, styles: OdsStyles) -> list[Stretch]:
    lines = ([("\n", font), *_stretches(line, font, styles)] for line in cell if line.tag == "p")
    stretches = [stretch for line in lines for stretch in line if stretch[0]][1:]
    text = "".join(text for text, _ in stretches)
    if cell.find("p") is None:
        text = next((facts[name] for name in _SAVED_VALUES if name in facts), "")
    # A script writes the value as the text, where a spreadsheet program would show 3 or TRUE.
    if text == facts.get("value"):
        # A spreadsheet program never shows over 15 digits.
        if "." in text and len(text.lstrip("-0.")) > 16:
            text = show_general(float(text))
        is_share = facts.get("value-type") == "percentage"
        return [(f"{float(text) * 100:.15g}%" if is_share else text.removesuffix(".0"), font)]
    if text.lower() == facts.get("boolean-value"):
        return [(text.upper(), font)]
    return stretches or [(text, font)]


def _stretches(element: Element, font: Font, styles: OdsStyles) -> Iterator[Stretch]:
    """Without what stands beside the text: phonetic guides, comments and footnotes."""
    match element.tag:
        case "s":
            yield " " * min(int(attributes(element).get("c", 1)), _MOST_SPACES), font
        case "tab":
            yield "\t", font
        case "line-break":
            yield "\n", font
        case "ruby-text" | "annotation" | "note":
            pass
        case _:
            if element.attrib:
                font = styles.font(attributes(element).get("style-name", ""), font)
            yield element.text or "", font
            for child in element:
                yield from _stretches(child, font, styles)
                yield child.tail or "", font
