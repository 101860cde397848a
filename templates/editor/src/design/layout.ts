// Reading and changing the layout that is on show.

import { signal } from "@preact/signals";
import { change } from "../store";
import type { Box, Card, Edit, Layer, Project, Size, Test } from "../types";
import { capitalised } from "../words";

const TEXT_MARGIN = 4;

/** The places of the chosen layers. */
export const chosen = signal<number[]>([]);

export const rounded = (number: number) => Math.round(number * 10) / 10;
export const nameOf = (layer: Layer) =>
  layer.name || `${layer.column ?? layer.text ?? capitalised(layer.kind)}`;

export function boxOf(layer: Layer, [width, height]: Size): Box {
  const inset = layer.kind === "text" || layer.kind === "icon" ? TEXT_MARGIN : 0;
  return layer.box ?? [inset, inset, width - 2 * inset, height - 2 * inset];
}

export function around(boxes: Box[]): Box {
  const [x, y] = [0, 1].map((at) => Math.min(...boxes.map((box) => box[at])));
  const [right, bottom] = [0, 1].map((at) => Math.max(...boxes.map((box) => box[at] + box[at + 2])));
  return [x, y, right - x, bottom - y];
}

export function isOn(layer: Layer, { cells }: Card): boolean {
  // Long cells are not sent, so one that is missing is filled.
  const passes = (test: Test) =>
    typeof test === "string"
      ? cells[test] !== ""
      : [test.values].flat().some((each) => each.toLowerCase() === cells[test.column]?.toLowerCase());
  return (!layer.only_if || passes(layer.only_if)) && !(layer.unless && passes(layer.unless));
}

export const setting = (at: number, key: string, value: unknown): Edit => ({
  path: ["layer", at, key],
  value,
});

/** `edits` is given the layers as the last change left them. */
export type Editing = (label: string, edits: Edit[] | ((layers: Layer[]) => Edit[])) => Promise<unknown>;

export function editing(name: string): Editing {
  return (label, edits) =>
    change("keys", label, ({ game }: Project) => {
      const design = game?.designs.find((each) => each.document?.name === name);
      const made = Array.isArray(edits) ? edits : edits(design?.layout?.layers ?? []);
      return { name, version: design?.document?.version, edits: made };
    });
}
