"""What the page is told about a game: only what one seat's Observation holds."""

from itertools import pairwise
from typing import cast

from printkit.core.findings import capital, listing
from printkit.engine.events import Event
from printkit.engine.interface import engine_of, result_of, sides_of
from printkit.engine.observation import Observation
from printkit.engine.table import ALL_BUT, NOBODY, TOP_ONLY
from printkit.web.table.clicks import Clicks, piles_in
from printkit.web.table.copies import Copy, deck_of
from printkit.web.table.match import MadeMove, Match
from printkit.web.table.pictures import Pictures
from printkit.web.table.plain_table import PlainTable
from printkit.web.table.scores import known_scores
from printkit.web.table.story import SECRET, headline, sentences

Json = dict[str, object]
LONGEST_ROW = 14


class SeatView:
    def __init__(self, match: Match, seat: int, pictures: Pictures) -> None:
        self._match, self._names, self._pictures = match, match.names, pictures
        self._seen: Observation = match.playout.observe(seat)
        latest = self._seen.events(match.steps[-1].first_event if match.steps else 0)
        self._moved = [event for event in latest if event.what == "move"]
        self._touched = {name for event in self._moved for name in (event.pile, event.target)}
        self._mixed = match.copies.mixed_decks()
        self._order = {card.id: at for at, card in enumerate(match.table.box.manifest.cards)}

    def to_json(self, may_move: bool) -> Json:
        match, view = self._match, self._seen.view
        piles, scores = view.pile_names(), self._scores()
        return {
            "seats": [
                {
                    "name": self._names.seat(seat),
                    "score": scores[seat - 1],
                    "isBot": seat > match.setup.people,
                    "team": self._team(seat),
                }
                for seat in match.table.seats
            ],
            "piles": [self._pile(name) for name in piles if self._is_laid_out(name)],
            "notes": [note for name in view.names()[len(piles) :] if (note := self._note(name))],
            "dice": list(engine_of(match.rules).dice(match.rules)),
            "moves": self._moves() if may_move else [],
            "log": self.log(),
            "flights": self._flights(),
            "result": self._result(),
        }

    def log(self) -> list[Json]:
        """Every move of the game. Each is put into words once."""
        told = self._match.logs.setdefault(self._seen.seat, [])
        if steps := self._match.steps[len(told) :]:
            start = steps[0].first_event
            events = self._seen.events(start)
            bounds = pairwise([*(step.first_event - start for step in steps), len(events)])
            told += (self._entry(step, events[a:b]) for step, (a, b) in zip(steps, bounds, strict=True))
        return [entry for entry in told if entry]

    def _entry(self, step: MadeMove, events: list[Event]) -> Json | None:
        """None for a move that met a fault, which has no account of itself."""
        if not events or events[0].what != "decide":
            return None
        if step.is_anonymous and step.seat != self._seen.seat:
            # Whose card was looked at would narrow down who looked.
            everyone = self._match.setup.players
            seen = [event for event in events[1:] if event.what != "show" or len(event.audience) == everyone]
            return {"seat": 0, "who": "Someone", "move": SECRET, "then": sentences(seen, self._names, 0)}
        return {
            "seat": step.seat,
            "who": self._names.seat(step.seat),
            "move": headline(events, step.label, self._names),
            "then": sentences(events[1:], self._names, step.seat),
        }

    def _scores(self) -> list[object]:
        """'?' for a score that hangs on cards that the seat cannot see."""
        rules, layout = self._match.rules, self._names.layout
        if isinstance(rules, PlainTable) or (layout and not layout.is_scored):
            return [None] * rules.table.players
        if rules.ending:
            return list(rules.scores())
        return ["?" if score is None else score for score in known_scores(self._seen, rules.scores())]

    def _is_laid_out(self, name: str) -> bool:
        place, match = self._names.place(name), self._match
        is_fixed = place.slot or place.name in ("hand", "discard", "table", "trick", *match.tricks)
        is_in_use = name in match.used_piles or name in self._touched or self._seen.view[name]
        return bool(is_fixed or is_in_use)

    def _pile(self, name: str) -> Json:
        place, cards = self._names.place(name), self._seen.view[name]
        copies = self._match.copies.piles[name]
        names, layout = self._names, self._names.layout
        is_several = names.is_one_of_several(name)
        is_shared = layout and place.name in layout.by_team
        title = (
            f"{place.name} {names.slot_word(name)}"
            if is_several
            else f"team’s {place.name}"
            if is_shared
            else place.name
        )
        return {
            "name": name,
            "title": capital(
                title.replace(f"{place.name} ", f"{place.name}: ")
                if is_several and names.slot_word(name) != place.slot
                else title
            ),
            "spoken": names.pile(name) + (f", {names.slot(name)}" if place.slot and not is_several else ""),
            "columns": layout and layout.widths.get(place.name),
            "tags": self._tags(name),
            "owner": place.owner,
            "style": self._style(name),
            "cards": [kind and self._card(copy) for kind, copy in zip(cards, copies, strict=True)],
        } | self._backs(name)

    def _team(self, seat: int) -> str:
        teams = self._names.teams
        return next(
            (
                f"Team {'ABCDEFGH'[at % 8]}"
                for at, team in enumerate(teams)
                if teams[1:] and team[1:] and seat in team
            ),
            "",
        )

    def _tags(self, name: str) -> list[Json]:
        """Return what lies on each card. Of one that the seat cannot see, what it has been told."""
        rules, tags = self._match.rules, []
        for at, kind in enumerate(self._seen.view[name]):
            shown = engine_of(rules).showing(rules, name, at)
            words = [mark for mark in shown.marks if mark != "tapped" and kind]
            words += [f"{count} {counter}".strip() for counter, count in shown.counters.items()]
            words += [f"{bonus:+} {column}" for column, bonus in shown.bonuses.items() if kind]
            words += [] if kind else self._hints(name, at)
            tags.append({"words": words, "isTapped": "tapped" in shown.marks, "playedBy": shown.played_by})
        return tags if any(any(tag.values()) for tag in tags) else []

    def _hints(self, name: str, at: int) -> list[str]:
        if self._match.table.piles[name].seen_by > ALL_BUT:
            return []
        lacks = self._seen.memory.piles[name][at].lacks
        possible = self._match.table.box.manifest.quantities().keys() - lacks
        told = (cast(tuple[object, frozenset[str]], e.value) for e in self._seen.events() if e.what == "hint")
        return list(dict.fromkeys(str(value) for value, kinds in told if lacks and possible <= kinds))

    def _backs(self, name: str) -> Json:
        """Card by card, unless all are the usual one. A stack shows only its top card."""
        copies, usual = self._match.copies, self._pictures.back
        backs = [
            usual if deck_of(copy.card) in self._mixed else self._pictures.back_of_deck(copy.card)
            for copy in copies.piles[name][: 1 if self._style(name) == "stack" else None]
        ]
        return {"backs": backs} if any(back != usual for back in backs) else {}

    def _style(self, name: str) -> str:
        place, table, layout = self._names.place(name), self._match.table, self._names.layout
        pile = table.piles[name]
        if self._names.is_one_of_several(name):
            return "row" if layout and name in layout.rows else "stack"
        if place.slot:
            return "slot"
        if pile.seen_by < ALL_BUT:
            return "row"
        if place.owner and place.name == "hand":
            return "hand"
        if layout and name == "trick":
            return "played"
        if place.owner and place.name in self._match.tricks:
            return "trick"
        if place.name == "table" or pile.seen_by > 0:
            return "row"
        is_heap = name not in layout.rows if layout else "discard" in name
        is_source = any(source is pile for source in table.sources.values())
        is_stack = is_heap or is_source or pile.seen_by in (NOBODY, TOP_ONLY) or len(pile) > LONGEST_ROW
        return "stack" if is_stack else "row"

    def _card(self, copy: Copy) -> Json:
        card = copy.card
        known = {"id": copy.number, "kind": card.kind, "name": card.title, "order": self._order[card.id]}
        return known | self._pictures.front(card)

    def _note(self, name: str) -> Json | None:
        place = self._names.place(name)
        words = [
            self._names.card(word) for word in self._seen.view.cards(name) if word not in ("", "0", "False")
        ]
        sort = self._names.layout and self._names.layout.kept.get(place.name)
        if self._seen.view[name] == (None,):
            words = ["?"]
        elif sort == "role" and words:
            words = [self._names.seat(int(words[0]))]
        if not words:
            return None
        return {
            "title": capital(place.name),
            "owner": place.owner,
            "words": [] if words == ["True"] else words,
        }

    def _moves(self) -> list[Json]:
        clicks = Clicks(self._seen, self._names)
        return [
            {
                "label": self._names.with_slot(self._names.move(move), piles_in(targets)),
                "verb": capital(str(move[0]).replace("_", " ")),
                "clicks": targets,
            }
            for move in self._seen.moves
            for targets in [clicks.of(move)]
        ]

    def _flights(self) -> list[Json]:
        """The cards that the last move, or the deal, took from pile to pile."""
        moved = self._match.copies.moved
        everything = [copy for pile in self._match.copies.piles.values() for copy in pile]
        # A face for each kind. A card of it that went unseen must not lend its own.
        visible = {
            copy.number
            for name, pile in self._match.copies.piles.items()
            for kind, copy in zip(self._seen.view[name], pile, strict=True)
            if kind
        }
        faces = {
            copy.card.kind: Copy(-1, copy.card) for copy in sorted(everything, key=lambda copy: copy.number)
        }
        faces |= {copy.card.kind: copy for copy in moved if copy.number in visible}
        return [
            {
                "from": event.pile,
                "to": event.target,
                "card": self._card(faces[event.card]) if event.card else None,
            }
            for event in self._moved
        ]

    def _result(self) -> Json | None:
        rules = self._match.rules
        if not rules.ending:
            return None
        winners = result_of(rules)[1]
        sides = sides_of(rules)
        if len(sides) == 1:
            verdict = f"You{' all' if sides[0][1:] else ''} {'win!' if winners else 'lose'}"
        elif winners[1:] and winners in sides:
            verdict = f"{listing([self._names.seat(seat) for seat in winners], most=len(winners))} win!"
        elif len(winners) == 1:
            verdict = f"{self._names.does(winners[0], 'win')}!"
        else:
            who = listing([self._names.seat(seat) for seat in winners], most=len(winners))
            verdict = f"{who} share the win" if winners else "Nobody wins"
        return {"verdict": verdict, "reason": f"{capital(str(rules.ending))}.", "winners": winners}
