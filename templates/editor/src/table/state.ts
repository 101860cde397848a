// The game lives on the server. This follows it, and sends what the player does.
import { signal } from "@preact/signals";
import type { State } from "./types";

const RETRY_MS = 1500;
const LONGEST_POLL_MS = 35_000;
const MESSAGE_MS = 6000;
const FACES_MS = 2500;

export const state = signal<State | null>(null);
export const connection = signal<"on" | "lost" | "refused">("on");
export const message = signal("");
const words = signal<{ code: string; said: Record<string, string> }>({ code: "en", said: {} });

/** A phrase in the game's language. */
export function t(phrase: string, values: Record<string, string | number> = {}) {
  return (words.value.said[phrase] ?? phrase).replace(/\{(\w+)\}/g, (all, key) => `${values[key] ?? all}`);
}

export const listed = (items: string[], type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat(words.value.code, { type }).format(items);

let fading = 0;
export function tell(text: string) {
  message.value = text;
  clearTimeout(fading);
  fading = setTimeout(() => (message.value = ""), MESSAGE_MS);
}

type Answer = { message?: string; isRefused?: boolean; hint?: number; question?: string };

/** Null if it was not done. The new state comes by itself. */
export async function act(action: string, given: object = {}): Promise<Answer | null> {
  try {
    const reply = await fetch(`do/${action}`, { method: "POST", body: JSON.stringify(given) });
    const answer: Answer = await reply.json();
    if (answer.message) tell(answer.message);
    return answer.isRefused ? null : answer;
  } catch {
    tell(t("That did not get through. Try again."));
    return null;
  }
}

export const fetched = async <T>(address: string): Promise<T> => (await fetch(address)).json();
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

const loaded = new Set<string>();
/** A card should not be seen blank. */
function facesOf({ table, back }: State) {
  const cards = table?.piles.flatMap((pile) =>
    pile.style === "stack" ? pile.cards.slice(0, 1) : pile.cards,
  );
  const faces = [back, ...(cards ?? []), ...Object.values(table?.trick.cards ?? {})];
  const sources = faces.flatMap((face) => (face?.src && !loaded.has(face.src) ? face.src : []));
  for (const src of sources) loaded.add(src);
  const pictures = sources.map((src) => Object.assign(new Image(), { src }).decode());
  return Promise.race([Promise.allSettled(pictures), sleep(FACES_MS)]);
}

async function learnWords() {
  const known = await fetched<typeof words.value & { direction: string }>("words");
  words.value = known;
  Object.assign(document.documentElement, { lang: known.code });
  document.body.style.setProperty("--direction", known.direction);
}

export async function follow() {
  let [tag, poll] = ["", new AbortController()];
  // A phone that wakes may hold a connection that is long dead.
  document.addEventListener("visibilitychange", () => document.hidden || poll.abort("woken"));
  for (;;) {
    poll = new AbortController();
    const patience = setTimeout(() => poll.abort(), LONGEST_POLL_MS);
    try {
      const reply = await fetch(`state?has=${connection.value === "on" ? tag : ""}`, { signal: poll.signal });
      if (reply.status === 200) {
        const next: State = await reply.json();
        if (next.deal !== state.value?.deal) await learnWords();
        await facesOf(next);
        [tag, state.value, document.title] = [reply.headers.get("X-Tag") ?? "", next, next.title];
      }
      connection.value = reply.ok ? "on" : reply.status === 404 ? "refused" : "lost";
    } catch {
      if (poll.signal.reason !== "woken") connection.value = "lost";
    }
    clearTimeout(patience);
    if (connection.value !== "on") await sleep(RETRY_MS);
  }
}
