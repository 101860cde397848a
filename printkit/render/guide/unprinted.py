"""Find the parts of a game's HTML that its author hid, so that the guide does not publish them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

import tinycss2

_HIDES = re.compile(
    r"""(?<![\w-])(display\s*:\s*none | visibility\s*:\s*hidden | opacity\s*:\s*0(?![.\d]))
      # Clear letters may show a background, or have an outline.
      | (\A|\{)(?![^{}]*(clip|stroke|shadow))[^{}]*?(?<![\w-])color\s*:\s*transparent""",
    re.IGNORECASE | re.VERBOSE,
)


def hidden_elements(root: Element, styles: Iterable[str] = ()) -> list[Element]:
    """Return those that an attribute hides, or a rule in the text of one of `styles`."""
    found = [each for each in root.iter() if "hidden" in each.attrib or _HIDES.search(each.get("style", ""))]
    for css in filter(_HIDES.search, styles):
        import cssselect2

        page = Element("html")
        page.append(body := Element("body"))
        body.extend(root)
        wrapper = cssselect2.ElementWrapper.from_html_root(page)
        for selector in _hiding_selectors(tinycss2.parse_stylesheet(css, skip_comments=True)):
            with suppress(cssselect2.SelectorError):
                found += (match.etree_element for match in wrapper.query_all(selector))
    return found


def _hiding_selectors(rules: Iterable[tinycss2.ast.Node]) -> Iterator[str]:
    for rule in rules:
        if rule.type == "qualified-rule" and _HIDES.search(tinycss2.serialize(rule.content)):
            yield tinycss2.serialize(rule.prelude)
        elif rule.type == "at-rule" and rule.content and "print" in tinycss2.serialize(rule.prelude):
            yield from _hiding_selectors(tinycss2.parse_rule_list(rule.content, skip_comments=True))
