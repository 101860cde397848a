"""HTML elements that a browser draws and WeasyPrint does not, spelled out as ones that it does."""

import math
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

# Goes before a game's style sheets, as a browser's own does.
DEFAULT_STYLES = """
    progress, meter { display: inline-block; box-sizing: border-box; width: 10em; height: 1em;
                      vertical-align: -0.2em }
    meter { width: 5em }
"""
_TRACK = "display: block; position: relative; top: 25%; height: 50%; border-radius: 99px; overflow: hidden"
_BLUE, _GREEN, _AMBER, _RED = "#0075ff", "#107c10", "#ffb900", "#d83b01"


def _number(element: Element, name: str, default: float) -> float:
    try:
        number = float(element.get(name, ""))
    except ValueError:
        return default
    return number if math.isfinite(number) else default


def _bar(element: Element) -> None:
    least = _number(element, "min", 0) if element.tag == "meter" else 0
    most = _number(element, "max", 1)
    value = min(most, max(least, _number(element, "value", 0)))
    share = (value - least) / (most - least) if most > least else 0
    colour = _meter_colour(element, least, most, value) if element.tag == "meter" else _BLUE
    # What is inside is for browsers that have no such element.
    del element[:]
    element.text = None
    track = SubElement(
        element, "pk-track", style=f"{_TRACK}; background: #efefef; outline: 0.5px solid #b2b2b2"
    )
    SubElement(
        track, "pk-bar", style=f"display: block; width: {share:.2%}; height: 100%; background: {colour}"
    )


def _meter_colour(meter: Element, least: float, most: float, value: float) -> str:
    low, high = _number(meter, "low", least), _number(meter, "high", most)
    best = _number(meter, "optimum", (least + most) / 2)
    zone, best_zone = ((number > high) - (number < low) for number in (value, best))
    return (_GREEN, _AMBER, _RED)[abs(zone - best_zone)]


def _count_down(listing: Element) -> None:
    if "reversed" in listing.attrib:
        items = listing.findall("li")
        number = int(_number(listing, "start", len(items)))
        for item in items:
            number = int(_number(item, "value", number))
            item.set(
                "style", f"counter-increment: none; counter-set: list-item {number}; {item.get('style', '')}"
            )
            number -= 1


COMPLETED: dict[str, Callable[[Element], None]] = {"progress": _bar, "meter": _bar, "ol": _count_down}
