import { useSignal } from "@preact/signals";
import { Button, Choice, Invitation, NumberField, Tick } from "../parts/controls";
import { ask } from "../server";
import { change, showingRefusal, view } from "../store";
import type { Game } from "../types";
import { Job, type Result } from "./Job";

export function Try({ game }: { game: Game }) {
  const [fewest, most] = game.players ?? [2, 2];
  const [wanted, games, cards] = [useSignal(fewest), useSignal("300"), useSignal(false)];
  const players = Math.min(most, Math.max(fewest, wanted.value));
  const playerField = (
    <NumberField
      label="Players"
      value={players}
      min={fewest}
      max={most}
      onChange={(n) => (wanted.value = n)}
    />
  );
  if (game.rulesAre === "none")
    return (
      <Invitation icon="dice" title="Bots need rules to play">
        <p>Write the rules, and you can play against bots and see whether the game is fair.</p>
        <Button isMain onClick={() => (view.value = "rules")}>
          Go to the rules
        </Button>
        <TableButton>Handle the cards with no rules</TableButton>
      </Invitation>
    );
  return (
    <main class="boards">
      <section class="sheet fields">
        <h2>Play it</h2>
        <p>Sit at a table with your real cards, against bots. The rules are kept for you.</p>
        <TableButton isMain>Open the table</TableButton>
      </section>
      <section class="sheet fields">
        <h2>Is it fair?</h2>
        <p>Bots play it many times. You see how long it lasts, who wins, and what to try.</p>
        <div class="pair">
          {playerField}
          <Choice
            label="Games"
            value={games.value}
            options={{ 300: "300, quick", 2000: "2,000, surer" }}
            onChange={(n) => (games.value = n)}
          />
        </div>
        <Tick
          label="Measure each card’s strength (slower)"
          value={cards.value}
          onChange={(isOn) => (cards.value = isOn)}
        />
        <Job
          kind="balance"
          action="Run the report"
          options={{ players, games: Number(games.value), cards: cards.value }}
        />
      </section>
      <Tuner players={players}>{playerField}</Tuner>
    </main>
  );
}

function TableButton({ isMain, children }: { isMain?: boolean; children: string }) {
  const state = useSignal<"" | "laying" | "laid">("");
  const lay = async () => {
    state.value = "laying";
    state.value = (await showingRefusal(ask("table"))) ? "laid" : "";
    // A browser may block this after a long wait, so the link stays too.
    if (state.value) open("table/", "table");
  };
  if (state.value === "laid")
    return (
      <a class="button main" href="table/" target="table">
        Go to the table
      </a>
    );
  return (
    <Button icon="play" isMain={isMain} disabled={state.value === "laying"} onClick={lay}>
      {state.value ? "Laying the table…" : children}
    </Button>
  );
}

function Tuner({ players, children }: { players: number; children: preact.ComponentChildren }) {
  const aims = useSignal(["fair-seats"]);
  const [least, most] = [useSignal(20), useSignal(30)];
  const aim = (name: string, label: string) => (
    <Tick
      label={label}
      value={aims.value.includes(name)}
      onChange={(isOn) =>
        (aims.value = [...aims.value.filter((each) => each !== name), ...(isOn ? [name] : [])])
      }
    />
  );
  const want = aims.value.map((name) =>
    name === "turns" ? `turns=${least.value}..${Math.max(least.value, most.value)}` : name,
  );
  const apply = ({ changes }: Result) => change("tuned", "The tuner’s change", () => ({ changes }));
  return (
    <section class="sheet fields">
      <h2>Tune it</h2>
      <p>
        Say what you want, and printkit looks for the smallest change that gets there. It takes a minute or
        more.
      </p>
      <div class="pair">{children}</div>
      {aim("fair-seats", "No seat has an advantage")}
      {aim("even-cards", "No card is too strong or too weak")}
      {aim("turns", "A game of a certain length")}
      {aims.value.includes("turns") && (
        <div class="pair">
          <NumberField label="Fewest turns" value={least.value} min={1} onChange={(n) => (least.value = n)} />
          <NumberField label="Most turns" value={most.value} min={1} onChange={(n) => (most.value = n)} />
        </div>
      )}
      <Job kind="tune" action="Find a change" options={{ players, want }} disabled={!want.length}>
        {(result) =>
          !!result.changes?.length && <Button onClick={() => apply(result)}>Make this change</Button>
        }
      </Job>
    </section>
  );
}
