"""How a game is won and lost, in a few sentences."""

import re
from collections.abc import Iterator
from typing import Any

from printkit.rules.prose.choices import Writer
from printkit.rules.prose.text import sentence, series
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Definition, Effect
from printkit.rules.tree.nodes import Node, find, free_in, has, substitute

_ENDING = (st.Win, st.Lose, st.LastTurns)


def is_an_ending(step: st.Statement, period: str) -> bool:
    """Return whether all that a statement can do is to end the game."""
    if isinstance(step, st.If | st.Whenever | st.For | st.ForPlayer):
        steps = (*step.body, *getattr(step, "otherwise", ()))
        return all(is_an_ending(each, period) for each in steps)
    if isinstance(step, st.End | st.LastTurns):
        return getattr(step, "what", "round") in ("game", "round" if period == "game" else "")
    return isinstance(step, st.Win | st.Lose)


class Goals:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.tree = writer, writer.tree
        changes = [e for e in find(st.Change, self.tree.rules) if isinstance(e.store, v.Score)]
        self.formula = self.tree.defined.get(("formula", "score"))
        self.has_points = bool(changes) or any(
            isinstance(e.source, v.Score) for e in find(st.Transfer, self.tree)
        )
        self.is_scored = bool(self.formula) or self.has_points
        is_negative = self.formula and getattr(self.formula.meaning, "left", None) == v.ZERO
        self.only_loses = bool(is_negative or (changes and not self.formula)) and not self.tree.lowest_wins
        self.only_loses &= all(each.verb != "gain" for each in changes)
        steps = find(st.Statement, self.tree.rules)
        self.can_run_out = ("rounds", "") in self.tree.defined or any(
            isinstance(each, st.LastTurns) or (isinstance(each, st.End) and each.what != "turn")
            for each in steps
        )
        teams = self.tree.defined.get(("teams", ""))
        self.is_solo = writer.edition.players[-1] == 1
        self.is_together = self.is_solo or bool(teams and writer.edition.number(teams.meaning) == 1)
        self.side = "team" if teams or ("team size", "") in self.tree.defined else "player"
        self.wins, self.losses = has(st.Win, self.tree.rules), has(st.Lose, self.tree.rules)

    def _best(self) -> str:
        """Return words like "the most points"."""
        best, seat = "min" if self.tree.lowest_wins else "max", v.PlayerVariable("winner")
        number: Any = v.Score(seat)
        if self.formula and not self.has_points and isinstance(self.formula.meaning, v.Stored | v.Count):
            number = substitute(self.formula.meaning, {v.Acting(): seat})
        self.writer.start(())
        return self.writer.most(best, v.Tally(seat, number))

    @property
    def is_plain_count(self) -> bool:
        """Whether the winner is named without any word of points."""
        return bool(self.formula) and not self._best().endswith("points")

    def score(self) -> str:
        """Return the sentence that defines a score, if the rules have one."""
        return (
            self.writer.comments.worded(self.formula.place, self._score(self.formula)) if self.formula else ""
        )

    def _score(self, formula: Definition) -> str:
        writer, meaning = self.writer, formula.meaning
        writer.start([v.Acting()])
        whose = "your team’s" if formula.same_for == "team" and not self.is_together else "your"
        if isinstance(meaning, v.Arithmetic) and meaning.sign == "-" and meaning.left == v.ZERO:
            return sentence(f"you lose {writer.amount(meaning.right, 'points')}")
        more = ", plus any points that you have scored" * self.has_points
        return sentence(f"{whose} score is {writer.value(meaning)}{more}")

    def winner(self) -> str:
        """Return who wins a game that no rule has decided."""
        return self.writer.comments.worded(self.writer.comments.winning, self._winner())

    def _winner(self) -> str:
        if not self.can_run_out and (self.wins or self.losses):
            return f"The last {self.side} left wins." * (self.losses and not self.is_together)
        if self.is_together and self.wins:
            return f"If the game ends in any other way, you {'all ' * (not self.is_solo)}lose."
        if self.is_together:
            return "See how good a score you can make." * self.is_scored
        if not self.is_scored:
            return "If the game ends with no winner, those who are still in share the win." * (
                not self.wins or self.losses
            )
        unless = "if nobody has won by the end, " * (self.wins or self.losses)
        if self.only_loses:
            return sentence(f"{unless}the {self.side} who has lost the fewest points wins")
        return sentence(f"{unless}the {self.side} with {self._best()} wins")

    def ties(self) -> list[str]:
        if self.is_together or not self.is_scored or (not self.can_run_out and (self.wins or self.losses)):
            return []
        seat, sentences = v.PlayerVariable("tied"), list[str]()
        for each in (e for e in self.tree.definitions if e.sort == "tie break"):
            instead, after = self.writer.comments.take(each.place)
            self.writer.start(())
            lead = "If that is tied too," if sentences else "In a tie,"
            sentences.append(
                f"{self._tie_break(lead, each, seat) if instead is None else instead} {after}".strip()
            )
        tied = "are still tied" if sentences else "tie"
        return [
            *sentences,
            f"{self.side.capitalize()}s who {tied} share the win.".replace("Teams who", "Teams that"),
        ]

    def _tie_break(self, lead: str, rule: Definition, seat: v.PlayerVariable) -> str:
        number: Any = substitute(rule.meaning, {v.Acting(): seat})
        if (
            isinstance(number, v.Count)
            and (where := getattr(number.things, "where", None))
            and isinstance(where.variable, v.Player)
        ):
            tests = v.conjuncts(substitute(where.test, {where.variable: seat}))
            test = v.all_of(each for each in tests if each != v.Same(seat, seat)) or tests[0]
            players = v.Players(where=v.Where(seat, test))
            return f"{lead} {self.writer.players(players, 'the tied')} wins."
        is_fewest = isinstance(number, v.Arithmetic) and number.sign == "-" and number.left == v.ZERO
        best = self.writer.most(
            "min" if is_fewest else "max", v.Tally(seat, number.right if is_fewest else number)
        )
        return f"{lead} the tied {self.side} with {best} wins."

    def aim(self) -> list[str]:
        sentences = ["You all win or lose together."] * (self.is_together and not self.is_solo)
        for sort, verb in ((st.Win, "win"), (st.Lose, "lose")):
            if tests := list(dict.fromkeys(self._ways(sort))):
                sentences.append(f"You {verb} if {series(tests, 'or')}.")
            elif has(sort, self.tree.rules):
                sentences.append(f"The rules give a way to {verb} outright.")
        if self.losses and not self.is_together:
            is_a_duel = list(self.writer.edition.players) == [2]
            sentences.insert(0, "Outlast your opponent." if is_a_duel else f"Be the last {self.side} left.")
        if self.is_scored and not (self.is_together and self.wins) and (self.can_run_out or not sentences):
            best, other = self._best(), bool(sentences) and not self.is_together
            if other:
                sentences.append(f"If the game ends before that, the {self.side} with {best} wins.")
            elif self.only_loses:
                sentences.append("Lose as few points as you can.")
            elif self.is_together:
                sentences.append(f"Make as {'low' if self.tree.lowest_wins else 'high'} a score as you can.")
            else:
                sentences.append(
                    f"{'Be the team to end' if self.side == 'team' else 'End'}"
                    f" the game with {best.replace(' their ', ' your ')}."
                )
            is_told = self.formula and not self.is_plain_count and not has(v.Formula, self.formula)
            sentences += [self.score()] * bool(is_told)
        return sentences

    def _ways(self, sort: type[st.Win | st.Lose]) -> Iterator[str]:
        """Yield the conditions, where nothing but tests leads to a win or a loss."""
        for rule in (each for each in self.tree.rules if not isinstance(each, Effect)):
            for part in rule.sections:
                for test, step in _paths(part.body, ()):
                    winner = _winner(step) if isinstance(step, sort) else None
                    if test and winner and free_in(test) <= {winner}:
                        self.writer.start([v.Active() if self.is_together else winner])
                        self.writer.section = "turn"
                        is_final = getattr(rule, "name", "") == "game_end"
                        words = re.sub(r"^you have no \w+$", r"\g<0> left", self.writer.test(test))
                        yield words + " at the end" * is_final


def _winner(step: st.Win | st.Lose) -> Node | None:
    if isinstance(step.who, v.Players):
        return None if step.who.where or step.who.besides else v.Active()
    return step.who if isinstance(step.who, v.Active | v.PlayerVariable) else None


def _paths(
    block: st.Block, tests: tuple[v.Condition, ...]
) -> Iterator[tuple[v.Condition | None, st.Statement]]:
    for step in block:
        if isinstance(step, st.If):
            yield from _paths(step.body, (*tests, step.test))
            yield from _paths(step.otherwise, (*tests, v.negated(step.test)))
        elif isinstance(step, st.For | st.Whenever) and not getattr(step, "test", None):
            yield from (
                _paths(step.body, tests) if not getattr(getattr(step, "among", 0), "where", None) else ()
            )
        elif isinstance(step, st.Win | st.Lose) and (where := getattr(step.who, "where", None)):
            yield v.all_of([*tests, where.test]), step.but(who=where.variable)
        else:
            yield v.all_of(tests), step
