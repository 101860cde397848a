import { useSignal } from "@preact/signals";
import { render } from "preact";
import { Cards } from "./cards/Cards";
import { Design } from "./design/Design";
import { GameSettings } from "./GameSettings";
import { Button, Dialog, Invitation } from "./parts/controls";
import { FindingList, tally } from "./parts/Findings";
import { Icon, type IconName } from "./parts/Icon";
import { TextFile } from "./parts/TextFile";
import { Proof, ProofTabs, PullButton } from "./proof/Proof";
import { isLost, live } from "./server";
import { Start } from "./start/Start";
import {
  change,
  followFiles,
  game,
  overview,
  project,
  refused,
  showCard,
  unsaved,
  type View,
  view,
} from "./store";
import type { Project } from "./types";
import { capitalised } from "./words";
import { Print } from "./work/Print";
import { Rulebook } from "./work/Rulebook";
import { Rules } from "./work/Rules";
import { Try } from "./work/Try";

const VIEWS: [View, IconName][] = [
  ["cards", "table"],
  ["design", "brush"],
  ["rules", "checks"],
  ["rulebook", "book"],
  ["try", "dice"],
  ["preview", "eye"],
  ["print", "printer"],
];
const undo = (what: "undo" | "redo") => project.value?.[what] && change(what, "");

export function startEditor(holder: HTMLElement) {
  followFiles();
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key === "s") event.preventDefault();
    const isTyping = (event.target as Element).closest("input[type=text], textarea, .cm-editor");
    if (isTyping || !["z", "y"].includes(key)) return;
    event.preventDefault();
    undo(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  // A file that misses its target would take the page's place.
  for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
  render(<Editor />, holder);
}

function Editor() {
  const own = view.value === "start" ? null : project.value;
  document.title = own?.game ? `${own.game.name}: printkit` : "printkit";
  return (
    <>
      {own && <Header {...own} />}
      {isLost.value && (
        <p class="banner error" role="alert">
          The editor has stopped, so nothing more can be saved. Start printkit again, and use its new page.
        </p>
      )}
      {own ? <Body key={own.folder} {...own} /> : overview.value && <Start />}
      {refused.value.length > 0 && (
        <div class="toast" role="alert">
          <FindingList findings={refused.value} />
          <Button icon="x" label="Dismiss" onClick={() => (refused.value = [])} />
        </div>
      )}
    </>
  );
}

function Header(own: Project) {
  const dialog = useSignal("");
  const close = () => (dialog.value = "");
  const findings = live.value?.findings ?? [];
  const isChecked = live.value?.activity === "idle" && !unsaved.value;
  // Until all is checked, a count of warnings would seem to say that there is no error.
  const faults = findings.filter(
    ({ severity }) => severity === "error" || (isChecked && severity === "warning"),
  );
  const onShow = (cards: string[]) => {
    showCard(cards);
    close();
  };
  return (
    <header class="top">
      <div class="row">
        <Button icon="house" label="All games" onClick={() => (view.value = "start")} />
        <h1 dir="auto">{own.game?.name ?? "printkit"}</h1>
        <Button icon="gear" label="Game settings" onClick={() => (dialog.value = "settings")} />
      </div>
      <nav aria-label="Parts of the game">
        {VIEWS.map(([name, icon]) => (
          <button
            key={name}
            type="button"
            aria-current={view.value === name ? "page" : undefined}
            onClick={() => (view.value = name)}
          >
            <Icon name={icon} />
            {capitalised(name)}
          </button>
        ))}
      </nav>
      <div class="row end">
        <span id="saved" role="status">
          {unsaved.value ? "Not saved yet" : "Saved"}
        </span>
        {(["undo", "redo"] as const).map((what) => (
          <Button
            key={what}
            icon={what}
            label={`${capitalised(what)}${own[what] && `: ${own[what]}`}`}
            disabled={!own[what]}
            onClick={() => undo(what)}
          />
        ))}
        <button
          type="button"
          id="checks"
          class={`pill ${faults[0]?.severity ?? (isChecked ? "good" : "")}`}
          data-checked={isChecked}
          onClick={() => (dialog.value = "checks")}
        >
          {tally(faults).split(",")[0] || (isChecked ? "No problems" : "Checking…")}
        </button>
      </div>
      {dialog.value === "settings" && <GameSettings onClose={close} />}
      {dialog.value === "checks" && (
        <Dialog title={tally(findings) || "No problems"} onClose={close}>
          <p class="hint">After each change, printkit draws every card and has bots play the rules.</p>
          <FindingList findings={findings} onShow={onShow} />
        </Dialog>
      )}
    </header>
  );
}

function Body(own: Project) {
  const shown = game.value;
  if (view.value === "cards" && own.table) return <Cards table={own.table} />;
  const list = own.table?.version && own.table.name;
  if (list && !shown && own.faults.every(({ where }) => where.replace(/:\d+$/, "").endsWith(list)))
    return (
      <Invitation
        icon="table"
        title={own.table?.rows.length ? "The cards need mending first" : "There are no cards yet"}
      >
        <FindingList findings={own.table?.rows.length ? own.faults : []} />
        <Button isMain onClick={() => (view.value = "cards")}>
          Go to the cards
        </Button>
      </Invitation>
    );
  if (!shown)
    return (
      <div class="split">
        <TextFile doc={own.file} label="The game file" />
        <aside class="panel">
          <h2>This game cannot be opened</h2>
          <p class="hint">Mend it here, or press Undo. Nothing has been lost.</p>
          <FindingList findings={own.faults} />
        </aside>
      </div>
    );
  if (view.value === "preview")
    return (
      <Proof>
        <ProofTabs />
        <PullButton />
      </Proof>
    );
  const Part = { rules: Rules, rulebook: Rulebook, try: Try, print: Print }[view.value as string] ?? Design;
  return <Part game={shown} />;
}
