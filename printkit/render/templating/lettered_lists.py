"""Word's steps `a.` and `ii.`, pasted with a tab after each marker, as lists within lists."""

import re

# An unassigned character, on each side of a marker while Markdown reads its item.
_EDGE = "\ufdd4"
_LETTERED = r"\(?(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})[.)](?= *\t)"
_BULLET = r"[•●▪■◦○‣§o\uf0b7\uf0a7](?=\t)"
# With a second tab, it is a table's row.
_ITEM = rf"[ \t]*(?:\d{{1,3}}[.)](?=[ \t])|{_LETTERED}|{_BULLET})[ \t]+\S[^\t\n]*[ \t]*$"
STEPS = rf"^{_ITEM}(?:\n\n?{_ITEM})*"


def nested_steps(found: re.Match[str]) -> str:
    """A marker of a new sort starts a list within the item above, and a known one goes back to its list."""
    if not re.search(rf"(?m)^[ \t]*{_LETTERED}", found[0]):
        return found[0]
    # Each open list's sort, its last marker, and the indent of its markers and of its words.
    lists: list[tuple[str, str, int, int]] = []
    written: list[str] = []
    for line in found[0].split("\n"):
        if not line:
            written.append(line)
            continue
        marker, words = line.split(maxsplit=1)
        sort = _sort(marker, [last for _, last, _, _ in lists])
        depth = next((n for n, (other, *_) in enumerate(lists) if other == sort), None)
        if depth is None:
            # A list that starts at 2 goes on from before this run.
            depth = 0 if sort[0] == "1" and int(marker[:-1]) > 1 else len(lists)
        indent = lists[depth - 1][3] if depth else 0
        is_lettered = len(marker) > 1 and sort[0] != "1"
        start = "* " if is_lettered else f"{marker} " if len(marker) > 1 else "- "
        lists[depth:] = [(sort, marker, indent, indent + len(start))]
        written.append(" " * indent + start + f"{_EDGE}{marker}{_EDGE} " * is_lettered + words)
    return "\n".join(written)


def _sort(marker: str, above: list[str]) -> str:
    """Return the first marker of such a list. After `h.`, `i.` is a letter."""
    name = marker.strip("(.)")
    if name.isdigit() or name == marker:
        return marker.replace(name, "1") if name.isdigit() else marker
    follows = len(name) == 1 and marker.replace(name, chr(ord(name) - 1)) in above
    first = "i" if set(name.lower()) <= set("ivx") and not follows else "a"
    return marker.replace(name, first.upper() if name.isupper() else first)


def with_markers(html: str) -> str:
    """Give each of those items the marker that was typed."""
    marker = f"{_EDGE}([^{_EDGE}]*){_EDGE}"
    html = re.sub(rf"<li>(\s*<p>)?{marker} ", r"""<li style="list-style-type: '\2 '">\1""", html)
    # Within HTML, Markdown made no list.
    return re.sub(rf"(?:\* )?{marker}", r"\1", html)
