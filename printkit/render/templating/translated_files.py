"""Which of a game's templates have words, and where their translations lie."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from printkit.core.cells import is_private
from printkit.core.encoding import read_text
from printkit.core.findings import InputError, counted
from printkit.core.language import Language, translation_columns
from printkit.core.model import Card, FileName, Game
from printkit.core.paths import DATA, PICTURE_SUFFIXES, OutsideFolders, is_built_in, locate, shown
from printkit.load.spreadsheets.header_words import name_column
from printkit.render.layouts.reading import is_layout
from printkit.render.layouts.template import template_text
from printkit.render.templating.author_notes import (
    ANCHOR,
    JINJA_COMMENT,
    without_notes,
    without_private_parts,
    without_unused_links,
)
from printkit.render.templating.markup import PUBLIC_LINK
from printkit.runtime.cache import digest

_NOT_WORDS = (
    rf"{JINJA_COMMENT}|{ANCHOR}|::[ ]*rules[ ]+[\w-]+|\{{%.*?%\}}|\{{\{{.*?\}}\}}",
    r"<(style|script)\b.*?</\1>|<!--.*?-->|<[^<>]*>|&#?\w+;",
)
_JINJA = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
# Ways to print a cell without spelling out its header.
_ANY_CELL = re.compile(r"""\|\s*cells\b|\bcard\[(?!\s*(["'])[^"']*\1\s*\])""")
_TITLE = re.compile(r"\btitle_of\b|\{\{-?\s*card\s*(\||-?\}\})")
_COMMENT = re.compile(
    rf"<!--(?:(?!\{{%).)*?-->|(?!{ANCHOR})\{{#(?!-).*?(?<!-)#\}}|\[(?://|comment)\]: [^\n]*", re.DOTALL
)
_LINKS = (
    re.compile(
        r"(?<![!\\])\[(?P<kept>(?:[^\[\]]|\[[^\[\]]*\])*)\]\(\s*<?(?P<to>(?:[^()\n]|\([^()\n]*\))*)\)"
    ),
    re.compile(
        r"""(?P<kept><a\b[^<>]*?)\shref\s*=\s*(["']?)(?P<to>(?<=")[^"]*|(?<=')[^']*|[^\s>]*)\2""", re.I
    ),
)
_BRACED_OR_TAG = re.compile(r"\{[^{}]*\}|</?[a-z]+ ?/?>")
_STAMP = re.compile(r"\{# translated from version \w+ #\}")
_PHRASE = re.compile(r"""\b_\(\s*(["'])(.+?)\1\s*[,)]""")
_NAMED = re.compile(r"""\{%-?\s*(?:import|from|include|extends)\s+["']([^"']+)["']""")


def find_translated(name: str, folders: Sequence[Path], language: Language) -> Path | None:
    """As `locate`, but a translation comes before the file in the same folder, or in a later one."""
    plain = locate(name, folders)
    translation = next(filter(None, (locate(each, folders) for each in language.file_names(name))), None)
    if not (plain and translation):
        return translation or plain

    def rank(path: Path) -> int:
        homes = [n for n, folder in enumerate((*folders, DATA)) if path.is_relative_to(folder)]
        return min(homes, key=lambda n: -len((*folders, DATA)[n].parts), default=0)

    return translation if rank(translation) <= rank(plain) else plain


def folders_beside(folder: Path, games: Sequence[Path]) -> list[Path]:
    """A variant's file takes the place of the one that an inherited template has beside it."""
    owners = [owner for owner in games if folder.is_relative_to(owner)]
    if not owners:
        # A built-in game keeps its templates apart from its game file, whose folder is the last.
        return [*games[:-1], folder]
    owner = max(owners, key=lambda path: len(path.parts))
    return [game / folder.relative_to(owner) for game in games[: games.index(owner) + 1]]


def translation_of(path: Path, game: Game) -> Path | None:
    """Raises OutsideFolders."""
    found = find_translated(path.name, folders_beside(path.parent, game.folders), game.language)
    return found if found and found.name != path.name else None


def printed_name(file: FileName, game: Game) -> str:
    """The name of the file that is printed for this one, for messages."""
    with suppress(OutsideFolders):
        if (path := locate(file.name, file.folders)) and (found := translation_of(path, game)):
            return shown(found)
    return file.name


def worded_files(game: Game) -> Iterator[tuple[Path, Path | None, Path]]:
    """Each template that has words of its own: its path, its translation, and the place for a new one."""
    for path, text in _templates(game):
        if _has_words(text):
            home = folders_beside(path.parent, game.folders)[0]
            with suppress(OutsideFolders):
                yield path, translation_of(path, game), home / game.language.file_names(path.name)[0]


def for_a_translator(path: Path) -> str:
    """Return a template without its author's comments."""
    text = template_text(path)
    return _COMMENT.sub("", text if path.suffix == ".html" or is_layout(path) else without_notes(text))


def translators_copy(path: Path, game: Game) -> str:
    """As `for_a_translator`, less unused and local links. Stamps count those, so old ones stay good."""

    def public(link: re.Match[str]) -> str:
        return link[0] if link["to"].startswith(("#", "{")) or PUBLIC_LINK.match(link["to"]) else link["kept"]

    text = for_a_translator(path)
    if path.suffix != ".html":
        text = without_unused_links(text, [text, *map(for_a_translator, template_files(game))])
    for pattern in _LINKS[path.suffix == ".html" :]:
        # In a template's code, a["b"](c) is a call.
        code = [tag.span() for tag in _JINJA.finditer(text)]
        for link in reversed(list(pattern.finditer(text))):
            if not any(start <= link.start() < end for start, end in code):
                text = text[: link.start()] + public(link) + text[link.end() :]
    return text


def stamp(path: Path) -> str:
    """Return the comment that ends a translation, and says which version of a template it was made from."""
    return f"{{# translated from version {digest(for_a_translator(path).split())[:8]} #}}"


def differences(path: Path, translation: Path) -> str:
    """Return a sign that a template has changed since it was translated, or blank. A stamp is the surest."""
    if stamped := _STAMP.search(read_text(translation)):
        advice = f"When this agrees with it, change its last comment to {stamp(path)}"
        return "" if stamped[0] == stamp(path) else f"{path.name} has changed since. {advice}"
    texts = [for_a_translator(file) for file in (path, translation)]
    if path.suffix != ".md":
        return ""
    before, after = (len(re.findall(r"(?m)^#{1,6} ", text)) for text in texts)
    if before != after:
        return f"It has {counted(after, 'heading')}, and {path.name} has {before}"
    one, other = ({int(digits) for digits in re.findall(r"\d{1,9}", _words_only(text))} for text in texts)
    # Either may spell a number out.
    if one - other and other - one:
        return f"It has the number {min(other - one)}, where {path.name} has {min(one - other)}"
    return ""


def template_phrases(game: Game) -> list[str]:
    """What the game's own templates ask of the catalogue, as in _("Cost")."""
    own = (text for path, text in _templates(game) if not is_built_in(path))
    return list(dict.fromkeys(phrase for text in own for _, phrase in _PHRASE.findall(text)))


def template_texts(game: Game) -> list[str]:
    return [text for _, text in _templates(game)]


def template_files(game: Game) -> list[Path]:
    return [path for path, _ in _templates(game)]


def named_columns(game: Game, cards: Sequence[Card]) -> list[str]:
    """Return the headers of the columns that the game's templates may print, and a name column's."""
    sources = [for_a_translator(path) for path, _ in _templates(game)]
    sources += (side.name for design in game.look.designs for side in (design.front, design.back) if side)
    code = " ".join(tag for text in sources for tag in _JINJA.findall(text))
    words, headers = f" {_spaced(code)} ", tuple(cards[0].fields)
    designs = [design for design in game.look.designs if design.front and design.front.name]
    is_any_plain = not all(any(card.matches(design.where) for design in designs) for card in cards)
    private = {header for card in cards for header, cell in card.fields.items() if is_private(cell)}
    names = {name_column(headers)}
    # With no name column, a card is called after its first words, which may be a working title.
    if _TITLE.search(code):
        names |= {h for card in cards for h, cell in card.fields.items() if cell.split() == card.name.split()}
    unasked = (set(headers) if is_any_plain or _ANY_CELL.search(code) else names) - private
    return [
        header
        for header in headers
        if header not in translation_columns(headers)
        and (header in unasked or f" {_spaced(header)} " in words)
    ]


def cells_in_text(game: Game, cards: Sequence[Card], text: str) -> set[tuple[str, str]]:
    """Return each header and cell that a template of the rulebook or guide names, and `text` has whole."""
    texts = replace(game, look=replace(game.look, designs=(), box=None))
    code = " ".join(tag for path, _ in _templates(texts) for tag in _JINJA.findall(for_a_translator(path)))
    words, shown = f" {_spaced(code)} ", f" {_spaced(_BRACED_OR_TAG.sub(' ', text))} "
    return {
        (header, cell)
        for card in cards
        for header, cell in card.fields.items()
        if (f" {_spaced(header)} " in words or (_ANY_CELL.search(code) and not is_private(cell)))
        and f" {_spaced(_BRACED_OR_TAG.sub(' ', cell))} " in shown
    }


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[^\x00-\x7f\s]", text.casefold()))


def _templates(game: Game) -> Iterator[tuple[Path, str]]:
    """Those that the game file names, and those that they name in turn, each with its text."""
    look, seen = game.look, set()
    sides = [side for design in look.designs for side in (design.front, design.back)]
    named = filter(None, (*sides, look.box, look.rulebook, look.description, look.practice))
    waiting = [(name, list(file.folders)) for file in named for name in _names(file)]
    while waiting:
        name, folders = waiting.pop(0)
        # Faults of a file are reported when it is filled.
        with suppress(OutsideFolders, InputError):
            path = None if name.lower().endswith(PICTURE_SUFFIXES) else locate(name, folders)
            if path and path not in seen:
                seen.add(path)
                text, beside = template_text(path), folders_beside(path.parent, game.folders)
                # What only a private section includes is private too.
                text = text if path.suffix == ".html" or is_layout(path) else without_private_parts(text)
                waiting += [(other, [*beside, *game.folders]) for other in _NAMED.findall(text)]
                yield path, text


def _names(file: FileName) -> list[str]:
    """A name like "{{ card.type }}.html" may mean each file that it matches, translations apart."""
    if "{" not in file.name:
        return [file.name] if file.name else []
    pattern = re.sub(r"(\{\{.*?\}\})+", "*", file.name)
    if not re.fullmatch(r"\w*[-\w */]*\.html", pattern) or pattern.startswith("/") or "**" in pattern:
        return []
    found = (path.relative_to(folder) for folder in file.folders for path in sorted(folder.glob(pattern)))
    return [path.as_posix() for path in found if len(path.suffixes) == 1]


def _has_words(text: str) -> bool:
    return re.search(r"[^\W\d_]{2}", _words_only(text)) is not None


def _words_only(text: str) -> str:
    for pattern in _NOT_WORDS:
        text = re.sub(pattern, " ", text, flags=re.DOTALL | re.IGNORECASE)
    return text
