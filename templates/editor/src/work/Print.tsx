import { kept } from "../kept";
import { Choice, Tick } from "../parts/controls";
import { live } from "../server";
import type { Game } from "../types";
import { capitalised } from "../words";
import { Job } from "./Job";

const SIDES = {
  long: "On both sides, flipping on the long edge",
  short: "On both sides, flipping on the short edge",
  fold: "On one side, to fold and glue",
  fronts: "Fronts only",
};
const PARTS = { cards: "Cards", rulebook: "Rulebook", box: "A box", guide: "A guide to read on a phone" };
const SWITCHES = {
  ink_saver: "Save ink",
  cut_lines: "Draw lines to cut along",
  sleeved: "The cards will be in sleeves",
  only_changes: "Only the cards that changed since you last made the PDFs",
  draft: "A draft: print it even if there are errors",
};
const EXPORTS = {
  zip: "A download for players, with every paper size",
  png: "A picture of each card",
  "png tgc": "The Game Crafter",
  "png mpc": "MakePlayingCards",
  "pdf dtc": "DriveThruCards",
  pdf: "Another print shop (PDF with bleed)",
  tts: "Tabletop Simulator",
  pcio: "PlayingCards.io",
};

const usualPaper = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
const choices = kept<Record<string, string | boolean>>("print", {
  paper: usualPaper,
  sides: "long",
  cards: true,
  rulebook: true,
  to: "zip",
});

function bound<T extends string | boolean>(key: string, label: string, usual: T) {
  const value = (choices.value[key] ?? usual) as T;
  return { label, value, onChange: (next: T) => (choices.value = { ...choices.value, [key]: next }) };
}

export function Print({ game }: { game: Game }) {
  const chosen = choices.value;
  const editions = Object.keys(live.value?.editions ?? {});
  const edition = editions.find((each) => each === chosen.edition);
  const parts = Object.entries(PARTS).filter(
    ([name]) => game.rulebookIs !== "none" || ["cards", "box"].includes(name),
  );
  const only = parts.map(([name]) => name).filter((name) => chosen[name]);
  const isDuplex = chosen.sides === "long" || chosen.sides === "short";
  const options = {
    ...Object.fromEntries(Object.keys(SWITCHES).map((name) => [name, !!chosen[name]])),
    ...(isDuplex ? { flip: chosen.sides } : { layout: chosen.sides }),
    paper: [chosen.paper],
    only,
    edition,
  };
  const [to, shop] = `${chosen.to}`.split(" ");
  return (
    <main class="boards">
      <section class="sheet fields">
        <h2>Print at home</h2>
        <div class="pair">
          <Choice
            {...bound<string>("paper", "Paper", "")}
            options={{ a4: "A4", letter: "US Letter", a3: "A3", legal: "US Legal" }}
          />
          {editions.length > 1 && (
            <Choice
              {...bound("edition", "Edition", editions[0])}
              options={editions.map((each) => [each, capitalised(each)])}
            />
          )}
        </div>
        <Choice {...bound<string>("sides", "How will you print?", "")} options={SIDES} />
        <fieldset class="ticks">
          <legend>What to make</legend>
          {parts.map(([name, label]) => (
            <Tick key={name} {...bound<boolean>(name, label, false)} />
          ))}
        </fieldset>
        <fieldset class="ticks listed">
          <legend>Options</legend>
          {Object.entries(SWITCHES).map(([name, label]) => (
            <Tick key={name} {...bound<boolean>(name, label, false)} />
          ))}
        </fieldset>
        <Job kind="build" action="Check it and make the PDFs" options={options} disabled={!only.length} />
      </section>
      <section class="sheet fields">
        <h2>Share it, or send it to a shop</h2>
        <Choice {...bound<string>("to", "Make files for", "")} options={EXPORTS} />
        <Job kind="export" action="Check it and make the files" options={{ to, shop, edition }} />
      </section>
    </main>
  );
}
