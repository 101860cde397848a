// All that a layer can be given.

import { useSignal } from "@preact/signals";
import {
  asOptions,
  Button,
  Choice,
  FileButton,
  NumberField,
  type Options,
  TextField,
  Tick,
} from "../parts/controls";
import { PICTURES } from "../parts/dropping";
import { IconPicker } from "../parts/IconPicker";
import { addPicture, overview } from "../store";
import type { Colour, Game, Layer, Test } from "../types";
import { capitalised, fileName } from "../words";
import { ColourField, fewValued, valuesOf } from "./ColourField";
import { around, boxOf, chosen, type Editing, nameOf, rounded, setting } from "./layout";

const SHAPES = [
  "rectangle",
  "ellipse",
  "diamond",
  "hexagon",
  "shield",
  "banner",
  "chamfer",
  "slant",
  "arch",
  "pointed arch",
  "burst",
];
const ALIGNS = ["left", "centre", "right", "top", "middle", "bottom"] as const;
const INK = "#1f2933";

interface Props {
  game: Game;
  layers: Layer[];
  colours: string[];
  edit: Editing;
}

/** One layer lines up with the card, and several with each other. */
export function Align({ game, layers, edit }: Props) {
  const align = (way: number) => {
    const boxes = chosen.value.map((at) => boxOf(layers[at], game.size));
    const [axis, part] = [Math.floor(way / 3), (way % 3) / 2];
    const bounds = boxes[1] ? around(boxes) : boxOf({ kind: layers[chosen.value[0]].kind }, game.size);
    const moved = boxes.map((box) =>
      box.with(axis, rounded(bounds[axis] + part * (bounds[axis + 2] - box[axis + 2]))),
    );
    edit(
      "Line up layers",
      chosen.value.map((at, n) => setting(at, "box", moved[n])),
    );
  };
  return (
    <div class="row between">
      {ALIGNS.map((name, way) => (
        <Button key={name} icon={name} label={`Line up: ${name}`} onClick={() => align(way)} />
      ))}
    </div>
  );
}

export function Properties(props: Props) {
  const { game, layers, colours, edit } = props;
  const [at, isPicking] = [chosen.value[0], useSignal(false)];
  const layer = layers[at];
  const box = boxOf(layer, game.size);
  const set = (label: string, values: Record<string, unknown>) =>
    edit(
      `${label} of ${nameOf(layer)}`,
      Object.entries(values).map(([key, value]) => setting(at, key, value)),
    );
  const bound = <T,>(label: string, key: string, usual: T) => ({
    label,
    value: (layer[key] ?? usual) as T,
    onChange: (value: T) => set(label, { [key]: value === usual ? null : value }),
  });
  const choice = (label: string, key: string, values: string[]) => (
    <Choice {...bound(label, key, values[0])} options={asOptions(values, capitalised)} />
  );
  const colour = (label: string, key: string, usual: string, none?: string | null) => (
    <ColourField
      label={label}
      value={(layer[key] ?? usual) as Colour}
      names={colours}
      none={none}
      onChange={(value) => set(label, { [key]: value })}
    />
  );
  const columns = (none: string): Options => [["", none], ...asOptions(game.columns)];
  const shown = [layer.column ?? []].flat();
  const source = (
    <Choice
      label="Shows"
      value={
        shown.length
          ? `column ${shown.join(", ")}`
          : typeof layer.file === "string"
            ? `file ${layer.file}`
            : ""
      }
      options={[
        ["", layer.kind === "text" ? "The same words on each card" : "Choose…"],
        ...game.columns.map((each): [string, string] => [`column ${each}`, `Column “${each}”`]),
        ...(layer.kind === "text" ? [] : [...new Set([...game.pictures, layer.file])])
          .filter((each) => typeof each === "string")
          .map((each): [string, string] => [`file ${each}`, fileName(each)]),
      ]}
      onChange={(value) => {
        const [, key, name] = value.match(/^(\w+) (.*)/s) ?? ["", "text", "Your words"];
        return (
          (value || layer.kind === "text") &&
          set("Content", { column: null, file: null, text: null, [key]: name })
        );
      }}
    />
  );
  const showFile = (file?: string) => file && set("Picture", { column: null, framing: null, file });
  const outline = (
    <>
      {colour("Outline", "outline", "none", null)}
      {!!layer.outline && (
        <NumberField {...bound("Outline width (mm)", "outline_width", 0.3)} min={0} step={0.1} />
      )}
    </>
  );
  const frame = (
    <>
      <div class="pair">
        {choice("Shape", "shape", SHAPES)}
        <NumberField {...bound("Corners (mm)", "corners", 0)} min={0} step={0.5} />
      </div>
      {outline}
    </>
  );
  const upload = (
    <FileButton icon="upload" accept={PICTURES} onFiles={async ([file]) => showFile(await addPicture(file))}>
      Use a file
    </FileButton>
  );
  const own = {
    text: () => (
      <>
        {source}
        {layer.text !== undefined && (
          <TextField isLong label="Words" value={layer.text} onChange={(text) => set("Words", { text })} />
        )}
        <Choice
          {...bound("Font", "font", "Nunito")}
          options={asOptions([...new Set([...(overview.value?.fonts ?? []), ...game.fonts])])}
        />
        <div class="pair">
          <NumberField {...bound("Size (pt)", "size", 9)} min={1} step={0.5} />
          <NumberField {...bound("Line spacing", "leading", 1.2)} min={0.5} max={5} step={0.05} />
          {choice("Across", "align", ["left", "centre", "right", "justify"])}
          {choice("Down", "vertical", ["top", "middle", "bottom"])}
        </div>
        <div class="row wrap">
          <Tick {...bound("Bold", "bold", false)} />
          <Tick {...bound("Italic", "italic", false)} />
          <Tick {...bound("Capitals", "capitals", false)} />
          {shown.length > 0 && <Tick {...bound("With the column’s name", "labels", false)} />}
        </div>
        {colour("Colour", "colour", INK)}
        {outline}
        {shown.length > 0 && (
          <Choice {...bound("Flavour text below", "flavour", "")} options={columns("None")} />
        )}
      </>
    ),
    picture: () => (
      <>
        {source}
        {upload}
        <Choice
          {...bound("Fit", "fit", "cover")}
          options={{ cover: "Fill the box", contain: "Show all of it" }}
        />
        {!!layer.colour && colour("Colour", "colour", INK)}
        {frame}
      </>
    ),
    shape: () => (
      <>
        {colour("Fill", "fill", layer.outline ? "none" : "#d9dee3", "none")}
        {colour("Fading to", "fill_to", "none", null)}
        {frame}
      </>
    ),
    icon: () => (
      <>
        {source}
        <div class="row">
          <Button icon="icon" onClick={() => (isPicking.value = true)}>
            Find an icon
          </Button>
          {upload}
        </div>
        {colour("Colour", "colour", INK)}
        <Choice {...bound("Repeat by the number in", "repeat", "")} options={columns("Just once")} />
        {!!layer.repeat && choice("Across", "align", ["left", "centre", "right"])}
      </>
    ),
  };
  return (
    <div class="fields">
      <TextField
        label={`${capitalised(layer.kind)} layer`}
        value={nameOf(layer)}
        onChange={(name) => set("Name", { name: name || null })}
      />
      {own[layer.kind]()}
      <h3>Place, in mm</h3>
      <div class="quad">
        {["Left", "Top", "Width", "Height"].map((label, n) => (
          <NumberField
            key={label}
            label={label}
            value={box[n]}
            min={n > 1 ? 0.5 : undefined}
            step={0.5}
            onChange={(value) =>
              edit(`${label} of ${nameOf(layer)}`, (now) => [
                setting(at, "box", boxOf(now[at], game.size).with(n, value)),
              ])
            }
          />
        ))}
      </div>
      <Align {...props} />
      <div class="pair">
        <NumberField {...bound("Turn (degrees)", "turn", 0)} min={-360} max={360} />
        <NumberField {...bound("Opacity", "opacity", 1)} isSlider min={0} max={1} step={0.05} />
      </div>
      <Presence game={game} layer={layer} onChange={(tests) => set("Presence", tests)} />
      {isPicking.value && (
        <IconPicker
          onPick={(name) => set("Icon", { column: null, file: `icons/${name}.svg` })}
          onClose={() => (isPicking.value = false)}
        />
      )}
    </div>
  );
}

function Presence({
  game,
  layer,
  onChange,
}: {
  game: Game;
  layer: Layer;
  onChange: (tests: Record<string, unknown>) => unknown;
}) {
  const said = (test: Test, isMet: boolean) =>
    typeof test === "string"
      ? `${isMet ? "Those with" : "Those with no"} ${test}`
      : `Those whose ${test.column} is ${isMet ? "" : "not "}${[test.values].flat().join(" or ")}`;
  const wordsFor = ({ only_if, unless }: Partial<Layer>) =>
    [only_if && said(only_if, true), unless && said(unless, false)].filter(Boolean).join("; ") || "All cards";
  const offered: Partial<Layer>[] = [
    {},
    ...fewValued().flatMap((column) =>
      valuesOf(column).map((value) => ({ only_if: { column, values: [value] } })),
    ),
    ...game.columns.flatMap((column) => [{ only_if: column }, { unless: column }]),
  ];
  return (
    <Choice
      label="On which cards"
      value={wordsFor(layer)}
      options={asOptions(offered.map(wordsFor))}
      onChange={(words) =>
        onChange({ only_if: null, unless: null, ...offered.find((each) => wordsFor(each) === words) })
      }
    />
  );
}
