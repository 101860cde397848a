"""The subject and verb of a clause: an order to the reader, or what someone else does."""

import re

from printkit.rules.prose.conditions import Conditions
from printkit.rules.prose.mentions import YOU, Person
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node

# No reader is told to do these: they are said to happen.
_HAPPENING = re.compile(r"(be|become|win the|lose the|go next|go first|lead the|miss|start the next|may)\b")


class Acts(Conditions):
    """`subject` is who has acted so far in this sentence. `riders` are sentences that must follow it."""

    subject: tuple[Node, Person] | None = None
    # The first words of the moves that have been told.
    verbs: dict[str, None]
    riders: tuple[str, ...] = ()
    # What a round is called, and what ends with one: "the round", "play" or "the game".
    period, ending = "round", "the round"

    def act(self, actor: Node | None, verb: str) -> str:
        """Return the verb, with its subject if the sentence needs one. With no `actor`, anyone may do it."""
        is_said = _HAPPENING.match(verb)
        if self.subject and actor == self.subject[0] and not (is_said and self.subject[1] is YOU):
            return verb if verb == "may" else self.subject[1].does(verb)
        who = YOU if actor is None else self.person(actor)
        self.doer = actor or self.doer
        is_order = who is YOU and not is_said and (not actor or not self.subject or self.subject[1] is YOU)
        self.subject = actor or v.Nobody(), who
        return verb if is_order else f"{who.name} may" if verb == "may" else who.says(verb)

    def _hands_on(self, pile: Node) -> Node | None:
        """Return whoever acts in this sentence, if it is their pile."""
        owner = getattr(pile, "owner", None)
        return owner if owner in self.you or (self.subject and self.subject[0] == owner) else None

    def stated(self, clause: str) -> str:
        """Return a clause that has a subject of its own."""
        self.subject = v.Nobody(), Person("", "", "")
        return clause

    def _thing(self, node: Node) -> str:
        return self.pile(node) if isinstance(node, v.Place) else self.value(node)
