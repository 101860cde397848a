"""What the table says: each option in words, why a card cannot be chosen, and why points are given."""

import re
from collections.abc import Iterator, Mapping, Sequence

from printkit.core.model import Setting
from printkit.rules.prose.choices import Writer
from printkit.rules.prose.idioms import FollowsSuit, with_idioms
from printkit.rules.prose.mentions import Held
from printkit.rules.prose.simplify import settled
from printkit.rules.prose.terms import explained
from printkit.rules.prose.text import plain, sentence
from printkit.rules.python.module import Probe
from printkit.rules.python.steps import Option
from printkit.rules.syntax.lines import Line
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import find, rewrite

_CASE = re.compile(r"(?i)\b(?:if|unless|who|whose|with the|for each (?!player|team))\b")


def option_in_words(writer: Writer, option: Option) -> str:
    """Return words like "trade a card from your hand for a card from the market"."""
    if not option.origin or not option.origin[0].picks:
        return ""
    own, chooser = option.origin
    _begin(writer, chooser)
    picks = [_without_tests_of_the_moment(writer, pick) for pick in own.picks]
    for pick in picks:
        writer.introduce(pick, chooser, str(own.words[0]))
    words = (writer.picked(picks[e]) if isinstance(e, int) else writer.worded(e) for e in own.label)
    return plain(" ".join(words))


def _without_tests_of_the_moment(writer: Writer, pick: st.Pick) -> st.Pick:
    """The table lights what fits, and says of any other card why it does not."""
    if not (isinstance(pick, st.CardPick) and (where := pick.selection.where)):
        return pick.but(test=None) if isinstance(pick, st.SlotPick) else pick
    kept = (e for e in v.conjuncts(where.test) if _is_a_sort(writer, e.test if isinstance(e, v.Not) else e))
    test = v.all_of(kept)
    return pick.but(selection=pick.selection.but(where=test and where.but(test=test)))


def _is_a_sort(writer: Writer, test: v.Condition) -> bool:
    if isinstance(test, v.IsA):
        return not test.is_defined or writer.tree.defined["word", test.word].is_fixed
    return isinstance(test, v.IsFaceUp | v.IsMarked)


def reason(writer: Writer, probe: Probe) -> str:
    """Return words like "You cannot buy it: its cost is above your fuel"."""
    _begin(writer, probe.chooser)
    test = rewrite(with_idioms(probe.test), lambda node: settled(node, writer.edition))
    if isinstance(test, FollowsSuit):
        trait = plain(writer.trait(test.trait))
        return f"You must follow {trait}: you hold a card of the {trait} that was led."
    writer.held[probe.card], writer.last_card = Held(), probe.card
    sentences = [sentence(f"you cannot {_deed(probe.option)}: {writer.test(test, True)}")]
    for word in dict.fromkeys(e.word for e in find(v.IsA, test) if not _is_a_sort(writer, e)):
        sentences += (each.text for each in explained(writer, "word", word, True))
    return plain(" ".join(sentences)).replace(" of that card", " like it")


def _deed(option: st.Option) -> str:
    before: Sequence[str | int] = option.label
    words = before[: next((at for at, each in enumerate(before) if isinstance(each, int)), 1)]
    return " ".join([*map(str, words or option.words[:1]), "it"])


def _begin(writer: Writer, chooser: v.Player) -> None:
    writer.start([chooser])
    writer.section, writer.riders = "turn", ()
    writer.last_player = writer.doer = chooser


def quotations(
    tree: GameRules, lines: Sequence[Line], settings: Mapping[str, Setting]
) -> Iterator[tuple[str, str]]:
    """Yield the place and the words of each line that gives points in some case, or sets a hand's limit."""
    places = {each.place for each in find(st.Change, tree) if isinstance(each.store, v.Score)}

    def written(line: Line) -> str:
        row = line.source.rows()[line.words[0].row - 1].partition("#")[0].strip(" \t-:")
        return re.sub(r"\w+_\w+", lambda e: str(settings.get(e[0], e[0])), row).removeprefix("otherwise ")

    for parent in (each for top in lines for each in top.walk()):
        if parent.stems[:3] == ("discard", "down", "to"):
            yield parent.place, sentence(written(parent))
        for line in (each for each in parent.children if each.place in places):
            for words in (written(line), f"{written(parent)}: {written(line)}"):
                if _CASE.search(words):
                    yield line.place, sentence(words)
                    break
