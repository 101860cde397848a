"""printkit translate"""

from typing import Annotated

import typer

from printkit.cli import options as shared
from printkit.cli.console import say, show_findings
from printkit.core.findings import Finding, InputError, errors_in
from printkit.core.paths import shown


def translate(
    game: shared.GameArgument,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language to translate into, such as fr.")
    ],
    sheet: shared.Sheet = None,
    quantity: shared.Quantity = None,
    encoding: shared.Encoding = None,
) -> None:
    """Write the files that a translator fills, beside the game. Run it again when the game has changed.

    Example: printkit translate mine --language fr
    """
    from printkit import api
    from printkit.kit.translator_files import write_translation_files

    loaded = api.load(game, sheet=sheet or (), quantity=quantity, encoding=encoding, language=language)
    if errors := errors_in(loaded.findings):
        raise InputError(*errors)
    findings: list[Finding] = []
    files = write_translation_files(loaded, findings)
    show_findings(findings)
    for path, advice in files:
        say(f"{shown(path)}: {advice}")
    if not files:
        say("There is nothing new to translate.")
    say(f"To see what is left, run printkit check with --language {loaded.language.code}.")
