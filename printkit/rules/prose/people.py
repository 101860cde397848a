"""A rulebook's words for players and piles."""

from printkit.core.findings import plural
from printkit.engine.story.verbs import does
from printkit.rules.prose.idioms import TRICK, Answerer
from printkit.rules.prose.mentions import THEY, YOU, Mentions, Person, called
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# Cards lie on these, and in all other rows.
_SURFACES = ("shelf", "table", "board", "mat", "stage", "easel", "blanket", "bench", "floor", "track")
_LONGEST_OWNER = 3


class People(Mentions):
    def person(self, node: Node) -> Person:
        if node in self.you:
            return YOU
        if node == self.last_player:
            return THEY
        first = self.unnamed.pop(node, None)
        name = first() if first else self.names.get(node) or self._named(node)
        self.last_player = self.last_player if isinstance(node, v.Nobody) else node
        return {"you": YOU, "they": THEY}.get(name) or called(name)

    def _named(self, node: Node) -> str:
        match node:
            case v.Seat():
                number = self.edition.number(node.number)
                is_near = number and 0 < number <= len(ORDINALS)
                if not (number and is_near):
                    return f"player {self.value(node.number)}"
                return f"the {ORDINALS[number - 1]} player" + ", if any," * (number > self.edition.players[0])
            case v.Beside():
                return self._beside(node)
            case v.Role():
                return f"the {self.note('kept', node.name)}"
            case v.Owner():
                return self.of_card(node.card, "owner")
            case v.PlayedBy():
                # Different cards of the suit led cannot tie.
                may_tie = max(self.edition.quantities.values(), default=0) > 1 or not self.has_tricks
                if isinstance(node.card, v.Extreme) and may_tie:
                    self.note("keyword", "equal cards")
                return f"whoever played {self.card(node.card)}"
            case v.Team(is_other=True):
                return "the other team"
            case v.Team():
                return self.owned(node.player, "team")
            case v.FirstOf(players=v.Players(where=where) as players) if where and _is_unique(where):
                return "whoever" + self._who(players).removeprefix(" who")
            case v.FirstOf(players=v.Players(where=v.Where(test=v.Not(test=v.IsOut())))):
                return "the last player left"
            case v.FirstOf():
                self.note("keyword", "several")
                return self.players(node.players, "the")
            case Answerer():
                return f"whoever {does(node.verb)}"
            case v.Leader():
                return (
                    f"the {'team' if node.tally.by_team else 'player'}"
                    f" with {self.most(node.best, node.tally)}"
                )
            case v.Active() | v.Acting() if self.you - {v.Active(), v.Acting()} or self.has_turn:
                return "the player whose turn it is"
        plain: dict[type, str] = {
            v.Nobody: "nobody",
            v.Active: "the first player",
            v.Starter: "the first player",
        }
        return plain.get(type(node), "that player")

    def _beside(self, node: v.Beside) -> str:
        if node.way == "partner":
            return self.owned(node.player, "partner")
        if list(self.edition.players) == [2] and not self.has_outs:
            return self.owned(node.player, "opponent")
        if node.way in ("left", "right"):
            return f"the player on {self.owned(node.player, node.way)}"
        if node.player in self.you and node.way != "opposite":
            return f"the {'next' if node.way == 'after' else 'previous'} player"
        return f"the player {node.way} {self.person(node.player).them}"

    def owned(self, owner: Node | None, noun: str) -> str:
        if owner is None:
            return f"the {noun}"
        who = self.person(owner)
        return (
            f"the {noun} of {who.them}" if len(who.name.split()) > _LONGEST_OWNER else f"{who.whose} {noun}"
        )

    def players(self, players: v.Players, determiner: str, is_plural: bool = False) -> str:
        """Return words like "each other player who holds a wolf"."""
        noun, besides, other = "team" if players.by_team else "player", players.besides, ""
        if isinstance(besides, v.Team) and besides.player in self.you:
            noun, other = (noun, "other ") if players.by_team else ("opponent", "")
        elif besides in self.you or (besides and besides == self.last_player):
            if list(self.edition.players) == [2] and not (players.where or is_plural or determiner == "no"):
                return self.owned(besides, "opponent")
            other = "other "
        words = f"{determiner} {other}{plural(noun) if is_plural else noun}".strip()
        words = words.replace("a other", "another").replace("a opponent", "an opponent")
        if besides and not other and noun != "opponent":
            words += f" other than {self.person(besides).them}"
        who = self._who(players, is_plural)
        return words + (who.removesuffix(" (alone or tied)") if determiner == "each" else who)

    def _who(self, players: v.Players, is_plural: bool = False) -> str:
        if not (where := players.where):
            return ""
        with self.within():
            self.unnamed[where.variable] = lambda: "who"
            self.last_player = None
            test = self.test(where.test)
            self.unnamed.pop(where.variable, None)
        if test.startswith(("who ", "who’s ")):
            test = test.replace("who’s ", "whose ", 1)
            for one, many in (("holds", "hold"), ("has", "have"), ("is", "are"), ("does", "do")) * is_plural:
                test = test.replace(f"who {one} ", f"who {many} ", 1)
            return f" {test}"
        with self.within():
            self.last_player = where.variable
            return f" for whom {self.test(where.test)}"

    def pile(self, node: Node, determiner: str = "any") -> str:
        match node:
            case v.NamedPile(name="aside", owner=None):
                return "what has been set aside"
            case v.NamedPile():
                spec = self.tree.pile[self.note("pile", node.name)]
                self.note("keyword", "trick") if node == TRICK else None
                title = plural(spec.title) if spec.is_several else spec.title
                is_teams = spec.by_team and not isinstance(node.owner, v.Team)
                return self.owned(node.owner, f"team’s {title}" if is_teams else title)
            case v.EveryPile():
                title = self.tree.pile[self.note("pile", node.name)].title
                if node.besides is None:
                    return f"{determiner} player’s {title}"
                return f"{self.players(v.Players(node.besides), determiner)}’s {title}"
            case v.PileOf():
                return self.of_card(node.card, "pile")
            case v.Slot():
                return self._slot(node)
        first = self.unnamed.pop(node, None)
        return first() if first else self.names.get(node, "that pile")

    def _slot(self, node: v.Slot) -> str:
        spec = self.tree.pile[self.note("pile", node.row.name)]
        if not spec.is_several:
            return f"space {self.value(node.number)} of {self.pile(node.row)}"
        if isinstance(node.number, v.Text):
            return self.owned(node.row.owner, f"{node.number.text} {spec.title}")
        own = self.owned(node.row.owner, spec.title)
        if isinstance(node.number, v.SlotOf):
            return f"{own} there"
        return (
            f"{own} for {self.value(node.number)}" if spec.by else f"{own} number {self.value(node.number)}"
        )

    def slot_noun(self, row: v.NamedPile | v.EveryPile) -> str:
        spec = self.tree.pile[self.note("pile", row.name)]
        return spec.title if spec.is_several else "space"

    def slots(self, row: v.NamedPile | v.EveryPile, determiner: str, state: str = "") -> str:
        """Return words like "each empty space in your garden"."""
        words = " ".join(filter(None, (determiner, state, self.slot_noun(row)))).replace("a e", "an e", 1)
        if not self.tree.pile[row.name].is_several:
            return f"{words} in {self.pile(row)}"
        owner = getattr(row, "owner", None)
        is_told = owner and (owner in self.you or isinstance(owner, v.PlayerVariable))
        return f"{words} of {self.owned(owner, 'own')}" if is_told else words

    def preposition(self, place: Node) -> str:
        pile = place.row if isinstance(place, v.Slot) else place
        spec = self.tree.pile.get(getattr(pile, "name", ""))
        return "on" if spec and spec.name in _SURFACES else "in"

    @property
    def has_turn(self) -> bool:
        return self.section not in ("set_up", "round_start", "round", "round_end", "between_rounds")

    @property
    def has_tricks(self) -> bool:
        return TRICK.name in self.tree.pile and not self.tree.pile[TRICK.name].is_own

    # The heading that is in hand, and whether players can drop out.
    section = ""
    has_outs = False

    def card(self, node: Node) -> str:
        raise NotImplementedError

    def of_card(self, card: Node, noun: str) -> str:
        words = self.card(card)
        if words == "it":
            return f"its {noun}"
        return f"the {noun} of {words}" if len(words.split()) > _LONGEST_OWNER else f"{words}’s {noun}"


def _is_unique(where: v.Where) -> bool:
    """Return whether it asks who holds one particular card."""
    return any(isinstance(each, v.OnlyCard) for each in where.inside())
