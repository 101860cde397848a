// The open game. The files are the truth, so a change shows only once it has been saved.

import { computed, effect, signal } from "@preact/signals";
import { kept } from "./kept";
import { ask, findingsOf, live, post } from "./server";
import type { Edit, Finding, Overview, Project } from "./types";

export type View = "start" | "cards" | "design" | "rules" | "rulebook" | "try" | "preview" | "print";

const tab = kept("tab", crypto.randomUUID()).value;
export const view = kept<View>("view", "cards");
export const overview = signal<Overview | null>(null);
export const project = computed(() => overview.value?.project ?? null);
export const game = computed(() => project.value?.game ?? null);
/** The chosen card's row in the table. */
export const row = kept("row", 0);
export const card = computed(() =>
  game.value?.cards.find((each) => each.where === project.value?.table?.places[row.value]),
);
export const refused = signal<Finding[]>([]);
/** Saves on their way, and texts that wait for one. */
export const unsaved = signal(0);

let queue: Promise<unknown> = Promise.resolve();
let lastSeen = "";
let saves = 0;
let holds = 0;
let isRefreshDue = false;

function show({ project, looks, fonts }: Overview) {
  const next = { project, looks, fonts };
  const seen = JSON.stringify(next);
  if (seen !== lastSeen) overview.value = next;
  lastSeen = seen;
}

/** While a cell is typed in or a layer dragged, the page keeps the version that it will be saved against. */
export function hold(): () => void {
  holds += 1;
  return () => {
    holds -= 1;
    if (!holds && isRefreshDue) refresh();
  };
}

export async function refresh() {
  const before = saves;
  const next = await ask<Overview>("overview", { tab }).catch(() => null);
  isRefreshDue = holds > 0;
  if (next && !holds && before === saves) show(next);
}

export function chooseCard(id: string) {
  const where = game.value?.cards.find((each) => each.id === id)?.where;
  row.value = Math.max(0, project.value?.table?.places.indexOf(where ?? "") ?? 0);
}

export function showCard([id]: string[]) {
  chooseCard(id);
  view.value = "cards";
}

/** One at a time, each against what the last one left. */
function inTurn(send: (project: Project) => Promise<Overview>): Promise<Overview> {
  const release = hold();
  unsaved.value += 1;
  const done = queue.then(async () => {
    try {
      const next = await send(project.value as Project);
      refused.value = [];
      show(next);
      return next;
    } catch (error) {
      isRefreshDue = true;
      throw error;
    } finally {
      saves += 1;
      unsaved.value -= 1;
      release();
    }
  });
  queue = done.catch(() => {});
  return done;
}

export function save(what: string, label: string, given: (project: Project) => object = () => ({})) {
  return inTurn((own) => ask("change", { tab, game: own.folder, what, label, given: given(own) }));
}

/** Gives nothing if the work is refused, and shows why. */
export function showingRefusal<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    refused.value = findingsOf(error);
    return undefined;
  });
}

export const change = (...given: Parameters<typeof save>) => showingRefusal(save(...given));

export const changeGameFile = (label: string, ...edits: Edit[]) =>
  change("keys", label, ({ file }) => ({ name: file.name, edits }));

export const changeCards = (label: string, ...edits: object[]) =>
  change("cards", label, ({ table }) => ({ version: table?.version, edits }));

/** Gives the name that it has in the game. */
export async function addPicture(file: File) {
  const address = ({ folder }: Project) =>
    `upload?${new URLSearchParams({ name: file.name, game: folder, tab })}`;
  return (await showingRefusal(inTurn((own) => post(address(own), file))))?.file;
}

export async function openGame(action: "open" | "create", given: object) {
  if (!(await showingRefusal(ask(action, given)))) return;
  await refresh();
  [row.value, view.value, refused.value] = [0, "cards", []];
}

export function followFiles() {
  const drawings = computed(() => `${live.value?.title} ${live.value?.drawings}`);
  effect(() => void (drawings.value && refresh()));
  addEventListener("focus", refresh);
  addEventListener("beforeunload", (event) => (unsaved.value || holds) && event.preventDefault());
}
