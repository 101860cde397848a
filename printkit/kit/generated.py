"""The parts of a kit that are written from the rules."""

import re
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from printkit.checks.examples.moves import played_moves
from printkit.checks.examples.play import dealt
from printkit.checks.rulebook_prose import check_rulebook_prose
from printkit.core.findings import Finding, counted, shortened
from printkit.core.model import Game
from printkit.core.paths import is_built_in, shown
from printkit.load.translation.phrases import GAME_CATALOGUE
from printkit.render.context import find_file
from printkit.render.player_aid import MORE
from printkit.render.rulebook.generated import REFERENCE, STAMP, Generated
from printkit.render.rulebook.texts import rulebook_sources
from printkit.render.templating.author_notes import without_notes
from printkit.rules.prose.text import Item, plain

_MOST_QUOTED = 6


def chapters_referred_to(game: Game) -> set[str]:
    """Return the chapters that the game's rulebook takes from its rules, or took and has reworded."""
    texts = rulebook_sources(game).values() if game.has_plain_rules else ()
    return {found[1] for text in texts for pattern in (REFERENCE, STAMP) for found in pattern.finditer(text)}


def generated_for(game: Game, edition: str) -> Generated:
    """Games are played for their examples only if the book may show one."""
    generated = Generated(game, game.editions[edition])
    texts = rulebook_sources(game).values() if game.has_plain_rules and game.look.rulebook else ()
    referred, is_shown = chapters_referred_to(game), any(map(REFERENCE.search, texts))
    if texts and game.look.rulebook and not is_built_in(find_file(game.look.rulebook)):
        is_shown |= any(re.search(":: *example", text) for text in texts)
    if is_shown and (book := generated.book):
        generated.moves = played_moves(game, generated.manifest, book)
        generated.deal = dealt(game, generated.manifest, book.piles) if "set-up" in referred else {}
    return generated


def findings_of(generated: Generated, html: str, is_referred_to: bool) -> Iterator[Finding]:
    """Call it when the book has been filled."""
    game, language = generated.game, generated.game.language
    yield from generated.book.findings if is_referred_to and generated.book else ()
    yield from _stale_chapters(generated, html)
    # Our own books are held to their rules by the tests. With no box, a book must tell the house rules.
    has_no_box = game.accepts("house-rules")
    texts = {
        path: without_notes(text, lambda note: "\n" * note.count("\n"))
        for path, text in rulebook_sources(game).items()
        if has_no_box or not is_built_in(Path(path))
    }
    printed = Markup(html).striptags() if texts else ""
    yield from check_rulebook_prose(game, texts, printed, game if has_no_box else generated.written_for)
    if lacking := [phrase for phrase in generated.said if phrase not in language.phrases]:
        catalogue = language.file_names(GAME_CATALOGUE)[0]
        message = (
            f"{counted(len(lacking), 'phrase')} of the rulebook, such as '{shortened(lacking[-1])}', will be "
            "printed in English. Run printkit translate with "
            f"--language {language.code}, and translate {catalogue}."
        )
        yield Finding("warning", "missing-translation", message, catalogue)


def _stale_chapters(generated: Generated, html: str) -> Iterator[Finding]:
    """Yield a finding for each reworded chapter whose rules, house rules aside, have changed since."""
    game, book = generated.game, generated.book_before_house_rules
    printed = " ".join(Markup(html).striptags().split())
    is_first = generated.manifest.edition == game.manifest().edition
    is_judged = is_first and not game.is_translated
    for path, text in rulebook_sources(game).items() if is_judged else ():
        for found in STAMP.finditer(text):
            if not (book and found[1] in book.chapters):
                continue
            stamp, line = generated.stamp(found[1]), text.count("\n", 0, found.start()) + 1
            if f"version {found[2]}" in stamp and (changed := _settings_written_out(generated, found, text)):
                message = (
                    f"The chapter '{found[1]}' was written when {changed}. "
                    f"When your words agree with that, change this line to {stamp}"
                )
                yield Finding("warning", "stale-chapter", message, f"{shown(Path(path))}:{line}")
            elif f"version {found[2]}" not in stamp:
                texts = (
                    plain(e)
                    for part in book.chapters[found[1]]
                    if part.sort != "block"
                    for e in part.item.texts()
                )
                # The summary may repeat a passage, and still follow the rules.
                live = {plain(e) for part in book.chapters["summary"] for e in part.item.texts()}
                lacking = [
                    e
                    for e in texts
                    if e.endswith(".") and printed.count(e) <= (e in live and found[1] != "summary")
                ]
                # In other words nearly every passage is lacking, and a new number shows which changed.
                numbers = {*re.findall(r"\d+", _own_words(found, text))}
                lacking.sort(key=lambda each: {*re.findall(r"\d+", each)} <= numbers)
                more = [f"… and {len(lacking) - _MOST_QUOTED} more"] * (len(lacking) > _MOST_QUOTED)
                new = "".join(f"    {each}\n" for each in (*lacking[:_MOST_QUOTED], *more))
                message = (
                    f"The rules of the chapter '{found[1]}' have changed since it "
                    f"was written.{' They now say:' * bool(new)}\n{new}"
                    f"  When your words agree with them, change this line to {stamp}"
                )
                yield Finding("warning", "stale-chapter", message, f"{shown(Path(path))}:{line}")


def _own_words(stamp: re.Match[str], text: str) -> str:
    return re.split(f"{STAMP.pattern}|{REFERENCE.pattern}", text[stamp.end() :], maxsplit=1, flags=re.M)[0]


def _settings_written_out(generated: Generated, stamp: re.Match[str], text: str) -> str:
    """Say which settings have changed, of those that a chapter does not take from the game file."""
    own = _own_words(stamp, text)
    formulas = " ".join(re.findall(r"\{[{%].*?[%}]\}", own.strip() or text, re.DOTALL))
    settings = generated.manifest.settings
    return "; ".join(
        f"{name} was {value}, and it is now {settings[name]}"
        for name, value in re.findall(r"(\w+) = ([^,]+)", stamp[3] or "")
        if str(settings.get(name, value)) != value and not re.search(rf"\b{name}\b", formulas)
    )


def phrases_of(generated: Generated) -> list[str]:
    """Return the phrases of a book that has been filled, with those of its box, its aid and its table."""
    if chapters_referred_to(generated.game) and (book := generated.book):
        generated.blurb()
        for each in (*book.aid, MORE, *map(Item, book.piles)):
            generated.html(each)
    return list(generated.said)
