"""Ordinary pieces of card design, each small enough for a 50 x 30 mm card."""

from base64 import b64encode

from tests.render.decks import picture

SIZE = 'size = "50x30mm"\n'
FRONT = "{{ card.html | safe }}"
STYLE = """
    /* printkit keeps lines even around these, and a browser does not. */
    sup, sub { line-height: 0 }
    body { padding: 4mm } h1 { margin: 0; font: 800 22pt/1.2 "Baloo 2" } p, ol, ul { margin: 0 }
    .box { height: 20mm; box-sizing: border-box } .gold { background: gold } .sky { background: skyblue }
    .dot { width: 8mm; height: 8mm; background: crimson } .flex { display: flex } .grid { display: grid }
    .column { display: flex; flex-direction: column }
"""
WORDS = "Draw two cards, then discard one of them."
PICTURE = "data:image/png;base64," + b64encode(picture(size=(120, 30))).decode()


def title(style):
    return f'<h1 style="{style}">Dragon</h1>'


def box(style, inside="", classes="gold"):
    return f'<div class="box {classes}" style="{style}">{inside}</div>'


def dot(style=""):
    return f'<div class="dot" style="{style}"></div>'


def sky(style="", inside="Aa"):
    return f'<div class="sky" style="{style}">{inside}</div>'


DESIGNS = {
    "outlined text": title("color: gold; -webkit-text-stroke: 0.4mm black"),
    "outline behind text": title("color: gold; -webkit-text-stroke: 1.2mm navy; paint-order: stroke fill"),
    "hollow text": title("-webkit-text-fill-color: transparent; -webkit-text-stroke: 0.4mm"),
    "hard text shadow": title("color: gold; text-shadow: 0.8mm 0.8mm black"),
    "glowing text": title("color: white; text-shadow: 0 0 1.5mm navy, 0 0 0.5mm black"),
    "gradient text": title(
        "background: linear-gradient(90deg, red, blue); -webkit-background-clip: text; color: transparent"
    ),
    "polygon": box("clip-path: polygon(50% 0, 100% 50%, 50% 100%, 0 50%)"),
    "circle": box("clip-path: circle(40% at 30% 50%)", dot()),
    "inset": box("clip-path: inset(2mm 8mm round 4mm); transform: rotate(8deg)"),
    "round shadow": box("border-radius: 6mm; box-shadow: 1mm 1mm 2mm black"),
    "inset shadow": box("border-radius: 4mm; box-shadow: inset 0 0 3mm 1mm navy"),
    "round outline": box("border-radius: 8mm; outline: 1mm solid navy; outline-offset: 1mm"),
    "oklch gradient": box("background: linear-gradient(90deg, oklch(70% 0.2 30), oklch(60% 0.2 260))"),
    "mixed colour": box("background: color-mix(in srgb, red 30%, blue)"),
    "stripes": box("background: linear-gradient(90deg, red 0 30%, blue 30% 60%, gold 60%)"),
    "radial gradient": box("background: radial-gradient(circle at 30% 30%, white, navy)"),
    "fade": box("background: linear-gradient(transparent, black), gold"),
    "absolute in flex": box(
        "justify-content: center; align-items: center", dot("position: absolute"), "flex gold"
    ),
    "place-items": box("place-items: center", dot(), "grid gold"),
    "place-content": box("place-content: center", dot(), "grid gold"),
    "foot of a column": box("", sky() + sky("margin-top: auto"), "column gold"),
    "text in a column": f'<div class="column" style="margin: 0 6mm">{sky("", WORDS)}{dot()}</div>',
    "centred column": box("align-items: center; justify-content: center", sky() + dot(), "column gold"),
    "growing item": box("gap: 1mm", sky() + sky("flex: 1") + sky(), "column gold"),
    "title bar": box("gap: 2mm; align-items: center", sky("flex: 1", WORDS) + dot("flex: none"), "flex gold"),
    "auto margin in a row": box("", dot() + dot("margin: auto 0 auto auto"), "flex gold"),
    "wrapping row": box("flex-wrap: wrap; gap: 2mm; justify-content: center", dot() * 6, "flex gold"),
    "spanning item": box(
        "grid-template-columns: 1fr 1fr; gap: 1mm", sky() * 2 + sky("grid-column: span 2", WORDS), "grid gold"
    ),
    "grid areas": box(
        "grid-template: 'a b' auto 'c c' 1fr / 1fr auto; gap: 1mm",
        sky("grid-area: a") + dot("grid-area: b") + sky("grid-area: c"),
        "grid gold",
    ),
    "centred by transform": dot("position: absolute; left: 50%; top: 50%; transform: translate(-50%, -50%)"),
    "centred by margins": dot("position: absolute; inset: 0; margin: auto"),
    "absolute flex": box(
        "position: absolute; inset: 4mm; height: auto; align-items: end; justify-content: end",
        dot(),
        "flex gold",
    ),
    "inline badge": 'Pay <b class="sky" style="display: inline-flex; width: 8mm; height: 8mm;'
    ' border-radius: 50%; align-items: center; justify-content: center">3</b> now',
    "pill": f'<p><span class="gold" style="padding: 0 2mm; border-radius: 9mm">Trap</span> {WORDS}</p>',
    "fit-content": sky("width: fit-content; margin: auto"),
    "aspect-ratio": '<div class="gold" style="width: 30mm; aspect-ratio: 3 / 2"></div>',
    "individual transforms": dot("translate: 9mm 5mm; rotate: 45deg; scale: 1.5"),
    "ribbon": '<div style="width: 20mm; border: 6mm solid crimson; border-right-color: transparent"></div>',
    "double frame": box("border: 2mm double navy; border-radius: 4mm"),
    "clipped corners": box("border-radius: 6mm; overflow: hidden", dot()),
    "float": dot("float: left; margin-right: 2mm") + f"<p>{WORDS} {WORDS}</p>",
    "columns": f'<p style="columns: 2; column-gap: 3mm">{WORDS}</p>',
    "small caps": title("font-variant: small-caps"),
    "spaced capitals": title("font-size: 14pt; text-transform: uppercase; letter-spacing: 1mm"),
    "balanced lines": f'<p style="text-wrap: balance; text-align: center">{WORDS}</p>',
    "table": '<table class="gold" border="1" style="width: 100%; border-collapse: collapse">'
    "<tr><th>Roll<th>Gain<tr><td>1<td>Two coins</table>",
    "progress": '<progress value="3" max="4"></progress><br><meter value="0.3"></meter>',
    "countdown": '<ol reversed style="font-size: 14pt"><li>Ready<li>Set<li>Go</ol>',
    "display: contents": box("gap: 3mm", f'<div style="display: contents">{dot() * 2}</div>', "flex gold"),
    "blend": box("", dot("mix-blend-mode: multiply; background: cyan")),
    "filter": dot("filter: grayscale(1)"),
    "conic": box("background: conic-gradient(red, blue)"),
    "mask": box("-webkit-mask-image: linear-gradient(black, transparent)"),
    "vertical": '<p style="writing-mode: vertical-rl">Dragon</p>',
    "old box": box("display: -webkit-box; -webkit-box-pack: center", dot()),
    "prefixed transform": dot("-webkit-transform: translate(9mm, 5mm) rotate(45deg)"),
    "fixed": dot("position: fixed; right: 5mm; top: 5mm"),
    "drop cap": "<style>.cap::first-letter { float: left; font-size: 24pt; line-height: 1 }</style>"
    f'<p class="cap">{WORDS} {WORDS}</p>',
    "baseline row": box("align-items: baseline; gap: 2mm", title("") + sky(), "flex gold"),
    "percent height": box("", sky("flex: 1", dot("height: 100%")), "column gold"),
    "min and clamp": dot("width: clamp(5mm, 60%, 30mm); height: min(12mm, 50vh)"),
    "checkbox": '<input type="checkbox"> Used <input type="checkbox" checked> Lost',
    "ruby": "<p style='margin-top: 3mm'><ruby>Dragon<rt>wyrm</rt></ruby> egg</p>",
    "currentColor gradient": box("color: red; background: linear-gradient(currentColor, white)"),
    "repeating gradient": box("background: repeating-linear-gradient(45deg, navy 0 6mm, gold 6mm 12mm)"),
    "gradient frame": box("border: 8px solid; border-image: linear-gradient(red, blue) 1"),
    "layered frame": box(
        "border: 8px solid transparent; border-radius: 5mm;"
        " background: linear-gradient(gold, gold) padding-box, linear-gradient(red, blue) border-box"
    ),
    "ring": box("border-radius: 4mm; box-shadow: 0 0 0 1mm navy, 0 0 0 2mm red"),
    "see-through group": box("opacity: 0.5", dot() + dot("margin: -4mm 4mm")),
    "stacked items": box("", dot("grid-area: 1 / 1; z-index: 1") + sky("grid-area: 1 / 1"), "grid gold"),
    "z-index in flex": box("", dot("z-index: 1") + sky("margin-left: -4mm; width: 20mm"), "flex gold"),
    "auto-fit grid": box(
        "grid-template-columns: repeat(auto-fit, minmax(9mm, 1fr)); gap: 1mm", sky() * 3, "grid gold"
    ),
    "auto-fill grid": box("grid-template-columns: repeat(auto-fill, 9mm); gap: 1mm", sky() * 6, "grid gold"),
    "three rows": box("grid-template-rows: auto 1fr auto; gap: 1mm", sky() * 3, "grid gold"),
    "column flow": box("grid-auto-flow: column; justify-content: space-between", dot() * 3, "grid gold"),
    "self alignment": box("", dot("justify-self: end; align-self: end"), "grid gold"),
    "margins in a grid": box("", dot("margin: auto"), "grid gold"),
    "margins in a row": box("", dot("margin: auto"), "flex gold"),
    "reversed row": box("flex-direction: row-reverse; gap: 2mm", dot() + sky(), "flex gold"),
    "reversed column": box("flex-direction: column-reverse", dot() + sky(), "flex gold"),
    "spread column": box("justify-content: space-between; align-items: end", sky() + dot(), "column gold"),
    "centred paragraph": box("align-items: center; text-align: center", sky("", WORDS), "column gold"),
    "padded items": box(
        "", sky("flex: 1; padding: 3mm; box-sizing: border-box") + dot("flex: 2"), "flex gold"
    ),
    "least height": box("height: auto; min-height: 20mm; justify-content: center", dot(), "column gold"),
    "centred block": box("align-content: center", dot()),
    "turned label": sky(
        "position: absolute; transform: rotate(-90deg) translateX(-100%); transform-origin: 0 0"
    ),
    "turned span": '<span class="gold" style="transform: rotate(20deg)">Dragon</span>',
    "skew": box("transform: skewX(-15deg)"),
    "justified": f'<p style="text-align: justify; text-indent: 5mm">{WORDS} {WORDS}</p>',
    "logical sides": box(
        "padding-inline: 6mm 0; border-block-start: 2mm solid navy", dot("inline-size: 20mm")
    ),
    "nested rules": '<style>.n { & > div { color: navy } }</style><div class="n">' + sky() + "</div>",
    "badge": '<style>.b::after { content: ""; position: absolute; inset: 8mm; border: solid }</style>'
    + box("", classes="b gold"),
    "width rule": "<style>@media (min-width: 1px) { .w { background: navy } }</style>"
    + box("", classes="w gold"),
    "supports rule": "<style>@supports (color: red) { .u { background: navy } }</style>"
    + box("", classes="u gold"),
    "centred grid label": box("place-items: center; text-align: center", sky(), "grid gold"),
    "centred grid words": box("place-items: center", sky("padding: 1mm", WORDS + WORDS), "grid gold"),
    "picture in a grid": box("", f'<img src="{PICTURE}">', "grid gold"),
    "wide picture in a grid": box("", f'<img src="{PICTURE}" style="width: 100%">', "grid gold"),
    "picture in a row": box(
        "align-items: center; gap: 2mm", f'<img src="{PICTURE}" width="60">Aa', "flex gold"
    ),
    "picture in a column": box("", f'<img src="{PICTURE}" style="width: 80%">' + sky(), "column gold"),
    "quote and mark": "<q>Run</q> <mark>now</mark> <s>or</s> <u>never</u> x<sup>2</sup><hr>",
}


def card_list(designs):
    rows = (f'{name},"{html.replace(chr(34), chr(34) * 2)}"\n' for name, html in designs.items())
    return "name,html\n" + "".join(rows)
