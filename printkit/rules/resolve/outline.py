"""Sort the lines at the margin of a game's rules files, and gather the names that they bring in."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import product

from printkit.rules.resolve.blocks import read_line
from printkit.rules.resolve.changes import note_changes
from printkit.rules.resolve.definitions import Definitions
from printkit.rules.resolve.phrases.named import LETTERED
from printkit.rules.resolve.scope import Scope, span_of
from printkit.rules.resolve.teams import NO_TEAMS, TEAMS
from printkit.rules.resolve.unit import Heading, Unit
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.words import Stems, Word, stems
from printkit.rules.tree.game import Kept, PileSpec

PREFIXES = ("instead", "also", "first")
_DECLARATIONS = (("there", "is"), ("remember",), *product(("each", "every"), ("player", "team"), ("has",)))
_GIVEN = {"card": "card", "pile": "pile", "slot": "pile", "player": "player", "number": "value"}
_GIVEN |= dict.fromkeys(("set", "run", "group"), "cards")


@dataclass
class Outline:
    unit: Unit
    # Sections and triggers, each with its prefix. They are read once every name is known.
    headings: list[tuple[str, Line]] = field(default_factory=list)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self.unit)

    def read(self, files: Iterable[list[Line]]) -> None:
        named: list[tuple[str, Line]] = []
        for lines in files:
            self.gather_locals(lines)
            if any(line.stems[0] in ("tie", "break") for line in lines):
                self.definitions.tie_breaks = []
            self.definitions.find_teams(each for top in lines for each in _unwrapped(top))
            for line in (each for top in lines for each in _unwrapped(top)):
                try:
                    prefix, line = _without_prefix(line)
                    if line.stems[0] == "to":
                        named.append((prefix, line))
                    elif not (
                        line in self.definitions.team_lines
                        or self._declaration(line)
                        or self.definitions.add(line)
                    ):
                        self.headings.append((prefix, line))
                except Mistake as mistake:
                    self.unit.note(mistake)
        self._name_the_deck()
        for prefix, line in named:
            try:
                self._named_rule(prefix, line)
            except Mistake as mistake:
                self.unit.note(mistake)

    def _name_the_deck(self) -> None:
        """Whatever a game calls it, a card may say "the deck", "the draw pile" or "your library"."""
        vocabulary = self.unit.vocabulary
        decks = [spec for spec in self.unit.piles.values() if spec.holds == "deck"]
        for name in (("deck",), ("draw", "pile")):
            if decks and not (vocabulary.get("pile", name) or vocabulary.get("own_pile", name)):
                vocabulary.add("pile", name, decks[0], " ".join(name))
        for word, meant in (("library", ("deck",)), ("graveyard", ("discard",))):
            for sort in ("pile", "own_pile") if (word,) not in vocabulary.spellings else ():
                if spec := vocabulary.get(sort, meant):
                    vocabulary.add(sort, (word,), spec, word)

    def gather_locals(self, lines: Iterable[Line]) -> None:
        """The names after "let" and "mark … as", which are known only where they are used."""
        for line in (each for top in lines for each in top.walk()):
            words = line.stems
            note_changes(self.unit, line)
            for sort, after, ends in (
                ("local", "let", ("be",)),
                ("mark", "as", ("and", "then", "if", "until")),
                ("local", "called", ("and", "then")),
            ):
                if after == "called" and not any(e.stem == after and e.after_comma for e in line.words):
                    continue
                if after in words and (sort == "local" or "mark" in words[: words.index(after)]):
                    start = words.index(after) + 1
                    rest = enumerate(line.words[start:], start)
                    end = next((at for at, word in rest if word.stem in ends or word.after_comma), len(words))
                    noun, letter = (*words[start:end], "", "")[:2]
                    is_lettered = noun in LETTERED and 0 < len(letter) <= 3
                    if not (is_lettered and (end - start == 2 or after == "called")):
                        self._name(sort, line.words[start:end], " ".join(words[start:end]))

    def _name(self, sort: str, words: tuple[Word, ...], meaning: object) -> None:
        spelling = as_written(words).removeprefix("the ")
        self.unit.vocabulary.add(sort, tuple(word.stem for word in words), meaning, spelling)

    def _declaration(self, line: Line) -> bool:
        if not any(line.stems[: len(start)] == start for start in _DECLARATIONS):
            return False
        declared: PileSpec | Kept = read_line(Scope(self.unit, line), "declaration").but(span=span_of(line))
        name, own, add = stems(declared.name), "own_" * declared.is_own, self.unit.vocabulary.add
        earlier = self.unit.piles.get(declared.name) or self.unit.kept.get(declared.name)
        if earlier and (
            earlier.place.rpartition(":")[0] == line.source.name or type(earlier) is not type(declared)
        ):
            renamed = as_written(line.words).replace(declared.name, f"second {declared.name}", 1)
            message = f"'{declared.name}' is already declared, at {earlier.place}. Rename one of them."
            raise line.mistake(message, None, Remedy(renamed))
        if declared.by_team and not self.unit.has_teams:
            raise line.mistake(NO_TEAMS, None, TEAMS)
        if isinstance(declared, PileSpec):
            if any(
                declared.holds == spec.holds != "" and spec is not earlier
                for spec in self.unit.piles.values()
            ):
                raise line.mistake(
                    f"Another pile already holds the {declared.holds}.",
                    None,
                    Remedy(as_written(line.words[: line.stems.index("holding")])),
                )
            self.unit.piles[declared.name] = declared
            add(f"{own}pile", name, declared, declared.name)
            add(f"{own}pile", (*name, "pile"), declared, f"{declared.name} pile")
            return True
        self.unit.kept[declared.name] = declared
        if declared.sort == "flag":
            add(f"{own}flag", name, (declared, True), declared.name)
            for denial in _denials(name):
                add(f"{own}flag", denial, (declared, False), " ".join(denial))
            if own and len(name) == 2 and name[0] == "is":
                for word, is_affirmed in ((name[1], True), (f"un{name[1]}", False)):
                    add("standing", (word,), (declared, is_affirmed), word)
        else:
            add(
                own + {"list": "list", "role": "role"}.get(declared.sort, "variable"),
                name,
                declared,
                declared.name,
            )
        return True

    def _named_rule(self, prefix: str, line: Line) -> None:
        # Explicit rules say in brackets what they call the things that are given.
        named = replace(
            line, words=line.words[: (*line.stems, "(").index("(")] if line.stems[-1] == ")" else line.words
        )
        signature, given = self._signature(named)
        title = as_written(named.words)
        rule = self.unit.rules.get(signature)
        if rule is None and prefix:
            titles = get_close_matches(title, [each.title for each in self.unit.rules.values()])
            raise line.mistake(f"There is no rule '{title}' to change.", None, *map(Remedy, titles))
        if rule is None:
            rule = self.unit.rules[signature] = Heading(title, signature, given)
            first, *later = (part for part in signature if isinstance(part, tuple))
            vocabulary = self.unit.vocabulary
            vocabulary.add("rule", first, [*(vocabulary.get("rule", first) or ()), rule], " ".join(first))
            for part in later:
                vocabulary.add("rule_part", part, part, " ".join(part))
        add_part(rule, prefix, line)

    def _signature(self, line: Line) -> tuple[tuple[Stems | str, ...], tuple[Stems, ...]]:
        """ "To trade a card for a card" has the words "trade" and "for", and is given two cards."""
        signature: list[Stems | str] = []
        given: list[Stems] = []
        text, at = line.stems, 1
        while at < len(text):
            sort, name, length = self._given(line, at + 1) if text[at] in ("a", "another") else ("", (), 0)
            if sort and signature and isinstance(signature[-1], tuple):
                signature.append(sort)
                given.append(name)
                at += length
            elif signature and isinstance(signature[-1], tuple):
                signature[-1] += (text[at],)
            else:
                signature.append((text[at],))
            at += 1
        if not signature or len(signature) > 4 or not all(word[:1].isalnum() for word in text):
            raise line.mistake(
                "A rule's name is a few words, with two cards, piles, players or numbers at most.",
                None,
                *(Remedy(as_written(line.words[:length])) for length in range(min(len(text) - 1, 7), 1, -1)),
            )
        return tuple(signature), tuple(given)

    def _given(self, line: Line, at: int) -> tuple[str, Stems, int]:
        text = line.stems[at:]
        if text[:2] == ("number", "of") and text[2:3] in (("card",), ("point",)):
            return "value", ("number",), 3
        if text[:1] == ("kind",):
            return "card", text[:1], 3 if text[1:3] == ("of", "card") else 1
        if text[:1] and text[0] in _GIVEN:
            return _GIVEN[text[0]], text[:1], 1
        for sort, length in sorted(self.unit.vocabulary.names_at(line.words, at), key=lambda name: -name[1]):
            if sort == "noun":
                return "card", text[:length], length + (text[length : length + 1] == ("card",))
            if sort == "shape":
                return "cards", text[:length], length
            if sort == "column":
                return "value", text[:length], length
        return "", (), 0


def add_part(rule: Heading, prefix: str, line: Line) -> None:
    if not line.children:
        raise line.mistake(
            "Say what happens, on indented lines below this one.",
            line.words[-1],
            Remedy(f"{as_written(line.words)}\n  do nothing"),
        )
    if rule.lines and not prefix:
        raise line.mistake(
            f"There is already such a rule, at {rule.lines[0].place}. "
            "To replace it, start this line with 'instead,'. To add to it, start with 'also,' or 'first,'.",
            None,
            Remedy(f"also, {as_written(line.words)}"),
        )
    rule.lines = {"also": [*rule.lines, line], "first": [line, *rule.lines]}.get(prefix, [line])


def _unwrapped(line: Line) -> list[Line]:
    """The heading "the table" only keeps the declarations together."""
    return line.children if line.stems == ("table",) else [line]


def _without_prefix(line: Line) -> tuple[str, Line]:
    if line.is_bullet:
        raise line.mistake("A line with a dash is an option, and belongs under 'choose one'.")
    first, *rest = line.words
    if first.stem in PREFIXES and rest and rest[0].stem not in ("of", "player"):
        return first.stem, replace(line, words=(replace(rest[0], after_comma=False), *rest[1:]))
    return "", line


def _denials(name: Stems) -> list[Stems]:
    """ "Hearts are broken" gives "hearts are not broken" and "hearts are no longer broken"."""
    verb = next((at + 1 for at, word in enumerate(name) if word in ("is", "has", "can", "do")), 0)
    if not verb:
        denials = [(*name[:-1], *words, name[-1]) for words in (("do", "not"), ("no", "longer"))]
        return [("do", "not", *name), ("not", *name), *denials]
    return [(*name[:verb], *words, *name[verb:]) for words in (("not",), ("no", "longer"))]
