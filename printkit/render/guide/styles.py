"""A game's style sheets, made self-contained: what they import or point to is embedded, or refused."""

import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tinycss2
from tinycss2.ast import URLToken

from printkit.core.encoding import read_text
from printkit.core.paths import shown
from printkit.render.files import URL_SCHEME, Files, Unreadable
from printkit.render.guide.fonts import GuideFonts
from printkit.render.guide.pictures import GuidePictures
from printkit.render.problems import Defect

_ADDRESS_FUNCTIONS = {"url", "src", "image", "image-set", "-webkit-image-set"}
_BLOCKS = {"() block", "[] block", "{} block"}


class StyleInliner:
    def __init__(self, files: Files, pictures: GuidePictures, fonts: GuideFonts) -> None:
        self.problems: list[Defect] = []
        self._files, self._pictures, self._fonts = files, pictures, fonts
        self._imported: set[Path] = set()

    def sheet(self, path: Path) -> str:
        self._imported.add(path)
        rules = tinycss2.parse_stylesheet(read_text(path), skip_comments=True, skip_whitespace=True)
        try:
            css = "\n".join(self._rule(rule, path) for rule in rules)
        except RecursionError:
            self.problems.append(Defect("layout-failed", "it is nested too deep", where=shown(path)))
            return ""
        # "</style>" in a string would end the element that holds the sheet.
        return css.replace("</", "<\\/")

    def declarations(self, style: str) -> str:
        """A style attribute."""
        return self._text(tinycss2.parse_component_value_list(style, skip_comments=True), None)

    def _rule(self, rule: Any, path: Path) -> str:
        if rule.type == "error":
            self._report("style-ignored", rule.message, rule, path)
            return ""
        keyword = rule.lower_at_keyword if rule.type == "at-rule" else ""
        if keyword == "import":
            return self._import(rule, path)
        rule.prelude = list(self._confined(rule.prelude, path))
        if rule.content is not None:
            rule.content = list(self._confined(rule.content, path, in_font=keyword == "font-face"))
        return str(rule.serialize())

    def _import(self, rule: Any, path: Path) -> str:
        tokens = [token for token in rule.prelude if token.type != "whitespace"]
        address = _address_in(tokens[:1])
        try:
            imported = self._files.find(_name_of(address, path))
        except Unreadable as error:
            self._report(error.code, address, rule, path)
            return ""
        if imported in self._imported:
            return ""
        media = self._text(rule.prelude[rule.prelude.index(tokens[0]) + 1 :], path).strip()
        return f"@media {media} {{{self.sheet(imported)}}}" if media else self.sheet(imported)

    def _text(self, tokens: Sequence[Any], path: Path | None) -> str:
        return str(tinycss2.serialize(self._confined(tokens, path)))

    def _confined(self, tokens: Sequence[Any], path: Path | None, in_font: bool = False) -> Iterator[Any]:
        for token in tokens:
            if token.type == "error":
                self._report("style-ignored", token.message, token, path)
            elif token.type == "url" or (token.type == "function" and token.lower_name in _ADDRESS_FUNCTIONS):
                yield self._embedded(token, path, in_font)
            else:
                if token.type == "function":
                    token.arguments = list(self._confined(token.arguments, path, in_font))
                elif token.type in _BLOCKS:
                    token.content = list(self._confined(token.content, path, in_font))
                yield token

    def _embedded(self, token: Any, path: Path | None, in_font: bool) -> Any:
        address = _address_in([token])
        try:
            if in_font:
                stand_in = self._fonts.add(_name_of(address, path))
                return URLToken(token.source_line, token.source_column, stand_in, f"url({stand_in})")
            value = f"var(--{self._pictures.add(_name_of(address, path)).name})"
        except Unreadable as error:
            self._report(error.code, error.subject.replace(_name_of(address, path), address), token, path)
            value = "none"
        return tinycss2.parse_one_component_value(value)

    def _report(self, code: str, subject: str, token: Any, path: Path | None) -> None:
        self.problems.append(
            Defect(code, subject, where=f"{shown(path)}:{token.source_line}" if path else "")
        )


def _address_in(tokens: Sequence[Any]) -> str:
    for token in tokens:
        if token.type in ("url", "string"):
            return str(token.value)
        if token.type == "function":
            return _address_in(token.arguments)
    return ""


def _name_of(address: str, sheet: Path | None) -> str:
    """An address in a sheet starts from the sheet's folder; in an attribute, from the game's."""
    if URL_SCHEME.match(address) or address.startswith("//"):
        return address
    name = unquote(address.partition("#")[0].partition("?")[0])
    return posixpath.join(sheet.parent.as_posix(), name) if sheet else name
