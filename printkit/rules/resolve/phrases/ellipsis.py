"""A verb that is left out, because it has just been said: "gain 2 coins and 1 life"."""

from dataclasses import replace

from printkit.rules.resolve.phrases import card_moves, counters, dealing
from printkit.rules.resolve.phrases.piles import hand
from printkit.rules.resolve.phrases.several_cards import Moved, Open
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word, numeral
from printkit.rules.tree import values as v
from printkit.rules.tree.statements import Block, Statement

_OF_COUNTERS = {*counters.GAIN.split("|"), *counters.LOSE.split("|")} - {"take"}
_OF_CARDS = {"discard", "draw", *card_moves.TRASH.split("|"), "sacrifice", "destroy"}
_OTHERS = {
    *card_moves.PUT.split("|"),
    "take",
    "steal",
    "reveal",
    "show",
    "look",
    "choose",
    "hold",
    "has",
    "shuffle",
}


def _verb_before(s: Scope) -> tuple[Word, v.Player | None]:
    """Return the last verb of the sentence so far and, if that is "gives you", to whom."""
    before = s.line.words[: s.line.words.index(s.words[0])]
    if not before or not (before[-1].stem in ("and", "or", "plus") or s.words[0].after_comma):
        raise Misreading
    s.meets(Convention.SHORTHAND, 4)
    for at, word in reversed(list(enumerate(before[:-1]))):
        if word.stem in _OF_COUNTERS | _OF_CARDS | _OTHERS and not word.after_the:
            is_to_you = word.stem in ("give", "pay") and before[at + 1].stem == "you"
            return word, s.context.you if is_to_you else None
    raise Misreading


@phrase("simple", "<count> <supply>")
def _counters_too(s: Scope, amount: v.Value, store: counters.Store) -> Block:
    verb, receiver = _verb_before(s)
    if receiver:
        return counters.give(s, amount, store, receiver)
    if verb.stem not in _OF_COUNTERS or (
        any(word.stem == "to" for word in s.line.words) and verb.stem == "pay" and s.find("player")
    ):
        raise Misreading
    return counters.change(s, verb, amount, store)


@phrase("simple", "{NUMERAL} [more]")
def _bare_number(s: Scope, number: Word) -> Block:
    """ "Draw a card, or 2 if you hold none"."""
    verb, receiver = _verb_before(s)
    if receiver or s.line.words[s.line.words.index(number) - 1].stem not in ("or", "plus"):
        raise Misreading
    if verb.stem == "draw":
        return dealing.draw(s, v.Whole(numeral(number.stem) or 0))
    if verb.stem not in _OF_COUNTERS:
        raise Misreading
    return counters.so_many_more(s, verb, number)


@phrase("simple", "<some>", lazy=True)
def _cards_too(s: Scope, cards: Parse) -> Block:
    verb, receiver = _verb_before(s)
    if verb.stem in ("sacrifice", "destroy"):
        return card_moves.destroy(s, verb, cards)
    moved: Moved = s.read(cards)
    if not isinstance(moved, Open) or moved.is_bare:
        raise Misreading
    said = s.line.stems[s.line.words.index(verb) : s.line.words.index(s.words[0])]
    if (
        moved.wanted.source
        and verb.stem in _OF_CARDS - {"draw"}
        and {"from", "in", "of", "control", "hand"}.isdisjoint(said)
    ):
        raise Misreading
    if receiver:
        return card_moves.move(s, "give", moved, card_moves.Destination(hand(s, receiver)))
    if verb.stem in ("draw", "gain", "get") and moved == Open(moved.number) and moved.number:
        return dealing.draw(s, moved.number)
    if verb.stem not in _OF_CARDS - {"draw"}:
        raise Misreading
    return card_moves.discard(s, moved) if verb.stem == "discard" else card_moves.trash(s, verb, moved)


@phrase(
    "simple", f"{{take|steal|discard|{card_moves.TRASH}}} <some> BARE_AND <some>", by=Convention.SHORTHAND
)
def _both_from(s: Scope, verb: Word, one: Open, other: Open) -> Block:
    """ "A rock and a gem from the market" both come from there."""
    if one.wanted.source or not other.wanted.source or one.is_bare or other.is_bare:
        raise Misreading
    steps: list[Statement] = []
    for words, some in (
        (s.words[:2], one._replace(wanted=one.wanted._replace(source=other.wanted.source))),
        (s.words, other),
    ):
        inner = replace(s, words=words)
        if verb.stem in ("take", "steal"):
            steps += card_moves.move(inner, verb.stem, some, card_moves.Destination(hand(s)))
        else:
            steps += (
                card_moves.discard(inner, some)
                if verb.stem == "discard"
                else card_moves.trash(inner, verb, some)
            )
        s.learn(inner, "")
    return tuple(steps)
