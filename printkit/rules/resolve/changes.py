"""Look through the lines for what changes on cards, which must be known before any line is read."""

import re

from printkit.rules.resolve.unit import Unit
from printkit.rules.syntax.lines import Line
from printkit.rules.tree.events import COSTS

DAMAGE = "damage"
# What "+1/+1" adds to.
FIGHTING = (("power", "attack", "strength"), ("toughness", "health", "defence", "defense", "hp", "life"))
_NOT_A_NAME = r"a|another|all|no|each|of|many|more|has|any|every|least|per|with|without|\d+|\)"
_COUNTER = re.compile(rf"(?<!\S)(?!(?:{_NOT_A_NAME}) )([^\W\d]+) (?:counter|token) (?:on|from|off)\b")
_BONUS = re.compile(r"\b(?:get|has|gain) (?:[+-]|plus|minus) (.*)")
_UNTAPPING = re.compile(r"\b(untap|ready|straighten) (all|each|every|your|their)\b")
_ODD_TURNS = re.compile(
    r"\b(?:skip|miss|reverse|eliminated|round|next turn|"
    r"(?:is|go|drop|sit) out|(?:go|play|lead) (?:next|again)"
    r"|(?:another|extra|additional|more|lose \w+|take \d+) turn)"
)
_CHEAPER = re.compile(r"(?<!that )(?<!if it )\bcost (?:you )?\S+ (?:\S+ )?(?<!or )(?:less|more)\b(?! than)")


def note_changes(unit: Unit, line: Line) -> None:
    """Note the counters that go on cards, the numbers that get bonuses, dice, and tapping."""
    text, add = " ".join(line.stems), unit.vocabulary.add
    for name in _COUNTER.findall(text):
        add("token", (name,), name, name)
    unit.has_dice |= not {"roll", "throw"}.isdisjoint(line.stems)
    unit.has_odd_turns |= bool(_ODD_TURNS.search(text))
    if not {"tap", "exhaust", "sideway"}.isdisjoint(line.stems):
        unit.has_taps = True
    unit.has_untapping |= not line.source.is_cell and bool(_UNTAPPING.search(text))
    bonus = tuple(found[1].split()) if (found := _BONUS.search(re.sub(r"different \S+", "", text))) else ()
    unit.changed |= {bonus[at : at + length] for at in range(len(bonus)) for length in (1, 2)}
    if re.search(r"[+-] \d+ / [+-] \d+", text):
        unit.changed |= {(name,) for names in FIGHTING for name in names}
    if _CHEAPER.search(text):
        unit.changed |= {(name,) for name in COSTS}
