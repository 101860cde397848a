// The card, with a box over each layer to drag, size and turn.

import { useSignal } from "@preact/signals";
import interact from "interactjs";
import { useEffect, useRef } from "preact/hooks";
import { Face } from "../parts/Face";
import { hold } from "../store";
import type { Box, Card, Drawn, Layer, Size } from "../types";
import { around, boxOf, chosen, type Editing, isOn, nameOf, rounded, setting } from "./layout";

const [SNAP_MM, SAFE_MM, LEAST_MM, TURN_STEP] = [0.7, 3, 1, 15];
const HANDLES = ["nw", "n", "ne", "e", "se", "s", "sw", "w"];
const ARROWS: Record<string, Size> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What a drag has made of the chosen layers so far, and the lines that they have snapped to. */
interface Drag {
  boxes: Record<number, Box>;
  turn?: number;
  guides: (number | undefined)[];
}

interface Props {
  drawn: Drawn;
  card: Card;
  layers: Layer[];
  edit: Editing;
  onRemove: () => void;
}

/** Gives how far to shift the nearest of some edges onto a line, and that line. */
function snap(edges: number[], lines: number[]): [number, number | undefined] {
  const pairs = edges.flatMap((edge) => lines.map((line): [number, number] => [line - edge, line]));
  const near = pairs.filter(([gap]) => Math.abs(gap) < SNAP_MM);
  return near.sort(([one], [other]) => Math.abs(one) - Math.abs(other))[0] ?? [0, undefined];
}

/** A number and the small shape that it stands on are dragged as one. */
function withItsBadge(layers: Layer[], size: Size, at: number): number[] {
  const isPair = (under: number) => {
    if (layers[under + 1]?.kind !== "text" || !["shape", "icon"].includes(layers[under]?.kind)) return false;
    const [[x, y, width, height], text] = [under, under + 1].map((each) => boxOf(layers[each], size));
    const isCentred = [x + width / 2, y + height / 2].every(
      (middle, axis) => Math.abs(text[axis] + text[axis + 2] / 2 - middle) < 2,
    );
    return isCentred && width < size[0] / 3 && height < size[1] / 4 && text[2] < 1.2 * width;
  };
  return isPair(at - 1) ? [at - 1, at] : isPair(at) ? [at, at + 1] : [at];
}

function dragged(layers: Layer[], size: Size, handle: string, by: Size, isFree: boolean): Drag {
  const moved =
    handle || isFree ? chosen.value : chosen.value.flatMap((at) => withItsBadge(layers, size, at));
  const boxes = Object.fromEntries(moved.map((at) => [at, [...boxOf(layers[at], size)] as Box]));
  const bounds = around(Object.values(boxes));
  const others = layers.filter((_, at) => !(at in boxes)).map((each) => boxOf(each, size));
  const guides = [0, 1].map((axis) => {
    const marks = (box: Box) => [0, 0.5, 1].map((part) => box[axis] + part * box[axis + 2]);
    const [isStart, isEnd] = [handle.includes("wn"[axis]), handle.includes("es"[axis])];
    if (handle && !isStart && !isEnd) return undefined;
    const edges = handle ? [marks(bounds)[isStart ? 0 : 2]] : marks(bounds);
    const lines = [...marks([0, 0, ...size]), SAFE_MM, size[axis] - SAFE_MM, ...others.flatMap(marks)];
    const [gap, line] = snap(
      edges.map((edge) => edge + by[axis]),
      isFree ? [] : lines,
    );
    for (const box of Object.values(boxes)) {
      const room = box[axis + 2] - LEAST_MM;
      const shift = isStart
        ? Math.min(by[axis] + gap, room)
        : isEnd
          ? Math.max(by[axis] + gap, -room)
          : by[axis] + gap;
      if (!isEnd) box[axis] = rounded(box[axis] + shift);
      if (handle) box[axis + 2] = rounded(box[axis + 2] + (isStart ? -shift : shift));
    }
    return line;
  });
  return { boxes, guides };
}

export function Stage(props: Props) {
  const { drawn, card, layers, edit, onRemove } = props;
  const [holder, now] = [useRef<HTMLDivElement>(null), useRef(props)];
  const drag = useSignal<Drag | null>(null);
  now.current = props;
  useEffect(() => {
    let release = () => {};
    const move = (event: Interact.DragEvent) => {
      const { layers, drawn } = now.current;
      const handle = (event.target as HTMLElement).dataset.handle ?? "";
      const face = (holder.current as HTMLElement).getBoundingClientRect();
      const mm = drawn.size[0] / face.width;
      if (handle !== "turn") {
        const by: Size = [(event.clientX - event.clientX0) * mm, (event.clientY - event.clientY0) * mm];
        drag.value = dragged(layers, drawn.size, handle, by, event.altKey);
        return;
      }
      const [x, y, width, height] = boxOf(layers[chosen.value[0]], drawn.size);
      const [across, up] = [
        (event.clientX - face.x) * mm - x - width / 2,
        y + height / 2 - (event.clientY - face.y) * mm,
      ];
      const [angle, step] = [(Math.atan2(across, up) * 180) / Math.PI, event.altKey ? 1 : TURN_STEP];
      drag.value = { boxes: {}, guides: [], turn: Math.round(angle / step) * step };
    };
    const end = async () => {
      const { boxes = {}, turn } = drag.value ?? {};
      const edits = Object.entries(boxes).map(([at, box]) => setting(Number(at), "box", box));
      if (turn !== undefined) edits.push(setting(chosen.value[0], "turn", turn || null));
      const saved = now.current.edit(turn === undefined ? "Move or size a layer" : "Turn a layer", edits);
      release();
      await saved;
      drag.value = null;
    };
    const listeners = { start: () => (release = hold()), move, end };
    const draggable = interact(".frame, .handle", { context: holder.current as HTMLElement });
    draggable.draggable({ listeners }).styleCursor(false);
    return () => draggable.unset();
  }, []);

  const choose = (at: number, event: PointerEvent) => {
    const others = chosen.value.filter((each) => each !== at);
    if (event.shiftKey) chosen.value = chosen.value.includes(at) ? others : [...others, at];
    else if (!chosen.value.includes(at)) chosen.value = [at];
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Delete" || event.key === "Backspace") return onRemove();
    if (event.key === "Escape") chosen.value = [];
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key].map((each) => each * (event.shiftKey ? 2 : 0.2));
    const moved = ([x, y, width, height]: Box) => [rounded(x + across), rounded(y + down), width, height];
    const places = chosen.value;
    edit("Move a layer", (layers) =>
      places.map((at) => setting(at, "box", moved(boxOf(layers[at], drawn.size)))),
    );
  };
  const [width, height] = drawn.size;
  const percent = (mm: number, axis: number) => `${(100 * mm) / drawn.size[axis % 2]}%`;
  const placed = (box: Box, turn = 0) => {
    const [left, top, width, height] = box.map(percent);
    return { left, top, width, height, rotate: `${turn}deg` };
  };
  const only = chosen.value.length === 1 ? layers[chosen.value[0]] : undefined;
  const shown = (at: number) => {
    const turn = chosen.value[0] === at ? (drag.value?.turn ?? layers[at].turn) : layers[at].turn;
    return placed(drag.value?.boxes[at] ?? boxOf(layers[at], drawn.size), turn);
  };
  return (
    <Face drawn={drawn} name={card.name}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the buttons inside. */}
      <div class="frames" ref={holder} onKeyDown={onKeyDown}>
        <i class="safe-zone" style={placed([SAFE_MM, SAFE_MM, width - 2 * SAFE_MM, height - 2 * SAFE_MM])} />
        {layers.map((layer, at) => {
          const [, , across, down] = boxOf(layer, drawn.size);
          const isChosen = chosen.value.includes(at);
          if (!isChosen && (!isOn(layer, card) || (layer.ornament && across * down > (width * height) / 2)))
            return null;
          return (
            <button
              key={at}
              type="button"
              class="frame"
              aria-label={`${nameOf(layer)} on the card`}
              aria-pressed={isChosen}
              // A small layer can be reached through a large one.
              style={{
                ...shown(at),
                zIndex:
                  Math.max(1, Math.round(1000 - (900 * across * down) / (width * height))) +
                  (isChosen ? 40 : 0),
              }}
              onPointerDown={(event) => choose(at, event)}
              onClick={(event) => event.detail || (chosen.value = [at])}
            />
          );
        })}
        {only && (
          <div class="handles" style={shown(chosen.value[0])}>
            {[...HANDLES, "turn"].map((handle) => (
              <i key={handle} class="handle" data-handle={handle} />
            ))}
          </div>
        )}
        {drag.value?.guides.map(
          (line, axis) =>
            line !== undefined && (
              <i key={"xy"[axis]} class={`guide ${"xy"[axis]}`} style={{ "--at": percent(line, axis) }} />
            ),
        )}
      </div>
    </Face>
  );
}
