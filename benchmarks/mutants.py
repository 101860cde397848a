"""How many small slips in the built-in games and the starters the rules check catches.

python -m benchmarks.mutants [MUTANTS_FOR_EACH_GAME] lists those that pass, and the share caught.
"""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from printkit.checks.composition import check_composition
from printkit.checks.rules import check_rules
from printkit.core.findings import PrintkitError
from printkit.load import load_game
from printkit.runtime.workers import Workers

ROOT = Path(__file__).parents[1]
GAMES = sorted(
    file.parent
    for folder in ("printkit/games", "templates/starters/games")
    for file in ROOT.glob(f"{folder}/*/rules.txt")
)
OPPOSITES = [
    ("more than", "fewer than"),
    ("at least", "at most"),
    ("above", "below"),
    ("is not", "is"),
    ("if", "unless"),
]
Slips = Callable[[str, Random], Iterator[tuple[int, str | None]]]


@dataclass(frozen=True)
class Mutant:
    game: Path
    sort: str
    file: str
    row: int
    before: str
    # None drops the line.
    after: str | None


def _rule_rows(text: str) -> list[tuple[int, str]]:
    rows = [(at, row.partition("#")[0].rstrip()) for at, row in enumerate(text.splitlines())]
    return [(at, row) for at, row in rows if row.strip()]


def _misspelt(text: str, random: Random) -> Iterator[tuple[int, str | None]]:
    for at, row in _rule_rows(text):
        if words := list(re.finditer(r"[a-z]{4,}", row.partition('"')[0])):
            letter = random.choice(words).start() + 1
            yield at, row[:letter] + row[letter + 1 :]


def _wrong_name(text: str, random: Random) -> Iterator[tuple[int, str | None]]:
    for declared in (
        r"there is an? (?!note|counter|list|role)(\w+)",
        r"each player has an? (?!note|counter|list)(\w+)",
    ):
        names = re.findall(declared, text)
        for at, row in _rule_rows(text):
            used = [name for name in names if re.search(rf"\b{name}\b", row) and not re.search(declared, row)]
            if used and len(names) > 1:
                name = random.choice(used)
                yield at, re.sub(rf"\b{name}\b", random.choice([n for n in names if n != name]), row, count=1)


def _flipped(text: str, _random: Random) -> Iterator[tuple[int, str | None]]:
    for at, row in _rule_rows(text):
        pairs = [pair for one, other in OPPOSITES for pair in ((one, other), (other, one))]
        if re.search(r"\b(if|unless|whose|until)\b", row) and not re.search("you can", row):
            yield from [
                (at, re.sub(rf"\b{old}\b", new, row, count=1))
                for old, new in pairs
                if f" {old} " in f" {row} "
            ][:1]


def _dropped(text: str, _random: Random) -> Iterator[tuple[int, str | None]]:
    return ((at, None) for at, row in _rule_rows(text) if row.startswith(" "))


def _wrong_pile(text: str, _random: Random) -> Iterator[tuple[int, str | None]]:
    """Applied to a card list that has been given a last column, `pile`."""
    for at, row in list(enumerate(text.splitlines()))[1:]:
        if swapped := re.sub(
            r",(deck|supply)(?=,|$)", lambda m: ",deck" if m[1] == "supply" else ",supply", row, count=1
        ):
            yield from [(at, swapped)] * (swapped != row)


def _wrong_setting(text: str, random: Random) -> Iterator[tuple[int, str | None]]:
    start = text.splitlines().index("[settings]")
    for at, row in list(enumerate(text.splitlines()))[start + 1 :]:
        if row.startswith("["):
            return
        if found := re.match(r"(\w+ = )(\d+)", row):
            yield at, f"{found[1]}{random.choice([0, int(found[2]) * 10])}"


SORTS: dict[str, tuple[str, Slips]] = {
    "a misspelt word": ("rules.txt", _misspelt),
    "the wrong pile named": ("rules.txt", _wrong_name),
    "a flipped condition": ("rules.txt", _flipped),
    "a dropped line": ("rules.txt", _dropped),
    "a card in the wrong pile": ("cards.csv", _wrong_pile),
    "a setting of 0, or ten times too large": ("game.toml", _wrong_setting),
}


def _text(game: Path, file: str) -> str:
    rows = (game / file).read_text(encoding="utf-8").splitlines()
    if file == "cards.csv" and "pile" not in rows[0].split(","):
        rows = [f"{row},{'deck' if at else 'pile'}" for at, row in enumerate(rows)]
    return "\n".join(rows)


def mutants(game: Path, count: int) -> list[Mutant]:
    """The sorts take turns."""
    random, by_sort = Random(game.name), []
    for sort, (file, slips) in SORTS.items():
        text = _text(game, file)
        found = [
            Mutant(game, sort, file, at, text.splitlines()[at], after) for at, after in slips(text, random)
        ]
        by_sort.append(random.sample(found, len(found)))
    return [each[turn] for turn in range(count) for each in by_sort if turn < len(each)][:count]


def caught_by(mutant: Mutant) -> list[str]:
    """The codes of the errors and warnings."""
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(mutant.game, Path(folder, "game")))
        rows: list[str | None] = list(_text(copy, mutant.file).splitlines())
        rows[mutant.row] = mutant.after
        (copy / mutant.file).write_text("\n".join(row for row in rows if row is not None), encoding="utf-8")
        # A built-in game is changed as users change it, and so keeps its review and its keen bot if it can.
        if mutant.game.parent.parent.name == "printkit" and mutant.file != "rules.txt":
            settings = re.search(r"\[settings\][^\[]*", (copy / "game.toml").read_text(encoding="utf-8"))
            variant = (
                f'extends = "{mutant.game.name}"\ncards = "cards.csv"\n{settings[0] if settings else ""}'
            )
            (copy / "game.toml").write_text(variant, encoding="utf-8")
        elif mutant.game.parent.parent.name == "printkit":
            (copy / "game.toml").write_text(
                f'extends = "{mutant.game.name}"\nrules = "rules.txt"\n', encoding="utf-8"
            )
        try:
            game = load_game(copy)
            editions, findings = list(game.editions.values()), list(game.findings)
            findings += [each for edition in editions for each in check_composition(game, edition)]
            findings += check_rules(game, editions, evidence=copy, workers=Workers(1))
        except PrintkitError as error:
            findings = list(error.findings)
    return sorted({finding.code for finding in findings if finding.severity != "note"})


def main(count: int) -> None:
    originals = [Mutant(game, "", "rules.txt", 0, "", "#") for game in GAMES]
    all_mutants = [mutant for game in GAMES for mutant in mutants(game, count)]
    with Workers() as workers:
        alarms = workers.map(caught_by, originals)
        results = workers.map(caught_by, all_mutants)
    caught, tried = Counter[str](), Counter(mutant.sort for mutant in all_mutants)
    for mutant, codes in zip(all_mutants, results, strict=True):
        caught[mutant.sort] += bool(codes)
        if not codes:
            print(
                f"{mutant.game.name}/{mutant.file}:{mutant.row + 1}: {mutant.before.strip()}",
                f"=> {mutant.after}",
            )
    for sort, total in tried.items():
        print(f"{sort}: {caught[sort]} of {total}")
    print(
        f"Caught {caught.total()} of {tried.total()}.",
        f"False alarms: {sum(map(bool, alarms))} of {len(GAMES)} games.",
    )


if __name__ == "__main__":
    from benchmarks import mutants as importable

    importable.main(int(sys.argv[1]) if sys.argv[1:] else 12)
