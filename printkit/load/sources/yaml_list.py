"""YAML, with every value kept as text: No is not false, and 007 is not 7."""

import re
from contextlib import suppress

import yaml

from printkit.core.findings import Finding, listing, shortened, unusable
from printkit.load.sources.values import Entry, Value, joined
from printkit.load.spreadsheets.sheet import MOST_CELLS

_SPACING = re.compile(r"^[ \xa0-]*+(?:[\w ]+:\xa0)?", re.MULTILINE)
_DEFAULTS = re.compile(r"(base|defaults?|templates?|common|shared|(x-|[._])[\w-]+): *&")
_SLASHES = re.compile(r"^([ \t]*)//", re.MULTILINE)
_COMMENT_LIKE_TEXT = re.compile(r" *#\S")


def parse_yaml(text: str, where: str, findings: list[Finding]) -> Value:
    # Text copied from a web page has no-break spaces, which YAML does not take for spaces.
    text = _SPACING.sub(lambda spacing: spacing[0].replace("\xa0", " "), text)
    reader = _NodeReader(text, where)
    _refuse_slashes(text, where)
    try:
        documents = [reader.value(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        # An unclosed quote or a missing colon is noticed only further down.
        if re.search("quoted scalar|simple key", getattr(error, "context", None) or ""):
            mark = getattr(error, "context_mark", mark)
        line = text.count("\n", 0, mark.index if mark else getattr(error, "position", 0))
        typed, reason = shortened(text.split("\n")[line]), getattr(error, "problem", "a control character")
        message = (
            f"'{typed}' cannot be read as YAML ({reason}). Indent with spaces, alike for each card, "
            "and put quotes round text that holds ': ' or starts with a sign."
        )
        raise unusable("list-syntax", message, f"{where}:{line + 1}") from None
    if lines := sorted(reader.cut_lines):
        message = (
            f"YAML leaves out what follows # or starts with !, as in line {listing(lines)}. "
            'If it belongs to the card, put the text in quotes: "#ff0000".'
        )
        findings.append(Finding("warning", "text-left-out", message, f"{where}:{lines[0]}"))
    return joined(documents)


def _refuse_slashes(text: str, where: str) -> None:
    """YAML takes a // comment for text, and then joins it to a value or blames a later line."""
    comments = [found.end() for found in _SLASHES.finditer(text)]
    if not comments:
        return
    quoted: list[range] = []
    with suppress(yaml.YAMLError):
        # Without them the rest can be scanned, to find those that lie inside a quoted or a block text.
        for token in yaml.scan(_SLASHES.sub(r"\1# ", text), yaml.BaseLoader):
            if isinstance(token, yaml.ScalarToken) and token.style:
                quoted.append(range(token.start_mark.index, token.end_mark.index))
    if at := next((at for at in comments if not any(at in span for span in quoted)), None):
        line = text.count("\n", 0, at) + 1
        raise unusable("list-syntax", "In YAML, a comment starts with # and not with //.", f"{where}:{line}")


class _NodeReader:
    def __init__(self, text: str, where: str) -> None:
        self.text, self.where = text, where
        self.cut_lines: set[int] = set()
        # A few aliases can stand for billions of values.
        self.values_left = min(MOST_CELLS, 100_000 + 10 * len(text))

    def value(self, node: yaml.Node) -> Value:
        self.values_left -= 1
        if self.values_left < 0:
            raise unusable("over-limit", "The list has far too many cells. Is it a card list?", self.where)
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item) for item in node.value]
        assert isinstance(node, yaml.MappingNode)
        typed = self.text[node.start_mark.index : node.end_mark.index] if len(node.value) == 1 else ""
        # To YAML, the icon {coin} is a mapping.
        if typed.startswith("{") and ":" not in typed:
            return typed
        # Between braces a comma ends the text, and its rest passes for a key with no colon.
        if node.flow_style and (
            cut := next(
                (k for k, v in node.value[1:] if k.end_mark.index == v.start_mark.index == v.end_mark.index),
                None,
            )
        ):
            message = f"The text is cut at the comma before '{shortened(str(cut.value))}'. Put it in quotes."
            raise unusable("list-syntax", message, f"{self.where}:{cut.start_mark.line + 1}")
        pairs = [
            (str(key.value), self.value(value)) for key, value in node.value if not self._is_defaults(key)
        ]
        record = Entry((pair for pair in pairs if pair[0] != "<<"), self.where, node.start_mark.line + 1)
        for merged in (value for key, value in pairs if key == "<<"):
            for base in merged if isinstance(merged, list) else [merged]:
                if isinstance(base, Entry):
                    record.update({key: value for key, value in base.items() if key not in record})
        return record

    def _is_defaults(self, key: yaml.Node) -> bool:
        """Return whether the key, like `base: &b`, only holds cells for cards to share."""
        return bool(_DEFAULTS.match(self.text, key.start_mark.index))

    def _scalar(self, node: yaml.ScalarNode) -> str:
        if node.tag.startswith("!") or (
            not node.style and _COMMENT_LIKE_TEXT.match(self.text, node.end_mark.index)
        ):
            self.cut_lines.add(node.start_mark.line + 1)
        return "" if not node.style and node.value in ("~", "null") else str(node.value)
