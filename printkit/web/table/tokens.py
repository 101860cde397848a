"""Counters, roles and notes, as tokens that lie by their owner."""

from collections import defaultdict
from collections.abc import Iterator

from printkit.core.findings import singular
from printkit.engine.view import View
from printkit.web import Json
from printkit.web.table.names import Names
from printkit.web.table.pictures import Pictures


def tokens_by_seat(view: View, names: Names, pictures: Pictures) -> dict[int, list[Json]]:
    """Seat 0 is the middle of the table. What a team has lies by each of its members."""
    faces = {card.kind.casefold(): card for card in view.box.manifest.cards if card.pile == "tokens"}
    found: dict[int, list[Json]] = defaultdict(list)
    for name in view.names()[len(view.pile_names()) :]:
        place = names.place(name)
        sort = names.layout.kept.get(place.name, "note") if names.layout else "note"
        is_a_teams = names.layout and place.name in names.layout.by_team
        face = faces.get(singular(place.name).casefold())
        for owner, value in _values(view[name], sort, place.owner, names):
            token = {"title": names.title(name), "sort": sort, "value": value}
            for seat in names.scoring_with(owner) if is_a_teams else (owner,):
                found[seat].append(token | {"face": face and pictures.front(face)})
    return found


def _values(words: tuple[str | None, ...], sort: str, owner: int, names: Names) -> Iterator[tuple[int, str]]:
    """Yield whose each token is, and what is on it. A counter stays when it stands at 0."""
    known = [word for word in words if word is not None]
    if not known and words:
        yield from [(owner, "?")] * (sort != "role")
    elif sort == "role":
        yield from ((int(word), "") for word in known if int(word))
    elif sort == "counter":
        yield owner, known[0]
    elif known == ["True"]:
        yield owner, ""
    elif told := [names.say(names.kinds.get(e, e)) for e in known if e not in ("", "False")]:
        yield from ((owner, each) for each in (told if sort == "list" else [", ".join(told)]))
