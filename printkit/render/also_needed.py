"""Say which dice and counters a game's rules use, since the kit does not print them."""

from printkit.core.findings import InputError
from printkit.core.model import Game, Manifest
from printkit.engine.faults import RulesMistakes
from printkit.rules.program import Piece
from printkit.rules.syntax.words import stems


def _pieces(game: Game) -> tuple[Piece, ...]:
    if not game.has_plain_rules:
        return ()
    from printkit.rules.loading import program_of
    from printkit.rules.sources import rule_sources

    try:
        return program_of(game, rule_sources(game)).pieces
    except (RulesMistakes, InputError):  # The check of the rules reports those.
        return ()


def counter_names(game: Game) -> list[str]:
    return [each.name for each in _pieces(game) if each.name]


def also_needed(game: Game, manifest: Manifest) -> str:
    """Return a sentence, or blank if the cards are all that is needed."""
    pieces = _pieces(game)

    def number(given: int | str) -> int:
        value = manifest.settings.get(given) if isinstance(given, str) else given
        return value if isinstance(value, int) else 0

    language, dice = game.language, dict[int, list[int]]()
    for each in pieces:
        if each.sort == "dice":
            dice.setdefault(number(each.sides), []).append(number(each.number))
    things = [
        language.count(max(counts), "{n} die with {sides} sides", "{n} dice with {sides} sides", sides=sides)
        if sides and all(counts)
        else language.say("dice with {sides} sides", sides=sides or "?")
        for sides, counts in dice.items()
    ]
    tokens = {stems(card.title) for card in manifest.cards if card.pile == "tokens" and card.quantity}
    counters = (each for each in pieces if each.sort != "dice" and stems(each.name) not in tokens)
    if names := [_counter(each, number(each.number), game) for each in counters]:
        things.append(language.say("counters for {names}", names=", ".join(dict.fromkeys(names))))
    return language.say("You also need: {things}.", things="; ".join(things)) if things else ""


def _counter(piece: Piece, start: int, game: Game) -> str:
    say, name = game.language.say, game.language.say(piece.name or "cards")
    if not start:
        return name
    return f"{name} ({start if piece.sort == 'counter' else say('{n} each to start', n=start)})"
