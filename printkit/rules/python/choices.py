"""Turn the statements that ask a player into steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from printkit.rules.python.expressions.base import Listing
from printkit.rules.python.moves import (
    is_impossible,
    is_spread,
    offer_lines,
    tells_alike_apart,
    unpacked,
    width,
)
from printkit.rules.python.probes import probe_lines
from printkit.rules.python.simplify import inlined
from printkit.rules.python.statements import Statements, Steps
from printkit.rules.python.steps import Decision, Do, For, If, Option
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import free_in

Label = tuple[str | int, ...]


class Choices(Statements):
    def statement(self, node: st.Statement) -> Steps:
        match node:
            case st.Choice():
                return self.decision(
                    node.chooser, node.options, node.sort != "must", is_implied=node.sort == "or"
                )
            case st.May():
                accept = st.Option(("accept",), node.test, "", node.body, (node.label,), span=node.span)
                decline = Option(["m.append(('decline',))"], ("decline",), self.falls_short(), self.place)
                return self.decision(
                    node.chooser, [accept], False, is_implied=True, more=[decline], is_watched=False
                )
            case st.Choose():
                return self._choose(node)
            case st.AtOnce():
                return self._at_once(node)
            case st.UseDice():
                return self._use_dice(node)
        return super().statement(node)

    def decision(
        self,
        chooser: v.Player,
        options: Sequence[st.Option],
        is_optional: bool,
        is_implied: bool,
        more: Sequence[Option] = (),
        is_watched: bool = True,
    ) -> Steps:
        place = self.place
        decision = self.listed(chooser, options, lambda option: self._body(option, is_watched))
        decision = replace(
            decision, options=[*decision.options, *more], is_optional=is_optional, is_implied=is_implied
        )
        self.place = place
        return self._if_open(decision) if is_optional else [decision]

    def _if_open(self, decision: Decision) -> Steps:
        """Return steps that put the choice, and fall short if it has no move."""
        if not self.attempts:
            return [decision] if any(option.offer for option in decision.options) else []
        made = self.module.fresh()
        marked = [
            replace(each, on_choice=[*each.on_choice, *self.do(f"{made} = True")])
            for each in decision.options
        ]
        return [
            *self.do(f"{made} = False", made),
            replace(decision, options=marked),
            *self.falls_short(f"not {made}"),
        ]

    def listed(
        self, chooser: v.Player, options: Sequence[st.Option], body: Callable[[st.Option], Steps]
    ) -> Decision:
        """Return the choice among the options. Moves are listed twice, to learn what is worth keeping."""
        place, seat = self.place, self.player(chooser)
        ready = [
            each.but(words=inlined(self.module, each.words), test=inlined(self.module, each.test))
            for each in options
        ]
        self.listing = Listing()
        for _ in range(2):
            self.listing.kept.clear()
            offers = [self._offer(each) for each in ready]
        preamble, self.listing = [f"{name} = {code}" for code, name in self.listing.kept.items()], None
        for option, offer in zip(options, offers, strict=True):
            if offer and (probes := self.module.probes) is not None:
                preamble += probe_lines(self, option, chooser, probes)
        steps = []
        for option, offer in zip(options, offers, strict=True):
            self.place = option.place or place
            on_choice = self._noted(option)
            if option.once_a:
                bits = self.constant(f"once_a({option.once_a!r}, {self.module.fresh()!r})")
                offer = [f"if not g.used & {bits}[{seat}]:", *(f" {line}" for line in offer)] if offer else []
                on_choice += self.do(f"g.used |= {bits}[{seat}]")
            steps.append(
                Option(
                    offer,
                    self._label(option),
                    body(option) if offer else [],
                    option.place or place,
                    on_choice,
                    (option, chooser),
                )
            )
        has_repeats = any(self._may_coincide(*pair) for pair in combinations(options, 2))
        has_repeats |= any(each.picks and tells_alike_apart(self, (each.words, each.test)) for each in ready)
        self.place = place
        return Decision(seat, steps, place, preamble=preamble, has_repeats=has_repeats)

    def _offer(self, option: st.Option) -> list[str]:
        self.place = option.place or self.place
        if any(is_impossible(self, pick) for pick in option.picks):
            return []
        return offer_lines(self, option.words, option.test)

    def _spelling(self, option: st.Option) -> list[str]:
        """Return its moves' words, with "?" for one that is picked and "*" for several."""
        return [
            e
            for word in option.words
            for e in ([word] if isinstance(word, str) else "?" * width(self, word) or "*")
        ]

    def _may_coincide(self, option: st.Option, other: st.Option) -> bool:
        one, two = self._spelling(option), self._spelling(other)
        same_length = len(one) == len(two) or "*" in one + two
        return same_length and all(a == b or {a, b} & {"?", "*"} for a, b in zip(one, two, strict=False))

    def _places(self, option: st.Option) -> list[tuple[st.Pick, int, int]]:
        """Return each pick, with where it starts in the move, and how many words follow it.

        After a group, that is counted from the end.
        """
        widths = [1 if isinstance(word, str) else width(self, word) for word in option.words]
        return [
            (word, sum(widths[:at]) if all(widths[:at]) else -sum(widths[at:]), sum(widths[at + 1 :]))
            for at, word in enumerate(option.words)
            if isinstance(word, st.Pick)
        ]

    def _label(self, option: st.Option) -> Label:
        """A number stands for that word of the move, its negative for that seat, and "...2:" for cards."""
        label: list[str | int] = []
        places = self._places(option)
        for part in option.label:
            pick, at, after = (None, 0, 0) if isinstance(part, str) else places[part]
            if not pick or isinstance(pick, st.GroupPick):
                label.append(f"...{at}:{-after or ''}" if pick else part)
            else:
                spec = self.game.pile[pick.rows.name] if isinstance(pick, st.SlotPick) else None
                label += [spec.name] if spec and spec.is_several and not spec.by else []
                if at >= 0 and isinstance(pick, st.CardPick) and is_spread(self, pick):
                    *slot, card = range(at, at + width(self, pick))
                    label += [
                        card,
                        "in",
                        *[getattr(pick.selection.source, "name", "")] * (not slot[1:]),
                        *slot,
                    ]
                elif at < 0:
                    label += ["seat"] * isinstance(pick, st.PlayerPick) + [f"...{at}:{-after or ''}"]
                else:
                    label += [-at] if isinstance(pick, st.PlayerPick) else range(at, at + width(self, pick))
        return tuple(label)

    def _noted(self, option: st.Option) -> Steps:
        """Tell the table which piles the move's cards are in, so that hidden ones are not announced."""
        piles = (
            unpacked(self, *each)[1]
            for each in self._places(option)
            if not _depends_on_another(option, each[0])
        )
        return [step for pile in piles if pile for step in self.told(f"picked_from(g, {pile})")]

    def unpack(self, option: st.Option, may_be_gone: bool = False) -> Steps:
        steps = Steps()
        for pick, at, after in self._places(option):
            value, pile = unpacked(self, pick, at, after, may_be_gone)
            steps += (
                self.told(f"picked_from(g, {pile})") if pile and _depends_on_another(option, pick) else []
            )
            steps += self.assign(pick.variable, value)
        return steps

    def _body(self, option: st.Option, is_watched: bool = True, may_be_gone: bool = False) -> Steps:
        steps = self.unpack(option, may_be_gone) + (
            self.reached(option.place, "option") if is_watched else []
        )
        first = option.body[:1]
        # The rule's "only if" lines were tested when the move was listed.
        allowed = [
            v.MayFollow(e.actor, e.rule, e.given)
            for e in first
            if isinstance(e, st.Follow) and not may_be_gone
        ]
        with self.knowing(*(pick.variable for pick in option.picks)):
            with self.knowing(*(each for each in allowed if each in v.conjuncts(option.test))):
                steps += self.block(first)
            return steps + self.block(option.body[1:], first)

    def _choose(self, node: st.Choose) -> Steps:
        option = st.Option(("choose", node.pick), None, "", (), ("choose", 0), span=node.span)
        decision = self.listed(node.chooser, [option], self.unpack)
        # Listing the moves goes through the same local.
        blank = self.blank(node.pick.variable)
        listing = [*decision.options[0].offer, *(step.code for step in blank if isinstance(step, Do))]
        asking = replace(
            decision, options=[replace(decision.options[0], offer=listing)], is_optional=True, is_implied=True
        )
        return [*blank, *self._if_open(asking)]

    def _use_dice(self, node: st.UseDice) -> Steps:
        actor, place, dice, picked = (
            self.player(node.actor),
            self.place,
            self.module.fresh(),
            self.module.fresh(),
        )
        count = f"max({self.number(node.count)}, 0)" if node.count else f"len({dice})"
        steps = self.do(f"{dice} = tuple({self.dice(node.dice)})", dice)
        steps += self.do(f"{picked} = {f'{dice}[:{count}]' if node.how == 'first' else '()'}", picked)
        if node.how != "first":
            listing = f"m += handfuls({node.verb!r}, {dice}, {count}, {node.how == 'up to'})"
            options = [Option([listing], (node.verb, "#"), self.do(f"{picked} = g.move[1:]"), place)]
            options += (
                [Option(["if m: m.append(('done',))"], ("done",), [], place)] if node.how == "up to" else []
            )
            steps.append(Decision(actor, options, place, is_optional=True, is_implied=True))
        steps += self.falls_short(f"len({picked}) < {count if node.count and node.how != 'up to' else 1}")
        return steps + self.assign(node.result, f"use_dice(g, {actor}, {node.verb!r}, {picked})")

    def _at_once(self, node: st.AtOnce) -> Steps:
        """Everyone is asked before anything is done, so that no one's choice can depend on another's."""
        place, seat, number, made = (
            self.place,
            self.local(node.variable),
            self.module.fresh(),
            self.module.fresh(),
        )
        players = self.players(node.players)
        with self.knowing(node.variable):
            decision = self.listed(
                node.variable, node.options, lambda option: self._body(option, may_be_gone=True)
            )
        sealed = [
            replace(option, body=self.do(f"seal(g, {at})")) for at, option in enumerate(decision.options)
        ]
        doing = [
            If(f"{number} == {at}", option.body, (), option.place)
            for at, option in enumerate(decision.options)
        ]
        return [
            For((seat,), players, [replace(decision, options=sealed, is_optional=True)], place),
            For(
                (seat, number, made),
                "unseal(g)",
                [*self.do(f"g.seat, g.move = {seat}, {made}"), *doing],
                place,
            ),
        ]


def _depends_on_another(option: st.Option, pick: st.Pick) -> bool:
    """Return whether a pick depends on another of the same move."""
    return not free_in(pick).isdisjoint(each.variable for each in option.picks)
