"""A folder of finished pictures as a card list, with the columns name, quantity, front and back."""

import os
import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import Finding, Severity, listing, unusable
from printkit.core.paths import PICTURE_SUFFIXES, shown
from printkit.load.sources.picture_sides import usual_stems
from printkit.load.sources.picture_size import differ_in_shape
from printkit.load.spreadsheets.header_words import CUT, NOT_TO_PRINT, WORK_MARK
from printkit.load.spreadsheets.sheet import Sheet

_SIDE_FOLDERS = {
    **dict.fromkeys(("front", "fronts", "faces"), "front"),
    **dict.fromkeys(("back", "backs", "double sided", "doublesided"), "back"),
}
_COMMON_BACKS = (
    "back",
    "card back",
    "cardback",
    "rückseite",
    "rueckseite",
    "verso",
    "reverso",
    "dorso",
    "achterkant",
    "rewers",
    "裏面",
)
# One such picture is the common back too, if there is no other.
_LIKE_A_BACK = re.compile(
    r"(?:0+ )?(?:(?:card|deck)s? ?backs?(?: ?side)?|back ?side|back of (?:the )?cards?|(?<=0 )back)"
    r"(?: final| art| design| ?v?\d+)?"
)
# Beside other pictures, these are more likely the rulebook or the artist's working files.
_DOCUMENTS = (".pdf", ".ai")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
# "Bolt (2)" is not here: that is how Windows names a second file.
_COPIES = re.compile(
    r"[ _-]+[x×](\d{1,4})(?=$|[ _.-]+(?:front|back)$)|^(\d{1,4})[x×][ _-]+| ?\[[x×]?(\d{1,4})\]"
    r"| ?\([x×](\d{1,4})\)|[ _-]+\(?(\d{1,4}) ?copies\)?$|[ _-]+(?:qty|count|copies)[ _=-]?(\d{1,4})$",
    re.I,
)
# These say that a file is no finished card, whatever lies beside it.
_WORK_FILE = re.compile(
    r"^[_~]|^copy of |^(?:card[ _-]?)?(?:template|untitled|placeholder)[ _\d-]*$"
    r"|[ _-](?:template|placeholder|unused|bak)$|(?:_| - )(?:old|copy|kopie|copie|copia)(?: \(\d+\))?$",
    re.I,
)
# These do only if another picture has the rest of the name.
_VERSION = re.compile(
    rf"(?:[ .]\(?(?:{'|'.join(CUT)}|new|final|draft|sketch|rough|lineart|ref|reference|alt"
    r"|orig|original|test|backup|copy|kopie|copie|copia|v\d+)\)?(?: ?\d+)?)+$"
    r"|@\dx$"
)
_PACKAGING = re.compile(
    r"(?:(?:game|tuck) ?)?(?:box(?: ?(?:cover|art|lid|top|bottom|side|front|back))?|cover(?: art)?|logo)"
    r"|banner|rule ?book(?: cover)?|screenshot.*"
)
_NUMBERED = re.compile(r" ?\(\d+\)$")
_SIDE_LAST = re.compile(r"(?P<name>.+?)[ _.-]+(?P<side>front|back)", re.IGNORECASE)
_SIDE_FIRST = re.compile(r"(?P<side>front|back)[ _.-]+(?P<name>.+)", re.IGNORECASE)


class _Picture(NamedTuple):
    path: Path
    # The file's name without its copies; and that again without a word for the side.
    title: str
    name: str
    side: str
    copies: int


def pictures_in(folder: Path) -> list[Path]:
    """In natural order: 2 comes before 10."""
    files = [path for path in _entries(folder) if path.suffix.casefold() in PICTURE_SUFFIXES]
    return [path for path in files if path.suffix.casefold() not in _DOCUMENTS] or files


def read_picture_folder(folder: Path, game_folder: Path, findings: list[Finding]) -> Sheet:
    """The cells name files from `game_folder`."""
    where, paths = shown(folder), pictures_in(folder)
    unwanted = [path for path in paths if NOT_TO_PRINT.search(_key(path.stem))]
    if unwanted:
        message = f"Left out, as the name asks: {listing([repr(path.name) for path in unwanted])}."
        findings.append(Finding("note", "files-left-out", message, where))
    unwanted += _packaging([path for path in paths if path not in unwanted], folder, findings)
    stems = usual_stems([path for path in paths if path not in unwanted])
    pictures = [_describe(path, stem, folder) for path, stem in stems.items()]
    cards, backs = _paired(pictures, folder, findings)
    if not cards:
        raise unusable(
            "empty-list", "The folder has no picture of a card's front. Add one for each card.", where
        )

    def cells(card: _Picture) -> dict[str, str]:
        own = backs.get(_key(card.name)) if card.side != "back" else None
        files = {"front": card, "back": own or backs.get("")}
        return {
            "name": (card.name if own else card.title).replace("_", " "),
            "quantity": str(card.copies),
            **{side: p.path.relative_to(game_folder).as_posix() if p else "" for side, p in files.items()},
        }

    _report_pairs([(card, backs.get(_key(card.name))) for card in cards], folder, findings)
    _report_copies(cards, findings)
    _report_work_files(cards, findings)
    _report_lettered_pairs(cards, findings)
    _report_others(folder, paths, findings)
    sheet = Sheet(where, findings)
    sheet.put_records((shown(card.path), cells(card)) for card in cards)
    return sheet


def _packaging(paths: list[Path], folder: Path, findings: list[Finding]) -> list[Path]:
    """A card may be called Cover, but then it has the shape of the others."""
    named = [path for path in paths if path.parent == folder and _PACKAGING.fullmatch(_key(path.stem))]
    others = [path for path in paths if path not in named]
    found = [path for path in named if others and all(differ_in_shape(path, other) for other in others)]
    if found:
        message = (
            f"Left out, as neither name nor shape is a card's: {listing([repr(p.name) for p in found])}. "
            "To print one, move it into a folder called fronts."
        )
        findings.append(Finding("warning", "files-left-out", message, shown(found[0])))
    return found


def _paired(
    pictures: list[_Picture], folder: Path, findings: list[Finding]
) -> tuple[list[_Picture], dict[str, _Picture]]:
    """Return the fronts, and the backs by their card's name. The common back's name is blank."""
    fronts = {_key(picture.name) for picture in pictures if picture.side != "back"}
    spare = [
        p for p in pictures if p.side == "back" and p.path.parent != folder and _key(p.name) not in fronts
    ]
    common = [picture for picture in pictures if _key(picture.title) in _COMMON_BACKS]
    alike = [p for p in pictures if _LIKE_A_BACK.fullmatch(_key(p.title))]
    if not common and len(alike) == 1 and (alike[0].side != "back" or _key(alike[0].name) not in fronts):
        common = alike
        message = "This is taken for the back of each card that has none. If it is a card, rename it."
        findings.append(Finding("note", "common-back", message, shown(alike[0].path)))
    if not common and len(spare) == 1 and _key(spare[0].path.parent.name) in ("back", "backs"):
        common = spare
        message = f"No front is called '{spare[0].name}', so this is the back of each card that has none."
        findings.append(Finding("note", "common-back", message, shown(spare[0].path)))
    backs: dict[str, _Picture] = {}
    seen: dict[Path, _Picture] = {}
    cards = []
    # One may be a card like Fall Back. Several, in a deck with no back, are more likely the backs.
    are_backs = not common and sum(p.side == "back" and _key(p.name) not in fronts for p in pictures) > 1
    for picture in pictures:
        key, where = "" if picture in common else _key(picture.name), shown(picture.path)
        if picture in common or (picture.side == "back" and key in fronts):
            if (other := backs.setdefault(key, picture)) != picture:
                message = (
                    f"This and '{other.path.name}' are the back of the same cards. Take one of them out."
                )
                findings.append(Finding("error", "two-backs", message, where))
        elif picture in spare:
            message = f"No front is called '{picture.name}'. Give this back its front's name, or take it out."
            findings.append(Finding("error", "back-without-front", message, where))
        else:
            if picture.side == "back" and are_backs:
                message = (
                    f"Whose back is this? No front is called '{picture.name}'. "
                    f"Call it back{picture.path.suffix} for all cards, or put a copy in backs under each "
                    "front's name. If it is a card, move it into fronts."
                )
                findings.append(Finding("error", "back-without-front", message, where))
            elif picture.side == "back":
                message = f"No front is called '{picture.name}', so this is taken for a card, not for a back."
                findings.append(Finding("warning", "back-without-front", message, where))
            if (other := seen.setdefault(picture.path.with_suffix(""), picture)) != picture:
                message = (
                    f"This and '{other.path.name}' are each printed. If they are one card, take one out."
                )
                findings.append(Finding("warning", "same-card-name", message, where))
            cards.append(picture)
    return cards, backs


def _report_pairs(
    cards: list[tuple[_Picture, _Picture | None]], folder: Path, findings: list[Finding]
) -> None:
    """Show the pairs that rest on a word in a name alone, since Strike Back may be a card of its own."""
    pairs = [(card, back) for card, back in cards if back and back.path.parent == folder and not card.side]
    if pairs:
        named = listing([f"'{back.path.name}' is the back of '{card.path.name}'" for card, back in pairs])
        message = (
            f"{named}. To print such a picture as a card of its own, move it into a folder called fronts."
        )
        severity: Severity = "note" if len(pairs) == len(cards) > 1 else "warning"
        findings.append(Finding(severity, "paired-pictures", message, shown(pairs[0][1].path)))


def _report_copies(cards: list[_Picture], findings: list[Finding]) -> None:
    """The x2 of Score x2 may be the card's name."""
    first: dict[str, _Picture] = {}
    counted = [card for card in cards if card.copies > 1]
    for card in cards:
        other = first.setdefault(_key(card.title), card)
        if other.copies != card.copies:
            most = max(other, card, key=lambda picture: picture.copies)
            message = (
                f"This and '{other.path.name}' are read as {card.copies} and {other.copies} copies of "
                f"'{card.title}'. {_as_one_card(most)} Otherwise give each picture a name of its own."
            )
            findings.append(Finding("warning", "same-card-name", message, shown(card.path)))
            counted = []
    if doubtful := [card for card in counted if not re.search(r"\]$|copies\)?$", card.path.stem)]:
        named = listing([f"'{card.path.name}' is {card.copies} cards" for card in doubtful])
        message = f"{named}. {_as_one_card(doubtful[0])}"
        findings.append(Finding("note", "copies-from-names", message, shown(doubtful[0].path)))


def _report_lettered_pairs(cards: list[_Picture], findings: list[Finding]) -> None:
    """1a and 1b may be the sides of one card, or two cards."""
    names = {_key(card.title) for card in cards}
    firsts = {name[:-1] for name in names if re.search(r"[\d ]a$", name)}
    if len(firsts) > 1 and names == {first + letter for first in firsts for letter in "ab"}:
        front, back = (card.path for card in cards[:2])
        message = (
            f"'{front.name}' and '{back.name}' are printed as two cards, and so are the other such pairs. "
            "If they are the sides of one card, end their names in 'front' and 'back'."
        )
        findings.append(Finding("warning", "paired-pictures", message, shown(back)))


def _as_one_card(card: _Picture) -> str:
    return f"If the number is part of the name, add the count: '{card.path.stem} [1]{card.path.suffix}'."


def _report_work_files(cards: list[_Picture], findings: list[Finding]) -> None:
    names = {_key(card.title) for card in cards}
    versions = Counter(_VERSION.sub("", name) for name in names)

    def is_doubtful(card: _Picture) -> bool:
        name = _key(card.title)
        is_version = _VERSION.search(name) and versions[_VERSION.sub("", name)] > 1
        is_second = _NUMBERED.search(name) and _NUMBERED.sub("", name) in names
        return bool(is_version or is_second or _WORK_FILE.search(card.title) or WORK_MARK.search(card.title))

    if doubtful := [card.path for card in cards if is_doubtful(card)]:
        message = (
            "These look like work files or other versions, but each is printed as a card: "
            f"{listing([repr(path.name) for path in doubtful], most=20)}. "
            "Take them out of the folder, or rename those that are cards."
        )
        findings.append(Finding("warning", "work-files", message, shown(doubtful[0])))


def _entries(folder: Path) -> list[Path]:
    """What the folder holds, with the folders for fronts and backs opened."""
    entries = []
    for path in _visible(folder):
        entries += _visible(path) if _key(path.name) in _SIDE_FOLDERS and path.is_dir() else [path]
    return entries


def _visible(folder: Path) -> list[Path]:
    paths = [
        p for p in folder.iterdir() if not p.name.startswith(".") and p.name.lower() not in _SYSTEM_FILES
    ]
    return sorted(paths, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", _key(_COPIES.sub("", path.stem)))
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], path.name


def _describe(path: Path, stem: str, folder: Path) -> _Picture:
    if re.search("[\ud800-\udfff]", path.name):
        name = os.fsencode(path.name).decode(errors="replace")
        raise unusable("unreadable-file", f"The name of '{name}' is garbled. Rename it.", shown(folder))
    # Some card makers export "Bolt[face,3]" and "Bolt[back]".
    stem = re.sub(r"\[(face|back),? ?(\d*)\]$", _plain_suffix, stem, flags=re.IGNORECASE)
    # A count in square brackets leaves any other number in the name.
    counts = list(_COPIES.finditer(stem))
    copies = next((found for found in counts if found[0].endswith("]")), counts[0] if counts else None)
    title = (stem[: copies.start()] + stem[copies.end() :] if copies else stem).strip() or stem
    marked = _SIDE_LAST.fullmatch(title) or _SIDE_FIRST.fullmatch(title)
    name, side = (marked["name"], marked["side"].lower()) if marked else (title, "")
    if path.parent != folder and side != (of_folder := _SIDE_FOLDERS[_key(path.parent.name)]):
        name, side = title, of_folder
    return _Picture(path, title, name, side, int(copies[copies.lastindex or 0]) if copies else 1)


def _plain_suffix(match: re.Match[str]) -> str:
    return " back" if match[1].lower() == "back" else f" x{match[2] or 1}"


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFC", name).casefold()).strip()


def _report_others(folder: Path, pictures: list[Path], findings: list[Finding]) -> None:
    used = set(pictures)
    others = [
        path
        for path in _entries(folder)
        if path not in used and path.suffix != ".toml" and (not path.is_dir() or pictures_in(path))
    ]
    if folders := [f"'{path.name}'" for path in others if path.is_dir()]:
        message = (
            f"Pictures in other folders are left out of the deck: {listing(folders)}. "
            "To print them, move them into this folder itself or into fronts, or build each folder alone."
        )
        findings.append(Finding("warning", "files-left-out", message, shown(folder)))
    if files := [f"'{path.name}'" for path in others if not path.is_dir()]:
        message = (
            f"Left out of the deck: {listing(files)}. "
            "To print one, save it as PNG, JPEG, WebP or SVG, in this folder itself or in fronts."
        )
        findings.append(Finding("warning", "files-left-out", message, shown(folder)))
