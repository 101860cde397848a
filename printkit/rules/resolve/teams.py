"""What it means for a team, and not a player, to have or to do something."""

from typing import Any

from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Unit
from printkit.rules.syntax.lines import Remedy
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, find, rewrite, substitute, walk

NO_TEAMS, TEAMS = "This game has no teams or partners.", Remedy(addition="partners sit opposite each other")
_OWNED = (v.Stored, v.NamedPile, v.Flag, v.WordList)
_ABOUT_TEAMS = (v.Team, v.Score, v.Same, v.Leads, v.Tally, v.Players, v.EveryPile, st.Win, st.Lose, st.Let)


def opposed(s: Scope, player: v.Player) -> v.Player:
    """Return whom a player's opponents are everyone but."""
    return v.Team(player) if s.unit.has_teams and not isinstance(player, v.Team) else player


def _is_shared(unit: Unit, node: Node) -> bool:
    """Return whether the members of a team have it in common."""
    if isinstance(node, v.Formula):
        definition = unit.defined["formula", node.name].definition
        return bool(definition and definition.same_for)
    return isinstance(node, _OWNED) and (unit.piles.get(node.name) or unit.kept[node.name]).by_team


def is_same_for_a_team(unit: Unit, meaning: Node) -> bool:
    shared = (each for each in walk(meaning) if isinstance(each, v.Team | v.Score) or _is_shared(unit, each))
    return sum(v.Acting() in each.values() for each in shared) == len(find(v.Acting, meaning))


def _teams_as_one(unit: Unit, tree: object) -> list[v.Team]:
    """Return each team that stands where only a player can."""

    def is_fine(node: Node) -> bool:
        needs_no_choice = isinstance(node, st.Move) and isinstance(node.cards, v.Cards)
        return needs_no_choice or isinstance(node, _ABOUT_TEAMS) or _is_shared(unit, node)

    return [
        part for node in walk(tree) if not is_fine(node) for part in node.values() if isinstance(part, v.Team)
    ]


def with_members_added_up(s: Scope, meaning: Any) -> Any:
    """A team's coins or cards are those of its members together."""

    def added_up(node: Node) -> Node:
        is_counter = isinstance(node, v.Stored) and s.unit.kept[node.name].sort == "counter"
        is_sum = isinstance(node, v.Count | v.Formula) or (isinstance(node, v.Total) and node.how == "sum")
        if not (
            (is_counter or is_sum) and isinstance(node, v.Value) and (teams := _teams_as_one(s.unit, node))
        ):
            return node
        member = v.PlayerVariable(f"{node.span}member")
        tally = v.Tally(member, substitute(node, {teams[0]: member}), team=teams[0])
        return v.AmongPlayers("sum", tally, span=node.span)

    return rewrite(meaning, added_up) if s.unit.has_teams else meaning


def check_teams(s: Scope, meaning: object) -> None:
    if not s.unit.has_teams:
        return
    meaning = with_members_added_up(s, meaning)
    stores = (
        getattr(step, part, None)
        for step in find(st.Statement, meaning)
        for part in ("store", "source", "target")
    )
    if _teams_as_one(s.unit, meaning) or any(isinstance(each, v.AmongPlayers) for each in stores):
        message = (
            "A team can only score, win, lose, and use what 'each team has'. "
            "Say which of its players does this."
        )
        raise s.mistake(message, None, Remedy("each player on your team draws a card"))
