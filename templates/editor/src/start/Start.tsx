import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Button, FileButton, TextField } from "../parts/controls";
import { type Dropped, PICTURES, useDropping } from "../parts/dropping";
import { Face, useDrawn } from "../parts/Face";
import { FindingList } from "../parts/Findings";
import { Icon } from "../parts/Icon";
import { ask, post } from "../server";
import { openGame, refused, showingRefusal, view } from "../store";
import type { Finding } from "../types";
import { counted, titled } from "../words";
import { type Listed, Looks } from "./Looks";

const LISTS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json,.yaml,.yml";
const STARTERS: Record<string, [name: string, about: string]> = {
  duel: ["Hedge Knights", "Creatures and spells"],
  "deck-building": ["Small Orbit", "Deck-building"],
  drafting: ["Posy", "Drafting and sets"],
  "co-op": ["Keep the Light", "Co-operative or solo"],
  dice: ["Bubble and Brew", "Dice"],
  grid: ["Pocket Garden", "Laying cards in a grid"],
  "push-your-luck": ["One More Berry", "Push your luck"],
  cloudfin: ["Cloudfin Club", "Make a variant"],
  fishin: ["Fishin’", "Make a variant"],
  hearts: ["Hearts", "Tricks"],
  euchre: ["Euchre", "Partners and trumps"],
  "crazy-eights": ["Crazy Eights", "Matching and shedding"],
  "go-fish": ["Go Fish", "Asking for cards"],
  goofspiel: ["Goofspiel", "Secret bids"],
  blackjack: ["Blackjack", "Against the table"],
};

interface Page {
  home: string;
  recent: { name: string; isOpen: boolean }[];
  starters: string[];
  list: (Listed & { name: string; copies: number; findings: Finding[]; isSound: boolean }) | null;
}

const isUseful = ([path]: Dropped) =>
  !/(^|\/)(\.|~\$)/.test(path) &&
  `${LISTS},${PICTURES}`.split(",").some((end) => path.toLowerCase().endsWith(end));

export function Start() {
  const [page, busy] = [useSignal<Page | null>(null), useSignal("")];
  const load = async (action: string) =>
    (page.value = (await showingRefusal(ask<Page>(action))) ?? page.value);
  useEffect(() => void load("start"), []);
  const during = async (words: string, work: () => Promise<unknown>) => {
    if (busy.value) return;
    [busy.value, refused.value] = [words, []];
    await work();
    busy.value = "";
  };
  const take = (files: Dropped[]) =>
    during("Reading your files…", async () => {
      // A folder holds all sorts. One file was chosen on purpose, so its refusal is shown.
      let isAnyTaken = false;
      for (const [name, file] of files.length > 1 ? files.filter(isUseful) : files)
        if (await showingRefusal(post(`upload?${new URLSearchParams({ name })}`, file))) isAnyTaken = true;
      if (isAnyTaken || !refused.value.length) await load("arrange");
    });
  const choose = (files: File[]) => take(files.map((file) => [file.webkitRelativePath || file.name, file]));
  const open = (action: "open" | "create", given: object) =>
    during("Opening the game…", () => openGame(action, given));
  const dropping = useDropping(take);
  const choosers = (isFirst: boolean) => (
    <>
      <FileButton icon="upload" multiple isMain={isFirst} accept={`${LISTS},${PICTURES}`} onFiles={choose}>
        {isFirst ? "Choose files" : "Add pictures"}
      </FileButton>
      <FileButton icon="folder" webkitdirectory onFiles={choose}>
        {isFirst ? "Choose a folder" : "Add a folder"}
      </FileButton>
    </>
  );
  if (!page.value) return null;
  const { list, recent, starters, home } = page.value;
  const order = (name: string) => Object.keys(STARTERS).indexOf(name);
  return (
    <main class="start" {...dropping}>
      {busy.value && (
        <p class="busy" role="status">
          {busy.value}
        </p>
      )}
      {list ? (
        <NewGame key={JSON.stringify(list)} list={list} onCreate={(given) => open("create", given)}>
          {choosers(false)}
          <Button icon="x" onClick={() => load("forget")}>
            Start again
          </Button>
        </NewGame>
      ) : (
        <>
          <h1>printkit</h1>
          <p class="lead">Make a card game, see that it plays, and print it.</p>
          <div class="drop">
            <Icon name="table" />
            <h2>Drop your spreadsheet and pictures here</h2>
            <p class="hint">
              Excel, LibreOffice or CSV, with a row for each card. Your own files are copied, and not changed.
            </p>
            <div class="row">
              {choosers(true)}
              <Button icon="plus" onClick={() => take([["My game.csv", new File([FIRST_CARDS], "")]])}>
                I have no cards yet
              </Button>
            </div>
          </div>
          {recent.length > 0 && <h2>Your games</h2>}
          <div class="row wrap">
            {recent.map(({ name, isOpen }) => (
              <Button
                key={name}
                icon="folder"
                onClick={() => (isOpen ? (view.value = "cards") : open("open", { name }))}
              >
                {name}
              </Button>
            ))}
          </div>
          <h2>Or change a game that already plays</h2>
          <div class="gallery">
            {starters
              .toSorted((one, other) => order(one) - order(other))
              .map((starter) => (
                <Starter
                  key={starter}
                  starter={starter}
                  onPick={(name) => open("create", { name, starter })}
                />
              ))}
          </div>
          <p class="hint">Each new game gets a folder in {home}</p>
        </>
      )}
    </main>
  );
}

const FIRST_CARDS = `Name,Quantity,Type,Cost,Text,Points
Scout,8,Ally,1,Draw a card.,1
Knight,6,Ally,3,Draw 2 cards.,3
Ambush,6,Event,2,The next player discards a card.,0
`;

function Starter({ starter, onPick }: { starter: string; onPick: (name: string) => void }) {
  const [name, about] = STARTERS[starter] ?? [titled(starter), ""];
  return (
    <button type="button" class="pick" onClick={() => onPick(`My ${name}`)}>
      <Face drawn={useDrawn({ starter, pixels: 360 })} name="" />
      <b>{name}</b>
      <span class="hint">{about}</span>
    </button>
  );
}

interface NewGameProps {
  list: NonNullable<Page["list"]>;
  onCreate: (given: object) => void;
  children: preact.ComponentChildren;
}

function NewGame({ list, onCreate, children }: NewGameProps) {
  const name = useSignal(titled(list.name.replace(/\.\w+$/, "").replace(/^cards$/i, "My game")));
  return (
    <>
      <div class="row between wrap">
        <div>
          <h1>{list.isSound ? "Choose a look" : "This list cannot be used yet"}</h1>
          <p class="hint">
            {list.isSound
              ? `${list.name}: ${counted(list.cards.length, "different card")}, ${list.copies} in all. You can change all of this later.`
              : "Mend this in your spreadsheet, then drop it here again."}
          </p>
        </div>
        <div class="row">{children}</div>
      </div>
      <FindingList findings={list.findings} />
      {list.isSound && (
        <Looks
          listed={list}
          isDropped
          action="Make the game"
          onChoose={(look, places) => onCreate({ name: name.value, look, places })}
        >
          <TextField label="The game’s name" value={name.value} onChange={(value) => (name.value = value)} />
        </Looks>
      )}
    </>
  );
}
