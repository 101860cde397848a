"""Read declarations as a browser does. WeasyPrint drops all that have a vendor prefix, without a word."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

import tinycss2
from weasyprint.css.validation import NOT_PRINT_MEDIA
from weasyprint.css.validation.expanders import EXPANDERS
from weasyprint.css.validation.properties import PROPERTIES, validate_non_shorthand
from weasyprint.logger import LOGGER

from printkit.render.problems import LOST_SEMICOLON

_PREFIX = re.compile(r"-(?!weasy-)[a-z]+-")
# These change nothing on paper.
_FOR_SCREENS = re.compile(
    r"(print-|forced-)?color-adjust|user-(select|drag|modify)|(osx-)?font-smooth(ing)?|text-rendering"
    r"|text-size-adjust|tap-highlight-color|touch-callout|overflow-(scrolling|style|anchor)|backface-visibility"
)


def read_declarations(read: Any, base_url: str, declarations: Any, prelude: Any = None) -> Any:
    declarations = list(declarations)
    for rule in declarations if prelude else ():
        if rule.type == "at-rule":
            LOGGER.warning("`@%s` at %d:1, which cannot be inside a rule", rule.at_keyword, rule.source_line)
    return read(base_url, list(_unprefixed(declarations)), prelude)


def _unprefixed(declarations: list[Any]) -> Iterator[Any]:
    names = {found.lower_name for found in declarations if found.type == "declaration"}
    clamps = not names.isdisjoint({"-webkit-line-clamp", "line-clamp"})
    for found in declarations:
        if found.type != "declaration":
            yield found
            continue
        if _runs_into_next(found):
            continue
        prefix = _PREFIX.match(found.lower_name)
        name = found.lower_name[prefix.end() :] if prefix else found.lower_name
        if _FOR_SCREENS.fullmatch(name) or name in NOT_PRINT_MEDIA or (clamps and name == "box-orient"):
            continue
        if clamps and name == "display" and "-webkit-box" in tinycss2.serialize(found.value):
            found = copy(found)
            found.value = tinycss2.parse_component_value_list("block")
        if not prefix:
            yield found
        elif name in PROPERTIES or name in EXPANDERS:
            if prefix[0] == "-webkit-" or name not in names:
                renamed = copy(found)
                renamed.lower_name = name
                yield renamed
        elif name not in names:
            value, line = tinycss2.serialize(found.value), found.source_line
            LOGGER.warning("Ignored `%s:%s` at %d:1, unknown property.", found.name, value, line)


def _runs_into_next(declaration: Any) -> bool:
    """Says so, too. WeasyPrint would call the value invalid, or if it is a variable's, take it."""
    tokens = [token for token in declaration.value if token.type not in ("whitespace", "comment")]
    for last, name, colon in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if name.type == "ident" and colon == ":":
            LOGGER.warning("%s %s at %d:1", LOST_SEMICOLON, name.value, last.source_line)
            return True
    return False


def never_fixed(validate: Any, tokens: Any) -> Any:
    """A fixed box would be repeated on every face that is laid out with its own."""
    value = validate(tokens)
    return "absolute" if value == "fixed" else value


def place(_: Any, tokens: Any, name: str, base_url: str) -> Iterator[Any]:
    for axis, token in (("align", tokens[0]), ("justify", tokens[-1])):
        yield from validate_non_shorthand((token,), name.replace("place", axis), base_url)
