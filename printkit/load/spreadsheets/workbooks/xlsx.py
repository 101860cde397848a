"""Excel's xlsx files, read for what each cell shows.

Readers that give only values lose 007, 25% and #REF!, and lay out a full grid up to the furthest cell.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from printkit.load.spreadsheets.formatting import PLAIN, Font, Stretch, put_formatted
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.symbol_fonts import SYMBOL_FONT
from printkit.load.spreadsheets.workbooks.number_format import (
    BUILT_IN_FORMATS,
    CURRENCY_FORMATS,
    UNKNOWN_FORMAT,
    show_cell,
    show_stretches,
)
from printkit.load.spreadsheets.workbooks.zipped_xml import attributes, stream

# A row that has formatting and nothing else.
_FILLER = re.compile(rb'(?:<row r="[^>]*+(?:(?<=/)>|>(?:<c [^>]*+(?<=/)>)*+</row>)\s*+)++')
# A character as its UTF-16 code, or as a pair of them.
_ESCAPE = re.compile("_x(D[89AB][0-9A-F]{2})__x(D[C-F][0-9A-F]{2})_|_x(?!D[89A-F])([0-9A-F]{4})_", re.I)
_AREA = re.compile(r"[A-Z]{1,3}\d+(?::[A-Z]{1,3}\d+)?")
_NO_STYLE = "", PLAIN, False
_TRUE = ("1", "true")
_POSITIONS = {"superscript": "sup", "subscript": "sub"}
# A run without a font of its own has its cell's.
_Runs = list[tuple[str, Font | None]]


def workbook_part(archive: zipfile.ZipFile) -> str | None:
    """The name of the part that lists the sheets; None if this is no xlsx file."""
    named = [part for kind, part in _links(archive, "").values() if kind == "officeDocument"]
    for part in (*named, "xl/workbook.xml"):
        is_xml = part in archive.namelist() and not part.endswith(".bin")
        if is_xml and next(stream(archive, part)).tag == "workbook":
            return part
    return None


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and name of each part that `part` refers to, by the link's id. Letter case does not count."""
    names = {unquote(name).replace("\\", "/").casefold(): name for name in archive.namelist()}
    folder, file = posixpath.split(part.replace("\\", "/"))
    listed = names.get(posixpath.join(folder, "_rels", f"{file}.rels").casefold())
    links = {}
    for link in stream(archive, listed) if listed else ():
        if target := link.get("Target"):
            path = posixpath.normpath(posixpath.join("/", folder, unquote(target)))[1:]
            links[link.attrib["Id"]] = (
                link.attrib["Type"].rpartition("/")[2],
                names.get(path.casefold(), path),
            )
    return links


def xlsx_tabs(archive: zipfile.ZipFile, workbook: str) -> Iterator[Tab]:
    book = _Book(archive, workbook)
    for sheet in book.sheets:
        kind, part = book.parts[sheet["id"]]
        if kind == "worksheet":
            yield Tab(sheet["name"], sheet.get("state", "visible") != "visible", partial(book.fill, part))


class _Book:
    def __init__(self, archive: zipfile.ZipFile, workbook: str) -> None:
        self.archive, self.parts = archive, _links(archive, workbook)
        self.sheets: list[dict[str, str]] = []
        self.from_1904 = self.never_calculated = False
        for element in stream(archive, workbook):
            if element.tag == "sheet":
                self.sheets.append(attributes(element))
            self.from_1904 |= element.get("date1904") in _TRUE
            self.never_calculated |= element.get("fullCalcOnLoad") in _TRUE

    @cached_property
    def strings(self) -> list[_Runs]:
        return [_runs(item) for item in self._elements("sharedStrings", "si")]

    @cached_property
    def styles(self) -> list[tuple[str, Font, bool]]:
        """Each cell style's number format and font, and whether it has a fill."""
        tags = "numFmts", "fonts", "fills", "cellXfs"
        groups = {group.tag: list(group) for group in self._elements("styles", *tags)}
        filled = {number for number, fill in enumerate(groups.get("fills", ())) if _is_coloured(fill)}
        own = {int(item.attrib["numFmtId"]): item.get("formatCode", "") for item in groups.get("numFmts", ())}
        codes, fonts = (
            BUILT_IN_FORMATS | CURRENCY_FORMATS | own,
            dict(enumerate(map(_font, groups.get("fonts", ())))),
        )
        return [
            (
                codes.get(int(style.get("numFmtId", 0)), UNKNOWN_FORMAT),
                fonts.get(int(style.get("fontId", 0)), PLAIN),
                int(style.get("fillId", 0)) in filled,
            )
            for style in groups.get("cellXfs", ())
        ]

    def _elements(self, kind: str, *tags: str) -> Iterator[Element]:
        for part in {part for part_kind, part in self.parts.values() if part_kind == kind}:
            yield from (element for element in stream(self.archive, part, tags) if element.tag in tags)

    def fill(self, part: str, sheet: Sheet) -> None:
        number = 0
        results: dict[tuple[int, int], str] = {}
        for element in stream(self.archive, part, ("row",), partial(_FILLER.sub, b"")):
            if element.tag == "mergeCell":
                sheet.merges.append(_area(element.attrib["ref"]))
            elif element.tag == "conditionalFormatting":
                sheet.coloured_by_rule += map(_area, _AREA.findall(element.get("sqref", "")))
            elif element.tag == "col" and (
                element.get("hidden") in _TRUE or _is_a_sliver(element.get("width"))
            ):
                sheet.hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif element.tag == "row":
                number, column = int(element.get("r", number + 1)), -1
                for cell in element:
                    column = (
                        _column(cell.attrib["r"].rstrip("0123456789")) if "r" in cell.attrib else column + 1
                    )
                    if len(cell):
                        style = int(cell.get("s", 0))
                        code, font, is_filled = self.styles[style] if style < len(self.styles) else _NO_STYLE
                        shown = self._shown(cell, code, font, sheet, (number, column))
                        put_formatted(sheet, number, column, shown, is_filled)
                        if cell.find("f") is not None:
                            results[number, column] = cell.findtext("v", "")
                if element.get("hidden") in _TRUE:
                    sheet.hidden_rows.add(number)
        # Some scripts save 0 for every formula, and leave the working out to whoever opens the file.
        if self.never_calculated:
            zeros = [position for position, result in results.items() if result == "0"]
            (sheet.unsaved_formulas if len(zeros) == len(results) else sheet.doubtful_formulas).extend(zeros)

    def _shown(
        self, cell: Element, code: str, font: Font, sheet: Sheet, position: tuple[int, int]
    ) -> list[Stretch]:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr" and (inline := cell.find("is")) is not None:
            runs = _runs(inline)
        elif value and kind in ("s", "str"):
            runs = self.strings[int(value)] if kind == "s" else [(_unescaped(value), None)]
        else:
            return [(self._shown_value(cell, code, sheet, position), font)]
        return show_stretches([(text, own or font) for text, own in runs], code, font)

    def _shown_value(self, cell: Element, code: str, sheet: Sheet, position: tuple[int, int]) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if not value:
            if cell.find("f") is not None and (kind != "str" or value is None):
                sheet.unsaved_formulas.append(position)
            return ""
        match kind:
            case "b":
                return "TRUE" if value in _TRUE else "FALSE"
            case "e":
                sheet.errors.append(position)
            case "d":
                sheet.dates.append(position)
                return value.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
            case "n":
                return show_cell(float(value), code, self.from_1904, sheet, position)
        return _unescaped(value)


def _runs(item: Element) -> _Runs:
    """A string's runs, without the phonetic guides that Japanese cells carry."""
    runs: _Runs = []
    for child in item:
        if child.tag == "t":
            runs.append((_unescaped(child.text or ""), None))
        elif child.tag == "r":
            font = child.find("rPr")
            runs.append((_unescaped(child.findtext("t") or ""), None if font is None else _font(font)))
    return runs


def _font(element: Element) -> Font:
    values = {child.tag: child.get("val", "1") for child in element}
    bold, italic, struck = (values.get(tag) in _TRUE for tag in ("b", "i", "strike"))
    name = values.get("name") or values.get("rFont", "")
    position = _POSITIONS.get(values.get("vertAlign", ""), "")
    symbols = name if SYMBOL_FONT.fullmatch(name) else ""
    return Font(bold, italic, struck, position, symbols, _is_white(element.find("color")))


def _is_white(colour: Element | None) -> bool:
    """The theme's first colour is the page's own."""
    facts = {} if colour is None else colour.attrib
    is_white = facts.get("rgb", "").upper().endswith("FFFFFF") or facts.get("indexed") in ("1", "9")
    return (is_white or facts.get("theme") == "0") and float(facts.get("tint", 0)) >= 0


def _is_coloured(fill: Element) -> bool:
    pattern = fill.find("patternFill")
    if pattern is None:
        return bool(len(fill))
    return pattern.get("patternType", "none") != "none" and not _is_white(pattern.find("fgColor"))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: bytes.fromhex("".join(escape.groups(""))).decode("utf-16-be"), text)


def _is_a_sliver(width: str | None) -> bool:
    """A column that was dragged shut is less than half a letter wide."""
    return bool(re.fullmatch(r"0(?:\.[0-4]\d*)?", width or ""))


def _area(reference: str) -> tuple[range, range]:
    first, _, last = reference.partition(":")
    (top, left), (bottom, right) = _position(first), _position(last or first)
    return range(top, bottom + 1), range(left, right + 1)


def _position(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), _column(letters)


@lru_cache(maxsize=2048)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(f"{letters!r} is not a column")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
