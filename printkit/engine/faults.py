"""What can go wrong inside a rules file, caught and put into words."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from printkit.core.findings import Finding, PrintkitError
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.stdout import prints_diverted
from printkit.engine.table import TooFewCards, WrongSetting
from printkit.runtime.time_limit import AnswerLimit, TimeLimit, TookTooLong
from printkit.runtime.unexpected import raise_if_not_the_games

# Every module loaded from a game's folder has a name that starts like this.
PACKAGE_PREFIX = "printkit_rules_"
# Compiled plain rules keep under this name the place that each of their lines comes from.
PLACES = "__printkit_places__"
SECONDS_FOR_A_MOVE = 3.0
# Rules may wait this many times as long as they may work, since a slow disk makes them wait too.
_PATIENCE = 4
_WORD_AS_NUMBER = (
    "This counts with a word. Look for a setting or a cell that is text, and make it a whole number."
)


class Fault(Exception):
    """The rules misbehaved. `where` is their file and line, if one is to blame."""

    def __init__(self, code: str, message: str, where: str = "") -> None:
        super().__init__(code, message, where)
        self.code, self.message, self.where = code, message, where

    def finding(self, game: Game) -> Finding:
        return Finding("error", self.code, self.message, self.where or shown(game.rules or game.file))


class RulesMistakes(Fault):
    """Plain rules have mistakes. As a Fault, it is the first of them."""

    def __init__(self, findings: tuple[Finding, ...]) -> None:
        super().__init__(findings[0].code, findings[0].message, findings[0].where)
        self.args, self.findings = (findings,), findings


@contextmanager
def guarded(seconds: float | None = None) -> Iterator[TimeLimit]:
    """Run a game's own code: whatever it raises, and a loop that never ends, comes out as a Fault."""
    seconds = seconds or SECONDS_FOR_A_MOVE
    with prints_diverted(), explained(), AnswerLimit(seconds, _PATIENCE * seconds) as limit:
        yield limit


@contextmanager
def explained() -> Iterator[None]:
    """The half of `guarded` that names the error, for use under a time limit that is already running."""
    try:
        yield
    except PrintkitError:
        raise
    except Fault as fault:
        if fault.where or not (where := _blamed_line(fault)):
            raise
        raise Fault(fault.code, fault.message, where) from None
    except TookTooLong as error:
        message = "The rules ran on for seconds without an answer. Look for a loop or a wait that never ends."
        raise Fault("rules-hang", message, _blamed_line(error)) from None
    except TooFewCards as error:
        raise Fault("too-few-cards", f"There are too few cards: {error}.", _blamed_line(error)) from None
    except WrongSetting as error:
        raise Fault("rule-fault", str(error), _blamed_line(error)) from None
    except SyntaxError as error:
        where = f"{shown(Path(error.filename))}:{error.lineno}" if error.filename else ""
        raise Fault("rules-raised", f"Python cannot read the rules: {error.msg}.", where) from None
    except (Exception, SystemExit) as error:
        if not _blamed_line(error):
            raise_if_not_the_games(error)
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
        said += "" if said.endswith((".", "?", "!")) else "."
        code, message = "rules-raised", f"The rules stopped with {said}"
        if any(PLACES in frame.f_globals for frame, _ in traceback.walk_tb(error.__traceback__)):
            if isinstance(error, TypeError) and "'str'" in said and "'int'" in said:
                code, message = "rule-fault", _WORD_AS_NUMBER
            else:
                # Plain rules are compiled by printkit, and so are never to blame for an error of Python's.
                message = (
                    f"This is a fault in printkit, not in your game: {said} Try other words for this line."
                )
        raise Fault(code, message, _blamed_line(error)) from None


def _blamed_line(error: BaseException) -> str:
    """The innermost line that belongs to the game."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if places := frame.f_globals.get(PLACES):
            return str(places[line - 1])
        if frame.f_globals.get("__name__", "").startswith(PACKAGE_PREFIX):
            return f"{shown(Path(frame.f_code.co_filename))}:{line}"
    return ""
