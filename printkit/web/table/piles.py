"""The piles as one seat sees them, for the page."""

import re
from typing import cast

from printkit.core.model import Card
from printkit.engine.interface import engine_of
from printkit.engine.observation import Observation
from printkit.engine.table import ALL_BUT, NOBODY, TOP_ONLY
from printkit.web import Json
from printkit.web.table.copies import deck_of
from printkit.web.table.match import Match
from printkit.web.table.pictures import Pictures

LONGEST_ROW = 14


class Piles:
    def __init__(self, match: Match, seen: Observation, pictures: Pictures) -> None:
        self._match, self._names, self._seen, self._pictures = match, match.names, seen, pictures
        self._mixed = match.copies.mixed_decks()
        self._order = {card.id: at for at, card in enumerate(match.table.box.manifest.cards)}

    def to_json(self) -> list[Json]:
        view = self._seen.view
        return [self._pile(name) for name in view.pile_names() if self._has_a_place(name) or view[name]]

    def card(self, card: Card) -> Json:
        """Copies that look alike are told alike: which is which would show what else a rival holds."""
        known = {"id": self._order[card.id], "kind": self._names.numbers[card.kind], "name": card.title}
        # The log names a card by its kind, which is hard to read on a small face.
        kind = self._names.kinds[card.kind]
        return known | self._pictures.front(card) | ({} if kind in card.title else {"kindName": kind})

    def _has_a_place(self, name: str) -> bool:
        place, plan = self._names.place(name), self._match.plan
        return bool(place.slot) or place.name in ("table", "trick", *plan.tricks, *plan.room)

    def _pile(self, name: str) -> Json:
        names, layout, table = self._names, self._names.layout, self._match.table
        place, copies, style = names.place(name), self._match.copies.piles[name], self._style(name)
        is_spare = not place.owner and table.sources.get("supply") is table.piles[name] and style == "stack"
        title, is_several = names.title(name), names.is_one_of_several(name)
        cards = zip(self._seen.view[name], copies, strict=True)
        return {
            "name": name,
            "title": names.say("{pile} (team)", pile=title)
            if layout and place.name in layout.by_team
            else title,
            "spoken": names.pile(name) + (f", {names.slot(name)}" if place.slot and not is_several else ""),
            "columns": layout and layout.widths.get(place.name),
            "tags": self._tags(name),
            "owner": place.owner,
            "style": style,
            "isSpare": is_spare,
            "isAside": is_spare or not self._has_a_place(name),
            "room": self._match.plan.room.get(place.name, 1),
            "cards": [kind and self.card(copy.card) for kind, copy in cards],
        } | self._backs(name, style)

    def _tags(self, name: str) -> list[Json]:
        """Return what lies on each card. Of one that the seat cannot see, what it has been told."""
        rules, say, tags = self._match.rules, self._names.say, []
        for at, kind in enumerate(self._seen.view[name]):
            shown = engine_of(rules).showing(rules, name, at)
            words = [self._mark(mark) for mark in shown.marks if mark != "tapped" and kind]
            words += [f"{count} {say(counter)}".strip() for counter, count in shown.counters.items()]
            words += [f"{bonus:+} {say(column)}" for column, bonus in shown.bonuses.items() if kind]
            words += [] if kind else self._hints(name, at)
            tags.append({"words": words, "isTapped": "tapped" in shown.marks})
        return tags if any(any(tag.values()) for tag in tags) else []

    def _mark(self, mark: str) -> str:
        """One that is named after a move says that this was done, and not that it still holds."""
        verbs = {str(step.move[0]) for step in self._match.steps} if self._names.language.is_english else ()
        is_past = any(re.fullmatch(f"{re.escape(verb)}.?e?d", mark) for verb in verbs)
        return f"was {mark}" if is_past else self._names.say(mark)

    def _hints(self, name: str, at: int) -> list[str]:
        if self._match.table.piles[name].seen_by > ALL_BUT:
            return []
        lacks = self._seen.memory.piles[name][at].lacks
        possible = self._match.table.box.manifest.quantities().keys() - lacks
        told = (cast(tuple[object, frozenset[str]], e.value) for e in self._seen.events() if e.what == "hint")
        return [*dict.fromkeys(self._names.say(str(e)) for e, kinds in told if lacks and possible <= kinds)]

    def _backs(self, name: str, style: str) -> Json:
        """Card by card, unless all are the usual one. A stack shows only its top card."""
        usual = self._pictures.back
        backs = [
            usual if deck_of(copy.card) in self._mixed else self._pictures.back_of_deck(copy.card)
            for copy in self._match.copies.piles[name][: 1 if style == "stack" else None]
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
        if (layout and name == "trick") or (place.owner and place.name in self._match.plan.tricks):
            return "trick"
        if place.name == "table" or pile.seen_by > 0:
            return "row" if pile.seen_by in (0, self._seen.seat) or self._has_a_place(name) else "stack"
        is_heap = name not in layout.rows if layout else "discard" in name
        is_source = any(source is pile for source in table.sources.values())
        is_long = max(len(pile), self._match.plan.room.get(place.name, 0)) > LONGEST_ROW
        return "stack" if is_heap or is_source or is_long or pile.seen_by in (NOBODY, TOP_ONLY) else "row"
