"""What a designer might try, for each fault that a report has found."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from printkit.balance.cards.pricing import Price, faults_among
from printkit.balance.cards.strength import Strength
from printkit.balance.simulation import Simulation
from printkit.core.findings import listing
from printkit.core.model import Game
from printkit.core.paths import is_built_in, shown

# More shared wins than this deserve a mention, as does a game for all that is won less or more often.
MANY_SHARED_WINS, USUAL_WINS = 0.2, (0.2, 0.8)
# A seat this near to an even share is fair, in percentage points.
FAIR_ENOUGH = 3
MOST_CARDS = 5
_GIVING_UP = re.compile(r"(?:discard|give|pass|trade|trash|destroy|return|sacrifice|pay) ")


class Advice(NamedTuple):
    text: str
    command: str = ""

    def to_json(self) -> dict[str, object]:
        return {"text": self.text, "command": self.command or None}


def advice_on(
    game: Game,
    simulations: Sequence[Simulation],
    cards: Sequence[Strength] | None,
    prices: Mapping[str, Price],
) -> tuple[Advice, ...]:
    found: dict[str, Advice] = {}
    for simulation in simulations:
        lead = f"With {simulation.players} playing: " * (len(simulations) > 1)
        for aim, text in _of_the_game(simulation):
            command = _command("tune", game, simulation, f"--want {aim} --to tuned") * bool(aim)
            found.setdefault(aim or text[:4], Advice(lead + text, command))
    first = simulations[0]
    if cards is None:
        text = "Measure the cards, to see whether one is too strong or too weak."
        return (*found.values(), Advice(text, _command("simulate", game, first, "--strength")))
    advice = [Advice(_of_a_card(each, prices.get(each.kind))) for each in faults_among(cards)[:MOST_CARDS]]
    if any(prices[e.kind].is_even and not e.is_near_its_limit for e in cards if e.kind in prices):
        advice[-1] = advice[-1]._replace(
            command=_command("tune", game, first, "--want even-cards --to tuned")
        )
    return (*advice, *found.values()) or (
        Advice("The bots found nothing to mend. Try the game with people."),
    )


def _of_the_game(simulation: Simulation) -> Iterator[tuple[str, str]]:
    """Yield each fault, with the tuner's aim for it if there is one."""
    shares = [each.value for each in simulation.win_share]
    if (
        simulation.uneven_seats
        and max(abs(each - simulation.even_share) for each in shares) > FAIR_ENOUGH / 100
    ):
        best, worst = (shares.index(pick(shares)) + 1 for pick in (max, min))
        ends = (
            (each.low - simulation.even_share, simulation.even_share - each.high)
            for each in simulation.win_share
        )
        is_sure = max(map(max, ends)) > FAIR_ENOUGH / 100
        turns = " If it has more turns than the others, even that out." * any(
            best < worst and n % simulation.players for n in simulation.games_by_turns
        )
        team = "'s team" * (len(simulation.sides) < simulation.players)
        yield (
            "fair-seats" * is_sure,
            f"Seat {best}{team} is favoured.{turns} Give seat {worst}{team} a start, or try other settings."
            if is_sure
            else f"Seat {best}{team} may be favoured. Play ten times as many games before you act on it.",
        )
    if simulation.shared_wins.low > MANY_SHARED_WINS:
        yield "ties=0..10", "Many wins are shared. Add a rule that breaks ties, or try other settings."
    wins = simulation.win_share[0]
    if simulation.is_together and not wins.value:
        yield "wins=40..60", "Bots never win. Make the game easier, or see that it can be won at all."
    elif simulation.is_together and not USUAL_WINS[0] <= wins.value <= USUAL_WINS[1]:
        yield "wins=40..60", f"Bots find the game {'easy' if wins.value > USUAL_WINS[1] else 'hard'}."
    # It is no fault that a good card is never given up.
    if moves := [f"'{each}'" for each in simulation.course.never_chosen if not _GIVING_UP.match(each)]:
        yield "", f"Make {listing(moves)} more tempting, or leave {'them' if moves[1:] else 'it'} out."


def _of_a_card(card: Strength, price: Price | None) -> str:
    fault = (
        f"{card.name} is {'out of reach' if card.is_out_of_reach else f'too {card.verdict}'}"
        + f" at cost {card.cost}" * (card.cost is not None)
    )
    if card.is_near_its_limit:
        return f"{card.name} may be too {card.verdict}, but only just. Play more games to be sure."
    remedy = f"{'Weaken' if card.verdict == 'strong' else 'Strengthen'} what it does"
    if not price:
        return f"{fault}. {remedy}{', or change its cost' * (card.cost is not None)}."
    return (
        f"{fault}, and would be even at {price.cost}."
        if price.is_even
        else f"{fault}, and {'uneven' if card.is_out_of_reach else 'still'} at {price.cost}. {remedy}."
    )


def _command(verb: str, game: Game, simulation: Simulation, options: str) -> str:
    place = shown(game.file.parent if game.file.name == "game.toml" else game.file)
    words = [
        "printkit",
        verb,
        game.reference if is_built_in(game.file) and game.slug == game.reference else place,
    ]
    words += ["--players", str(simulation.players)] * (len(game.players or "..") > 1)
    words += ["--edition", simulation.edition] * (simulation.edition != game.manifest().edition)
    words += ["--trust"] * (game.trusted and not game.has_plain_rules)
    return f"{' '.join(map(_quoted, words))} {options}"


def _quoted(word: str) -> str:
    """Double quotes work in every usual shell."""
    return word if re.fullmatch(r"[\w./\\:=-]+", word) else f'"{word}"'
