"""HTML elements that a browser draws and WeasyPrint does not, spelled out as ones that it does."""

import math
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

# Goes before a game's style sheets, as a browser's own does.
DEFAULT_STYLES = """
    progress, meter { display: inline-block; box-sizing: border-box; width: 10em; height: 1em;
                      vertical-align: -0.2em }
    meter { width: 5em }
    th { text-align: center }
    input { display: inline-block }
    input[type=checkbox i], input[type=radio i] { display: inline-block; margin: 0 0.3em; padding: 0.1em }
    hr { border-style: solid; border-width: 0.5px }
    ruby { display: inline-block; text-align: center }
    sup, sub { line-height: 0 }
    sup { vertical-align: 0.42em }
    sub { vertical-align: -0.2em }
    rp { display: none }
    rt { display: block; font-size: 50%; line-height: 1.1 }
    :where([data-blocks]) :where(p, ul, ol, table) { margin: 0 0 0.4em }
    :where([data-blocks]) :where(ul, ol) { padding: 0 0 0 1.4em; text-align: start }
    :where([data-blocks]) :where(ul, ol):where([dir=rtl], [dir=rtl] *) { padding: 0 1.4em 0 0 }
    :where([data-blocks] > :last-child, [data-blocks] li > *) { margin-bottom: 0 }
    :where([data-blocks]) table { width: 100%; border-collapse: collapse; text-align: start }
    :where([data-blocks]) :where(th, td) { padding: 0.1em 0.3em; border-bottom: 0.15mm solid }
    :where([data-blocks]) th { border-bottom-width: 0.3mm; text-align: start }
    .run-on-label { margin-top: 0.3em; font-weight: 700; font-style: normal; text-align: end }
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


def _reading_above(ruby: Element) -> None:
    """Each reading goes first in a box of its own, whose last line is the text that it explains."""
    text, children = ruby.text, list(ruby)
    pending: list[Element] = []
    del ruby[:]
    ruby.text = None
    for child in children:
        if child.tag == "rt":
            pair = SubElement(ruby, "ruby")
            pair.extend([child, *pending])
            text, child.tail, pending = child.tail, text, []
        else:
            pending.append(child)
    rest = SubElement(ruby, "pk-text")
    rest.text = text
    rest.extend(pending)


COMPLETED: dict[str, Callable[[Element], None]] = {
    "ruby": _reading_above,
    "progress": _bar,
    "meter": _bar,
    "ol": _count_down,
}
