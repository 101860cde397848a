// A card's true picture, drawn by the code that prints it.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ask, findingsOf } from "../server";
import type { Drawn, Places, Side } from "../types";

interface Wanted {
  /** Its id, or its place in the list. */
  card?: string;
  side?: Side;
  pixels: number;
  look?: string;
  places?: Places;
  is_dropped?: boolean;
  starter?: string;
}

const BLANK: Drawn = { image: null, size: [63.5, 88.9], findings: [], leftOver: [] };
let queue = Promise.resolve();

/** One is drawn at a time, and none that is no longer wanted. It is drawn again when a `cause` changes. */
export function useDrawn(wanted: Wanted | null, ...causes: unknown[]): Drawn {
  const drawn = useSignal(BLANK);
  const latest = useRef(0);
  useEffect(() => () => void (latest.current = -1), []);
  useLayoutEffect(() => {
    const turn = ++latest.current;
    if (!wanted) drawn.value = BLANK;
    queue = queue.then(async () => {
      if (!wanted || turn !== latest.current) return;
      const failed = (error: unknown) => ({ ...drawn.value, image: null, findings: findingsOf(error) });
      drawn.value = await ask<Drawn>("draw", wanted).catch(failed);
    });
  }, [JSON.stringify(wanted), ...causes]);
  return drawn.value;
}

export function Face({
  drawn,
  name,
  children,
}: {
  drawn: Drawn;
  name: string;
  children?: ComponentChildren;
}) {
  const [width, height] = drawn.size;
  const state = drawn.image ? "" : drawn.findings.length ? "failed" : "waiting";
  return (
    <div class={`face ${state}`} style={{ "--width": width, "--height": height }}>
      <div class="trim">{drawn.image && <img src={drawn.image} alt={name} draggable={false} />}</div>
      {children}
    </div>
  );
}
