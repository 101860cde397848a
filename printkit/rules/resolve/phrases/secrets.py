"""Words for what is done in secret, and for telling a player about cards that they cannot see."""

from printkit.rules.resolve.blocks import below
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import hand, pile_of, single
from printkit.rules.resolve.phrases.sentences import Body, by_subject, suffix
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.statements import Block


@suffix("in secret", "secretly", by=Convention.SHORTHAND)
def _in_secret(s: Scope, body: Body) -> Block:
    return (st.Secretly(s.actor, body=body(s)),)


@phrase("opener", "[<player> [do this]] ( in secret | secretly )", lazy=True)
def _secret_step(s: Scope, player: Parse | None) -> Block:
    def step(inner: Scope) -> Block:
        return _in_secret(inner.but(is_named=False), below)

    return by_subject(s.but(), player, step) if player else step(s)


def unseen_pile(s: Scope, player: v.Player) -> v.NamedPile:
    unseen = (spec for spec in s.unit.piles.values() if spec.seen_by == "others")
    return pile_of(s, spec, player) if (spec := next(unseen, None)) else hand(s, player)


@phrase(
    "simple",
    "tell|show <player> ( about | [where] which [of their] card is|has [of] ) "
    "( that <column_name> | <the_column_name> )",
)
def _tell(s: Scope, player: v.Player, column: Name) -> Block:
    if not (value := s.find("value", column.stems)):
        raise Misreading
    return (st.Tell(s.actor, unseen_pile(s, player), v.Trait(column.meaning), value),)


@phrase("simple", "tell whole table where which card in <piles> has <column_name> <value>")
def _tell_explicitly(s: Scope, place: v.Place, column: Name, value: v.Value) -> Block:
    return (st.Tell(s.actor, single(s, place), v.Trait(column.meaning), value),)
