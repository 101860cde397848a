"""Prints what the API says of these games. Run it in this folder, with a folder to write in."""

import json
import sys

from printkit import api

out = sys.argv[1]
said = {}

variant = api.load("low-tide", trust=True)
manifest = variant.manifest("core")
said["game"] = [variant.name, list(variant.editions), list(variant.players)]
said["manifest"] = manifest.to_json()
said["deck"] = [manifest.name, manifest.edition, dict(manifest.settings), manifest.total("deck")]
said["cards"] = [[c.id, c.kind, c.pile, c.quantity, c.name, dict(c.fields)] for c in manifest.cards]
said["supply"] = manifest.quantities("supply")

report = api.build(
    variant, out=out, only=["cards"], paper=["a4"], changed_since="manifest.json", ink_saver=False, jobs=1
)
[kit] = report.kits
said["report"] = [report.ok, report.to_json()["ok"], kit.folder.name]
said["sheets"] = {file.name: file.sheets for file in kit.files if file.name == "cards-a4.pdf"}
said["findings"] = [[f.severity, f.message, f.record] for f in report.findings if f.code == "no-stock"]

for name, players in (("tide", 2), ("fishin-plus", 2), ("cloudfin-plus", 3)):
    result = api.simulate(api.load(name, trust=True), players=players, games=4, seed=1, jobs=1).to_json()
    said[name] = [result["games"], result["unfinished"], round(sum(result["win_share"]), 2)]

try:
    api.check("tide", out=out)
except api.InputError as error:
    said["refusal"] = [isinstance(error, api.PrintkitError), error.findings[-1].code]

print(json.dumps(said, indent=1))
