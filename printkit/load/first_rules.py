"""Tell the rules that `printkit new` starts a card list with from those that a designer has changed."""

import re
from pathlib import Path

from printkit.core.encoding import read_text
from printkit.core.findings import InputError
from printkit.runtime.cache import digest

_STAMP = "# As soon as you change a rule, the game gets a rulebook. ({})\n"


def _stamp(rules: str) -> str:
    return _STAMP.format(digest(re.sub(r"#(?!>).*", "", rules).split())[:6])


def stamped(rules: str) -> str:
    head, _, rest = rules.partition("\n\n")
    return f"{head}\n{_stamp(rules)}\n{rest}"


def is_untouched(path: Path) -> bool:
    try:
        rules = read_text(path)
    except InputError:  # The check of the rules reports that.
        return False
    return _stamp(rules).strip() in rules
