"""Say which of a game's templates, styles and rules had their encoding guessed."""

from contextlib import suppress

from printkit.core.encoding import decode_exactly, read_bytes
from printkit.core.findings import Finding, InputError
from printkit.core.model import Game
from printkit.core.paths import is_built_in, shown
from printkit.render.context import find_file
from printkit.render.templating.translated_files import template_files, worded_files


def guessed_encodings(game: Game) -> list[Finding]:
    """These files are read deep inside drawing and play, from where no note can come back."""
    look, paths = game.look, [*template_files(game), *game.rule_files]
    if game.is_translated:
        paths += (translation for _, translation, _ in worded_files(game) if translation)
    findings: list[Finding] = []
    # A file that cannot be read is reported where it is used.
    with suppress(InputError):
        paths += map(find_file, (*look.styles, *look.rulebook_styles, *look.guide_styles))
        for path in paths:
            if not is_built_in(path):
                decode_exactly(read_bytes(path), shown(path), findings)
    return findings
