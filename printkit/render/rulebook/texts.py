"""A rulebook's files, as they were written."""

from printkit.core.encoding import read_text
from printkit.core.model import Game
from printkit.render.context import find_file
from printkit.render.templating.translated_files import translation_of, worded_files


def rulebook_sources(game: Game) -> dict[str, str]:
    """Return the text of the rulebook and of each Markdown file that it may include, by path."""
    if not game.look.rulebook:
        return {}
    main = find_file(game.look.rulebook)
    others = (translation or path for path, translation, _ in worded_files(game) if path.suffix == ".md")
    return {str(path): read_text(path) for path in (translation_of(main, game) or main, *others)}
