"""Find a {, < or ; that was left out of a template. What it belonged to would be printed, or dropped."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from printkit.core.paths import shown
from printkit.render.problems import LOST_SEMICOLON, Defect
from printkit.render.templating.slips.open_tags import JINJA, PIECES

_NOT_PRINTED = re.compile(r"<!--.*?-->|<(style|script)\b.*?(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL)
_BRACES = re.compile(
    r"\{\s*\{?\s*(?:card|game|settings)[.\[][^{}\n]*\}|\b(?:card|game|settings)\.\w+ *\}\}|[%#]\}|\}\}|[{}]"
)
_TAG_ENDS = re.compile(
    r"""!--.*?-->
      | /(?P<closed>[a-z][\w-]*)>
      | \b[a-z][\w-]*+(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'))++\s*/?>
      | \b(?P<opened>[a-z][\w-]*+)/?>""",
    re.VERBOSE,
)
_STYLES = re.compile(r"""<style\b[^>]*>(.*?)</style|<[^<>]*?\sstyle=(["'])(.*?)\2""", re.DOTALL)
_OPAQUE = re.compile(r"""/\*.*?\*/|"[^"]*"|'[^']*'|\([^()]*\)|&#?\w+;""", re.DOTALL)
_TWO_DECLARATIONS = re.compile(r"[\w-]\s*:[^;:{}]*?([^\s;:{}])\s+([\w-]+)\s*:[^;{}]*+(?!\{)")


def half_a_tag(tokens: Iterable[tuple[int, str, str]]) -> tuple[str, int] | None:
    """The remains of a {{ }} or {% %} among Jinja's tokens, and their line."""
    text, is_raw, lines = "", False, 1
    for line, kind, value in tokens:
        is_raw = kind == "raw_begin" or (is_raw and kind != "raw_end")
        part = "\n" * (line - lines) + (value if kind == "data" and not is_raw else _blank(value))
        text, lines = text + part, lines + part.count("\n")
    text, depth = _NOT_PRINTED.sub(lambda found: _blank(found[0]), text), 0
    for found in _BRACES.finditer(text):
        # A closing mark with nothing open before it is only text.
        is_text = found[0] in ("}}", "%}", "#}") and not depth
        if is_text or found[0] in ("{", "}") or (found[0] == "}}" and depth > 1):
            depth = max(0, depth + found[0].count("{") - found[0].count("}"))
        else:
            return found[0], _line(text, found.start())
    return None


def lost_marks(html: str, sources: Mapping[str, str]) -> Iterator[Defect]:
    """Those in `html` that a template is to blame for. `sources` holds each template by its path."""
    for code, find in (("lost-bracket", _tag_ends), ("style-ignored", _lost_semicolons)):
        if printed := {key for key, _, _ in find(html)}:
            for path, source in sources.items():
                bare = JINJA.sub(lambda tag: "0" * (tag[0][1] == "{") + "\n" * tag[0].count("\n"), source)
                for key, subject, at in find(bare):
                    if key in printed:
                        yield Defect(code, subject, where=f"{shown(Path(path))}:{_line(bare, at)}")


def _tag_ends(html: str) -> Iterator[tuple[str, str, int]]:
    if html.count(">") <= html.count("<"):
        return
    text = PIECES.sub(lambda piece: piece["open"] or _blank(piece[0]), html)
    for found in _TAG_ENDS.finditer(text):
        if name := found["closed"] or found["opened"]:
            # Words like a>b are a tag only if its other end is left over.
            surplus = len(re.findall(rf"<{name}\b", html)) - len(re.findall(rf"</{name}\b", html))
            if name not in ("br", "hr") and (surplus <= 0 if found["closed"] else surplus >= 0):
                continue
        start = found[0].split()[0]
        yield start, start, found.start()


def _lost_semicolons(html: str) -> Iterator[tuple[str, str, int]]:
    for style in _STYLES.finditer(html):
        group = 1 if style[1] else 3
        if (style[group] or "").count(":") < 2:
            continue
        css = _OPAQUE.sub(lambda found: _blank(found[0]), style[group])
        for found in _TWO_DECLARATIONS.finditer(css):
            yield found[2], f"{LOST_SEMICOLON} {found[2]}", style.start(group) + found.start(1)


def _blank(text: str) -> str:
    return re.sub(".", " ", text)


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1
