"""The styles of an ods file, as far as they bear on what a cell means."""

from xml.etree.ElementTree import Element

from printkit.load.spreadsheets.formatting import Font
from printkit.load.spreadsheets.workbooks.zipped_xml import attributes

_LONGEST_CHAIN = 20
_LIGHTEST_BOLD = 600
_WHITE = "#ffffff"


class OdsStyles:
    def __init__(self) -> None:
        # Each style's attributes, and those of the properties inside it.
        self._styles: dict[str, dict[str, str]] = {}
        self._fonts: dict[tuple[str, Font], Font] = {}

    def add(self, style: Element) -> None:
        facts = {name: value for part in (*style, style) for name, value in attributes(part).items()}
        self._styles[facts.get("name", "")] = facts

    def is_hidden(self, name: str) -> bool:
        return self._styles.get(name, {}).get("display") == "false"

    def is_filled(self, name: str) -> bool:
        """A style that maps to others may be filled by a condition."""
        facts = self._with_parents(name)
        return (
            facts.get("background-color", _WHITE).lower() not in (_WHITE, "transparent")
            or "condition" in facts
        )

    def font(self, name: str, around: Font) -> Font:
        """Return the font of text in this style. What the style does not say comes from the text around."""
        if (name, around) not in self._fonts:
            self._fonts[name, around] = _changed(around, self._with_parents(name))
        return self._fonts[name, around]

    def _with_parents(self, name: str) -> dict[str, str]:
        facts: dict[str, str] = {}
        for _ in range(_LONGEST_CHAIN):
            style = self._styles.get(name, {})
            facts, name = style | facts, style.get("parent-style-name", "")
        return facts


def _changed(font: Font, facts: dict[str, str]) -> Font:
    if weight := facts.get("font-weight"):
        font = font._replace(bold=weight == "bold" or (weight.isdecimal() and int(weight) >= _LIGHTEST_BOLD))
    if slant := facts.get("font-style"):
        font = font._replace(italic=slant != "normal")
    if line := facts.get("text-line-through-type") or facts.get("text-line-through-style"):
        font = font._replace(struck=line != "none")
    if colour := facts.get("color") or facts.get("use-window-font-color"):
        font = font._replace(white=colour.lower() == _WHITE)
    # As in "super 58%", "-33% 58%" or "0% 100%".
    if raised := facts.get("text-position", "").partition(" ")[0]:
        is_level = not raised.strip("-0.%")
        font = font._replace(position="" if is_level else "sub" if raised.startswith(("sub", "-")) else "sup")
    return font
