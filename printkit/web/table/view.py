"""What the page is told about a game: only what one seat's Observation holds."""

from collections.abc import Mapping, Sequence

from printkit.engine.interface import engine_of, result_of, sides_of
from printkit.web import Json
from printkit.web.table.log import Line
from printkit.web.table.match import Match
from printkit.web.table.pictures import Pictures
from printkit.web.table.piles import Piles
from printkit.web.table.plain_table import PlainTable
from printkit.web.table.question import Question
from printkit.web.table.scores import known_scores
from printkit.web.table.tokens import tokens_by_seat

_LINES_SENT, _MOST_FLIGHTS = 30, 60


class SeatView:
    """`people` has every seat's name."""

    def __init__(self, match: Match, seat: int, pictures: Pictures, people: Mapping[int, str]) -> None:
        self._match, self._names, self._pictures, self._people = match, match.names, pictures, people
        self._seat, self._seen, self._say = seat, match.playout.observe(seat), match.names.say
        self._piles = Piles(match, self._seen, pictures)

    def to_json(self, lines: Sequence[Line], fresh: int) -> Json:
        """The last `fresh` of the log's `lines` are since the seat's last move."""
        match, rules, scores = self._match, self._match.rules, self._scores()
        tokens = tokens_by_seat(self._seen.view, self._names, self._pictures)
        asking = engine_of(rules).asking(rules)
        words = [(0, self._say("Round {n}", n=asking.round))] * (asking.round > 1)
        for seat, title in (*words, *((seat, self._say("Out")) for seat in asking.out)):
            tokens[seat].append({"title": title, "sort": "flag", "value": "", "face": None})
        latest = self._seen.events(match.steps[-1].first_event if match.steps else 0)
        result, told = self._result(), self.log(lines[-max(_LINES_SENT, fresh) :])
        told += [{"seat": 0, "text": result["verdict"]}] if result else []
        flights = [[each.pile, each.target] for each in latest if each.what == "move"]
        return {
            "seats": [
                {"name": self._people[seat], "score": score, "team": self._team(seat), "tokens": tokens[seat]}
                for seat, score in enumerate(scores, 1)
            ],
            "piles": [each | {"spoken": self.words(each["spoken"])} for each in self._piles.to_json()],
            "tokens": tokens[0],
            "dice": list(engine_of(rules).dice(rules)),
            "trick": self._trick(),
            "log": told,
            "fresh": fresh + bool(result),
            "flights": flights[:_MOST_FLIGHTS],
            "result": result,
        }

    def words(self, text: str) -> str:
        return self._names.finished(text, self._people, self._seat)

    def log(self, lines: Sequence[Line]) -> list[Json]:
        return [{"seat": line.seat, "text": self.words(line.text)} for line in lines]

    def question(self, question: Question, lines: Sequence[Line]) -> Json:
        moves = zip(question.labels, question.options, question.clicks, question.outcomes, strict=True)
        about = [self._names.card(str(self._seen.view[pile][at])) for pile, at in question.about]
        return {
            "text": self.words(question.text),
            "context": question.effect or self._cause(lines, about) * question.is_out_of_turn,
            "about": [f"card/{pile}/#{at + 1}" for pile, at in question.about],
            "moves": [
                {
                    "label": self.words(label),
                    "option": self.words(option),
                    "short": self.words(question.short(option)),
                    "clicks": clicks,
                    "outcome": " ".join(map(self.words, outcome.splitlines())),
                }
                for label, option, clicks, outcome in moves
            ],
            "whyNot": {f"card/{pile}/#{at + 1}": text for (pile, at), text in question.why_not().items()},
        }

    def _cause(self, lines: Sequence[Line], about: Sequence[str]) -> str:
        """Return the deed that a seat is asked to answer, with any card that it does not name."""
        active = engine_of(self._match.rules).asking(self._match.rules).active
        text = next((self.words(line.text) for line in reversed(lines) if line.seat == active), "")
        unnamed = [card for card in about if card not in text]
        return f"{text.removesuffix('.')}: {', '.join(unnamed)}." if text and unnamed else text

    def _scores(self) -> list[object]:
        """'?' for a score that hangs on cards that the seat cannot see."""
        rules, layout = self._match.rules, self._names.layout
        if isinstance(rules, PlainTable) or (layout and not layout.is_scored):
            return [None] * rules.table.players
        if rules.ending or (layout and not layout.has_a_formula) or self._sees_all_that_scores():
            return list(rules.scores())
        return ["?" if score is None else score for score in known_scores(self._seen, rules.scores())]

    def _sees_all_that_scores(self) -> bool:
        facts, view = engine_of(self._match.rules).facts, self._seen.view
        if not facts or facts.scored_piles is None or self._match.table.secrets:
            return False
        scored = (name for name in view.pile_names() if self._names.place(name).name in facts.scored_piles)
        return all(None not in view[name] for name in scored)

    def _team(self, seat: int) -> str:
        teams = self._names.teams
        letters = (
            "ABCDEFGH"[at % 8] for at, team in enumerate(teams) if teams[1:] and team[1:] and seat in team
        )
        return next((self._say("Team {letter}", letter=letter) for letter in letters), "")

    def _trick(self) -> Json:
        trick, faces = self._match.tricks.lying, {}
        for card in reversed(self._match.table.box.manifest.cards):
            faces[card.kind] = card
        cards = {seat: self._piles.card(faces[kind]) for seat, kind in trick.cards.items()}
        return {"cards": cards, "winner": trick.winner}

    def _result(self) -> Json | None:
        rules, language = self._match.rules, self._names.language
        if not rules.ending:
            return None
        winners, sides = result_of(rules)[1], sides_of(rules)
        who = language.listing(map(self._names.seat, winners))
        if len(sides) == 1 or list(winners) == [self._seat]:
            verdict = self._say("You win!" if winners else "You lose")
        elif winners[1:] and winners not in sides:
            verdict = self._say("{who} share the win", who=who)
        elif winners:
            verdict = language.count(len(winners), "{who} wins!", "{who} win!", who=who)
        else:
            verdict = self._say("Nobody wins")
        # Where the rules give no reason, the stock one may not be the real one.
        reason = (
            ""
            if rules.ending == "the last turn was played"
            else self._say("The game is over: {why}.", why=self._say(str(rules.ending)))
        )
        return {"verdict": self.words(verdict), "reason": reason, "winners": winners}
