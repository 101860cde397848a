"""Find a class or id that is made from a cell, and misses its style only by its spelling."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, InputError, shortened
from printkit.core.model import Game, slug
from printkit.core.paths import is_built_in, shown
from printkit.render.context import find_file
from printkit.render.templating.card_view import CardView, find_cell
from printkit.render.templating.cell import untranslated
from printkit.render.templating.comparisons import CELL
from printkit.render.templating.translated_files import template_files

_ATTRIBUTE = re.compile(
    r"""(?<![\w-])(class|id|data-[\w-]+)\s*=\s*(["'])((?:\{\{.*?\}\}|\{%.*?%\}|(?!\2).)*+)\2""", re.DOTALL
)
_FROM_A_CELL = re.compile(
    rf"(?P<before>[\w-]*)\{{\{{\s*{CELL}\s*(?:\|\s*(?P<filter>slug|lower|upper)\s*)?\}}\}}(?P<after>[\w-]*)"
)
_FILTERS: dict[str | None, Callable[[str], str]] = {
    None: str,
    "slug": lambda cell: slug(cell, ""),
    "lower": str.lower,
    "upper": str.upper,
}


def missed_styles(game: Game) -> Iterator[Finding]:
    texts = {path: read_text(path) for path in template_files(game)}
    uses = [
        (path, attribute, use)
        for path, text in texts.items()
        if not is_built_in(path)
        for attribute in _ATTRIBUTE.finditer(text)
        for use in _FROM_A_CELL.finditer(attribute[3])
    ]
    if not uses or game.accepts("mixed-case"):
        return
    selectors = _selectors(game, " ".join(texts.values()))
    views = [(card, CardView(card)) for m in game.editions.values() for card in m.cards if card.quantity]
    for path, attribute, use in uses:
        header, styled = use["name"] or use["key"], _styled(attribute[1], selectors)
        # A and a may be two runes.
        alike = {slug(name, ""): name for name in sorted(styled) if len(name) > 1}
        cells = {str(untranslated(find_cell(view, header)) or ""): card for card, view in reversed(views)}
        for cell, card in cells.items():
            made = use["before"] + _FILTERS[use["filter"]](cell) + use["after"]
            if cell and (name := _missed(made, attribute[1], styled, alike)):
                message = (
                    f"The style for '{name}' misses '{card.label}' ({card.where}), whose {attribute[1]} is "
                    f"'{shortened(made, 30)}'. Spell them alike, or put | slug after the cell and write "
                    f"'{slug(name)}' in the style."
                )
                line = texts[path].count("\n", 0, attribute.start(3) + use.start()) + 1
                yield Finding("warning", "mixed-case", message, f"{shown(path)}:{line}", cards=(card.id,))
                break


def _missed(made: str, attribute: str, styled: set[str], alike: dict[str, str]) -> str:
    names = made.split() if attribute == "class" else [made]
    # In a class, a cell of two words gives two names.
    tried = [name for name in names if name not in styled] + [made] * styled.isdisjoint(names)
    return next((alike[key] for name in tried if (key := slug(name, "")) and key in alike), "")


def _selectors(game: Game, templates: str) -> str:
    sheets = re.findall(r"(?is)<style\b[^<>]*>(.*?)</style>", templates)
    for file in (*game.look.styles, *game.look.rulebook_styles, *game.look.guide_styles):
        # Faults of a file are reported when it is used.
        with suppress(InputError):
            sheets.append(read_text(find_file(file)))
    css = re.sub(r"(?s)/\*.*?\*/|\{\{.*?\}\}|\{%.*?%\}", "", "\n".join(sheets))
    return " ".join(re.findall(r"(?<![^{};])([^{};]*)\{", css))


def _styled(attribute: str, selectors: str) -> set[str]:
    if mark := {"class": r"\.", "id": "#"}.get(attribute):
        return set(re.findall(rf"{mark}([\w-]+)", selectors))
    values = re.findall(rf"""\[{attribute}\s*=\s*(?:["']([^"']*)["']|([\w-]+))\s*\]""", selectors)
    return {quoted or bare for quoted, bare in values}
