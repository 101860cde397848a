"""Templates as different people would write them. Each is right for CARD, and too small for a long text."""

CARD = {
    "name": "Quagga Herder",
    "cost": "3",
    "type": "Creature — Équidé",
    "text": "When this enters play, gain {coin}{coin} and **draw** a card (if you may).",
}

LAYOUTS = {
    "flex column": """
<style>
  * { box-sizing: border-box; margin: 0 }
  .card { height: 100%; padding: 4mm; display: flex; flex-direction: column; gap: 2mm }
  header { display: flex; justify-content: space-between; align-items: center }
  h1 { font-size: 12pt } img.art { width: 100%; height: 34mm; object-fit: cover; border-radius: 2mm }
  .cost { width: 8mm; height: 8mm; border-radius: 50%; background: navy; color: white; display: flex;
          align-items: center; justify-content: center }
  .text { flex: 1; padding: 2mm; border: 1px solid; background: #eee }
</style>
<div class="card"><header><h1>{{ card.name }}</h1><span class="cost">{{ card.cost }}</span></header>
<img class="art" src="art.png"><div class="text">{{ card.text | rich }}</div>
<footer>{{ card.type }}</footer></div>
""",
    "placed flex column": """
<div style="position: absolute; inset: 30mm 12mm 20mm; display: flex; flex-direction: column;
  justify-content: center">
<b>{{ card.name }}</b><div>{{ card.type }} and a few words that fill the line</div>
<div>{{ card.text | rich }}</div></div>
""",
    "nested flex": """
<div style="display: flex; gap: 3mm; margin: 5mm; height: 70mm">
<div style="flex: none; width: 14mm; background: gold; text-align: center">{{ card.cost }}</div>
<div style="flex: 1; display: flex; flex-direction: column"><div>{{ card.type }} and some words</div>
<div>{{ card.text | rich }}</div><div style="margin-top: auto">{{ card.name }}</div></div></div>
""",
    "grid": """
<style>
  .card { position: absolute; inset: 4mm; display: grid; gap: 1mm; grid-template-columns: 1fr 10mm;
          grid-template-rows: 8mm 34mm 1fr auto; grid-template-areas: "n c" "a a" "t t" "f f" }
  .card > img { grid-area: a; width: 100%; height: 34mm }
</style>
<div class="card"><b style="grid-area: n; align-self: center">{{ card.name }}</b>
<span style="grid-area: c; place-self: center">{{ card.cost }}</span><img src="art.png">
<div style="grid-area: t">{{ card.text | rich }}</div>
<small style="grid-area: f">{{ card.type }}</small></div>
""",
    "table": """
<center><table width="210" border="1" cellpadding="4" style="margin-top: 5mm; border-collapse: collapse">
<tr bgcolor="#003366"><th align="left"><font color="white">{{ card.name }}</font></th>
<td rowspan="2" bgcolor="gold" valign="bottom">{{ card.cost }}</td></tr><tr><td>{{ card.type }}</td></tr>
<tr><td colspan="2"><img src="art.png" width="120"></td></tr>
<tr><td colspan="2" height="80">{{ card.text | rich }}</td></tr></table></center>
""",
    "floats": """
<style>p::first-letter { font-size: 20pt; line-height: 0.9 }</style>
<div style="padding: 5mm"><span style="float: right; font-size: 16pt">{{ card.cost }}</span>
<h3 style="margin: 0">{{ card.name }}</h3><img src="art.png" style="float: right; width: 20mm; margin: 1mm">
<p style="text-align: justify">{{ card.text | rich }}</p>
<ul style="clear: both; padding-left: 4mm"><li>{{ card.type }}<li>H<sub>2</sub>O<sup>1</sup></ul></div>
""",
    "badges over corners": """
<div style="position: relative; top: 12mm; margin: 0 10mm; height: 40mm; padding: 5mm; border: 2px solid">
<div style="position: absolute; top: -4mm; left: -4mm; width: 8mm; line-height: 8mm; border-radius: 4mm;
  background: darkred; color: white; text-align: center">{{ card.cost }}</div>
<div style="position: absolute; bottom: -2.5mm; right: -3mm; padding: 0 2mm;
  background: gold">{{ card.type }}</div>
<div style="position: absolute; top: 0; left: 50%; transform: translate(-50%, -50%); background: white;
  white-space: nowrap">{{ card.name }}</div>{{ card.text | rich }}</div>
""",
    "negative margins": """
<div style="position: absolute; left: 10mm; top: 20mm; width: 44mm; height: 50mm; background: #eee">
<div style="margin: -3mm -5mm 2mm; background: navy; color: white">{{ card.name }}</div>
<span style="float: right; margin-right: -4mm">{{ card.cost }}</span>
<p style="padding-left: 4mm; text-indent: -4mm">{{ card.text | rich }}</p></div>
""",
    "text on bleeding art": """
<img class="bleed" src="art.svg">
<h1 style="position: absolute; top: 2mm; width: 100%; text-align: center; color: white">{{ card.name }}</h1>
<div style="position: absolute; left: -3.175mm; right: -3.175mm; bottom: -3.175mm; max-height: 30mm;
  padding: 8mm; color: white; background: linear-gradient(transparent, black)">{{ card.text | rich }}</div>
""",
    "tight lines": """
<div style="margin: 6mm; height: 60mm; overflow: hidden; line-height: 1">
<div style="font: 800 24pt/0.8 'Baloo 2'; text-transform: uppercase;
  letter-spacing: 1pt">{{ card.name }}</div>
<div style="height: 9pt">{{ card.type }}</div><div>{{ card.text | rich }}</div></div>
""",
    "rounded frame": """
<div class="bleed" style="background: #222"></div>
<div style="position: absolute; inset: 3mm; overflow: hidden; border-radius: 3mm; background: white">
<div style="height: 30mm; background: url(art.png) center / cover"></div>
<h2 style="margin: 0; padding: 1mm 2mm; white-space: nowrap; overflow: hidden; text-overflow: ellipsis;
  font-size: 11pt">{{ card.name }}</h2><div style="padding: 2mm">{{ card.text | rich }}</div>
<div style="position: absolute; top: 6mm; right: -9mm; width: 34mm; background: gold; text-align: center;
  transform: rotate(45deg)">NEW</div></div>
""",
    "turned index": """
<style>.index { position: absolute; width: 8mm; font-size: 16pt; font-weight: bold;
  text-align: center }</style>
<div class="index" style="left: 4mm; top: 4mm">{{ card.cost }}</div>
<div class="index" style="right: 4mm; bottom: 4mm; transform: rotate(180deg)">{{ card.cost }}</div>
<div style="position: absolute; left: 5mm; top: 70mm; transform-origin: 0 0; transform: rotate(-90deg);
  white-space: nowrap">{{ card.name }}</div>
<div style="position: absolute; left: 14mm; right: 8mm; top: 50%;
  transform: translateY(-50%)">{{ card.text | rich }}</div>
""",
    "watermark and shadow": """
<div style="position: absolute; top: 0; right: -12mm; font-size: 200pt; line-height: 1;
  color: #0001">{{ card.cost }}</div>
<div style="position: absolute; left: 5.3mm; top: 5.3mm; font-size: 14pt">{{ card.name }}</div>
<div style="position: absolute; left: 5mm; top: 5mm; font-size: 14pt; color: gold">{{ card.name }}</div>
<div style="position: absolute; left: 5mm; right: 5mm; top: 30mm">{{ card.text | rich }}</div>
""",
    "two columns": """
<div style="margin: 5mm; height: 40mm; columns: 2; column-gap: 3mm; hyphens: auto" lang="en">
<h4 style="margin: 0">{{ card.name }}</h4>{{ card.text | rich }}</div>
""",
    "whole document": """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>A card</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="favicon.ico">
<!-- <style>p { color: navy }</style> -->
<style>
  @page { size: 63.5mm 88.9mm; margin: 0 }
  html, body { height: 100%; margin: 0; -webkit-print-color-adjust: exact; print-color-adjust: exact }
  body.dark { padding: 6mm; background: navy; color: white; font-family: sans-serif; display: flex;
              flex-direction: column; justify-content: space-between; -webkit-font-smoothing: antialiased }
  body > h1 { font-size: 6vw; cursor: pointer; transition: all 0.2s; user-select: none }
  h1:hover { color: red }
</style></head>
<body class="dark"><h1>{{ card.name }}</h1><p>{{ card.text | rich }}</p>
<div style="height: 10vh">{{ card.type }}</div></body></html>
""",
    "inline drawing": """
<svg class="bleed" viewBox="0 0 70 95"><style>.ground { fill: #204 }</style>
<rect class="ground" width="70" height="95"/><circle cx="35" cy="30" r="15" fill="orange"/></svg>
<div style="position: absolute; top: 50mm; left: 5mm; right: 5mm; color: white">{{ card.text | rich }}</div>
""",
}
