// All the cards, sheets and rulebook pages as they would print. Alone, it is the preview.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useModal } from "../parts/controls";
import { FindingList, tally } from "../parts/Findings";
import { isLost, live, post } from "../server";
import type { Live, Shown } from "../types";
import { capitalised } from "../words";
import { Broken, Status } from "./Status";
import { lines, paperOf, Switches, search, TABS, tab, vision, wantedName, zoom } from "./Switches";
import { Tile } from "./Tile";

/** The key of the tile that is enlarged. */
const enlarged = signal("");
const pulled = signal<{ isBusy?: boolean; ok: boolean; message: string } | null>(null);
const scrolls: Record<string, number[]> = JSON.parse(sessionStorage.getItem("scrolls") ?? "{}");
history.scrollRestoration = "manual";

export function Preview() {
  const title = live.value?.title;
  if (title) document.title = `${title}: printkit preview`;
  return (
    <>
      <header class="preview">
        <div class="bar">
          <h1 dir="auto">{title ?? "printkit"}</h1>
          <ProofTabs />
          <PullButton />
          {!enlarged.value && <Status />}
        </div>
        {!enlarged.value && <Broken />}
      </header>
      <Proof />
    </>
  );
}

export function ProofTabs() {
  return (
    <div class="tabs" role="radiogroup" aria-label="What to show">
      {TABS.map((name) => (
        <label key={name}>
          <input type="radio" name="tab" checked={tab.value === name} onChange={() => (tab.value = name)} />
          <span>{capitalised(name)}</span>
        </label>
      ))}
    </div>
  );
}

async function pull() {
  if (pulled.value?.isBusy) return;
  pulled.value = { isBusy: true, ok: true, message: "Fetching the card list…" };
  const silence = { ok: false, message: "printkit did not answer. Start it again." };
  const { ok, message } = await post<typeof silence>("pull").catch(() => silence);
  pulled.value = { ok, message: `${new Date().toLocaleTimeString()}: ${message}` };
}

export function PullButton() {
  if (!live.value?.hasSource) return null;
  return (
    <button type="button" id="pull" class="button" aria-disabled={!!pulled.value?.isBusy} onClick={pull}>
      Pull the card list
    </button>
  );
}

function itemsOf(state: Live): Map<string, Shown> {
  const isWanted = (card: Shown) => `${card.name} ${card.id}`.toLowerCase().includes(wantedName());
  const all = {
    cards: state.cards.filter(isWanted),
    sheets: state.sheets[paperOf(state)],
    rulebook: state.rulebook,
  };
  const [items, seen] = [new Map<string, Shown>(), new Map<string, number>()];
  for (const item of all[tab.value] ?? []) {
    const name = item.id ?? item.name;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    items.set(`${seen.get(name)} ${name}`, item);
  }
  return items;
}

export function whyNoPages(state: Live): string {
  if (!state.hasRulebook)
    return 'This game has no rulebook. Write one in Markdown, and name it in the game file: rulebook = "rulebook.md".';
  return state.activity === "idle"
    ? "The rulebook will appear once the errors are mended."
    : "Setting the rulebook…";
}

function whyEmpty(state: Live): string {
  if (!state.drawings) return "Drawing the cards…";
  if (!state.cards.length) return "There is nothing to show yet.";
  if (tab.value === "sheets") return "The cards do not fit this paper.";
  if (tab.value === "rulebook") return whyNoPages(state);
  const isNamed = (name: string) => name.toLowerCase().includes(wantedName());
  const other = Object.entries(state.editions ?? {}).find(([, names]) => names.some(isNamed))?.[0];
  return other
    ? `That card is in the ${other} edition. Choose it under Edition, above.`
    : "No card has that name.";
}

function reveal(ids: string[]) {
  [tab.value, search.value] = ["cards", ""];
  requestAnimationFrame(() => {
    const tiles = [...document.querySelectorAll<HTMLElement>("#cards .tile")];
    const tile = tiles.find((each) => ids.includes(each.dataset.id ?? ""));
    tile?.scrollIntoView({ block: "center" });
    tile?.querySelector("button")?.focus({ preventScroll: true });
  });
}

/** Each tab keeps its place. A narrow window scrolls as a whole, and a wide one in `main`. */
function useScroll(shown: string) {
  const main = useRef<HTMLElement>(null);
  const last = useRef("");
  const note = () => {
    if (last.current) scrolls[last.current] = [main.current?.scrollTop ?? 0, window.scrollY];
    sessionStorage.setItem("scrolls", JSON.stringify(scrolls));
  };
  if (last.current !== shown) note();
  useLayoutEffect(() => {
    const [inner, outer] = scrolls[shown] ?? [0, 0];
    last.current = shown;
    main.current?.scrollTo(0, inner);
    window.scrollTo(0, outer);
    addEventListener("pagehide", note);
    return () => removeEventListener("pagehide", note);
  }, [shown]);
  return main;
}

export function Proof({ children }: { children?: ComponentChildren }) {
  const state = live.value;
  const items = state ? itemsOf(state) : new Map<string, Shown>();
  const large = items.get(enlarged.value);
  useLayoutEffect(() => void (large || (enlarged.value = "")));
  const isOld = isLost.value || state?.stale || (tab.value === "rulebook" && state?.staleRulebook);
  return (
    <div
      class={["proof", isOld ? "old" : "", ...lines.value.map((name) => `with-${name}`)].join(" ")}
      data-tab={tab.value}
      data-vision={vision.value}
      style={{ "--zoom": zoom.value, "--bleed": state?.bleed, "--safe": state?.safe }}
    >
      <Switches>{children}</Switches>
      {pulled.value && (
        <p id="pulled" role="status" class={pulled.value.ok ? "" : "failed"}>
          {pulled.value.message}
        </p>
      )}
      <div class="desk">
        <main ref={useScroll(items.size ? tab.value : "")}>
          <section id={tab.value} key={tab.value} aria-label={capitalised(tab.value)}>
            {[...items].map(([key, item]) => (
              <Tile key={key} item={item} onClick={() => (enlarged.value = key)} />
            ))}
          </section>
          <p id="empty">{state && !items.size && whyEmpty(state)}</p>
        </main>
        <aside aria-labelledby="tally">
          <h2 id="tally">
            {tally(state?.findings ?? []) ||
              (state?.activity === "idle" ? "No problems found" : "No problems so far")}
          </h2>
          <FindingList id="findings" findings={state?.findings ?? []} onShow={reveal} />
        </aside>
      </div>
      {large && <Enlarged item={large} />}
    </div>
  );
}

/** It covers the page, so the page's state is shown in it. */
function Enlarged({ item }: { item: Shown }) {
  const close = () => (enlarged.value = "");
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes any dialog.
    <dialog
      id="enlarged"
      ref={useModal()}
      aria-label="Enlarged"
      onClose={close}
      onClick={({ target }) => (target as Element).closest(".finding, .meaning") || close()}
    >
      <div class="head">
        <div class="bar">
          <Status />
          <button type="button" class="button">
            Close
          </button>
        </div>
        <Broken />
      </div>
      <div>
        <Tile item={item} isLarge />
      </div>
    </dialog>
  );
}
