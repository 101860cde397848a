"""The deck holds what the game file's [[expect]] rules say."""

from collections import Counter
from collections.abc import Iterator, Sequence

from printkit.core.findings import Finding, counted, listing
from printkit.core.model import PILES, Card, Expectation, Game, Manifest, absent_values


def check_composition(game: Game, manifest: Manifest) -> list[Finding]:
    findings = []
    edition = f" of the {manifest.edition} edition" if len(game.editions) > 1 else ""
    # A game may keep all its cards in piles that it names itself.
    if not any(card.quantity for card in manifest.cards if card.pile not in PILES[1:]):
        message = f"The deck{edition} has no cards. Give a row of the deck a quantity above 0."
        where = manifest.cards[0].where if manifest.cards else ""
        findings.append(Finding("error", "empty-deck", message, where))
    every_row = [card for other in game.editions.values() for card in other.cards]
    for rule in game.expectations:
        if rule.edition in (None, manifest.edition):
            cards = [card for card in manifest.cards if rule.covers(card)]
            subject = _subject(rule, manifest.edition if edition else "")
            hint = next(absent_values(rule.where, every_row), "")
            broken = [*_check_count(rule, cards, subject, hint), *_check_equal(rule, cards, subject)]
            findings += broken or _check_spelling(rule, hint)
    return findings


def _subject(rule: Expectation, edition: str) -> str:
    tests = [
        f"{column} is {listing([repr(v) for v in values], last='or')}"
        for column, values in rule.where.items()
    ]
    if tests:
        return f"whose {' and '.join(tests)}" + (f" in the {edition} edition" if edition else "")
    return f"in the {edition} deck" if edition else "in the deck"


def _check_count(rule: Expectation, cards: Sequence[Card], subject: str, hint: str) -> Iterator[Finding]:
    total = sum(card.quantity for card in cards)
    for bound, wording, broken in (
        (rule.count, "", total != rule.count),
        (rule.least, "at least ", total < (rule.least or 0)),
        (rule.most, "at most ", total > (rule.most or 0)),
    ):
        if bound is not None and broken:
            change = f"Add {bound - total:,}" if total < bound else f"Take out {total - bound:,}"
            message = (
                f"Expected {wording}{counted(bound, 'card')} {subject}, but found {total:,}. "
                f"{change}, or change this [[expect]]. {hint}"
            ).rstrip()
            yield Finding("error", "composition", message, rule.place)


def _check_equal(rule: Expectation, cards: Sequence[Card], subject: str) -> Iterator[Finding]:
    if rule.equal is None or not cards:
        return
    spellings: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for card in cards:
        value = card.value(rule.equal)
        totals[spellings.setdefault(value.casefold(), value)] += card.quantity
    usual = Counter(totals.values()).most_common(1)[0][0]
    odd = [value for value, total in totals.items() if total != usual]
    if odd:
        # The odd ones first, so that a long list cannot hide them.
        values = [*odd, *(value for value, total in totals.items() if total == usual)]
        found = listing([f"{totals[value]:,} {value or '(blank)'}" for value in values], most=8)
        message = (
            f"Expected as many of each {rule.equal} among the cards {subject}, but found {found}. "
            "Even them out, or change this [[expect]]."
        )
        yield Finding("error", "composition", message, rule.place)


def _check_spelling(rule: Expectation, hint: str) -> Iterator[Finding]:
    """A rule may hold only because its `where` is misspelt. One that forbids cards expects to find none."""
    if hint and 0 not in (rule.count, rule.most):
        message = f"This [[expect]] holds, but may not count what you meant. {hint}"
        yield Finding("warning", "composition", message, rule.place)
