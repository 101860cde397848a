"""Words for players. A player is a seat's number, and 0 is nobody."""

from collections.abc import Iterator

from printkit.engine.language.phrases.named import Name, variable_key
from printkit.engine.language.scope import CardRef, Scope, nodes_in
from printkit.engine.language.syntax.grammar import Node, phrase
from printkit.engine.language.syntax.words import Word

HIGH, LOW = "most|highest|largest|greatest|biggest", "fewest|lowest|least|smallest"


def best(word: Word) -> str:
    return "max" if word.stem in HIGH.split("|") else "min"


@phrase("player", "you|yourself")
@phrase("whose", "your [own]")
def _you(s: Scope) -> str:
    return s.you


@phrase("player", "{they|them}", "{that} player", "{player}", cost=0.1)
@phrase("whose", "{their} [own]")
def _they(s: Scope, word: Word) -> str:
    seat: str | None = s.find("player")
    if word.stem == "player" and not (seat and word.after_the):
        raise s.mistake("Say which player: 'you', 'each player', 'the next player', …", word)
    if seat is None:
        raise s.mistake(f"No player has been named for '{word.text}' to mean. Write 'you' or 'your'.", word)
    return seat


@phrase("player", "{who}")
@phrase("whose", "{whose}")
def _who(s: Scope, word: Word) -> str:
    if not s.subject or s.subject.sort != "player":
        raise s.mistake(f"'{word.text}' must follow a player, as in 'each player who holds …'.", word)
    return str(s.subject.meaning)


@phrase("whose", "<player> 's")
def _possessive(_s: Scope, player: str) -> str:
    return player


@phrase("player", "active|current player")
def _active(_s: Scope) -> str:
    return "g.active"


@phrase("player", "first|starting player")
def _starter(_s: Scope) -> str:
    return "g.starter"


@phrase("player", "nobody", "no one")
def _nobody(_s: Scope) -> str:
    return "0"


@phrase("player", "seat|player <amount>", cost=0.5)
def _numbered(_s: Scope, number: str) -> str:
    return f"seat_numbered(g, {number})"


@phrase("player", "{next|previous} player", "player {after|before} <player>", "{opposite} player")
def _neighbour(s: Scope, word: Word, of: str | None = None) -> str:
    step = {"next": "", "after": "", "opposite": "N // 2 * "}.get(word.stem, "-")
    return f"beside(g, {of or s.actor}, {step}g.direction)"


@phrase("player", "player to|on [<whose>] {left|right}")
def _at_the_side(s: Scope, of: str | None, side: Word) -> str:
    return f"beside(g, {of or s.actor}, {1 if side.stem == 'left' else -1})"


@phrase("player", "<role_name>")
def _role(s: Scope, name: Name) -> str:
    return f"V[{variable_key(s, name.meaning)}]"


@phrase("player", "owner|holder of <card>", "<card> 's owner")
def _owner(_s: Scope, card: CardRef) -> str:
    return f"OWNER.get({card.at}, 0)"


@phrase("player", "player where <condition>", lazy=True, greedy=True)
def _described(s: Scope, condition: Node) -> str:
    return f"first({seats(s, False, condition)})"


@phrase("player", f"player with {{{HIGH}|{LOW}}} <tally>", lazy=True)
def leader(s: Scope, word: Word, tally: Node) -> str:
    seat, inner = as_any_player(s)
    return f"sole({best(word)}, {{{seat}: {inner.read(tally)} for {seat} in clockwise(g, 1)}})"


@phrase(
    "player",
    "{a|any|another|target|each|every|all|no} [{other}] {player|opponent} [of your choice] "
    "[where <condition>] [starting with <player>]",
    lazy=True,
    greedy=True,
)
def _several(s: Scope, word: Word, *_rest: object) -> str:
    """The sentence around these words gives them their meaning: see `quantified_players`."""
    raise s.mistake("Only one player can be meant here. Start the line with 'for each player'.", word)


def as_any_player(s: Scope) -> tuple[str, Scope]:
    """A local for a seat, and the scope in which a tally is that seat's."""
    seat = s.variable()
    return seat, s.about("player", ("player",), seat).but(actor=seat, within=None)


def seats(s: Scope, others: bool, condition: Node | None, start: Node | None = None) -> str:
    """Code for a tuple of seats, in the order of play."""
    code = f"{'others' if others else 'clockwise'}(g, {s.actor})"
    if start:
        code = f"starting(g, {code}, {s.read(start)})"
    if not condition:
        return code
    seat = s.variable()
    return f"tuple([{seat} for {seat} in {code} if {s.about('player', ('player',), seat).read(condition)}])"


def quantified_players(node: Node) -> Iterator[Node]:
    return nodes_in(node, _several, outside=("statement", "deed", "deeds", "series", "condition", "tally"))


def quantifier_of(s: Scope, node: Node) -> tuple[str, str]:
    """For "each other player who …": "each", "any" or "no", and code for their seats."""
    word, other, noun, condition, start = node.arguments
    assert isinstance(word, Word) and isinstance(noun, Word)
    assert not isinstance(condition, Word) and not isinstance(start, Word)
    others = bool(other) or word.stem in ("another", "target") or noun.stem == "opponent"
    quantifier = {"each": "each", "every": "each", "all": "each", "no": "no"}.get(word.stem, "any")
    return quantifier, seats(s, others, condition, start)
