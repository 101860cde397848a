"""Words for players."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from printkit.rules.resolve.owners import Whose
from printkit.rules.resolve.phrases.named import LETTER_KEY, Name, lettered, stands_for
from printkit.rules.resolve.phrases.piles import in_play
from printkit.rules.resolve.phrases.standing import asking_about_outs
from printkit.rules.resolve.scope import Mention, Quantified, Scope
from printkit.rules.resolve.teams import opposed
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree.nodes import Variable, find, has, substitute
from printkit.rules.tree.values import (
    Acting,
    Active,
    AllOf,
    AnyOf,
    Beside,
    Best,
    Card,
    Condition,
    FirstOf,
    Leader,
    Leads,
    NamedPile,
    Nobody,
    Not,
    Owner,
    Player,
    Players,
    PlayerVariable,
    Role,
    Same,
    Seat,
    Starter,
    Stored,
    Tally,
    Ties,
    Value,
    Where,
    all_of,
    joined,
    negated,
)

HIGH, LOW = "most|highest|largest|greatest|biggest", "fewest|lowest|least|smallest"
PLAYER = ("player",)
# A player who was named in passing, and is not what the sentence is about.
_PASSING = ("in passing",)
_TAKING = {"take", "keep", "draw", "buy", "gain", "claim"}


def best(word: Word) -> Best:
    return "max" if word.stem in HIGH.split("|") else "min"


@phrase("player", "you|yourself")
@phrase("whose", "your [own]")
def _you(s: Scope) -> Player:
    before = s.line.stems[: s.line.words.index(s.words[0])]
    is_chosen_by_another = s.context.in_choice and s.actor != s.context.you and not s.context.is_named
    is_taking = _TAKING & {*before[:2]} and before[-1] in ("to", "into", "in", "onto", "on")
    if s.words[0].stem == "your" and is_chosen_by_another and is_taking:
        message = "Another player chooses here, so say whose this is."
        raise s.mistake(message, s.words[0], *s.reworded("their", "the active player's"))
    return s.context.you


@phrase("player", "{they|them|themself}", "{that} player|opponent", "{chosen} player|opponent")
@phrase("player", "{he} or she", "{him} or her")
@phrase("player", "{THE_PLAYER}", by=Convention.SHORTHAND)
@phrase("whose", "{their} [own]", "{his} or her")
def _they(s: Scope, word: Word) -> Player:
    """The player last named. "Their" is first the one who acts, and "them" never is, if there is another."""
    named = [e for e in s.mentions if e.sort == "player" or (e.sort == "active" and e.line is s.line)]
    named = named or [each for each in s.mentions if each.sort == "active"]
    if (many := s.latest("player", "several")) and many.sort == "several" and many.line is s.line:
        message = (
            f"Several players may fit, so it is not clear who '{word.text}' is. Write 'each player who …'."
        )
        raise s.mistake(message, word)
    if not named:
        remedies = s.reworded("your" if word.stem == "their" else "you", "each player")
        raise s.mistake(f"No player has been named for '{word.text}' to mean.", word, *remedies)
    if not any(each.line is s.line for each in named) and (other := _named_before_the_suffix(s, word)):
        remedies = s.reworded(*(("your", f"{other}'s") if word.stem == "their" else ("you", other)))
        raise s.mistake(f"Say who is meant by '{word.text}'.", word, *remedies[::-1])
    own = [each for each in named if each.meaning == s.actor]
    # A line that gives an order calls whoever acts "you", once someone else has been named.
    is_an_order = own and not s.is_near(own[-1]) and not s.line.words[0].is_inflected
    is_an_order = is_an_order and named[-1] is not own[-1] and named[-1].name != _PASSING
    if word.stem in ("their", "his", "themself") and own and not (is_an_order and word.stem != "themself"):
        return s.actor
    if word.stem in ("them", "him"):
        named = [each for each in named if each.meaning != s.actor] or named
        s.meets(Convention.SHORTHAND, 3 * (s.latest("player", "cards") not in named))
    last = named[-1]
    if word.stem in ("that", "chosen") and last.meaning == s.find("subject"):
        return last.meaning  # type: ignore[no-any-return]
    rivals = [each for each in named if last.line and each.line is last.line]
    rivals += [each for each in named if each.name != _PASSING][-1:]
    player: Player = s.either(*dict.fromkeys(each.meaning for each in (last, *rivals)))
    if word.stem == "them":
        s.remember("player", PLAYER, player, last.doubt)
    return player


def _named_before_the_suffix(s: Scope, pronoun: Word) -> str:
    """In "pay the dealer 1 coin for each card in their hand", the end is read before the dealer is."""
    before = " ".join(
        each.stem for each in takewhile(lambda each: each.column < pronoun.column, s.line.words)
    )
    roles = (re.escape(each.name) for each in s.unit.kept.values() if each.sort == "role")
    names = "|".join(["(?:active|current|next|previous|first) player", *roles])
    found = re.search(rf"^(?!if |unless ).+ ({names}) (?:.* )?(?:for each|for every|per|if|unless)\b", before)
    return f"the {found[1]}" if found else ""


@phrase("player", "where {COMMA_WHO}", by=Convention.SHORTHAND)
def _and_they(s: Scope, _word: Word) -> Player:
    """ "Choose a player, who discards a card"."""
    if not (player := s.find("player")):
        raise Misreading
    return player  # type: ignore[no-any-return]


@phrase("described_player", "{richest|poorest} {player|opponent}")
def _richest(s: Scope, word: Word, noun: Word) -> Player:
    money = next((name for name in ("coins", "gold", "money") if name in s.unit.kept), None)
    if not (money and s.unit.kept[money].is_own):
        raise Misreading
    seat, each = s.variable(PlayerVariable), s.variable(PlayerVariable, tag="each")
    leads = Leads(
        seat, "max" if word.stem == "richest" else "min", Tally(each, Stored(money, each)), ties_said(s)
    )
    return (
        _described_opponent(s, Where(seat, leads))
        if noun.stem == "opponent"
        else _described(s, Where(seat, leads))
    )


def ties_said(s: Scope) -> Ties:
    ties: Any = s.context.ties
    return "all" if ties in ("you", "yours") else ties


@phrase("player", "{who}")
@phrase("whose", "{whose}")
def _who(s: Scope, _word: Word) -> Player:
    if not isinstance(s.context.subject, Player):
        raise Misreading
    return s.context.subject


same("whose", "<player> 's")
same("player", "'(' <player> ')'")
same("player", "<lettered_player>")
phrase("lettered_player", "{player} {LETTER}")(lambda _s, noun, letter: lettered(noun, letter))
phrase("theirs", "{theirs|yours}")(
    lambda s, word: s.context.you if word.stem == "your" else _they(s, replace(word, stem="they"))
)
phrase("player", "first|starting player")(lambda _s: Starter())
phrase("player", "second player")(lambda _s: Beside("after", Starter()))
phrase("player", "last player in [the] turn order")(lambda _s: Beside("before", Starter()))
phrase("player", "nobody", "no one")(lambda _s: Nobody())


@phrase("player", "active|current player")
def _active(s: Scope) -> Player:
    s.remember("active", PLAYER, Active())
    return Active()


@phrase("player", "acting player")
def _acting(s: Scope) -> Player:
    return Active() if s.context.section in ("turn", "table") else Acting()


@phrase("player", "<described_player>")
def _in_passing(s: Scope, player: Player) -> Player:
    s.remember("player", _PASSING, player)
    return player


@phrase("described_player", "seat|player <amount>")
def _numbered(_s: Scope, number: Value) -> Player:
    return Seat(number)


def _counted_from(s: Scope, way: str) -> Player:
    """After "the dealer …", readers differ on whether "the next player" is next to the dealer or to you."""
    if s.context.is_named and {s.context.way, way} in ({"after", "before"}, {"left", "right"}):
        return s.context.you
    return s.either(s.context.you, s.actor) if s.context.is_named else s.actor


@phrase(
    "described_player", "{next|previous|opposite} player|opponent", "player {after|before|opposite} <player>"
)
def _neighbour(s: Scope, word: Word, of: Player | None = None) -> Player:
    way: Any = {"next": "after", "previous": "before"}.get(word.stem, word.stem)
    return Beside(way, of or _counted_from(s, way))


@phrase("described_player", "player|opponent to|on [<whose>] {left|right}")
def _at_the_side(s: Scope, of: Player | None, side: Word) -> Player:
    return Beside("left" if side.stem == "left" else "right", of or _counted_from(s, side.stem))


@phrase("described_player", "player|opponent to|on {left|right} of <player>")
def _at_the_side_of(s: Scope, side: Word, of: Player) -> Player:
    return _at_the_side(s, of, side)


phrase("described_player", "<whose> {left|right|left-hand|right-hand} neighbour|neighbor")(
    lambda s, of, side: _at_the_side(s, of, replace(side, stem=side.stem.removesuffix("-hand")))
)


@phrase("players", "neighbour|neighbor", "adjacent|neighbouring|neighboring player|opponent")
def _neighbours(s: Scope) -> Players:
    seat = s.variable(PlayerVariable, tag="neighbour")
    sides = Same(seat, Beside("left", s.actor)), Same(seat, Beside("right", s.actor))
    return Players(s.actor, None, Where(seat, AnyOf(sides)))


@phrase(
    "player",
    "( both [of] [your] | your [2] ) {neighbour|neighbor}",
    "both adjacent|neighbouring|neighboring {player}",
)
def _both_neighbours(s: Scope, noun: Word) -> Player:
    if not noun.is_inflected:
        raise Misreading
    return several(s, replace(noun, stem="each"), _neighbours(s))


@phrase("described_player", "[<whose>] <formula_name>")
def _named(s: Scope, owner: Player | None, name: Name) -> Player:
    return stands_for(s, owner, name, Player)  # type: ignore[no-any-return]


@phrase("described_player", "<role_name>")
def _role(_s: Scope, name: Name) -> Player:
    return Role(name.meaning.name)


@phrase("described_player", "{owner|holder|controller} of <card>")
def _owner(s: Scope, word: Word, card: Card) -> Player:
    """Explicit wording means the card as it lies now."""
    if (known := s.find("owner")) and known[0] == card and not known[0].key.startswith(LETTER_KEY):
        return known[1]  # type: ignore[no-any-return]
    is_moved = isinstance(card, Variable) and not card.key.startswith(LETTER_KEY) and s.find("deed")
    return Whose(card, word.stem != "owner") if is_moved else Owner(card)


phrase("described_player", "<card_owning> {owner|holder|controller}")(
    lambda s, card, word: _owner(s, word, card)
)


@phrase("described_player", "[first] player <player_clause>")
def _described(s: Scope, where: Where, besides: Player | None = None) -> Player:
    if s.words[0].is_inflected and s.words[0].stem != "whoever":
        raise Misreading
    if "second" in (word.stem for word in s.words) and has(Players, where):
        return several(s, replace(s.words[0], stem="each"), Players(besides, None, where))
    if isinstance(where.test, Leads) and where.test.player == where.variable:
        if s.context.ties == "yours":
            raise s.mistake(
                "Say who wins a tie that you are not in, as in 'You break ties.'",
                s.words[0],
                Remedy("each player with the most points draws a card"),
            )
        if where.test.ties == "all":
            word = replace(s.words[0], stem="a" if s.context.ties == "you" else "each")
            return several(s, word, Players(besides, None, where))
        return Leader(where.test.best, where.test.tally, where.test.ties)
    return FirstOf(asking_about_outs(where.variable, Players(None, s.actor, where), where.test))


@phrase("described_player", "( THE_OPPONENT | THE_OTHER player ) <player_clause>")
def _described_opponent(s: Scope, where: Where) -> Player:
    if not isinstance(where.test, Leads):
        raise Misreading
    besides = opposed(s, s.actor)
    return _described(s, _among_others(where, besides), besides)


def _among_others(where: Where, besides: Player) -> Where:
    """ "The opponent with the most" is compared with the other opponents only."""
    own = [each for each in find(Leads, where) if each.player == where.variable]
    return substitute(where, {each: each.but(tally=each.tally.but(besides=besides)) for each in own})


@phrase("described_player", "first of <players>")
def _first_of(s: Scope, players: Players) -> Player:
    return FirstOf(in_order(s, players))


@phrase("described_player", f"{{only|one|sole|single}} player with {{{HIGH}|{LOW}}} <each_ones>")
def _sole_leader(_s: Scope, _only: Word, word: Word, tally: Tally) -> Player:
    return Leader(best(word), tally, "nobody")


@phrase("each_ones", "<tally>", lazy=True)
def _each_ones(s: Scope, tally: Parse) -> Tally:
    seat = s.variable(PlayerVariable)
    about = Mention("player", PLAYER, seat)
    # After "control", the cards that are counted are in play, for each player alike.
    place = s.context.within if s.context.part_of == "holder" else None
    within = place.but(owner=seat) if isinstance(place, NamedPile) and place.owner else None
    return Tally(
        seat,
        s.read_with(tally, about, actor=seat, subject=seat, within=within, is_named=False, part_of="holder"),
    )


@phrase("each_ones", "'(' <number> for each {player} {LETTER} [<besides>] ')'")
def _lettered_tally(_s: Scope, number: Value, noun: Word, letter: Word, besides: Player | None) -> Tally:
    return Tally(lettered(noun, letter), number, besides)


# Several players


def described(s: Scope, variable: Variable, condition: Parse, mention: Mention) -> Condition:
    """Read a clause that starts with "who", "whose", "that" or "where". It runs on while it is about them."""
    test: Condition = s.read_with(condition, mention, subject=variable, within=None, part_of="", side=None)
    s.meets(Convention.RUNS_ON, len(s.words))
    # After a comma, "who" goes on with the story.
    s.meets(Convention.SHORTHAND, 3 * (s.words[1].stem == "who" and s.words[1].after_comma))
    if not s.words[0].text and isinstance(test, AllOf | AnyOf):
        s.meets(Convention.SHORTHAND, variable not in find(Variable, test.tests[-1]))
    return test


@phrase("player_clause", "where <condition>", lazy=True)
def _who_does(s: Scope, condition: Parse) -> Where:
    seat = s.variable(PlayerVariable)
    return Where(seat, described(s, seat, condition, Mention("player", PLAYER, seat)))


@phrase("player_clause", "{with|without|holding|controlling} <holding>", lazy=True)
def _with(s: Scope, word: Word, holding: Parse) -> Where:
    seat = s.variable(PlayerVariable)
    s.meets(Convention.RUNS_ON, len(s.words))
    about = Mention("player", PLAYER, seat)
    within = NamedPile(in_play(s).name, seat) if word.stem.startswith("control") else None
    is_having = not word.stem.startswith("hold")
    test = s.read_with(
        holding, about, actor=seat, within=within, is_named=False, part_of="holder", is_having=is_having
    )
    return Where(seat, negated(test, word.stem == "without"))


@phrase("player_clause", f"[where who is] tied for {{{HIGH}|{LOW}}} <each_ones>")
def _tied_for(s: Scope, word: Word, tally: Tally) -> Where:
    seat = s.variable(PlayerVariable)
    return Where(seat, Leads(seat, best(word), tally, "all"))


@phrase("player_clause", "'(' a|any {player} {LETTER} such that <condition> ')'")
def _such_that(_s: Scope, noun: Word, letter: Word, test: Condition) -> Where:
    return Where(lettered(noun, letter), test)


@phrase(
    "players",
    "[{other}] [<standing>] {player|opponent} [ '(' in or {out} ')' | of your|their {choice} ] [<besides>] "
    "[<player_clause> [including tie]] [<start>]",
)
def _players(
    s: Scope,
    other: Word | None,
    standing: Where | None,
    noun: Word,
    choice: Word | None,
    besides: Player | None,
    where: Where | None,
    start: Player | None,
) -> Players:
    s.meets(Convention.RUNS_ON, bool(choice))
    if standing:
        more = substitute(where.test, {where.variable: standing.variable}) if where else None
        where = standing.but(test=all_of([standing.test, more]))
    if other or noun.stem == "opponent":
        if besides and besides != s.actor:
            seat = where.variable if where else s.variable(PlayerVariable)
            test = _is_not(seat, besides)
            where = Where(seat, joined("and", where.test, test) if where else test)
        besides = _other_than(s, other) if other and noun.stem == "player" else opposed(s, s.actor)
        where = where and _among_others(where, besides)
    players = Players(besides, start, where, with_out=bool(choice and choice.stem == "out"))
    return asking_about_outs(where.variable, players, where.test) if where else players


def _other_than(s: Scope, other: Word) -> Player:
    """After a sentence about one player, "everyone else" leaves that one out. "Each other player" may."""
    before = s.latest("subject")
    is_all = any(
        word.stem in ("each", "every", "all") for word in s.line.words[: s.line.words.index(other)][-2:]
    )
    if not (before and is_all and s.is_near(before) and s.actor == s.context.you):
        return s.actor
    is_else = s.line.source.rows()[other.row - 1][other.column :].casefold().startswith("else")
    if isinstance(before.meaning, Player):
        return before.meaning if is_else else s.either(s.actor, before.meaning)
    if is_else and before.meaning.where:
        raise s.mistake("It is not clear who is left for 'everyone else'. Say who they are.", other)
    return s.actor


def _is_not(seat: Variable, player: Player) -> Condition:
    assert isinstance(seat, PlayerVariable)
    return Not(Same(seat, player))


@phrase("besides", "( other than | except [for] | but ) <player>", lazy=True)
@phrase("start", "starting|beginning with <player>", "'(' starting with <player> ')'", lazy=True)
def _aside(s: Scope, player: Parse) -> Player:
    inner = s.apart()
    one: Player = inner.read(player)
    if inner.pending:
        raise s.mistake("Only one player can be named here.", s.line.words[player.start])
    return one


def in_order(s: Scope, players: Players) -> Players:
    return players if players.besides or players.start else players.but(start=s.actor)


def picked_players(s: Scope, word: Word, players: Players) -> Players:
    """Return whom "a player", "another player" or "target player" may be."""
    if word.stem == "another" and not players.besides:
        players = players.but(besides=s.actor)
    return in_order(s, players)


def sharing_ties(players: Players) -> Players:
    """ "Each player with the most" says that all who are tied are meant."""
    if not players.where:
        return players
    unsaid = [each for each in find(Leads, players.where) if each.ties == "unsaid"]
    return substitute(players, {each: each.but(ties="all") for each in unsaid})


@phrase("player", "{a|any|another|target|each|every|all|no} <players>")
def several(s: Scope, word: Word, players: Players) -> Player:
    """The deed or the test around these words goes through the players, or has one chosen."""
    seat = s.variable(PlayerVariable, word)
    how = {"every": "each", "all": "each", "each": "each", "no": "no"}.get(word.stem, "any")
    players = picked_players(s, word, players)
    s.pending += (Quantified(how, seat, sharing_ties(players), word),)
    s.remember("player", PLAYER, seat)
    return seat


phrase("player", "{someone|somebody}", by=Convention.SHORTHAND)(
    lambda s, word: several(s, replace(word, stem="a", text=""), Players())
)


@phrase("player", "{each} of <whose> <players>")
def _each_of(s: Scope, word: Word, whose: Player, players: Players) -> Player:
    return several(s, word, players.but(besides=substitute(players.besides, {s.actor: whose})))


@phrase("player", "player or player <player_clause>", "whoever <holder_of>")
def _all_who(s: Scope, where: Where) -> Player:
    word = replace(s.words[0], stem="each")
    return _described(s, where) if s.words[0].stem == "whoever" else several(s, word, Players(where=where))


phrase("holder_of", "{has|hold|control} <holding>", lazy=True)(_with)


@phrase("player", "you and <player>", "both you and <player>", by=Convention.SHORTHAND)
def _you_and(s: Scope, other: Player) -> Player:
    seat = s.variable(PlayerVariable, tag="pair")
    either = AnyOf((Same(seat, s.context.you), Same(seat, other)))
    s.remember("pair", (), other)
    return several(
        s, replace(s.words[0], stem="each"), Players(start=s.context.you, where=Where(seat, either))
    )


@phrase("player", "you each|both", "both|each of you", "both player", by=Convention.SET_PHRASE)
def _you_both(s: Scope) -> Player:
    if not (other := s.find("pair") or s.find("player")):
        raise Misreading
    return _you_and(s, other)


@phrase("player", "{your} opponent")
def _your_opponents(s: Scope, word: Word) -> Player:
    """In a game for two there is no choice to make, and so no difference."""
    how = "each" if s.words[-1].is_inflected else "a"
    return several(s, replace(word, stem=how), Players(opposed(s, s.context.you)))


@phrase("player", "{one} [of <whose>] <players>", by=Convention.SHORTHAND)
def _one_of(s: Scope, word: Word, whose: Player | None, players: Players) -> Player:
    return _each_of(s, word, whose or s.actor, players)


@phrase("player", "( {each|every|all} [of] | {THE_TIED} | {tied} ) [tied] player", by=Convention.SET_PHRASE)
def _the_tied(s: Scope, word: Word) -> Player:
    if not (tied := s.find("tied")) or all(each.stem != "tied" for each in s.words):
        raise Misreading
    return several(s, replace(word, stem="each"), tied)


@phrase("player", "{player|opponent} <player_clause>", "{opponent}", by=Convention.SHORTHAND)
def _bare_plural(s: Scope, noun: Word, where: Where | None = None) -> Player:
    if not noun.is_inflected or (not where and noun is not s.line.words[0]):
        raise Misreading
    return several(
        s,
        replace(noun, stem="each"),
        Players(opposed(s, s.actor) if noun.stem == "opponent" else None, None, where),
    )
