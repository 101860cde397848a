"""Sentences and definitions that might mend a mistake, the likeliest first. None has been tried yet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from printkit.rules.card_words import CardWords
from printkit.rules.resolve.hints import is_strange
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.parser import classes_by_word
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Word, stems

NEAR = 0.75
MOST_OF_A_SORT = 4
_CARD_VERBS = ("discard", "draw", "reveal", "destroy", "trash", "play", "hold", "sacrifice")
_OUR_WORD_FOR = {
    "take": "grab get obtain collect retrieve fetch acquire snatch gain",
    "gain": "collect obtain acquire recover heal restore",
    "discard": "toss bin dump ditch burn drop throw remove lose",
    "give": "hand offer donate",
    "draw": "pull fish",
    "look": "glance",
    "reveal": "expose display",
    "lose": "forfeit suffer take",
    "choose": "select nominate",
    "swap": "switch",
    "shuffle": "mix reshuffle",
    "player": "person rival foe enemy",
    "point": "vp pt",
}
EXAMPLES = {
    "statement": """draw 2 cards | discard a card | discard down to 5 cards | score 1 point | lose 1 point
        | each other player discards a card | each player draws a card | the next player misses a turn
        | steal a card from another player | give a card to another player | swap hands with another player
        | look at the top 3 cards of the deck | reveal your hand | search the deck for a card
        | shuffle the deck | take a card from the discard pile | put a card on top of the deck
        | take another turn | end your turn | end the game | you may discard a card. If you do, draw a card
        | draw a card or score 1 point | if you hold 3 cards, draw a card | draw until you hold 5 cards
        | score 1 point for each card in your hand
        | deal 5 cards to each player | choose another player | reverse the direction | do nothing
        | if you hold 3 cards | for each other player | repeat 3 times | choose one | each other player""",
    "otherwise": "otherwise, draw a card | otherwise",
    "option": "draw a card | discard a card | give a card to another player | pass | play a card to the deck",
    "requirement": "only if you hold 2 cards | only if the deck is not empty",
    "declaration": """there is a spare pile | there is a spare pile, face down | each player has a row
        | there is a row of 3 slots | each player has a counter called tokens, starting at 3
        | there is a note called colour | there is a role called leader | remember whether it is night""",
    "definition": """a card is playable if it is in your hand | the worth of a card is 1
        | your score is the number of cards in your hand | ties go to the player with the most cards
        | the number of rounds is 3""",
    "case": "1 if it is in your hand | otherwise 0",
    "defined": "the worth of a card is | your bonus is",
    "teams": "partners sit opposite each other | the players play together",
    "heading": """set up | set up each round | in each round | on your turn | at the start of each turn
        | at the end of each turn | at the end of each round | at the end of the game | when a card is drawn
        | the lowest score wins | to rest | also, set up | also, on your turn | there is a spare pile""",
}


def respellings(mistake: Mistake, vocabulary: Vocabulary) -> Iterator[Remedy]:
    """Yield the line with one word or name respelt, or with our word for one of its words."""
    if not (line := mistake.line):
        return
    words = line.words
    doubtful = [at for at, word in enumerate(words) if word == mistake.word or is_strange(word, vocabulary)]
    known = {(word,): word for word in classes_by_word() if word.isalpha() and word.islower()}
    for at in doubtful[:MOST_OF_A_SORT]:
        scored = []
        for name, spelling in (
            (known | vocabulary.spellings).items() if words[at].stem not in classes_by_word() else ()
        ):
            for start in range(max(0, at - len(name) + 1), min(at, len(words) - len(name)) + 1):
                typed = [word.stem for word in words[start : start + len(name)]]
                wrong, right = words[at].stem, name[at - start]
                if wrong != right and sum(one != other for one, other in zip(typed, name, strict=True)) == 1:
                    ratio = SequenceMatcher(None, wrong, right).ratio() + 0.2 * (
                        sorted(wrong) == sorted(right)
                    )
                    scored += [(-ratio, -len(name), spelling, start)] if ratio >= NEAR else []
        ours = [
            (0.0, -1, our, at) for our, theirs in _OUR_WORD_FOR.items() if words[at].stem in theirs.split()
        ]
        for _, length, spelling, start in [*ours, *sorted(scored)[:MOST_OF_A_SORT]]:
            ending = "s" if words[at].is_inflected and (spelling,) in known and spelling[-1] != "s" else ""
            yield Remedy(
                as_written(
                    (*words[:start], replace(words[start], text=spelling + ending), *words[start - length :])
                )
            )


def definitions(mistake: Mistake, vocabulary: Vocabulary, cards: CardWords) -> Iterator[Remedy]:
    """Yield lines that would give a meaning to the words that have none."""
    words = mistake.line.words if mistake.line else ()
    strange = [at for at, word in enumerate(words) if is_strange(word, vocabulary)]
    if not strange or mistake.part in ("declaration", "heading"):
        return
    start = end = strange[0]
    while end in strange:
        end += 1
    name = as_written(words[start:end]).removeprefix("the ").casefold()
    following = words[end].stem if words[end:] else ""
    if following in ("counter", "token"):
        name += f" {words[end].text.casefold()}"
    article = "an" if name[0] in "aeiou" else "a"
    counted = (
        name
        if words[end - 1].is_inflected or not (start and words[start - 1].stem in ("a", "1"))
        else f"{name}s"
    )
    is_of_cards = following == "card" or any(
        word.stem in _CARD_VERBS for word in words[max(start - 2, 0) : start]
    )
    lines = [f"a card is {name} if {_some_test(cards)}"] if is_of_cards else []
    lines += [f"each player has a counter called {counted}"] if following != "pile" else []
    lines += [f"there is {article} {name} pile", f"each player has {article} {name}"]
    lines += [
        f"a card is {name} if {_some_test(cards)}",
        f"the {name} of a card is 1",
        f"there is a role called {name}",
    ]
    yield from (Remedy(addition=line) for line in lines)
    verb = words[start].stem
    for given in ("", " a number of cards", " a card", " a player", " a number"):
        yield Remedy(addition=f"to {verb}{given}\n  do nothing    # Write here what it does.")


def _some_test(cards: CardWords) -> str:
    column = next((name for name in ("type", "suit", "colour", "color") if cards.columns.get(name)), "kind")
    return f'its {column} is "{cards.columns[column][0]}"' if cards.columns[column] else "it is face up"


def rewordings(mistake: Mistake) -> Iterator[Remedy]:
    """For a rulebook's "everyone starts with 3 coins" and "the game ends when the deck runs out"."""
    said = as_written(mistake.line.words) if mistake.line else ""
    if found := re.fullmatch(r"(?i)the game (?:ends|is over) when (.*?)\W*", said):
        test = re.sub(r"runs out$", "is empty", found[1])
        yield Remedy(f"the game ends when {test}")
        yield Remedy(f"if {test}, end the game")
        yield Remedy(f"at the end of each turn\n  if {test}, end the game")
    pattern = (
        r"(?i)(?:everyone|everybody|(?:each|every) player) (?:starts with|begins with|has) (\w+) (\w+)\W*"
    )
    if found := re.fullmatch(pattern, said):
        amount, what = found.groups()
        if what.casefold() in ("card", "cards"):
            yield Remedy(f"deal {amount} {what} to each player")
        yield Remedy(f"each player has a counter called {what}, starting at {amount}")
        yield Remedy(f"each player gains {amount} {what}")
        yield Remedy(
            f"each player gains {amount} {what}", addition=f"each player has a counter called {what}"
        )


def beginnings(mistake: Mistake) -> Iterator[Remedy]:
    """Yield the line as far as it was understood."""
    words = mistake.line.words if mistake.line else ()
    end = words.index(mistake.word) if mistake.word in words else len(words) - 1
    # A row that ends in "and" or "or" would run on into the next.
    ends = (
        at for at in range(end, max(end - MOST_OF_A_SORT, 1), -1) if words[at - 1].stem not in ("and", "or")
    )
    yield from (Remedy(as_written(words[:at])) for at in ends)


def examples(mistake: Mistake) -> Iterator[Remedy]:
    """Yield sentences of the manual, first those that share most words with the line."""
    if not (line := mistake.line):
        return
    sentences = [" ".join(each.split()) for each in EXAMPLES.get(mistake.part, "").split("|") if each]
    yield from (Remedy(each) for each in sorted(sentences, key=lambda each: -_likeness(each, line)))


def _likeness(sentence: str, line: Line) -> float:
    words: tuple[Word, ...] = line.words
    return SequenceMatcher(None, stems(sentence), [word.stem for word in words]).ratio()
