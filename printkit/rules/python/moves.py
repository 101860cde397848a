"""Python that lists an option's moves, and gets back from a move what it names."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.rules.python.expressions.printer import Expressions
from printkit.rules.python.invariants import invariants
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import only_kinds
from printkit.rules.tree.nodes import Variable, find, free_in


@dataclass(frozen=True)
class Loop:
    """`lines` go through what can be picked, and `words` are how a move spells the one in hand."""

    lines: tuple[str, ...]
    words: tuple[str, ...]
    # What else must hold of it.
    tests: tuple[v.Condition, ...] = ()
    # Code for all its spellings, if they can be had without a loop.
    every: str = ""
    # It is just one kind of card, so it is looked for first: it is usually not there.
    is_fixed: bool = False
    # The local that holds its slot, if it has one.
    slot: str = ""


def width(code: Expressions, pick: st.Pick) -> int:
    """Return the number of words by which a move spells it; 0 for a group, which has any number."""
    source = pick.selection.source if isinstance(pick, st.CardPick) else getattr(pick, "rows", None)
    if isinstance(source, v.EveryPile):
        return (3 if code.has_slots(source) else 2) + is_spread(code, pick)
    return 0 if isinstance(pick, st.GroupPick) else 1 + is_spread(code, pick)


def is_spread(code: Expressions, pick: st.Pick) -> bool:
    """Return whether a move names its slot, and then which card of that slot."""
    source = pick.selection.source if isinstance(pick, st.CardPick) and not pick.is_blind else None
    return isinstance(source, v.NamedPile | v.EveryPile) and code.game.pile[source.name].is_spread


def tells_alike_apart(code: Expressions, tree: object) -> bool:
    """Return whether two cards of one kind and pile may differ in what is asked of them."""
    words = [code.game.defined["word", each.word] for each in find(v.IsA, tree) if each.is_defined]
    return bool(code.module.has_states or find(v.IsMarked, tree) or find(v.IsSameCard, tree)) or any(
        not each.is_fixed and tells_alike_apart(code, each.meaning) for each in words
    )


def is_impossible(code: Expressions, pick: st.Pick) -> bool:
    """Return whether the game has no such card."""
    return isinstance(pick, st.CardPick) and only_kinds(pick.selection.where, code.game.kinds) == ()


def _loop(code: Expressions, pick: st.Pick, by_card: bool, is_asked: bool) -> Loop:
    """`is_asked` says whether the option's test, or another pick, may look at it."""
    each = code.local(pick.variable)
    match pick:
        case st.CardPick():
            return _card_loop(code, pick, by_card, is_asked)
        case st.SlotPick():
            slot = _slot_loop(code, pick.rows)
            state = {"empty": [f"if not {slot.slot}:"], "filled": [f"if {slot.slot}:"]}.get(pick.state, [])
            lines = (*slot.lines, *state, f"{each} = {slot.slot}.name")
            return Loop(lines, slot.words, v.conjuncts(pick.test), slot=slot.slot)
        case st.DiePick():
            every = f"sorted(set({code.dice(pick.dice)}))"
        case st.GroupPick():
            among = code.candidates(pick.group, v.Selection(pick.pile))
            return Loop((f"for {each} in {code.shape(pick.group)}.among({among}, ORDER):",), (f"*{each}",))
        case st.KindPick():
            every = code.constant(f"in_order({code.kinds(pick.where)})")
        case st.PlayerPick(players=players):
            every = code.players(players.but(where=None))
            tests = v.conjuncts(players.where.test) if players.where else ()
            return Loop((f"for {each} in {every}:",), (each,), tests, every)
        case st.NumberPick():
            every = f"numbers_from({code.number(pick.least)}, {code.number(pick.most)})"
        case _:
            assert isinstance(pick, st.ValuePick)
            every = column_values(code, pick.trait, pick.cards)
    return Loop((f"for {each} in {every}:",), (each,), every=every)


def column_values(code: Expressions, trait: v.Trait, cards: v.Cards | None = None) -> str:
    start = f"values_of({code.table(trait)}, {code.lists(trait) or '{}'}"
    return f"{start}, {code.cards(cards)})" if cards else code.constant(f"{start})")


def _slot_loop(code: Expressions, rows: v.NamedPile | v.EveryPile) -> Loop:
    """A slot is spelt by its number; if it may be anyone's, by the row's name and the seat too."""
    slot = code.module.fresh()
    owner = (repr(rows.name), f"OWNER[{slot}.name]") if isinstance(rows, v.EveryPile) else ()
    return Loop((f"for {slot} in {code.piles(rows)}:",), (*owner, f"NUMBER[{slot}.name]"), slot=slot)


def _card_loop(code: Expressions, pick: st.CardPick, by_card: bool, is_asked: bool) -> Loop:
    each, source, where = code.local(pick.variable), pick.selection.source, pick.selection.where
    tests = v.conjuncts(where.test) if where else ()
    if pick.is_blind:
        at, cards = code.module.fresh(), code.cards(source)
        return Loop((f"for {at} in range(len({cards})):", f"{each} = {cards}[{at}]"), (f"{at} + 1",), tests)
    different = "{}" if by_card else "kinds({})"
    word = f"spelt(g, {each})" if code.module.has_states else each
    if isinstance(source, v.NamedPile | v.EveryPile) and code.has_slots(source):
        slot = _slot_loop(code, source)
        if is_spread(code, pick):
            return Loop(
                (*slot.lines, f"for {each} in {different.format(slot.slot)}:"), (*slot.words, word), tests
            )
        code.pile_of[pick.variable] = slot.slot
        # Which way up a slot lies is quicker to ask than what its card is.
        facing = [test for test in tests if test in (up := v.IsFaceUp(pick.variable), v.Not(up))]
        filled = " and ".join([*map(code.test, facing), slot.slot])
        # The move names only the slot, so its card is needed only if something is asked of it.
        is_needed = is_asked or len(facing) < len(tests)
        end = 0 if code.game.pile[source.name].is_stack else -1
        lines = (*slot.lines, f"if {filled}:", *([f"{each} = {slot.slot}[{end}]"] if is_needed else []))
        return Loop(lines, slot.words, tuple(test for test in tests if test not in facing), slot=slot.slot)
    if isinstance(source, v.EveryPile):
        pile = code.module.fresh()
        lines = (f"for {pile} in {code.piles(source)}:", f"for {each} in {different.format(pile)}:")
        return Loop(lines, (f"OWNER[{pile}.name]", word), tests)
    every = different.format(code.cards(source))
    if isinstance(source, v.Pile) and not by_card:
        held, sort = code.searchable(source)
        every = held if sort == "counts" else every
        if (kind := code.one_kind(where)) and len(tests) == 1:
            lines = (f"if {kind!r} in {held}:", f"{each} = of_kind({kind!r}, {code.pile(source)})")
            return Loop(lines, (each,), is_fixed=not find(Variable, source))
    return Loop((f"for {each} in {every}:",), (word,), tests, every if word == each else "")


def offer_lines(code: Expressions, words: Sequence[str | st.Pick], test: v.Condition | None) -> list[str]:
    """Return lines that add the moves to the list `m`. Each test is in the outermost loop possible."""
    picks = [word for word in words if isinstance(word, st.Pick)]
    by_card = tells_alike_apart(code, (tuple(picks), test))
    loops = {pick: _loop(code, pick, by_card, bool(test) or len(picks) > 1) for pick in picks}
    variables = {pick.variable for pick in picks}
    waiting, lines = list(v.conjuncts(test)), list[str]()

    def add_tests(tests: list[v.Condition]) -> None:
        ready = [each for each in tests if variables.isdisjoint(free_in(each))]
        waiting[:] = [each for each in tests if each not in ready]
        lines.extend([f"if {code.test(joined)}:"] if (joined := v.all_of(ready)) else [])

    add_tests(waiting)
    are_apart = not waiting and all(each.every and not each.tests for each in loops.values())
    if picks and are_apart and variables.isdisjoint(each for pick in picks for each in free_in(pick)):
        parts = (loops[word].every if isinstance(word, st.Pick) else f"({word!r},)" for word in words)
        return _nested([*lines, f"m += product({', '.join(parts)})"])
    in_loops = (*waiting, *(test for loop in loops.values() for test in loop.tests))
    for pick in sorted(picks, key=lambda pick: not loops[pick].is_fixed):
        if not (loops[pick].is_fixed or code.hoisted):
            lines += _hoist(code, in_loops, {each.variable for each in picks})
        lines += loops[pick].lines
        variables.discard(pick.variable)
        add_tests([*loops[pick].tests, *waiting])
    spelt = (
        each for word in words for each in (loops[word].words if isinstance(word, st.Pick) else [repr(word)])
    )
    move = f"({''.join(f'{each}, ' for each in spelt)})"
    if len(picks) == 1 and (slot := loops[picks[0]].slot):
        ready_made = f"{{{slot}.name: {move} for {slot} in LAYOUT.slot_samples()}}"
        move = f"{code.module.constant(ready_made, code.place, late=True)}[{slot}.name]"
    code.hoisted.clear()
    for each in picks:
        code.pile_of.pop(each.variable, None)
    return _nested([*lines, f"m.append({move})"])


def _hoist(code: Expressions, tests: tuple[v.Condition, ...], picked: set[Variable]) -> list[str]:
    lines = []
    for node in invariants(tests, picked, code.game, code.somebodies):
        worked_out = code.test(node) if isinstance(node, v.Condition) else code.value(node)
        code.hoisted[node] = code.module.fresh()
        lines.append(f"{code.hoisted[node]} = {worked_out}")
    return lines


def _nested(lines: list[str]) -> list[str]:
    nested, depth = [], 0
    for line in lines:
        nested.append(" " * depth + line)
        depth += line.endswith(":")
    return nested


def unpacked(
    code: Expressions, pick: st.Pick, at: int, after: int, may_be_gone: bool = False
) -> tuple[str, str]:
    """Return code for what the move names from its word `at` on, and for the name of its pile."""
    word = f"g.move[{at + width(code, pick) - 1}]"
    source = pick.selection.source if isinstance(pick, st.CardPick) else getattr(pick, "rows", None)
    if isinstance(pick, st.GroupPick):
        among = code.candidates(pick.group, v.Selection(pick.pile))
        return f"tuple(matching(g.move[{at}:{-after or ''}], {among}))", code.pile_name(pick.pile)
    if isinstance(pick, st.CardPick) and pick.is_blind:
        assert isinstance(source, v.Pile)
        return f"first({code.pile(source)}[{word} - 1 :], NO_CARD)", code.pile_name(source)
    if isinstance(pick, st.KindPick) and pick.hand:
        return f"of_kind({word}, {code.pile(pick.hand)}, {word})", ""
    is_named = isinstance(pick, st.CardPick) and (
        is_spread(code, pick) or not code.has_slots(pick.selection.source)
    )
    if is_named and code.module.has_states:
        word = f"LAYOUT.cards[{word}.number]"
    if not isinstance(source, v.Place):
        return word, f"g.where[{word}.number]" if source else ""
    if isinstance(source, v.EveryPile):
        pile = f"{code.constant(f'each({source.name!r})')}[g.move[{at + code.has_slots(source)}]]"
    else:
        assert isinstance(source, v.Pile)
        pile = code.pile_name(source)
    if is_spread(code, pick):
        pile = f"SLOTS[{pile}][g.move[{at + width(code, pick) - 2}] - 1]"
    elif code.has_slots(source):
        assert isinstance(source, v.NamedPile | v.EveryPile)
        spec = code.game.pile[source.name]
        index = f"INDEX[{spec.name!r}][{word}]" if spec.by or spec.columns else f"{word} - 1"
        slot, end = f"SLOTS[{pile}][{index}]", 0 if spec.is_stack else -1
        card = f"top(g, {slot})" if may_be_gone else f"g.slot_piles[{pile}][{index}][{end}]"
        return (slot, "") if isinstance(pick, st.SlotPick) else (card, slot)
    # Another's choice, made at the same time, may have taken the card.
    return f"still_in(g, {word}, {pile})" if may_be_gone else word, pile
