import { useSignal } from "@preact/signals";
import { Button, FileButton, NumberField } from "../parts/controls";
import { PICTURES, useDropping } from "../parts/dropping";
import { Face, useDrawn } from "../parts/Face";
import { FindingList, Meaning } from "../parts/Findings";
import { findingsOn } from "../proof/Tile";
import { live } from "../server";
import { addPicture, card, change, game, overview, project, row, view } from "../store";
import type { Side, Table } from "../types";

function setPicture(label: string, given: { file?: string; framing?: string }, at = row.value) {
  return change("card_picture", label, ({ table }) => ({ version: table?.version, row: at, ...given }));
}

export function CardPanel({ table }: { table: Table }) {
  const side = useSignal<Side>("front");
  const own = card.value;
  const drawn = useDrawn(own ? { card: own.where, side: side.value, pixels: 900 } : null, overview.value);
  const canChange = table.version !== null && !!own;
  const take = async (picture: File, at = row.value) => {
    const file = canChange && (await addPicture(picture));
    if (file) setPicture("Give a card a picture", { file }, at);
  };
  const dropping = useDropping(([[, file]]) => take(file));
  if (!table.rows.length && table.version)
    return (
      <aside class="panel card">
        <p class="hint">Each row is a card. Press “Add card”, and it is drawn here as you type.</p>
      </aside>
    );
  const ofRules = own ? findingsOn(own).filter((each) => each.where.startsWith(own.where)) : [];
  const findings = [...(project.value?.faults ?? []), ...drawn.findings, ...ofRules];
  return (
    <aside class="panel card" {...dropping}>
      {own ? (
        <Face drawn={drawn} name={own.name} />
      ) : (
        <p class="hint">This row is no card yet. Fill in its name.</p>
      )}
      <div class="row centred">
        <Button onClick={() => (side.value = side.value === "front" ? "back" : "front")}>
          {side.value === "front" ? "Show the back" : "Show the front"}
        </Button>
        {canChange && (
          <FileButton icon="picture" accept={PICTURES} onFiles={([file]) => take(file)}>
            Picture
          </FileButton>
        )}
      </div>
      {canChange && <Framing table={table} />}
      <Meaning meanings={live.value?.meanings} id={own?.id} />
      <FindingList findings={[...new Map(findings.map((each) => [each.message, each])).values()]} />
      <div class="onward">
        <Button icon="brush" onClick={() => (view.value = "design")}>
          Next: change the design
        </Button>
      </div>
    </aside>
  );
}

function Framing({ table }: { table: Table }) {
  const layers = game.value?.designs.find((each) => each.file === card.value?.front)?.layout?.layers;
  const layer = layers?.find((each) => each.kind === "picture" && each.column);
  const cell = (header?: unknown) => table.rows[row.value]?.[table.headers.indexOf(header as string)] ?? "";
  if (!cell(layer?.column)) return null;
  const given = cell(layer?.framing).match(/[\d.]+/g) ?? [];
  const figures = [100, 50, 50].map((usual, at) => Number(given[at] ?? usual));
  return (
    <div class="triple">
      {["Zoom", "Across", "Down"].map((label, at) => (
        <NumberField
          key={label}
          isSlider
          label={label}
          value={figures[at]}
          min={at ? 0 : 100}
          max={at ? 100 : 400}
          onChange={(value) => setPicture("Frame a picture", { framing: figures.with(at, value).join(" ") })}
        />
      ))}
    </div>
  );
}
