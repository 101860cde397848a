"""Words for teams and partners, and for winning or losing together."""

from dataclasses import replace

from printkit.rules.resolve.phrases.named import lettered
from printkit.rules.resolve.phrases.players import several
from printkit.rules.resolve.phrases.turns import quoted
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.teams import NO_TEAMS, TEAMS
from printkit.rules.syntax.grammar import Convention, phrase, same
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, rewrite, substitute
from printkit.rules.tree.statements import Block


def _team(s: Scope, player: v.Player, is_other: bool = False) -> v.Team:
    if not s.unit.has_teams:
        raise s.mistake(NO_TEAMS, s.words[-1], TEAMS)
    team = player if isinstance(player, v.Team) and not is_other else v.Team(player, is_other)
    s.remember("team", (), team)
    return team


phrase("team", "<whose> team|side|partnership", "team of <player>")(_team)
phrase("team", "team opposing <player>")(lambda s, player: _team(s, player, is_other=True))
same("player", "<team>")


@phrase("team", "{THE_OTHER|opposing|that} team|side|partnership")
def _that_team(s: Scope, word: Word) -> v.Team:
    """ "Other" is other than the team just named, or else than yours."""
    named = s.latest("team")
    is_nobodys = s.context.section == "table" and s.context.you == v.Active()
    if named and (s.is_near(named) or is_nobodys or word.stem == "that"):
        return named.meaning if word.stem == "that" else _team(s, named.meaning, is_other=True)
    if word.stem == "that" or is_nobodys:
        raise s.mistake(
            "No team has been named here. Say whose.", word, *s.reworded("the first player's team")
        )
    return _team(s, s.context.you, is_other=True)


@phrase("whose", "its")
def _its(s: Scope) -> v.Player:
    if not isinstance(team := s.find("player"), v.Team):
        raise Misreading
    return team


def _as_teams(where: v.Where | None) -> v.Where | None:
    """Return what is asked of a player as it is asked of a team."""

    def of_teams(node: Node) -> Node:
        if isinstance(node, v.Tally) and not node.team:
            return node.but(
                number=substitute(node.number, {node.variable: v.Team(node.variable)}), by_team=True
            )
        return node

    if not where or not isinstance(where.variable, v.PlayerVariable):
        return None
    return where.but(test=substitute(rewrite(where.test, of_teams), {where.variable: v.Team(where.variable)}))


@phrase("teams_in_play", "[{other|opposing}] team [<player_clause>]")
def _teams(s: Scope, other: Word | None, where: v.Where | None) -> v.Players:
    team = _team(s, s.actor)
    return v.Players(team if other else None, None, _as_teams(where), by_team=True)


same("things", "<teams_in_play>")


@phrase("team", "{a|any|each|every|either|both|no|neither} <teams_in_play>")
def _each_team(s: Scope, word: Word, teams: v.Players) -> v.Team:
    how = {"either": "any", "both": "each", "neither": "no"}.get(word.stem, word.stem)
    team = _team(s, several(s, replace(word, stem=how), teams))
    s.mentions = tuple(
        each._replace(meaning=team) if each.meaning == team.player else each for each in s.mentions
    )
    return team


@phrase("team", "THE_TEAM <player_clause>")
def _the_team_that(s: Scope, clause: v.Where) -> v.Team:
    teams = _teams(s, None, clause)
    leads = teams.where and teams.where.test
    if isinstance(leads, v.Leads) and leads.ties != "all":
        return _team(s, v.Leader(leads.best, leads.tally, leads.ties))
    return _each_team(s, replace(s.words[0], stem="a" if s.context.ties == "you" else "each"), teams)


@phrase("players", "player standing for a team [<besides>] [<player_clause>] [<start>]")
def _explicit_teams(
    _s: Scope, besides: v.Player | None, where: v.Where | None, start: v.Player | None
) -> v.Players:
    return v.Players(besides, start, where, by_team=True)


@phrase(
    "each_ones",
    "'(' <number> for each {player} {LETTER} [<besides>] ( on <player> | where who stand for a team ) ')'",
)
def _explicit_tally(
    _s: Scope, number: v.Value, noun: Word, letter: Word, besides: v.Player | None, team: v.Player | None
) -> v.Tally:
    return v.Tally(lettered(noun, letter), number, besides, team, by_team=not team)


@phrase("player_clause", "on|in|of <team>")
def _on_a_team(s: Scope, team: v.Team) -> v.Where:
    seat = s.variable(v.PlayerVariable)
    return v.Where(seat, v.is_same_side(seat, team))


@phrase("fact", "<player> is [{not}] on|in <team>")
def _is_on(_s: Scope, player: v.Player, is_not: Word | None, team: v.Team) -> v.Condition:
    return v.negated(v.is_same_side(player, team), is_not)


@phrase(
    "described_player", "<whose> partner|teammate|team-mate", "partner of <player>", by=Convention.SHORTHAND
)
def _partner(s: Scope, player: v.Player) -> v.Player:
    team = _team(s, player)
    if s.words[-1].is_inflected and s.words[0].stem != "partner":
        return several(s, replace(s.words[-1], stem="each"), v.Players(player, None, _on_a_team(s, team)))
    return v.Beside("partner", player)


@phrase("players", "teammate|team-mate")
def _teammates(s: Scope) -> v.Players:
    return v.Players(s.actor, None, _on_a_team(s, _team(s, s.actor)))


phrase("simple", "sit out [[rest of] [this] round|hand|deal]")(lambda s: (st.TurnChange("out", s.actor),))
phrase("simple", "lose [game] [{QUOTED}]")(lambda s, reason: (st.Lose(s.actor, quoted(reason)),))


@phrase(
    "simple",
    "( ( THE_PLAYER | you all ) {win|lose} [game] [together] "
    "| game is {won|lost} | {nobody} win ) [{QUOTED}]",
    by=Convention.SET_PHRASE,
)
def _all_together(s: Scope, word: Word, reason: Word | None) -> Block:
    if s.words[0].stem == "player" and not s.words[0].is_inflected:
        raise Misreading
    return ((st.Win if word.stem in ("win", "won") else st.Lose)(v.Players(start=s.actor), quoted(reason)),)
