import { computed, signal } from "@preact/signals";
import type { Finding, Live } from "./types";

const LONGEST_SILENCE_MS = 10_000;

export class Refusal extends Error {
  constructor(readonly findings: Finding[]) {
    super(findings[0]?.message);
  }
}

export function findingsOf(error: unknown): Finding[] {
  if (error instanceof Refusal) return error.findings;
  const message =
    error instanceof TypeError
      ? "The editor did not answer. Start printkit again."
      : (error as Error).message;
  return [{ severity: "error", code: "", message, where: "", cards: [] }];
}

export async function post<T>(address: string, body?: BodyInit): Promise<T> {
  const reply = await fetch(address, { method: "POST", body });
  if (!reply.ok) throw new Error(await reply.text());
  const answer = await reply.json();
  if (answer.refused) throw new Refusal(answer.refused);
  return answer;
}

export const ask = <T>(action: string, given: object = {}) => post<T>(`do/${action}`, JSON.stringify(given));

export const live = signal<Live | null>(null);
export const isConnected = signal(true);
export const isLost = computed(() => !isConnected.value || live.value?.activity === "stopped");

export function followSaves() {
  let silence = 0;
  const connect = (isAlive: boolean) => {
    clearTimeout(silence);
    if (isAlive) silence = setTimeout(connect, LONGEST_SILENCE_MS, false);
    isConnected.value = isAlive;
  };
  const events = new EventSource("events");
  events.addEventListener("message", ({ data }) => {
    live.value = JSON.parse(data);
    connect(true);
  });
  events.addEventListener("alive", () => connect(true));
  events.addEventListener("error", () => connect(false));
}
