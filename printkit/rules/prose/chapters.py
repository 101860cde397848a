"""Lay a game's rules out as the chapters of a rulebook."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from printkit.core.findings import Finding
from printkit.rules.card_words import EFFECT
from printkit.rules.prose import layout
from printkit.rules.prose.choices import Writer
from printkit.rules.prose.goals import Goals, is_an_ending
from printkit.rules.prose.idioms import Damage, Fight
from printkit.rules.prose.kinds import is_figures, values_told
from printkit.rules.prose.terms import explained, trigger
from printkit.rules.prose.text import (
    BOLD,
    Book,
    Item,
    Part,
    bold,
    heading,
    paragraphs,
    plain,
    running_on,
    sentence,
    sentences_of,
    series,
)
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import TAPPED
from printkit.rules.tree.game import TABLE_SECTIONS, Effect, Section, Trigger
from printkit.rules.tree.nodes import Node, find, free_in, has, walk
from printkit.rules.tree.statements import Block

_MOST_TABLED, _MOST_COLUMNS, _BRIEF = 30, 6, 110


class Author:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.tree, self.edition = writer, writer.tree, writer.edition
        self.sections = {each.name: each for each in self.tree.rules if isinstance(each, Section)}
        self.effects = tuple(each for each in self.tree.rules if isinstance(each, Effect))
        rounds = self.tree.defined.get(("rounds", ""))
        self.rounds = cast("v.Value | None", rounds and rounds.meaning)
        has_rounds = rounds or self.sections.keys() & {"round_start", "round", "round_end", "between_rounds"}
        cuts_short = any(each.what == "game" for each in find(st.End, self.tree.rules))
        is_one = self.edition.number(self.rounds) == 1 and not cuts_short
        self.has_rounds = bool(has_rounds) and not is_one
        writer.period = "round" if self.has_rounds else "game"
        is_scored_after = self.sections.keys() & {"round_end", "game_end"}
        writer.ending = "the round" if self.has_rounds else "play" if is_scored_after else "the game"
        writer.has_outs = any(each.what == "out" for each in find(st.TurnChange, self.tree.rules))
        self.goals, self._told = Goals(writer), set[tuple[str, str]]()
        self._endings: list[tuple[str, Block]] = []
        self._told_with_the_end: set[st.Statement] = set()
        kinds = self.edition.quantities
        columns = {each.name for each in find(v.Trait, self.tree) if not each.is_defined} - {"kind", "rank"}
        figures = [name for name in columns if is_figures(self.edition, name)]
        is_a_pack = all(self.edition.column("rank")[kind] for kind in kinds)
        self.is_tabled = bool(self.effects) or (len(kinds) <= _MOST_TABLED and not is_a_pack)
        self.is_tabled |= not all(values_told(self.edition, name) for name in figures)

    def book(self) -> Book:
        writer, goals = self.writer, self.goals
        dealing, play = self._dealing(), self._play()
        told = set(self._told)
        scoring, self._scoring_terms = self._scoring(), sorted(self._told - told)
        end = self._end()
        cards, ties = self._cards(), goals.ties()
        aid = self._aid()
        aim = (*goals.aim(),) or tuple(each.text for each in aid[-1].items if " win" in each.text)
        chapters = {
            "aim": [heading("The aim"), *paragraphs([*writer.comments.introduction, " ".join(aim)])],
            "components": [heading("In the box"), _block("components")],
            "set-up": self._set_up(
                dealing, bool(re.search("(first|second|third) player", str((dealing, play, scoring))))
            ),
            "turn": play,
            "scoring": scoring and [heading("Scoring"), *scoring],
            "end": [heading("The end"), *end],
            "ties": paragraphs([" ".join([bold("Ties."), *ties])] * bool(ties)),
            "cards": cards,
            "summary": [
                heading("At a glance"),
                *(
                    part
                    for each in aid
                    for part in (heading(each.text, is_sub=True), Part("text", each._replace(text="")))
                ),
            ],
        }
        named = {getattr(each, "name", "") for each in find(v.Place, self.tree)}
        working = tuple(name for name in self.tree.pile if name not in (*named, "hand") or name == "aside")
        piles = tuple(each.title for each in self.tree.piles if each.name not in working)
        whole = {name: tuple(parts) for name, parts in chapters.items()}
        opening = next(iter((*writer.comments.introduction, *aim)), "")
        tagline = opening if len(opening) <= _BRIEF else sentences_of(opening)[0]
        return Book(
            whole,
            tagline,
            aim,
            aid,
            (*writer.verbs,),
            piles,
            working,
            frozenset(each.place for each in _outside_options(self.tree.rules)) - _limits(self.tree.rules),
            (*writer.comments.unprinted(self.tree), *self._unseen_columns()),
        )

    def _steps(self, name: str, block: Block | None = None) -> list[Item]:
        """Return the steps of a heading, or of a part of it."""
        writer = self.writer
        writer.start(() if name in TABLE_SECTIONS else (v.Active(), v.Acting()))
        writer.section = name
        if name not in self.sections:
            return []
        comments = [
            writer.comments.take(part.place)
            for part in self.sections[name].sections
            if block is None or block
        ]
        after = [Item(words) for _, words in comments if words]
        if (instead := next((words for words, _ in comments if words is not None), None)) is not None:
            return [Item(instead)] * bool(instead) + after
        writer.stopping = "go straight to the end of your turn" if name == "turn" else ""
        items = writer.items(self._body(name) if block is None else block)
        writer.stopping = ""
        return after + items

    def _body(self, name: str) -> Block:
        return (
            tuple(step for part in self.sections[name].sections for step in part.body)
            if name in self.sections
            else ()
        )

    def _without_endings(self, name: str) -> Block:
        """Steps that only end the game are told with the end. Those that others follow stay here too."""
        body = self._body(name)
        cut = len(body)
        endings = [
            e for e in body if has(v.Condition, e) and is_an_ending(e, self.writer.period) and not free_in(e)
        ]
        while cut and body[cut - 1] in endings:
            cut -= 1
        self._endings += [(name, tuple(endings))] * bool(endings)
        self._told_with_the_end.update(body[cut:])
        return body[:cut]

    def _terms(self) -> list[Part]:
        """Return a box that explains the words that have been used since the last."""
        items: list[Item] = []
        while waiting := [each for each in self.writer.terms if each not in self._told]:
            self._told.update(waiting)
            items += (item for each in waiting for item in explained(self.writer, *each, self.is_tabled))
        return [Part("note", Item("", tuple(items)))] * bool(items)

    def _dealing(self) -> tuple[set[str], list[Item], list[Item], list[Part]]:
        """Return the piles that are shuffled at first, the steps of set-up and of a deal, and terms."""
        once, each = self._body("set_up"), self._body("round_start")
        self._standing = tuple(step for step in once if has(st.Whenever, step))
        once = tuple(step for step in once if step not in self._standing)
        if not self.has_rounds:
            each = tuple(step for step in each if not isinstance(step, st.Gather))
        stocks = {v.NamedPile(spec.name) for spec in self.tree.piles if spec.holds}
        first = once or (() if self.has_rounds else each)
        shuffles = [
            *_leading_shuffles(
                first, stocks, self.writer.comments.instead.keys() | self.writer.comments.after.keys()
            )
        ]
        once, each = (block[len(shuffles) :] if block is first else block for block in (once, each))
        steps, deal = self._steps("set_up", once), self._steps("round_start", each)
        if not self.has_rounds:
            steps, deal = steps + deal, []
        return {each.name for each in shuffles}, steps, deal, self._terms()

    def _set_up(
        self, dealing: tuple[set[str], list[Item], list[Item], list[Part]], has_first: bool
    ) -> list[Part]:
        (shuffled, steps, deal, terms), writer = dealing, self.writer
        writer.start(())
        used = {getattr(each, "name", "") for each in walk((self.tree.rules, self.tree.definitions))} | {
            "hand"
        }
        first = [layout.sides(writer), "Choose a first player." * has_first]
        items = [Item(text) for text in [" ".join(filter(None, first))] if text]
        items += (
            *layout.stocks(writer, shuffled),
            *layout.places(writer, used),
            *layout.counters(writer, used),
            *steps,
        )
        parts = [heading("Set-up"), Part("text", Item("", tuple(items), True)), _block("setup")]
        if deal:
            parts += [heading("Before each round", is_sub=True), Part("text", _listed(deal))]
        return [*parts, *terms]

    def _play(self) -> list[Part]:
        parts: list[Part] = []
        has_turns = "turn" in self.sections
        if opening := self._steps(
            "round", self._body("round") if has_turns else self._without_endings("round")
        ):
            title = "A round" if self.has_rounds or not has_turns else "Before the first turn"
            parts += [
                heading(title),
                *paragraphs([self._rounds(), _listed(opening)]),
                *self._terms(),
                *self._examples(),
            ]
        if has_turns:
            steps = [*self._turn_start(), *self._steps("turn", self._turn())]
            steps += self._turn_end(self._without_endings("turn_end"))
            order = "Take turn after turn." if self.goals.is_solo else self._order_of_turns()
            lead = " ".join(filter(None, (self._rounds() * (not opening), order, "On your turn:")))
            parts += [
                heading("A turn"),
                Part("text", _listed(steps, lead)),
                *paragraphs(self._first_choice()),
            ]
        parts += paragraphs(self._always())
        parts += paragraphs([self._small_print()] * (not self.writer.has_tricks))
        self._note_keywords()
        return [*parts, *self._terms(), *self._examples()]

    def _turn_start(self) -> list[Item]:
        """Some of it is in no line of the rules."""
        is_untapped = any(each.is_brief and each.mark == TAPPED for each in find(st.Mark, self.tree))
        is_awaited = any(each.event == "turn start" for each in find(st.Whenever, self.effects))
        return [
            *[Item("Untap all your cards.")] * is_untapped,
            *self._steps("turn_start"),
            *[Item("Do whatever cards in play say for the start of your turn.")] * is_awaited,
        ]

    def _turn_end(self, block: Block) -> list[Item]:
        """They are set apart if a player may be sent straight to them."""
        steps = self._steps("turn_end", block)
        stops = any(each.what == "stop" for each in find(st.Signal, self._body("turn")))
        is_apart = steps and (stops or any(each.what == "turn" for each in find(st.End, self.tree)))
        return [_listed(steps, "At the end of your turn:")] if is_apart else steps

    def _turn(self) -> Block:
        return self._body("turn") if "turn_end" in self.sections else self._without_endings("turn")

    def _order_of_turns(self) -> str:
        goes_first = [
            e for name in ("set_up", "round_start", "round") for e in find(st.TurnChange, self._body(name))
        ]
        start = ", from the first player" * (not any(each.what == "next" for each in goes_first))
        return f"Take turns{' clockwise' * (self.edition.players[-1] > 2)}{start}."

    def _rounds(self) -> str:
        if not self.has_rounds:
            return ""
        self.writer.start(())
        count = self.writer.amount(self.rounds, "rounds") if self.rounds else "round after round"
        if self.edition.number(self.rounds) == 1:
            return ""
        is_said = any(
            e.what in ("next", "start")
            for n in ("round_end", "between_rounds")
            for e in find(st.TurnChange, self._body(n))
        )
        has_order = "turn" in self.sections or has((v.Starter, v.Active), self.tree.rules)
        has_order |= any(has(st.Choice, e.body) for e in find(st.For, self._body("round")))
        unless = ", unless someone was told to start it" * any(
            each.what == "start" for each in find(st.TurnChange, self.tree.rules)
        )
        moves = f" In each new round, the next player clockwise is the first player{unless}."
        is_reversed = any(each.what == "reverse" for each in find(st.Signal, self.tree.rules))
        lasts = " If the direction of play has been reversed, it stays so in the next round." * is_reversed
        return f"Play {count}." + moves * (has_order and not self.goals.is_solo and not is_said) + lasts

    def _first_choice(self) -> Iterator[Item]:
        self.writer.start((v.Active(),))
        self.writer.section = "turn"
        for step in self._body("first_choice"):
            if isinstance(step, st.Choice):
                options = self.writer.options(step.options, step.chooser)
                yield Item("Before your first choice in a turn, you may also do this:", tuple(options))

    def _always(self) -> Iterator[Item]:
        """Yield the rules that hold at any time."""
        endings = tuple(each for each in self._standing if is_an_ending(each, self.writer.period))
        self._endings += [("always", endings)] * bool(endings)
        self.writer.start(())
        self.writer.section = "turn"
        yield from self.writer.items(tuple(each for each in self._standing if each not in endings))
        for rule in self.tree.rules:
            yield from trigger(self.writer, rule) if isinstance(rule, Trigger) else ()

    def _note_keywords(self) -> None:
        """The cards' own words need explaining too."""
        writer = self.writer
        for node in walk(self.effects):
            match node:
                case Damage() | Fight():
                    writer.note("damage", node.health)
                    writer.note("fight", node.power) if isinstance(node, Fight) else None
                case st.Mark() if node.mark == TAPPED:
                    writer.mark(TAPPED)
                case st.Lasting(until="in play"):
                    writer.note("keyword", "lasting")
                case v.Near() | v.Parts():
                    writer.note("keyword", node.how)
                case st.Follow() | st.DrawByRule():
                    writer.note("rule", node.rule)
                case v.Trait() | v.Formula() | v.IsA() if getattr(node, "is_defined", True):
                    sort = {v.Trait: "measure", v.Formula: "formula", v.IsA: "word"}[type(node)]
                    writer.note(sort, getattr(node, "word", "") or getattr(node, "name", ""))
        cells = " ".join(self.edition.column(EFFECT)[each.kind].casefold() for each in self.effects)
        if self.tree.in_play and ("control" in cells or "in play" in cells or has(st.Lasting, self.effects)):
            writer.note("in play", self.tree.in_play[0])
        if "target" in cells:
            writer.note("keyword", "target")

    def _examples(self) -> list[Part]:
        """Return a worked example of each move that has been told since the last."""
        new = [each for each in self.writer.verbs if ("move", each) not in self._told]
        self._told.update(("move", each) for each in new)
        return [_block(f"example {each}") for each in new]

    def _scoring(self) -> list[Part]:
        parts: list[Part] = []
        for name, lead in (
            ("round_end", "At the end of each round" if self.has_rounds else "When play ends"),
            ("between_rounds", "Between rounds"),
            ("game_end", "At the end of the game"),
        ):
            is_idle = name == "between_rounds" and not self.has_rounds
            body = () if is_idle else self._body(name) if name == "game_end" else self._without_endings(name)
            parts += paragraphs([_listed(steps, f"{lead}:")] if (steps := self._steps(name, body)) else [])
        if self.goals.formula and not self.goals.is_plain_count:
            parts += paragraphs([self.goals.score()])
        return [*parts, *self._terms(), *self._examples()]

    def _ending_items(self) -> Iterator[Item]:
        for name, block in sorted(self._endings, key=lambda each: each[0] != "always"):
            self.writer.start(() if name in (*TABLE_SECTIONS, "always") else (v.Active(),))
            self.writer.section = name
            when = {"always": "", "turn": "At the end of your turn", "turn_end": "At the end of your turn"}
            lead = when.get(name, f"At the end of {'a round' if self.has_rounds else 'play'}")
            items = self.writer.items(block)
            yield from [_listed(items, f"{lead}:", is_ordered=False)] if lead else items

    def _end(self) -> list[Part]:
        items = list(self._ending_items())
        if self.rounds and self.has_rounds:
            self.writer.start(())
            items.insert(0, Item(f"The game ends after {self.writer.amount(self.rounds, 'rounds')}."))
        told = {id(each) for _, block in self._endings for each in walk(block)}
        told |= {id(each) for each in walk(self._body("game_end"))}
        for option in find(st.Option, tuple(self.sections.values())):
            if ends := [
                e for e in option.body if isinstance(e, st.End) and is_an_ending(e, self.writer.period)
            ]:
                told.update(map(id, ends))
                verb = bold(str(option.words[0]))
                items.append(
                    Item(
                        sentence(
                            f"{'the game' if self.has_rounds else self.writer.ending}"
                            f" ends once a player chooses to {verb}"
                        )
                    )
                )
        rest = [
            e
            for e in find(st.Statement, self.tree.rules)
            if id(e) not in told and not isinstance(e, st.Compound)
        ]
        if any(is_an_ending(each, self.writer.period) for each in rest):
            items += self._ends_in_play(is_other=bool(items))
        return [*paragraphs([*items, self.goals.winner()]), *self._terms()]

    def _ends_in_play(self, is_other: bool) -> list[Item]:
        if self.writer.has_tricks and not is_other and not self.has_rounds and not self.goals.wins:
            return [Item("The game ends after the last trick.")]
        if not is_other and not self.has_rounds and self.writer.ending == "play":
            return [Item("The game is over when play ends.")]
        return [
            Item(
                f"The game {'can also end' if is_other else 'ends'}"
                " during play, where a rule or a card says so."
            )
        ]

    def _small_print(self) -> Item:
        sentences = ["If you must draw or discard more cards than there are, use as many as there are."]
        changes = find(st.Change, self.tree.rules)
        if any(each.test for each in find(st.May, self.tree)):
            sentences.append("You may not choose to do what you cannot pay for in full.")
        falling = {getattr(each.store, "name", "") for each in changes if each.verb == "lose"}
        if names := [e.name for e in self.tree.kept if e.name in falling and not e.may_be_negative]:
            sentences.append(sentence(f"{series(names)} cannot go below 0"))
        return Item(" ".join(sentences))

    def _cards(self) -> list[Part]:
        """A table that would only repeat the cards' names is left out."""
        names, columns = self.edition.names, self._columns()
        says_more = any(
            self.edition.column(column)[kind].casefold() not in names.get(kind, "").casefold()
            for kind in self.edition.quantities
            for column in columns
        )
        return [heading("The cards"), _block(f"list {', '.join(columns)}")] * (self.is_tabled and says_more)

    def _unseen_columns(self) -> Iterator[Finding]:
        for name in sorted(
            e for sort, e in self.writer.terms if sort == "column" and e in self.edition.private
        ):
            place = next(
                e.place for e in (*self.tree.definitions, *self.tree.rules) if v.Trait(name) in walk(e)
            )
            message = (
                f"The rules read the column '{name}', which is "
                "private, so the rulebook does not give its values. "
                "If players need them, give the column another header, or show it in the spreadsheet."
            )
            yield Finding("warning", "unseen-column", message, place)

    def _columns(self) -> tuple[str, ...]:
        """Return the columns that play depends on."""
        read = dict.fromkeys(e.name for e in find(v.Trait, self.edition.tree) if not e.is_defined)
        is_typed = any(self.edition.column("type").values()) and has(v.IsA, self.tree)
        names = [name for name in self.edition.words.columns if name in read or (name == "type" and is_typed)]
        names = [name for name in names if name not in ("kind", "name", EFFECT, *self.edition.private)]
        del names[_MOST_COLUMNS:]
        return (*names, *[EFFECT] * bool(self.effects))

    def _kept_in(self, name: str) -> Block:
        return tuple(each for each in self._body(name) if each not in self._told_with_the_end)

    def _aid(self) -> tuple[Item, ...]:
        """Return a turn, the end and the aim in brief. A choice is told by its first words."""
        writer, parts = self.writer, []
        rounds = self._steps("round", self._kept_in("round"))
        turn = [
            *self._turn_start(),
            *self._steps("turn", self._kept_in("turn")),
            *self._turn_end(self._kept_in("turn_end")),
        ]
        has_own_steps = self.has_rounds or "turn" not in self.sections
        for title, lines in (("Each round", rounds * has_own_steps), ("Your turn", turn)):
            parts += [Item(title, tuple(map(_in_brief, lines)), True)] * bool(lines)
        parts += (Item("Also", (_in_brief(each),)) for each in self._first_choice())
        ends = [Item(each.text) for item in self._ending_items() for each in _unlisted(item)]
        if self.rounds and self.has_rounds:
            ends.insert(0, Item(f"The game ends after {writer.amount(self.rounds, 'rounds')}."))
        each_round, scoring = (self._steps(name, self._kept_in(name)) for name in ("round_end", "game_end"))
        if self.has_rounds:
            parts += [Item("After each round", tuple(each_round))] * bool(each_round)
        else:
            scoring[:0] = each_round
        title = "Final scoring" if self.has_rounds and scoring else "Scoring"
        scoring += (
            item
            for each in self._scoring_terms
            if each[0] == "column"
            for item in explained(writer, *each, self.is_tabled)
        )
        parts += [Item(title, tuple(scoring))] * bool(scoring)
        score = [self.goals.score()] * (not self.goals.is_plain_count)
        ends += [Item(text) for text in (*score, self.goals.winner()) if text]
        return (*parts, Item("The end", tuple(ends)))


def _outside_options(tree: object) -> list[Node]:
    inner = {id(each) for own in (*find(st.Option, tree), *find(Effect, tree)) for each in walk(own)}
    return [each for each in walk(tree) if id(each) not in inner]


def _limits(tree: object) -> set[str]:
    """Discarding down to a limit is no example of a move."""
    moves = (each for each in find(st.Move, tree) if isinstance(each.cards, st.Some))
    return {
        each.place
        for each in moves
        if isinstance(getattr(getattr(each.cards, "count", None), "left", None), v.Count)
    }


def _block(name: str) -> Part:
    return Part("block", Item(name))


def _listed(items: Sequence[Item], lead: str = "", is_ordered: bool = True) -> Item:
    """A single step needs no number."""
    if items[1:] or not items:
        return Item(lead, tuple(items), is_ordered)
    (item,) = items
    if not lead:
        return item
    return item._replace(text=f"{lead.removesuffix(':')}, {running_on(item.text)}")


def _unlisted(item: Item) -> Sequence[Item]:
    return item.items or (item,)


def _leading_shuffles(block: Block, stocks: set[v.NamedPile], described: set[str]) -> Iterator[v.NamedPile]:
    for step in block:
        if not (isinstance(step, st.Shuffle) and step.piles in stocks) or step.place in described:
            return
        yield step.piles  # type: ignore[misc]


def _in_brief(item: Item) -> Item:
    """Of each option, keep the sentence that says what it is and when it is open."""
    is_a_choice = all(each.text.startswith(BOLD) for each in item.items)
    return item._replace(items=tuple(map(_shortened, item.items))) if is_a_choice else item


def _shortened(option: Item) -> Item:
    first = sentences_of(option.text)[0]
    is_whole = not option.items and len(plain(option.text)) <= _BRIEF
    return option if is_whole or (option.items and first == option.text) else Item(first)
