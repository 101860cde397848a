import type { ComponentChildren } from "preact";
import { kept } from "../kept";
import { asOptions, Choice } from "../parts/controls";
import { isConnected, isLost, live } from "../server";
import type { Live } from "../types";
import { capitalised } from "../words";

export const TABS = ["cards", "sheets", "rulebook"] as const;
const LINES = { cut: "Cut", bleed: "Bleed", safe: "Safe zone", backs: "Backs" };
const VISIONS = {
  "": "As designed",
  printed: "Print shop (CMYK)",
  grey: "Grey printer",
  protan: "Red-blind (protanopia)",
  deutan: "Green-blind (deuteranopia)",
  tritan: "Blue-blind (tritanopia)",
};

export const tab = kept<(typeof TABS)[number]>("shown", "cards");
export const lines = kept<string[]>("lines", []);
export const vision = kept("vision", "");
export const zoom = kept("zoom", "1");
export const search = kept("search", "");
const paper = kept("paper", "");

export const wantedName = () => search.value.trim().toLowerCase();
export const paperOf = ({ sheets }: Live) => (paper.value in sheets ? paper.value : Object.keys(sheets)[0]);

function chooseEdition(name: string) {
  fetch(`edition?${new URLSearchParams({ name })}`, { method: "POST" }).catch(
    () => (isConnected.value = false),
  );
}

export function Switches({ children }: { children?: ComponentChildren }) {
  const state = live.value;
  const editions = Object.keys(state?.editions ?? {});
  const toggle = (name: string, isOn: boolean) =>
    (lines.value = [...lines.value.filter((each) => each !== name), ...(isOn ? [name] : [])]);
  return (
    <div class="switches">
      {children}
      {state && editions.length > 1 && (
        <fieldset disabled={state.stale || isLost.value}>
          <Choice
            label="Edition"
            value={state.edition}
            options={asOptions(editions, capitalised)}
            onChange={chooseEdition}
          />
        </fieldset>
      )}
      {tab.value === "cards" && (
        <fieldset aria-label="Lines and sides">
          {Object.entries(LINES).map(([name, words]) => (
            <label key={name}>
              <input
                type="checkbox"
                id={name}
                checked={lines.value.includes(name)}
                onChange={(event) => toggle(name, event.currentTarget.checked)}
              />
              {name !== "backs" && <i class={`key ${name}`} />}
              {words}
            </label>
          ))}
        </fieldset>
      )}
      {state && tab.value === "sheets" && (
        <Choice
          label="Paper"
          value={paperOf(state) ?? ""}
          options={asOptions(Object.keys(state.sheets))}
          onChange={(name) => (paper.value = name)}
        />
      )}
      <Choice
        label="Colours"
        value={vision.value}
        options={VISIONS}
        onChange={(name) => (vision.value = name)}
      />
      <label>
        Size
        <input
          type="range"
          id="zoom"
          min="0.5"
          max="2.5"
          step="0.05"
          value={zoom.value}
          onInput={(event) => (zoom.value = event.currentTarget.value)}
        />
      </label>
      {tab.value === "cards" && (
        <input
          type="search"
          id="search"
          placeholder="Find a card"
          aria-label="Find a card"
          value={search.value}
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
      )}
    </div>
  );
}
