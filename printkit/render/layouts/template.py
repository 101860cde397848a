"""Write a layout as a template."""

import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from printkit.core.encoding import read_text
from printkit.core.model import slug
from printkit.core.sizes import BLEED
from printkit.render.layouts.colours import SHADE, colour, shade
from printkit.render.layouts.fonts import OLD_STYLE_FIGURES, font_faces
from printkit.render.layouts.outlines import POLYGONS, corners_of
from printkit.render.layouts.reading import Layer, Layout, is_layout, read_layout

INK, GREY = "#1f2933", "#d9dee3"
TEXT_MARGIN, TEXT_PT, OUTLINE_MM = 4, 9, 0.3
_ALIGN = {"centre": "center"}
_VERTICAL = {"middle": "center", "bottom": "end"}
_SHARED = (
    ".layer { position: absolute; box-sizing: border-box }",
    ".layer p { margin: 0 } .layer p + p { margin-top: 0.45em }",
    ".layer .flavour { font-style: italic; font-size: 0.9em }",
    ".layer .whole { display: block; width: 100%; height: 100% }",
    f".ink-saver .layer, .ink-saver .layer img {{ color: {INK} !important }}",
    ".ink-saver .layer { -webkit-text-stroke-width: 0 !important }",
    ".ink-saver .layer-filled { background: white !important }",
    ".ink-saver .layer-panel { border: 0.15mm solid #7b8794 !important }",
    ".ink-saver .layer.ornament { display: none }",
)


def template_text(path: Path) -> str:
    """Return a template, or the one that a layout stands for. Raises InputError."""
    return as_template(read_layout(path)) if is_layout(path) else read_text(path)


def as_template(layout: Layout, is_to_read: bool = False) -> str:
    """Unless it is for a person to read, each layer is on its line of the layout file, for messages."""
    writer = _Writer(layout)
    markup = [writer.layer(number, layer) for number, layer in enumerate(layout.layers, 1)]
    fonts = dict.fromkeys(layer["font"] for layer in layout.layers if "font" in layer)
    head = [*writer.definitions, "<style>", *(face for each in fonts for face in font_faces(each))]
    head += (*_SHARED, *writer.rules, "</style>")
    if is_to_read:
        return "\n".join([*head, *markup, ""])
    text = " ".join(head)
    for line, html in zip(layout.lines, markup, strict=True):
        text += "\n" * (line - 1 - text.count("\n")) + html
    return text


def _quoted(text: object) -> str:
    return json.dumps(text, ensure_ascii=False)


def _cell(column: str) -> str:
    return f"card[{_quoted(column)}]"


def _key(column: str) -> str:
    return f"{_cell(column)} | original | string | lower"


def _mm(number: float) -> str:
    return f"{round(number, 3):g}mm"


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self.rules: list[str] = []
        self._names: dict[str, str] = {}
        self.definitions = []
        for number, (name, value) in enumerate(layout.colours.items(), 1):
            variable = f"colour_{name if re.fullmatch('[a-z]+', name) else number}"
            self.definitions.append(f"{{% set {variable} = {self._colour_code(value)} %}}")
            self._names[name] = variable

    def _colour_code(self, value: Any) -> str:
        if isinstance(value, Mapping):
            otherwise = self._colour_code(value.get("otherwise", GREY))
            if "values" not in value:
                return f"({_cell(value['column'])} | colour({otherwise}))"
            pairs = (
                f"{_quoted(e.strip().lower())}: {self._colour_code(c)}" for e, c in value["values"].items()
            )
            return f"({{ {', '.join(pairs)} }}.get({_key(value['column'])}, {otherwise}))"
        found = SHADE.fullmatch(value)
        base = found["base"] if found else value
        if base not in self._names:
            mixed = (
                shade(base, found["other"], int(found["percent"])) if found else colour(base, "transparent")
            )
            return _quoted(mixed)
        mixing = f" | shade({_quoted(colour(found['other']))}, {int(found['percent'])})" if found else ""
        return self._names[base] + mixing

    def _colour(self, value: Any) -> str:
        code = self._colour_code(value)
        return code[1:-1] if re.fullmatch(r'"[#\w]+"', code) else f"{{{{ {code} }}}}"

    def layer(self, number: int, layer: Layer) -> str:
        shown = layer.get("column") or layer.get("text")
        name = layer.get("name") or (
            shown[:40] if shown and isinstance(shown, str) else f"{layer['kind']} {number}"
        )
        own = f"layer-{number}-{re.sub('[^a-z0-9]+', '-', slug(name))}"
        classes, styles = ["layer", own, *["ornament"] * layer.get("ornament", False)], list[str]()
        label = f'data-layer="{escape(" ".join(name.split())).replace("{", "&#123;")}"'
        inside = getattr(self, f"_{layer['kind']}")(layer, classes, styles, label)
        place = list(self._place(layer))
        fixed = [each for each in styles if "{{" not in each]
        self.rules.append(f".{own} {{ {'; '.join([*place, *fixed])} }}")
        varying = "; ".join(each for each in styles if each not in fixed)
        style = f' style="{varying}"' * bool(varying)
        style += f' data-min="{layer.get("smallest")}"' * ("smallest" in layer)
        html = f'<div class="{" ".join(classes)}" {label}{style}>{inside}</div>' + self._edge(
            layer, own, place
        )
        if layer["kind"] in ("picture", "icon"):
            html = f"{{% for file in {self._files(layer)}[:1] %}}{html}{{% endfor %}}"
        tests = [
            f"{'not ' * (key == 'unless')}({self._test(layer[key])})"
            for key in ("only_if", "unless")
            if key in layer
        ]
        return f"{{% if {' and '.join(tests)} %}}{html}{{% endif %}}" if tests else html

    @staticmethod
    def _test(test: Any) -> str:
        if isinstance(test, str):
            return f"{_cell(test)} | length"
        values = [test["values"]] if isinstance(test["values"], str) else test["values"]
        return f"{_key(test['column'])} in {_quoted([each.strip().lower() for each in values])}"

    @staticmethod
    def _files(layer: Layer) -> str:
        file = layer.get("file")
        if isinstance(file, Mapping) and "values" in file:
            pairs = _quoted({name.strip().lower(): each for name, each in file["values"].items()})
            otherwise = _quoted(file.get("otherwise", ""))
            return f"([{pairs}.get({_key(file['column'])}, {otherwise})] | select | list)"
        if isinstance(file, str):
            return f"[{_quoted(file)}]"
        if not (column := (file or layer).get("column")):
            return "[]"
        return f"({_cell(column)} | {'icon_files' if layer['kind'] == 'icon' else 'copied_pictures'})"

    @staticmethod
    def _place(layer: Layer) -> Iterator[str]:
        """A plain rectangle that reaches the cut runs on into the bleed."""
        if "box" not in layer:
            inset = TEXT_MARGIN if layer["kind"] in ("text", "icon") else -BLEED if _may_bleed(layer) else 0
            yield f"inset: {_mm(inset)}"
        else:
            x, y, width, height = layer["box"]
            for edge, side, start, size in (("left", "width", x, width), ("top", "height", y, height)):
                more = BLEED * _may_bleed(layer)
                before = max(0, start + more) if start <= 0 else 0
                yield f"{edge}: {_mm(start - before)}"
                plain, longer = _mm(size + before), _mm(size + before + more)
                is_at_the_cut = f"{side} <= {start + size + 0.05:.3f}"
                reach = f"{{{{ {_quoted(longer)} if {is_at_the_cut} else {_quoted(plain)} }}}}"
                yield f"{side}: {reach if more else plain}"
        if turn := layer.get("turn"):
            yield f"transform: rotate({turn}deg)"
        if layer.get("opacity", 1) < 1:
            yield f"opacity: {layer['opacity']}"

    def _frame(self, layer: Layer) -> Iterator[str]:
        shape = layer.get("shape", "rectangle")
        if shape in POLYGONS:
            width, height = layer.get("box", (0, 0, 63.5, 88.9))[2:]
            corners = corners_of(shape, width, height, layer.get("corners", 0))
            points = ", ".join(f"{100 * x / width:.2f}% {100 * y / height:.2f}%" for x, y in corners)
            yield f"clip-path: polygon({points})"
            return
        if shape == "ellipse" or layer.get("corners"):
            yield f"border-radius: {'50%' if shape == 'ellipse' else _mm(layer['corners'])}"
        if "outline" in layer:
            width = layer.get("outline_width", OUTLINE_MM)
            yield f"border: {_mm(width)} solid {self._colour(layer['outline'])}"

    def _edge(self, layer: Layer, own: str, place: list[str]) -> str:
        """A polygon has no border, so its outline is drawn over it."""
        if layer.get("shape") not in POLYGONS or "outline" not in layer:
            return ""
        (width, height), line = (
            layer.get("box", (0, 0, 63.5, 88.9))[2:],
            layer.get("outline_width", OUTLINE_MM),
        )
        corners = corners_of(layer["shape"], width - line, height - line, layer.get("corners", 0))
        points = " ".join(f"{x + line / 2:.2f},{y + line / 2:.2f}" for x, y in corners)
        self.rules.append(f".{own}-edge {{ {'; '.join(place)} }}")
        return (
            f'<svg class="layer {own}-edge" viewBox="0 0 {width} {height}" preserveAspectRatio="none">'
            f'<polygon points="{points}" fill="none" stroke="{self._colour(layer["outline"])}" '
            f'stroke-width="{line}" stroke-linejoin="round"/></svg>'
        )

    def _shape(self, layer: Layer, classes: list[str], styles: list[str], _label: str) -> str:
        fill = layer.get("fill", "none" if "outline" in layer else GREY)
        if fill != "none":
            is_panel = not _may_bleed(layer) and layer.get("shape") not in POLYGONS
            classes += ["layer-filled", *["layer-panel"] * is_panel]
            paint = self._colour(fill)
            if "fill_to" in layer:
                last = self._colour(layer["fill_to"])
                paint = f"linear-gradient({layer.get('angle', 180)}deg, {paint}, {last})"
            styles.append(f"background: {paint}")
        styles += self._frame(layer)
        return ""

    def _image(self, layer: Layer, label: str, style: str) -> str:
        tint = self._colour(layer.get("colour", INK))
        return f'<img {label} src="{{{{ file }}}}" style="color: {tint}; {style}">'

    def _picture(self, layer: Layer, _classes: list[str], styles: list[str], label: str) -> str:
        styles += ("overflow: hidden", *self._frame(layer))
        framing = f"; {{{{ {_cell(layer['framing'])} | framing }}}}" if "framing" in layer else ""
        return self._image(
            layer, f'class="whole" {label}', f"object-fit: {layer.get('fit', 'cover')}{framing}"
        )

    def _icon(self, layer: Layer, _classes: list[str], styles: list[str], label: str) -> str:
        if "repeat" not in layer:
            return self._image(layer, f'class="whole" {label}', "object-fit: contain")
        width, height = layer.get("box", (0, 0, 55, 8))[2:]
        align = layer.get("align", "left")
        styles += ("white-space: nowrap", "line-height: 0", f"text-align: {_ALIGN.get(align, align)}")
        size = f"{{{{ [{height}, {width} / count] | min | round(2, 'floor') }}}}mm"
        image = self._image(layer, label, f"width: {size}; height: {_mm(height)}; object-fit: contain")
        count = f"{{% set count = {_cell(layer['repeat'])} | int %}}"
        return f"{count}{{% for each in range(count) %}}{image}{{% endfor %}}"

    def _text(self, layer: Layer, classes: list[str], styles: list[str], label: str) -> str:
        align, family = layer.get("align", "left"), layer.get("font", "Nunito")
        styles += (
            f'font-family: "{family}"; font-size: {layer.get("size", TEXT_PT)}pt',
            f"line-height: {layer.get('leading', 1.2)}",
            f"color: {self._colour(layer.get('colour', INK))}",
        )
        extras = {
            "bold": "font-weight: 700",
            "italic": "font-style: italic",
            "capitals": "text-transform: uppercase",
            "spacing": f"letter-spacing: {layer.get('spacing')}em",
            "align": f"text-align: {_ALIGN.get(align, align)}",
            "vertical": f"align-content: {_VERTICAL.get(layer.get('vertical', ''), 'start')}",
        }
        styles += (style for key, style in extras.items() if layer.get(key))
        styles += ["font-variant-numeric: lining-nums"] * (family in OLD_STYLE_FIGURES)
        if "outline" in layer:
            line = _mm(2 * layer.get("outline_width", OUTLINE_MM))
            styles += (f"-webkit-text-stroke: {line} {self._colour(layer['outline'])}", "paint-order: stroke")
        classes.append("fit")
        return "".join(self._paragraphs(layer, label))

    @staticmethod
    def _paragraphs(layer: Layer, label: str) -> Iterator[str]:
        marks = "" if layer.get("as_typed") else " | rich"
        if "text" in layer:
            words = _quoted(layer["text"])
            is_worded = re.search(r"[^\W\d_]{2}", layer["text"])
            yield f"<p {label}>{{{{ {f'_({words})' if is_worded else words}{marks} }}}}</p>"
        columns = layer.get("column", ())
        parts = [(each, "") for each in ([columns] if isinstance(columns, str) else columns)]
        for column, sort in (
            *parts,
            *[(layer.get("flavour", ""), ' class="flavour"')] * ("flavour" in layer),
        ):
            lead = f"<b>{{{{ _({_quoted(column)}) }}}}:</b> " if layer.get("labels") and not sort else ""
            cell = _cell(column)
            yield f"{{% if {cell} | length %}}<p{sort} {label}>{lead}{{{{ {cell}{marks} }}}}</p>{{% endif %}}"


def _may_bleed(layer: Layer) -> bool:
    is_plain = layer.get("shape", "rectangle") == "rectangle" and not any(map(layer.get, ("corners", "turn")))
    return layer["kind"] in ("shape", "picture") and is_plain and "outline" not in layer
