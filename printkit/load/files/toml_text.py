"""TOML as people type it, and the line on which each key stands."""

import re
import tomllib
from collections import Counter
from typing import Any

from printkit.core.encoding import without_fence
from printkit.core.findings import Finding, InputError, listing, shortened
from printkit.load.files.section import KeyPath, Section

_WORD = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_KEY = rf"{_WORD}(?:[ \t]*\.[ \t]*{_WORD})*+"
_TOKEN = re.compile(
    rf"""^[ \t]*(?P<brackets>\[\[?)[ \t]*(?P<heading>{_KEY})[ \t]*\]\]?[ \t]*(?=\#|$)
       | ^[ \t]*(?P<key>{_KEY})[ \t]*=
       | \"\"\"(?s:\\.|.)*?\"\"\"+ | '''(?s:.)*?'''+ | {_WORD} | \#.* | \n""",
    re.VERBOSE | re.MULTILINE,
)
_MOST_REPAIRS = 200
_REPAIR_CHARACTERS = 2_000_000
_MOST_ERRORS = 20


def parse_toml(text: str, file: str, findings: list[Finding]) -> Section:
    unfenced = without_fence(text)
    if unfenced != text:
        message = "The ``` lines round the text are not TOML, and were left out. Delete them."
        findings.append(Finding("note", "toml-repaired", message, file))
    lines = unfenced.split("\n")
    errors: list[Finding] = []
    # Each repair reads the whole file again, so a long file gets fewer.
    repairs = min(_MOST_REPAIRS, _REPAIR_CHARACTERS // (len(text) + 1))
    values, failure = _attempt(lines)
    while failure:
        (number, reason), repairs = failure, repairs - 1
        line = lines[number - 1]
        if repairs >= 0 and (repair := _repair(lines, number)):
            lines[number - 1], fault = repair
            message = f"This line has {fault}, so it was read as: {shortened(lines[number - 1], 100)}"
            findings.append(Finding("note", "toml-repaired", message, f"{file}:{number}"))
        else:
            message = f"'{shortened(line)}' cannot be read ({reason}). {_remedy(line, reason)}"
            errors.append(Finding("error", "toml-syntax", message, f"{file}:{number}"))
            if repairs < 0 or len(errors) == _MOST_ERRORS or not _stands_alone(line):
                break
            lines[number - 1] = ""
        values, failure = _attempt(lines)
    if errors:
        raise InputError(*errors)
    return Section(values, file, findings, _key_lines("\n".join(lines)))


def _stands_alone(line: str) -> bool:
    """Whether the lines below mean the same without this one: it is no heading, and opens no list or text."""
    return bool(re.match(r"\s*([\w -]+[=:]|//|;)", line)) and not re.search(r"\"{3}|'{3}|\[[^\]]*$", line)


def _attempt(lines: list[str]) -> tuple[dict[str, Any], tuple[int, str] | None]:
    """The values, or the number of the first bad line and what is wrong with it."""
    try:
        return tomllib.loads("\n".join(lines) + "\n"), None
    except RecursionError:
        return {}, (1, "brackets are nested too deeply")
    except ValueError as error:
        reason, _, position = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", position)
        last = max((number for number, text in enumerate(lines, 1) if text.strip()), default=1)
        return {}, (min(int(line[1]), last) if line else last, reason[:1].lower() + reason[1:])


def _repair(lines: list[str], number: int) -> tuple[str, str] | None:
    """The line without what a word processor or a Windows path did to it, and what that was."""
    spaced = re.sub(r"[^\S\t]|[\u200b\ufeff]", " ", lines[number - 1])
    for quoted in (spaced, re.sub("[“”„«»]", '"', spaced), re.sub("‘(.*)’", r"'\1'", spaced)):
        for line in (quoted, re.sub(r"\\+", r"\\\\", quoted)):
            faults = {
                "special spaces": spaced != lines[number - 1],
                "curly quotes": quoted != spaced,
                "single backslashes": line != quoted,
            }
            if found := [fault for fault, present in faults.items() if present]:
                failure = _attempt([*lines[: number - 1], line, *lines[number:]])[1]
                if not failure or failure[0] > number:
                    return line, listing(found)
    return None


def _remedy(line: str, reason: str) -> str:
    if re.search("overwrite|twice|redefine|duplicate", reason):
        return "Each key and each [heading] may appear only once: keep one."
    if re.search(r"=\s*(true|false|yes|no)\s*$", line, re.IGNORECASE):
        return "Write true or false, in small letters."
    if re.search(r"=\s*\d+,\d+\s*$", line):
        return "Write a number without commas, and with a point for decimals."
    if span := re.search(r"players\s*=\s*(\d+) *(?:[-–—]|to|\.\.) *(\d+)", line):
        return f"Write the fewest and the most: players = [{span[1]}, {span[2]}]."
    if re.match(r"\s*\[", line):
        return "Write a heading alone on its line, like [settings] or [[expect]]."
    if re.match(r"\s*(//|;)", line):
        return "Start a comment with #."
    if re.search(r"(?:^|[{,])\s*(?:[\w-]+( +[\w-]+)+\s*=|[^=\"]*[^\x00-\x7f][^=\"]*=)", line):
        return 'Put a name with spaces or accents in quotes, like "Old Boot" = 2.'
    return 'Write key = value, with text in straight quotes: name = "Big Reef", hand_limit = 6.'


def _key_lines(text: str) -> dict[KeyPath, int]:
    """tomllib keeps no positions, so valid TOML is scanned again for its headings and keys."""
    lines: dict[KeyPath, int] = {}
    entries: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    number = 1
    for token in _TOKEN.finditer(text):
        if name := token["heading"] or token["key"]:
            path: KeyPath = () if token["heading"] else table
            for word in re.findall(_WORD, name):
                # [design.where] belongs to the latest [[design]].
                if path in entries:
                    path = (*path, entries[path] - 1)
                path = (*path, word.strip("\"'"))
                lines.setdefault(path, number)
            if token["brackets"] == "[[":
                entries[path] += 1
                path = (*path, entries[path] - 1)
                lines[path] = number
            if token["heading"]:
                table = path
        number += token[0].count("\n")
    return lines
