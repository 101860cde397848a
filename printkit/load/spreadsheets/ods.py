"""LibreOffice's ods files, which keep each cell's text as it is shown."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.zipped_xml import attributes, stream

# Rows that have formatting and nothing else, written out one by one.
_FILLER = re.compile(
    rb'(?:<table:table-row(?: table:style-name="[^"]*+")?+>'
    rb'(?:<table:table-cell(?: table:(?:style-name|number-columns-repeated)="[^"]*+")*+/>)*+'
    rb"</table:table-row>\s*+)++"
)
_ERROR_MARK = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SAVED_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_MOST_SPACES = 100


def ods_tabs(archive: zipfile.ZipFile) -> Iterator[Tab]:
    """All sheets are in one stream, so each must be filled, or not, before the next is asked for."""
    elements = stream(archive, "content.xml", ("table-row", "style"), partial(_FILLER.sub, _one_blank_row))
    hidden_styles = set()
    next_table: list[Element] = []

    def fill(sheet: Sheet) -> None:
        number = 1
        for element in elements:
            if element.tag == "table":
                next_table.append(element)
                return
            if element.tag == "table-row":
                rows = range(number, number + int(attributes(element).get("number-rows-repeated", 1)))
                _read_row(element, rows, sheet)
                number = max(rows.stop, number)

    while (element := next_table.pop() if next_table else next(elements, None)) is not None:
        if element.tag == "style" and any(attributes(child).get("display") == "false" for child in element):
            hidden_styles.add(attributes(element).get("name"))
        elif element.tag == "table":
            table = attributes(element)
            yield Tab(table.get("name", "Sheet"), table.get("style-name", "") in hidden_styles, fill)


def _one_blank_row(filler: re.Match[bytes]) -> bytes:
    return b'<table:table-row table:number-rows-repeated="%d"/>' % filler[0].count(b"</table:table-row>")


def _read_row(row: Element, numbers: range, sheet: Sheet) -> None:
    start, hidden = 0, attributes(row).get("visibility", "visible") != "visible"
    for cell in row:
        facts = attributes(cell)
        columns = range(start, start + int(facts.get("number-columns-repeated", 1)))
        start = max(columns.stop, start)
        if cell.tag != "table-cell" or not numbers or not columns:
            continue
        text, position = _shown(cell, facts), (numbers.start, columns.start)
        if cell.get(_ERROR_MARK) == "error":
            sheet.errors.append(position)
        elif "formula" in facts and not len(cell) and not any(name in facts for name in _SAVED_VALUES):
            sheet.unsaved_formulas.append(position)
        elif facts.get("value-type") == "date":
            sheet.dates.append(position)
        if "number-rows-spanned" in facts:
            sheet.merges.append(
                (range(numbers.start, numbers.start + int(facts["number-rows-spanned"])), columns)
            )
        formatted = facts.get("value-type") == "float" and facts.get("value", text) != text
        for number, column in ((number, column) for number in numbers for column in columns):
            if formatted:
                sheet.numbers[number, column] = float(facts["value"])
            # Blank filler is repeated a million times, so only its first cell is looked at.
            if not sheet.put(number, column, text):
                break
            if hidden:
                sheet.hidden_rows.add(number)


def _shown(cell: Element, facts: dict[str, str]) -> str:
    text = "\n".join(_text(paragraph) for paragraph in cell if paragraph.tag == "p")
    if cell.find("p") is None:
        text = next((facts[name] for name in _SAVED_VALUES if name in facts), "")
    # A script writes the value as the text, where a spreadsheet program would show 3 or TRUE.
    if text == facts.get("value"):
        return (
            f"{float(text) * 100:.15g}%"
            if facts.get("value-type") == "percentage"
            else text.removesuffix(".0")
        )
    return text.upper() if text.lower() == facts.get("boolean-value") else text


def _text(element: Element) -> str:
    """Without what stands beside the text: phonetic guides, comments and footnotes."""
    match element.tag:
        case "s":
            return " " * min(int(attributes(element).get("c", 1)), _MOST_SPACES)
        case "ruby-text" | "annotation" | "note":
            return ""
        case "tab":
            return "\t"
        case "line-break":
            return "\n"
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
