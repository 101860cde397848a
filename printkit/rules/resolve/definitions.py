"""Gather the lines that define a game's own words, and read each word when it is first needed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, cast

from printkit.rules.resolve.blocks import read_line
from printkit.rules.resolve.phrases.players import PLAYER
from printkit.rules.resolve.phrases.traits import definitions, is_a_word, is_of_words
from printkit.rules.resolve.scope import Context, Mention, Scope, span_of
from printkit.rules.resolve.teams import is_same_for_a_team
from printkit.rules.resolve.unit import Defined, Unit
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.parser import parse
from printkit.rules.syntax.words import Word, stems
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import depends_on_player, is_fixed
from printkit.rules.tree.game import THIS, Definition

_ABOUT_TEAMS = {"team", "partner", "partnership", "pair", "together", "cooperative", "co-operative", "co-op"}
_HEADINGS = ("when", "whenever", "instead", "at", "if", "on", "in", "each", "every")
# "The game is over when …" defines no number.
_NO_FORMULAS = {"game", "round", "turn", "winner", "player", "deck", "card", "aim", "goal"}
Words = tuple[Word, ...]


@dataclass
class Definitions:
    unit: Unit
    tie_breaks: list[Defined] = field(default_factory=list)
    team_lines: list[Line] = field(default_factory=list)
    # What a line "otherwise …" would belong to.
    _latest: Defined | None = None

    def find_teams(self, lines: Iterable[Line]) -> None:
        likely = (line for line in lines if not _ABOUT_TEAMS.isdisjoint(line.stems))
        self.team_lines += (line for line in likely if parse(line.words, "teams", self.unit.vocabulary))
        self.unit.has_teams = bool(self.team_lines)

    def add(self, line: Line) -> bool:
        """Return whether the line is a definition, or a case of one."""
        latest, self._latest = self._latest, None
        if line.stems[0] in ("tie", "break"):
            self.tie_breaks.append(Defined([line], "tie break", "", self.read))
            return True
        if latest and line.stems[0] == "otherwise":
            latest.lines.append(line)
            self._latest = latest
            return True
        sort, name = _sort_and_name(line)
        if not sort:
            return False
        spelling = as_written(name).removeprefix("the ").casefold()
        known = self.unit.defined.values()
        earlier = next((e for e in known if (e.sort, stems(e.name)) == (sort, stems(spelling))), None)
        spelling = earlier.name if earlier else "score" if stems(spelling) == ("score",) else spelling
        has_cases, lines = sort in ("measure", "formula"), earlier.lines if earlier else []
        own = [each for each in lines if each.source == line.source]
        if has_cases and _is_a_case(line):
            lines = [*own, line, *lines[len(own) :]]
        elif twin := next((each for each in own if not (has_cases and _is_a_case(each))), None):
            renamed = as_written(line.words).replace(spelling, f"very {spelling}", 1)
            message = f"This is already defined, at {twin.place}. Remove or rename one of the two."
            raise line.mistake(message, None, Remedy(renamed))
        else:
            lines = [*own, line]
        defined = self.unit.defined[sort, spelling] = Defined(lines, sort, spelling, self.read)
        self._latest = defined if has_cases else None
        if (sort, spelling) != ("formula", "score"):
            words = tuple(word.stem for word in name)
            self.unit.vocabulary.add("noun" if sort == "word" else sort, words, defined, spelling)
        return True

    def read_all(self) -> tuple[Definition, ...]:
        # Words that say which cards change their suit are about the suit that is printed.
        every = [*self.unit.defined.values(), *self.tie_breaks]
        for each in every:
            if each.sort == "measure" and is_of_words(self.unit, each.name):
                self.read(each)
        found = [each for each in map(self.read, every) if each]
        for line in self.team_lines[-1:]:
            try:
                found.insert(0, read_line(Scope(self.unit, line), "teams").but(span=span_of(line)))
            except Mistake as mistake:
                self.unit.note(mistake)
        return tuple(found)

    def read(self, defined: Defined) -> Definition | None:
        """Read a definition's lines, once. A mistake is noted here, and not where the word is used."""
        if not defined.is_read:
            defined.is_in_progress = True
            try:
                defined.definition = self._definition(defined)
            except Mistake as mistake:
                self.unit.note(mistake)
            defined.is_in_progress, defined.is_read = False, True
        return defined.definition

    def _definition(self, defined: Defined) -> Definition:
        first, sort = defined.lines[0], cast(Any, defined.sort)
        you = v.Team(v.Acting()) if ("team", "'s") in (first.stems[:2], first.stems[1:3]) else v.Acting()
        is_of_a_card = sort in ("word", "measure")
        mentions = [Mention("player", PLAYER, you)]
        mentions += [Mention("card", ("this",), THIS), Mention("card", ("card",), THIS)] * is_of_a_card
        s = Scope(self.unit, first, Context(you, you, THIS if is_of_a_card else None), tuple(mentions))
        meaning = _by_cases(s, defined) if sort in ("measure", "formula") else read_line(s, "definition")
        if isinstance(meaning, v.Card | v.Player):
            return Definition("name", defined.name, meaning, span=span_of(first))
        values = [case.value for case in meaning.cases] if isinstance(meaning, v.Cases) else [meaning]
        is_word = any(is_a_word(self.unit, value) for value in values)
        if is_word and sort == "formula":
            raise first.mistake(
                "Only a number can stand here. Keep a word in a note.", None, Remedy("your bonus is 1")
            )
        same_for: Any = ""
        if (
            sort == "formula"
            and first.words[0].after_the
            and you == v.Acting()
            and not depends_on_player(meaning)
        ):
            same_for = "table"
        elif sort == "formula" and self.unit.has_teams and is_same_for_a_team(self.unit, meaning):
            same_for = "team"
        fixed = is_fixed(meaning, definitions(s))
        return Definition(sort, defined.name, meaning, fixed, is_word, same_for, span=span_of(first))


def _sort_and_name(line: Line) -> tuple[str, Words]:
    words, text = line.words, line.stems
    verb = text.index("is") if "is" in text else 0
    is_played = text[-1] == "round" and (
        (text[0] == "play" and text[1] != "each") or text[:3] == ("game", "end", "after")
    )
    if is_played or text[:2] == ("game", "last") or text[:4] == ("number", "of", "round", "is"):
        return "rounds", ()
    if not verb or text[0] in _HEADINGS:
        return "", ()
    if (
        text[0] == "a"
        and text[verb + 1 : verb + 2] == ("worth",)
        and not {"if", "when"} & {*text[verb + 2 : verb + 3]}
    ):
        return "measure", words[verb + 1 : verb + 2]
    if text[:3] == ("a", "card", "is"):
        end = next((at for at, word in enumerate(text) if word in ("if", "when")), 0)
        name = words[3 + (text[3:4] == ("a",)) : end]
        return "word", name[:-1] if len(name) > 1 and name[-1].stem == "card" else name
    if text[:2] == ("team", "'s"):
        return "formula", words[2:verb]
    if text[1:3] in (("player", "'s"), ("team", "'s")) or (
        text[0] == "your" and text[verb - 3 : verb] != ("of", "a", "card")
    ):
        return "formula", words[3 if text[2] == "'s" else 1 : verb]
    if text[0] == "a" and "'s" in text[:verb]:
        return "measure", words[text.index("'s") + 1 : verb]
    if of := [at for at in range(1, verb - 2) if text[at : at + 2] == ("of", "a")]:
        return "measure", words[: of[-1]]
    if text[0] == "a" and {"set", "run", "group"} & {*text[verb + 2 : verb + 4]}:
        return "shape", words[1:verb]
    is_plain = words[0].after_the and verb <= 4 and text[verb - 1] not in _NO_FORMULAS
    return ("formula", words[:verb]) if is_plain else ("", ())


def _is_a_case(line: Line) -> bool:
    """Return whether it is about only some cards, or holds only if something does."""
    text = line.stems
    if text[0] == "otherwise":
        return False
    head = " ".join(text[: text.index("is")])
    is_of_some = _sort_and_name(line)[0] == "measure" and not re.search(r"^a card( 's|$)|of a card$", head)
    return is_of_some or not {"if", "when", "unless"}.isdisjoint(text)


def _by_cases(s: Scope, defined: Defined) -> v.Value:
    """The first case that holds counts, and one with no "if" comes last."""
    cases = [case for line in defined.lines for case in _cases(replace(s, line=line))]
    usual = next((case for case in cases if not case.test), None)
    if not usual:
        column = defined.sort == "measure" and s.unit.vocabulary.get("column", stems(defined.name))
        printed = v.Cell(THIS, v.Trait(column, is_printed=True)) if column else v.ZERO
        usual = v.Case(printed, span=span_of(defined.lines[-1]))
    tested = [case for case in cases if case.test]
    if (tested or defined.sort == "measure") and any(isinstance(e.value, v.Card | v.Player) for e in cases):
        raise s.line.mistake("A name for a card or a player has no cases.", None, Remedy("your bonus is 1"))
    return v.Cases((*tested, usual)) if tested else usual.value


def _cases(s: Scope) -> Iterator[v.Case]:
    line = s.line
    if line.stems[0] == "otherwise":
        yield read_line(s.but(part_of="case"), "case").but(span=span_of(line))
    elif line.stems[-1] != "is" or not line.children:
        yield read_line(s, "definition").but(span=span_of(line))
    else:
        heading: v.Case = read_line(replace(s, line=replace(line, children=[])), "defined")
        for child in line.children:
            case: v.Case = read_line(replace(s.but(part_of="case"), line=child), "case")
            yield case.but(test=v.all_of([heading.test, case.test]), span=span_of(child))
