"""What a rule does, as steps whose expressions are already Python. `writer` joins them up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from printkit.rules.tree import statements as st
from printkit.rules.tree.values import Player

# A line of Python, and the place in the rules that it comes from.
Code = list[tuple[str, str]]


def indented(code: Code, place: str) -> Code:
    return [(f" {line}", at) for line, at in code or [("pass", place)]]


def define(name: str, parameters: str, body: Code, place: str) -> Code:
    return [(f"def {name}({parameters}):", place), *indented(body, place)]


@dataclass(frozen=True)
class Do:
    """One Python statement. `declares` are the locals that it brings into being."""

    code: str
    place: str
    declares: tuple[str, ...] = ()
    # What will do in its place where nobody is told events, nor asks what play has reached.
    untold: str | None = None


@dataclass(frozen=True)
class If:
    condition: str
    then: Sequence["Instruction"]
    otherwise: Sequence["Instruction"]
    place: str


@dataclass(frozen=True)
class While:
    condition: str
    body: Sequence["Instruction"]
    place: str
    # It is sure to end by itself.
    is_bounded: bool = False


@dataclass(frozen=True)
class For:
    """`items` gives a tuple, which is not looked at again."""

    variables: tuple[str, ...]
    items: str
    body: Sequence["Instruction"]
    place: str
    # It is too short to be counted against the budget.
    is_free: bool = False


@dataclass(frozen=True)
class Call:
    """`function` names a Function; with `is_dynamic`, it is code that gives one which may wait."""

    function: str
    arguments: tuple[str, ...]
    place: str
    is_dynamic: bool = False


@dataclass(frozen=True)
class Leave:
    """Abandon every rule in progress, for the continuation that `code` gives."""

    code: str
    place: str


@dataclass(frozen=True)
class Return:
    place: str


@dataclass(frozen=True)
class Again:
    """Put the innermost choice once more."""

    place: str


@dataclass(frozen=True)
class Option:
    """`offer` are lines that add its moves to the list `m`. The body reads the chosen move from `g.move`."""

    offer: Sequence[str]
    label: tuple[str | int, ...]
    body: Sequence["Instruction"]
    place: str
    # Runs as the move is made, even if the body waits for the others to choose.
    on_choice: Sequence["Instruction"] = ()
    # The tree's own option, and who chooses it.
    origin: "tuple[st.Option, Player] | None" = None


@dataclass(frozen=True)
class Decision:
    seat: str
    options: Sequence[Option]
    place: str
    is_optional: bool = False
    # "Choose again" passes over a choice that a statement makes for itself.
    is_implied: bool = False
    # Lines that come before those of the options, and whether two of its moves may be the same.
    preamble: Sequence[str] = ()
    has_repeats: bool = False
    # The code for "choose again", if that is to do more than put these options once more.
    again: str = ""


Instruction = Do | If | While | For | Call | Leave | Return | Again | Decision


@dataclass
class Function:
    name: str
    parameters: tuple[str, ...]
    place: str
    body: list[Instruction] = field(default_factory=list)
    always_waits: bool = False


@dataclass(frozen=True)
class Stage:
    """A part of every turn: lines of Python, and then the function of a section, if the game has it."""

    name: str
    lines: Sequence[Do]
    rule: str | None


def walk(steps: Sequence[Instruction]) -> Iterator[Instruction]:
    for step in steps:
        yield step
        if isinstance(step, If):
            yield from walk([*step.then, *step.otherwise])
        elif isinstance(step, While | For):
            yield from walk(step.body)
        elif isinstance(step, Decision):
            yield from walk([each for option in step.options for each in option.body])
