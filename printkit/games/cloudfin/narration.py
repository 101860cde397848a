"""A move of Cloudfin Club in plain words."""

from printkit.engine import Step, card_list

from .config import SHOWER


def narrate(step: Step) -> str:
    who, hand = f"Seat {step.seat}", f"hand {step.seat}"
    match step.move:
        case ("cast",):
            return f"{who} casts and draws {card_list(step.gained(hand))}.{_weather(step)}"
        case ("trade", give, take):
            return f"{who} trades {give} for the market's {take}."
        case ("showcase", *_):
            badges = step.after.scores[step.seat - 1]
            return f"{who} showcases {card_list(step.lost(hand))}, and takes badge number {badges}."
        case ("exchange",):
            return f"{who} pays {card_list(step.lost(hand))} for a wild."
        case ("spot",):
            return f"{who} uses a spotter and sees {card_list(step.gained('spotted'))}."
        case ("order", *cards):
            return f"They go back, top first: {', '.join(map(str, cards))}."
        case ("discard", card):
            return f"{who} is over the hand limit and discards {card}."
    return ""


def _weather(step: Step) -> str:
    told = " The discards are shuffled into a new draw pile." if step.shuffled else ""
    market = step.after.piles["market"]
    if SHOWER in step.gained("discard") or market != step.before.piles["market"]:
        told += f" A shower washes the market away, and the new one is {card_list(market)}."
    return told
