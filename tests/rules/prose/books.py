from printkit.core.model import kind_names
from printkit.core.paths import TEMPLATES
from printkit.load import load_game
from printkit.rules.prose.book import book_of
from printkit.rules.prose.text import plain


def starter(name):
    return load_game(name if name in ("cloudfin", "fishin") else TEMPLATES / "starters" / "games" / name)


def text_of(book, *chapters):
    parts = (
        part for name in chapters or book.chapters for part in book.chapters[name] if part.sort != "block"
    )
    return " ".join(plain(text) for part in parts for text in part.item.texts() if text)


def told(game, *chapters, edition=None):
    manifest = game.manifest(edition)
    return text_of(book_of(game, manifest, kind_names(manifest.cards)), *chapters)
