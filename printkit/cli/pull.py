"""printkit pull"""

from printkit.cli.console import say, show_findings
from printkit.cli.options import GameArgument


def pull(game: GameArgument) -> None:
    """Save the game file's `source`, a Google Sheet or CSV address, as its card list.

    Example: printkit pull mine
    """
    from printkit.load.pull import pull as pull_source

    pulled = pull_source(game)
    show_findings(pulled.findings)
    say(str(pulled))
