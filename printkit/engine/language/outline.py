"""Sort the lines at the margin of a game's rules files, and gather the names that they bring in."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from printkit.core.findings import suggest
from printkit.engine.language.names import Definition, NamedRule, PileSpec, Variable
from printkit.engine.language.scope import Scope
from printkit.engine.language.syntax.lines import Line, Mistake, as_written
from printkit.engine.language.syntax.words import Stems, Word, stems
from printkit.engine.language.unit import Unit

PREFIXES = ("instead", "also", "first")
_DECLARATIONS = (("there", "is"), ("each", "player", "has"), ("every", "player", "has"), ("remember",))
_GIVEN = {"card": "card", "pile": "pile", "slot": "pile", "player": "player", "number": "value"}
_GIVEN |= dict.fromkeys(("set", "run", "group"), "cards")


@dataclass
class Outline:
    unit: Unit
    rules: dict[object, NamedRule] = field(default_factory=dict)
    # Sections and triggers, each with its prefix. They are read once every name is known.
    headings: list[tuple[str, Line]] = field(default_factory=list)
    definitions: dict[tuple[str, Stems], Definition] = field(default_factory=dict)
    tie_breaks: list[Definition] = field(default_factory=list)

    def read(self, files: Iterable[list[Line]]) -> None:
        named: list[tuple[str, Line]] = []
        for lines in files:
            self.gather_locals(lines)
            if any(line.stems[0] in ("tie", "break") for line in lines):
                self.tie_breaks = []
            for line in (each for top in lines for each in _unwrapped(top)):
                try:
                    prefix, line = _without_prefix(line)
                    if line.stems[0] == "to":
                        named.append((prefix, line))
                    elif not (self._declaration(line) or self._definition(line)):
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
        """Whatever a game calls it, a card may say "the deck" or "the draw pile"."""
        vocabulary = self.unit.vocabulary
        decks = [spec for spec in self.unit.piles.values() if spec.holds == "deck"]
        for name in (("deck",), ("draw", "pile")):
            if decks and not (vocabulary.get("pile", name) or vocabulary.get("own_pile", name)):
                vocabulary.add("pile", name, decks[0], " ".join(name))

    def gather_locals(self, lines: Iterable[Line]) -> None:
        """The names after "let" and "mark … as", which are known only where they are used."""
        for line in (each for top in lines for each in top.walk()):
            words = line.stems
            for sort, after, ends in (("local", "let", ("be",)), ("mark", "as", ("and", "then", "if"))):
                if after in words and (sort == "local" or "mark" in words[: words.index(after)]):
                    start = words.index(after) + 1
                    rest = enumerate(line.words[start:], start)
                    end = next((at for at, word in rest if word.stem in ends or word.after_comma), len(words))
                    self._name(sort, line.words[start:end], " ".join(words[start:end]))

    def _name(self, sort: str, words: tuple[Word, ...], meaning: object) -> None:
        spelling = as_written(words).removeprefix("the ")
        self.unit.vocabulary.add(sort, tuple(word.stem for word in words), meaning, spelling)

    def _declaration(self, line: Line) -> bool:
        if not any(line.stems[: len(start)] == start for start in _DECLARATIONS):
            return False
        self.unit.refuse_children(line)
        declared: PileSpec | Variable = self.unit.understand(Scope(self.unit, line), "declaration")
        name, own, add = stems(declared.name), "own_" * declared.is_own, self.unit.vocabulary.add
        earlier = self.unit.piles.get(declared.name) or self.unit.variables.get(declared.name)
        if earlier and (
            earlier.place.rpartition(":")[0] == line.source.name or type(earlier) is not type(declared)
        ):
            raise line.mistake(
                f"'{declared.name}' is already declared, at {earlier.place}. Rename one of them."
            )
        if isinstance(declared, PileSpec):
            if any(
                declared.holds == spec.holds != "" and spec is not earlier
                for spec in self.unit.piles.values()
            ):
                raise line.mistake(f"Another pile already holds the {declared.holds}.")
            self.unit.piles[declared.name] = declared
            add(f"{own}pile", name, declared, declared.name)
            add(f"{own}pile", (*name, "pile"), declared, f"{declared.name} pile")
            return True
        self.unit.variables[declared.name] = declared
        if declared.sort == "flag":
            add(f"{own}flag", name, (declared, True), declared.name)
            for denial in _denials(name):
                add(f"{own}flag", denial, (declared, False), " ".join(denial))
        else:
            add(
                own + {"list": "list", "role": "role"}.get(declared.sort, "variable"),
                name,
                declared,
                declared.name,
            )
        return True

    def _definition(self, line: Line) -> bool:
        words, text = line.words, line.stems
        definition = Definition(line, f"d{next(self.unit.numbers)}")
        verb = text.index("is") if "is" in text else 0
        if text[0] in ("tie", "break"):
            self.tie_breaks.append(definition)
            return True
        if text[:2] == ("game", "last") or text[:4] == ("number", "of", "round", "is"):
            sort, name = "rounds", words[:0]
        elif text[:3] == ("a", "card", "is"):
            end = next((at for at, word in enumerate(text) if word in ("if", "when")), 0)
            sort, name = "noun", words[3 + (text[3:4] == ("a",)) : end]
            name = name[:-1] if len(name) > 1 and name[-1].stem == "card" else name
        elif text[:3] == ("a", "card", "'s"):
            sort, name = "measure", words[3:verb]
        elif verb > 3 and text[verb - 3 : verb] == ("of", "a", "card"):
            sort, name = "measure", words[: verb - 3]
        elif verb and (text[0] == "your" or text[1:3] == ("player", "'s")):
            sort, name = "formula", words[1 if text[0] == "your" else 3 : verb]
        else:
            return False
        named = tuple(word.stem for word in name)
        earlier = self.definitions.get((sort, named))
        if earlier and earlier.line.source == line.source:
            raise line.mistake(f"This is already defined, at {earlier.line.place}. Remove one of the two.")
        self.definitions[sort, named] = definition
        if named != ("score",):
            self._name(sort, name, definition)
        return True

    def _named_rule(self, prefix: str, line: Line) -> None:
        signature, given = self._signature(line)
        title = as_written(line.words)
        rule = self.rules.get(signature)
        if rule is None and prefix:
            hint = suggest(title, [each.title for each in self.rules.values()])
            raise line.mistake(f"There is no rule '{title}' to change. {hint}")
        if rule is None:
            rule = self.rules[signature] = NamedRule(title, signature, given, f"r{next(self.unit.numbers)}")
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
                "A rule's name is a few words, with two cards, piles, players or numbers at most."
            )
        return tuple(signature), tuple(given)

    def _given(self, line: Line, at: int) -> tuple[str, Stems, int]:
        text = line.stems[at:]
        if text[:2] == ("number", "of") and text[2:3] in (("card",), ("point",)):
            return "value", ("number",), 3
        if text[:1] and text[0] in _GIVEN:
            return _GIVEN[text[0]], text[:1], 1
        for sort, length in sorted(self.unit.vocabulary.names_at(line.words, at), key=lambda name: -name[1]):
            if sort == "noun":
                return "card", text[:length], length + (text[length : length + 1] == ("card",))
            if sort == "column":
                return "value", text[:length], length
        return "", (), 0


def add_part(rule: NamedRule, prefix: str, line: Line) -> None:
    if not line.children:
        raise line.mistake("Say what happens, on indented lines below this one.", line.words[-1])
    if rule.parts and not prefix:
        raise line.mistake(
            f"There is already such a rule, at {rule.parts[0].place}. "
            "To replace it, start this line with 'instead,'. To add to it, start with 'also,' or 'first,'."
        )
    rule.parts = {"also": [*rule.parts, line], "first": [line, *rule.parts]}.get(prefix, [line])


def _unwrapped(line: Line) -> list[Line]:
    """The heading "the table" only keeps the declarations together."""
    return line.children if line.stems == ("table",) else [line]


def _without_prefix(line: Line) -> tuple[str, Line]:
    if line.is_bullet:
        raise line.mistake("A line with a dash is an option, and belongs under 'choose one'.")
    first, *rest = line.words
    if first.stem in PREFIXES and rest and rest[0].stem != "of":
        return first.stem, replace(line, words=(replace(rest[0], after_comma=False), *rest[1:]))
    return "", line


def _denials(name: Stems) -> list[Stems]:
    """ "Hearts are broken" gives "hearts are not broken" and "hearts are no longer broken"."""
    verb = next((at + 1 for at, word in enumerate(name) if word in ("is", "has", "can", "do")), 0)
    if not verb:
        return [("do", "not", *name), ("not", *name)]
    return [(*name[:verb], *words, *name[verb:]) for words in (("not",), ("no", "longer"))]
