"""A move of Fishin' in plain words."""

from printkit.engine import Position, Step, card_list

from .config import BOOT


def narrate(step: Step) -> str:
    if step.shuffled:
        return f"{_tell(step)} The round is over, with scores of {_scores(step)}. A new one is dealt."
    return " ".join(filter(None, [_tell(step), *_fished_out(step)]))


def _fished_out(step: Step) -> list[str]:
    before, after = _seats_with_fish(step.before), _seats_with_fish(step.after)
    return [f"Seat {seat}'s pond is fished out." for seat in before - after]


def _seats_with_fish(position: Position) -> set[str]:
    return {name.split()[1] for name, cards in position.piles.items() if cards and name.startswith("pond ")}


def _tell(step: Step) -> str:
    who, piles = f"Seat {step.seat}", step.before.piles
    match step.move:
        case ("flip", slot):
            card = piles[f"pond {step.seat} {slot}"][0]
            if card == BOOT:
                return f"{who} turns up the Old Boot in slot {slot}, and lays it beside the pond."
            return f"{who} turns up {card} in slot {slot}."
        case ("fish", "hole"):
            return f"{who} fishes {piles['hole'][0]} from the Hole."
        case ("fish", "discard"):
            return f"{who} goes for {piles['discard'][0]} in the Discard Pond."
        case ("fish", "pond", seat, slot):
            whose = "their own" if seat == step.seat else f"seat {seat}'s"
            return f"{who} goes for {piles[f'pond {seat} {slot}'][0]} in {whose} pond."
        case ("snag",):
            return f"{who} calls SNAG!"
        case ("match", fish, *wild):
            return f"{who} matches {card_list([str(fish), str(wild[0] if wild else fish)])}."
        case ("keep",):
            return f"{who} makes no match."
        case ("boot", seat):
            return f"{who} drops the Old Boot in seat {seat}'s pond."
        case ("discard", card):
            return f"{who} is over the hand limit and discards {card}."
    return ""


def _scores(step: Step) -> str:
    return ", ".join(map(str, step.after.scores))
