import { asOptions, Choice } from "../parts/controls";
import { game } from "../store";
import type { ByColumn, Colour } from "../types";
import { titled } from "../words";

const PALETTE = ["#b5372b", "#24578c", "#35702f", "#6a3d8f", "#b7791f", "#1f6f6b", "#8f2f63", "#4b5563"];
const MOST_VALUES = 24;

export function valuesOf(column: string): string[] {
  const cells = game.value?.cards.map((card) => card.cells[column]).filter(Boolean) ?? [];
  return [...new Map(cells.map((cell) => [cell.toLowerCase(), cell])).values()];
}

/** The columns that sort cards into groups, with the type first. */
export function fewValued(): string[] {
  const { columns = [], cards = [], places = {} } = game.value ?? {};
  const isSorting = (column: string) => {
    const [count, filled] = [valuesOf(column).length, cards.filter((each) => each.cells[column]).length];
    return count > 0 && count <= MOST_VALUES && count < filled && column !== game.value?.quantity;
  };
  return [...new Set([...(places.type ?? []), ...(places.colour ?? []), ...columns.filter(isSorting)])];
}

/** The browser's picker takes only #rrggbb. */
function asHex(colour: string): string {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = colour;
  return pen.fillStyle.startsWith("#") ? pen.fillStyle : "#ffffff";
}

function byColumn(column: string, otherwise: string): ByColumn {
  const cells = valuesOf(column);
  if (cells.every((cell) => cell.startsWith("#"))) return { column, otherwise };
  const values = Object.fromEntries(cells.map((cell, at) => [cell, PALETTE[at % PALETTE.length]]));
  return { column, values, otherwise };
}

interface Props {
  label: string;
  value?: Colour;
  /** The names of the design's own colours. */
  names?: string[];
  /** The value that stands for no colour, if it may have none. */
  none?: string | null;
  onChange: (value: Colour | null) => unknown;
}

export function ColourField({ label, value = "none", names = [], none, onChange }: Props) {
  const base = typeof value === "string" ? value.split(",")[0] : "";
  const plain =
    typeof value === "string" && !names.includes(base) && value !== "none" ? asHex(base) : PALETTE[1];
  const sort =
    typeof value !== "string"
      ? `by ${value.column}`
      : value === "none"
        ? "none"
        : names.includes(base)
          ? `as ${base}`
          : "one";
  const options: [string, string][] = [
    ...asOptions(none === undefined ? [] : ["none"], titled),
    ["one", "One colour"],
    ...names.map((name): [string, string] => [`as ${name}`, `The ${name} colour`]),
    ...fewValued().map((column): [string, string] => [`by ${column}`, `By ${column}`]),
  ];
  const choose = (next: string) => {
    if (next.startsWith("by ")) return onChange(byColumn(next.slice(3), plain));
    return onChange(next === "none" ? (none ?? null) : next === "one" ? plain : next.slice(3));
  };
  const swatch = (name: string, colour: string, set: (colour: string) => unknown) => (
    <input
      type="color"
      aria-label={name}
      value={asHex(colour)}
      onChange={(event) => set(event.currentTarget.value)}
    />
  );
  return (
    <div class="colour">
      <div class="row">
        <Choice label={label} value={sort} options={options} onChange={choose} />
        {sort === "one" && swatch(`${label}: pick`, plain, onChange)}
      </div>
      {typeof value !== "string" && value.values && (
        <div class="swatches">
          {valuesOf(value.column).map((cell) => {
            const key =
              Object.keys(value.values ?? {}).find((each) => each.toLowerCase() === cell.toLowerCase()) ??
              cell;
            const set = (colour: string) =>
              onChange({ ...value, values: { ...value.values, [key]: colour } });
            return (
              <span key={cell}>
                {swatch(`${label} of ${cell}`, value.values?.[key] ?? value.otherwise ?? "", set)}
                {cell}
              </span>
            );
          })}
        </div>
      )}
    </div>
  );
}
