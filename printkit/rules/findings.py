"""What is amiss in a game's rules, as findings."""

from collections.abc import Iterator

from printkit.core.findings import Finding, listing
from printkit.rules.card_words import CardWords
from printkit.rules.remedies import Adviser
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Ambiguity, Mistake, as_written
from printkit.rules.syntax.words import Stems, stems
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import BY_VERB
from printkit.rules.tree.facts import only_kinds
from printkit.rules.tree.game import THIS, Effect, GameRules, Kept, NamedRule, PileSpec, Trigger
from printkit.rules.tree.nodes import Node, find, walk

MISTAKE = Mistake.code
NOT_PLAYED = "effect-not-played"
_COUNTING = {"has", "most", "fewest", "least", "per", "each"}
_TO_ACCEPT = f'To print it all the same, add accept = ["{NOT_PLAYED}"] to the game file.'


def mistake_finding(mistake: Mistake, adviser: Adviser) -> Finding:
    return Finding("error", mistake.code, adviser.advice(mistake), mistake.place)


def effect_finding(kind: str, mistake: Mistake, adviser: Adviser) -> Finding:
    if isinstance(mistake, Ambiguity):
        return mistake_finding(mistake, adviser)
    message = f"The effect of '{kind}' is printed, but cannot be played. {adviser.advice(mistake)}"
    return Finding("error", NOT_PLAYED, message, mistake.place)


def findings_of(tree: GameRules, reader: GameReader) -> Iterator[Finding]:
    """Yield what does not keep the game from being played."""
    for what, row, other in reader.unlike(tree):
        message = (
            f"The rules read {what}, and cards of the kind '{row.kind}' differ in it, here and at "
            f"{row.where}. Cards of one kind are alike in play. Give each a kind of its own, or make their "
            "cells the same."
        )
        yield Finding("error", "mixed-cells", message, other.where)
    yield from _effects(tree, reader)
    yield from _had_where(tree, reader)
    yield from _never_set_off(tree)
    yield from _roll_replaced(tree)
    yield from _unused(tree, reader.sources[-1].name)


def _had_where(tree: GameRules, reader: GameReader) -> Iterator[Finding]:
    """ "You have a Pest" looks in the hand, which misleads if cards are also put in play."""
    targets = {getattr(step.target, "name", "") for step in find(st.Move, tree.rules)}
    targets |= {getattr(each.source, "name", "") for each in find(v.Selection, tree.rules) if each.where}
    rows = [name for name in tree.in_play if name != "hand" and name in targets]
    rules = tuple(rule for rule in tree.rules if not isinstance(rule, Effect))
    asked: dict[str, str] = {}
    for node in walk((rules, tree.definitions)) if rows else ():
        if not (node.place and (line := reader.line_at(node.span))):
            continue
        if {"hand", "hold"} & {*line.stems} or not _COUNTING & {*line.stems}:
            continue
        for count in find(v.Count, node):
            cards = count.things
            if isinstance(cards, v.Selection) and getattr(cards.source, "name", "") == "hand":
                said = (e.word for e in find(v.IsA, cards.where) if _is_counted(stems(e.word), line.stems))
                asked.update((line.place, word) for word in said)
    for place, word in asked.items():
        message = (
            f"This looks for '{word}' in the hand, though cards also lie in play. "
            f"Say which is meant: 'in your hand', or 'in your {rows[0]}'."
        )
        yield Finding("warning", "which-pile", message, place)


def _is_counted(word: Stems, line: Stems) -> bool:
    """Return whether a line says "have a Pest", "the most Pests" or the like."""
    return any(
        line[at : at + len(word)] == word and _COUNTING & {*line[max(0, at - 4) : at]}
        for at in range(len(line))
    )


def _never_set_off(tree: GameRules) -> Iterator[Finding]:
    done = {BY_VERB.get(step.verb) for step in find(st.Move, tree.rules)}
    for rule in tree.rules:
        for event in {step.event for step in find(st.Whenever, rule)} & {"play", "discard", "trash"} - done:
            message = (
                f"This waits for someone to {event} a card, but no line of the rules says '{event}'. "
                f"Use that word in the line that moves the card. {_TO_ACCEPT}"
            )
            yield Finding("error", NOT_PLAYED, message, next(iter(find(st.Whenever, rule))).place)


def _roll_replaced(tree: GameRules) -> Iterator[Finding]:
    """Only the last roll is kept, so a card that rolls would change what a later line asks about."""
    rolling = next((e for e in tree.rules if isinstance(e, Effect) and find(st.Roll, e)), None)
    for rule in (each for each in tree.rules if rolling and not isinstance(each, Effect)):
        # The options of one choice exclude each other, so an effect counts only for what follows them all.
        is_rolled = is_replaced = False
        for step in (each for part in rule.sections for each in part.body):
            if rolling and is_replaced and find(v.Dice, step) and not find(st.Roll, step):
                message = (
                    f"This asks about the dice, but the effect of '{rolling.kind}' may have rolled others by "
                    "then. Put this line before the card's effect, or there write a line like "
                    "'remember whether you rolled doubles' and ask about that."
                )
                yield Finding("error", "ambiguous", message, step.place or rule.place)
                break
            for node in walk(step):
                is_rolled |= isinstance(node, st.Roll)
                if isinstance(node, st.Roll | st.DoEffect):
                    is_replaced = is_rolled and isinstance(node, st.DoEffect)


def _effects(tree: GameRules, reader: GameReader) -> Iterator[Finding]:
    words = reader.unit.cards
    adviser = Adviser(reader.sources, words, reader)
    played, idle = _played_kinds(tree, words), dict[str, str]()
    for kind, sentences in words.effects.items():
        if len(places := list(sentences.values())) > 1:
            message = (
                f"Cards of the kind '{kind}' have different effects, at {listing(places)}, but "
                "they are all alike to the rules. Give each effect a kind of its own."
            )
            yield Finding("error", "mixed-effects", message, places[-1])
        mistake = reader.effect_mistakes.get(kind)
        if kind not in played:
            if mistake or any(isinstance(rule, Effect) and rule.kind == kind for rule in tree.rules):
                idle[kind] = next(place for text, place in sentences.items() if text)
        elif mistake:
            yield effect_finding(kind, mistake, adviser)
    if idle:
        kinds = listing([f"'{kind}'" for kind in idle])
        message = (
            f"The effect of {kinds} is printed, but no line of the rules does it. "
            f"Under the option that plays such a card, write: do its effect. {_TO_ACCEPT}"
        )
        yield Finding("error", NOT_PLAYED, message, next(iter(idle.values())))


def _played_kinds(tree: GameRules, words: CardWords) -> set[str]:
    """Return the kinds whose effect some line may do."""
    played: set[str] = set()
    for rule in (each for each in tree.rules if not isinstance(each, Effect)):
        wheres: dict[Node, v.Where | None] = {THIS: rule.where} if isinstance(rule, Trigger) else {}
        for node in walk(rule):
            if isinstance(node, st.CardPick):
                wheres[node.variable] = node.selection.where
            elif isinstance(node, st.For) and isinstance(node.among, v.Selection):
                wheres[node.variable] = node.among.where
            elif isinstance(node, st.Handling) and node.result and isinstance(node.cards, st.Some):
                wheres[node.result] = node.cards.selection.where
            elif isinstance(node, st.DoEffect):
                kinds = only_kinds(wheres.get(node.card), tree.kinds)
                played.update(words.kinds if kinds is None else kinds)
    is_passed_on = any(
        find(st.DoEffect, rule) for rule in tree.rules if isinstance(rule, Effect) and rule.kind in played
    )
    return set(words.kinds) if is_passed_on else played


def _unused(tree: GameRules, last_file: str) -> Iterator[Finding]:
    """A base's rule that a house rule has made needless is no slip of the variant's."""
    used: set[tuple[str, str]] = {("table", each.pile) for each in tree.rules if isinstance(each, Trigger)}
    for node in walk((tree.rules, tree.definitions)):
        if isinstance(node, st.Follow | st.DrawByRule | v.MayFollow):
            used.add(("rule", node.rule))
        elif isinstance(node, v.IsA | v.Trait | v.Formula):
            used.add(("word", node.word if isinstance(node, v.IsA) else node.name))
        elif isinstance(node, st.DealOut | st.PassCards | st.DrawByRule):
            used.add(("table", "hand"))
        elif not isinstance(node, NamedRule) and (
            name := getattr(node, "name", "") or getattr(node, "role", "")
        ):
            used.add(("table", name))
    used |= {("table", "hand")} if find(st.DrawByRule, tree) else set()
    unused = [
        (f"No line does the rule '{e.name}'", e.place)
        for e in tree.named.values()
        if ("rule", e.name) not in used
    ]
    declared: list[PileSpec | Kept] = [*tree.piles, *tree.kept]
    unused += [
        (f"No line uses '{each.name}'", each.place)
        for each in declared
        if ("table", each.name) not in used and not getattr(each, "holds", "")
    ]
    unused += [
        (f"No line uses the word '{each.name}'", each.place)
        for each in tree.definitions
        if ("word", each.name) not in used
        and each.name not in ("", "score")
        and each.sort not in ("shape", "name")
    ]
    for what, place in unused:
        if place.startswith(f"{last_file}:"):
            yield Finding(
                "warning",
                "unused-rule",
                f"{what}, so it takes no part in the game. Use it, or remove it.",
                place,
            )


def question(node: Node, reader: GameReader) -> Finding:
    """Return what the author is told when play meets a short deal, or a doubt that no rule settles."""
    if isinstance(node, st.Deal):
        message = (
            "In play, there were too few cards for this deal, so some players got fewer than others. Change "
            'the number of cards, or end the game first. If it is meant, add accept = ["uneven-deal"].'
        )
        return Finding("warning", "uneven-deal", message, node.place)
    if isinstance(node, v.Total):
        name = node.trait.name
        message = (
            f"In play, a player had several cards here, so this may mean their total {name} or that of one "
            f"card. For the total, write 'total {name}'. For one card, write it like 'the owner of the "
            f"highest card in any hand by {name}'."
        )
        return Finding("error", Ambiguity.code, message, node.place)
    line = reader.line_at(node.span)
    sentence = as_written(line.words)
    ways = [f"{sentence}. On a tie, {who}." for who in ("nobody does", "they all do")]
    if line.children or line.is_bullet:
        end = node.span.column + node.span.length
        before = tuple(word for word in line.words if (word.row, word.column) < (node.span.row, end))
        start, rest = as_written(before), as_written(line.words[len(before) :])
        gap = ", " if rest and line.words[len(before)].after_comma else " "
        ways = [f"{start} ({said}){gap}{rest}".strip() for said in ("alone", "alone or tied")]
    message = "In play, players were tied for this, and the rules do not say if none or all of them count."
    return Finding(
        "error",
        Ambiguity.code,
        f"{message}\n  Write the one that you mean:\n    {ways[0]}\n  or\n    {ways[1]}",
        node.place,
    )
