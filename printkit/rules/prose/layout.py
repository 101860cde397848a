"""The sentences that lay out the table: its piles, its counters, and who plays with whom."""

from collections.abc import Iterator

from printkit.core.findings import plural, singular
from printkit.rules.card_words import played_cards
from printkit.rules.prose.choices import Writer
from printkit.rules.prose.kinds import Noun, cover
from printkit.rules.prose.numbers import is_countable
from printkit.rules.prose.text import Item, bold, live, sentence, series
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Kept, PileSpec

_SEEN = {
    "everyone": "face up",
    "nobody": "face down",
    "owner": "hidden from the others",
    "top": "with only its top card showing",
    "active player": "seen only by the player whose turn it is",
    "others": "held facing the others, so that its owner cannot see it",
}


def stocks(writer: Writer, shuffled: set[str]) -> Iterator[Item]:
    """Yield a step for each pile that starts with cards in it. The deck comes last, as "the other cards"."""
    edition = writer.edition
    holding = [each for each in writer.tree.piles if each.holds and edition.manifest.total(each.holds)]
    for spec in sorted(holding, key=lambda each: each.holds == "deck"):
        count = live(edition.manifest.total(spec.holds), f"count(pile={spec.holds!r})")
        kinds = {
            card.kind: 0
            for card in played_cards(edition.manifest)
            if card.pile == spec.holds and card.quantity
        }
        is_whole = all(
            edition.quantities[kind] == edition.manifest.quantities(spec.holds)[kind] for kind in kinds
        )
        nouns = cover(edition, kinds, 6) if holding[1:] and spec.holds != "deck" and is_whole else []
        if nouns:
            cards = f"the {count} {series([each.many for each in nouns])}"
        elif spec.holds == "deck":
            cards = f"the {'other ' * bool(holding[1:])}{count} cards"
        else:
            cards = f"the {count} {singular(spec.holds)} cards"
        start = f"Shuffle {cards}, and put them" if spec.name in shuffled else f"Put {cards}"
        yield Item(
            writer.comments.worded(spec.place, f"{start} {_SEEN[spec.seen_by]} as the {bold(spec.title)}.")
        )


def places(writer: Writer, used: set[str]) -> Iterator[Item]:
    """Yield the steps that make room for the other piles that the book speaks of."""
    specs = [
        e for e in writer.tree.piles if e.name in used and not e.holds and e.name not in ("aside", "trick")
    ]
    sentences, is_solo = [], writer.edition.players[-1] == 1
    for lead, own in (
        ("Leave room on the table for", [e for e in specs if not e.is_own]),
        ("Each team has", [e for e in specs if e.by_team]),
        ("Each player has", [e for e in specs if e.is_own and not e.by_team]),
    ):
        plain = [_pile(writer, each) for each in own if each.place not in writer.comments.instead]
        sentences += [
            f"{'You have' if lead.startswith('Each p') and is_solo else lead} {series(plain)}."
        ] * bool(plain)
        sentences += (writer.comments.worded(each.place, "") for each in own)
    if any(each.seen_by == "everyone" for each in specs):
        sentences.append("Cards lie face up, unless these rules say otherwise.")
    if text := " ".join(filter(None, sentences)):
        yield Item(text)


def _pile(writer: Writer, spec: PileSpec) -> str:
    title = spec.title
    if spec.by:
        words = f"{Noun(title, title).indefinite.replace(title, bold(title))} for each {spec.by}"
    elif spec.is_several and spec.slots:
        words = f"{writer.figure(spec.slots)} {bold(plural(title))}"
    else:
        words = (
            f"the {bold(title)}"
            if not spec.is_own
            else Noun(title, title).indefinite.replace(title, bold(title))
        )
    details = [] if spec.seen_by == "everyone" else [_SEEN[spec.seen_by]]
    if spec.columns and isinstance(spec.slots, v.Arithmetic):
        details.insert(0, f"{writer.figure(spec.slots.left)} rows of {writer.figure(spec.columns)} spaces")
    elif spec.slots and not spec.is_several:
        details.insert(0, f"a row of {writer.figure(spec.slots)} spaces")
    return f"{words} ({', '.join(details)})" if details else words


def counters(writer: Writer, used: set[str]) -> Iterator[Item]:
    kept = [each for each in writer.tree.kept if each.name in used]
    sentences: list[str] = []
    plain = [e for e in kept if e.sort == "counter" and e.place not in writer.comments.instead]
    for each in (e for e in plain if e.lasts == "turn" and e.start == v.ZERO and writer.is_had(e.name)):
        lasts = "last" if is_countable(each.name) else "lasts"
        sentences.append(sentence(f"{bold(each.name)} {lasts} only for the turn: what is left then is lost"))
    plain = [e for e in plain if e.lasts != "turn" or e.start != v.ZERO or not writer.is_had(e.name)]
    brief, sentences = sentences, []
    for lead, own in (
        ("Each player starts with", [e for e in plain if e.is_own and not e.by_team]),
        ("Each team starts with", [e for e in plain if e.by_team]),
        ("The table starts with", [e for e in plain if not e.is_own]),
    ):
        sentences += [f"{lead} {series([_start(writer, each) for each in own])}."] * bool(own)
    for each in plain:
        if each.lasts == "turn" or (each.lasts == "round" and writer.period == "round"):
            start = writer.figure(each.start or v.ZERO)
            verb = "go" if is_countable(each.name) else "goes"
            sentences.append(
                sentence(
                    f"{'the ' * (not writer.is_had(each.name))}{each.name}"
                    f" {verb} back to {start} at the start of each {each.lasts}"
                )
            )
        sentences += [f"Keep your {each.name} secret."] * each.is_secret
    if names := [each.name for each in kept if each.may_be_negative]:
        brief.append(sentence(f"{series(names)} can go below 0"))
    sentences += (*brief, *(writer.comments.worded(each.place, "") for each in kept))
    if text := " ".join(filter(None, sentences)):
        yield Item(text)


def _start(writer: Writer, kept: Kept) -> str:
    start, name = kept.start or v.ZERO, kept.name
    if not writer.is_had(name):
        return f"{Noun(name, name).indefinite.replace(name, bold(name))} of {writer.figure(start)}"
    number = writer.edition.number(start)
    if number is None:
        return f"{bold(name)} equal to {writer.value(start)}"
    return f"{writer.figure(start) if number else 'no'} {bold(singular(name) if number == 1 else name)}"


def sides(writer: Writer) -> str:
    """Return a sentence on teams, if there are any."""
    teams, size = (
        writer.edition.number(each.meaning) if (each := writer.tree.defined.get((sort, ""))) else None
        for sort in ("teams", "team size")
    )
    if teams == 1 or not (teams or size):
        return ""
    if size == 2:
        return "Play in pairs, with partners sitting opposite each other. Partners share their score."
    return (
        f"Form {f'{teams} equal teams' if teams else f'teams of {size}'}"
        ", and sit so that they take turns. A team shares its score."
    )
