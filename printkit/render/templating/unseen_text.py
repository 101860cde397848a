"""Words of a template that no reader sees: those in white on the paper, and those switched off."""

import re
from collections.abc import Callable, Sequence

TAG = re.compile(r"""<(?P<end>/?)(?P<name>[a-zA-Z][\w-]*)(?:"[^"]*"|'[^']*'|[^<>"'])*>""")
CODE = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
_WHITE = re.compile(
    r"""(?<![\w-])color\s*(?::|=\s*["']?)\s*(?:white|#f{3,8}|rgba?\(\s*255\D+255\D+255)(?![\w-])""",
    re.IGNORECASE,
)
# With any of these, white words may lie on something dark.
_GROUND = re.compile(
    r"background|bgcolor|shadow|stroke|position\s*:|--tint|<svg|class=.diagram", re.IGNORECASE
)
_BRANCH = re.compile(r"(?s)\{%[-+]?\s*(if|elif|else|endif|for|endfor)\b(.*?)[-+]?%\}")
_NEVER = re.compile(r"[\s(]*(?:false|0|none|not true)[\s)]*(?:and\b(?!.*\bor\b).*)?", re.IGNORECASE)
_ALWAYS = re.compile(r"[\s(]*(?:true|1)[\s)]*", re.IGNORECASE)


def without_words_in(text: str, is_hidden: Callable[[re.Match[str]], bool]) -> str:
    """Empty the elements with such a tag. The tags and the code stay, so that a template works as before."""
    tags = list(TAG.finditer(text))
    kept, position = "", 0
    for n, tag in enumerate(tags):
        if tag["end"] or tag.start() < position or not is_hidden(tag):
            continue
        depth = 0
        for other in (each for each in tags[n:] if each["name"].lower() == tag["name"].lower()):
            depth += -1 if other["end"] else 1
            if not depth:
                inside = re.finditer(f"(?s){CODE.pattern}|{TAG.pattern}", text[tag.end() : other.start()])
                kept += text[position : tag.end()] + "".join(part[0] for part in inside)
                position = other.start()
                break
    return kept + text[position:]


def without_white_words(text: str, styles: Sequence[str]) -> str:
    """Where they may be seen, they stay, and the pages are inspected for them."""
    if any(map(_GROUND.search, (text, *styles))):
        return text

    def is_white(tag: re.Match[str]) -> bool:
        # What is inside may have a colour of its own.
        inside = text[tag.end() :].partition(f"</{tag['name']}")[0]
        return bool(_WHITE.search(tag[0])) and not re.search(r"color\s*[:=]|class=|^#|\n#", inside)

    return without_words_in(text, is_white)


def without_dead_branches(text: str) -> str:
    """Empty each branch that can never be taken, like that of `if false`."""
    kept, position = "", 0
    # For each open block, whether an earlier branch is always taken.
    settled: list[bool] = []
    dead_at = 0
    for tag in _BRANCH.finditer(text):
        word = tag[1]
        if word in ("if", "for"):
            settled.append(False)
        if not settled or 0 < dead_at < len(settled):
            settled = settled[: -1 if word.startswith("end") else None]
            continue
        kept += tag[0] if dead_at else text[position : tag.end()]
        position, dead_at = tag.end(), 0
        if word.startswith("end"):
            settled.pop()
        elif word != "for":
            dead_at = len(settled) if settled[-1] or _NEVER.fullmatch(tag[2]) else 0
            settled[-1] |= bool(_ALWAYS.fullmatch(tag[2]))
    return kept + text[position:]
