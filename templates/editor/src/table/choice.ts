// Narrow the legal moves down to one, click by click.
import { computed, effect, signal } from "@preact/signals";
import { act, state } from "./state";
import type { Card, Move, Pile } from "./types";

const MOST_SPELT_OUT = 4;

/** Something on the table that can be clicked. */
export type Thing = { key: string; targets: string[]; pile?: Pile; at?: number; card?: Card | null };
type Numbered = Move & { number: number };
export type Offer = { move: Numbered; opens: boolean };

export const chosen = signal<Thing[]>([]);
export const option = signal("");
export const hinted = signal(-1);
export const isSending = signal(false);
/** A finger cannot point at a card to read it, and easily slips. So its first tap only picks a card up. */
export const isByTouch = signal(matchMedia("(pointer: coarse)").matches);

const questionId = computed(() => state.value?.question?.id);
const moves = computed(() =>
  (state.value?.question?.moves ?? []).map((move, number) => ({ ...move, number })),
);

export function cancel() {
  [chosen.value, option.value, hinted.value] = [[], "", -1];
}

effect(() => {
  questionId.value;
  isSending.value = false;
  cancel();
});

/** The move's clicks that are still to come; null if the things are not among them. */
function remaining(move: Move, things: Thing[]) {
  const clicks = [...move.clicks];
  for (const { targets } of things) {
    const at = clicks.findIndex((click) => click.some((target) => targets.includes(target)));
    if (at < 0) return null;
    clicks.splice(at, 1);
  }
  return clicks;
}

const fitting = (things: Thing[]) =>
  moves.value.filter((move) => (!option.value || move.option === option.value) && remaining(move, things));
const targetsAfter = (things: Thing[]) =>
  new Set(fitting(things).flatMap((move) => remaining(move, things)?.flat() ?? []));
const isReady = (move: Move) => !remaining(move, chosen.value)?.length;

export const isBegun = computed(() => Boolean(option.value || chosen.value.length));
export const candidates = computed(() => fitting(chosen.value));
/** The targets that may be clicked next, and those that may be clicked first. */
export const open = computed(() => targetsAfter(chosen.value));
export const openAtFirst = computed(() => targetsAfter([]));
export const hintedTargets = computed(() => moves.value[hinted.value]?.clicks.flat() ?? []);
export const isChosen = (thing: Thing) => chosen.value.some((each) => each.key === thing.key);
export const meets = (thing: Thing, targets: Set<string>) => thing.targets.some((each) => targets.has(each));

/** A button for each move, or where an option has many, one that opens them. */
export const offers = computed(() => {
  const options = new Map<string, Numbered[]>();
  for (const move of candidates.value) options.set(move.option, [...(options.get(move.option) ?? []), move]);
  const found = [...options.values()].flatMap((group): Offer[] => {
    const ready = group.filter(isReady);
    const isOnlyOption = options.size === 1;
    if (group.length === 1 || (ready.length && (isOnlyOption || ready.length <= MOST_SPELT_OUT)))
      return (group.length === 1 ? group : ready).map((move) => ({ move, opens: false }));
    const isByDice = group[0].clicks[0]?.[0].startsWith("die/");
    return isOnlyOption || isByDice || (chosen.value.length && !ready.length)
      ? []
      : [{ move: group[0], opens: true }];
  });
  const hint = moves.value[hinted.value];
  const others = found.filter((each) => each.opens || each.move.number !== hinted.value);
  return hint ? [{ move: hint, opens: false }, ...others] : found;
});

export async function play({ number }: Numbered) {
  if (isSending.value) return;
  isSending.value = true;
  const cards = chosen.value.flatMap(({ pile, at, card }) => (pile && card ? [[pile.name, at]] : []));
  if (!(await act("move", { question: questionId.value, move: number, cards }))) isSending.value = false;
}

/** Pick a thing up, or put it down. The move is made once only one can be meant. */
export function toggle(thing: Thing) {
  hinted.value = -1;
  if (isChosen(thing)) {
    chosen.value = chosen.value.filter((each) => each.key !== thing.key);
    return;
  }
  chosen.value = meets(thing, open.value) ? [...chosen.value, thing] : [thing];
  const things = chosen.value;
  const isInOrder = (click: string[], at: number) =>
    click.some((target) => things[at].targets.includes(target));
  let meant = candidates.value;
  if (meant.some((move) => !isReady(move) || move.option !== meant[0].option)) return;
  if (meant.length > 1) meant = meant.filter((move) => move.clicks.every(isInOrder));
  if (meant.length === 1 && !(isByTouch.value && things.length === 1 && thing.card)) play(meant[0]);
}

export async function askForHint() {
  const answer = await act("hint");
  if (answer?.hint === undefined || answer.question !== questionId.value) return;
  cancel();
  hinted.value = answer.hint;
}
