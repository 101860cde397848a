import { useSignal } from "@preact/signals";
import { Button, Dialog } from "../parts/controls";
import { IconPicker } from "../parts/IconPicker";
import { PullButton } from "../proof/Proof";
import { change, changeCards, game, project, row } from "../store";
import type { Table } from "../types";
import { counted } from "../words";
import { CardPanel } from "./CardPanel";
import { Grid, nextColumn, put, type Selection } from "./Grid";

export function Cards({ table }: { table: Table }) {
  const selection = useSignal<Selection>({ rows: [row.value], columns: [0] });
  const onSelect = (chosen: Selection) => {
    selection.value = chosen;
    if (chosen.rows.length && !chosen.rows.includes(row.value)) row.value = chosen.rows[0];
  };
  return (
    <div class="split">
      <div class="column">
        {table.version === null ? (
          <div class="banner note">
            <p>
              These cards cannot be typed in here. They follow{" "}
              {table.name ? (
                <span title={project.value?.folder}>{table.name} in your game’s folder</span>
              ) : (
                "another game"
              )}
              .
            </p>
            <PullButton />
            <Button onClick={() => change("carry_on_in_csv", "Edit the cards here")}>
              Edit a CSV copy here instead
            </Button>
          </div>
        ) : (
          <Tools table={table} selection={selection.value} />
        )}
        <Grid table={table} selection={selection.value} onSelect={onSelect} />
        <Counts />
      </div>
      <CardPanel table={table} />
    </div>
  );
}

function unused(name: string, taken: (string | undefined)[]): string {
  const names = new Set(taken.map((each) => each?.toLowerCase()));
  for (let n = 1; ; n += 1) {
    const next = n > 1 ? `${name} ${n}` : name;
    if (!names.has(next.toLowerCase())) return next;
  }
}

function Tools({ table, selection }: { table: Table; selection: Selection }) {
  const dialog = useSignal("");
  const close = () => (dialog.value = "");
  const at = Math.min(row.value, table.rows.length - 1);
  const column = Math.min(selection.columns[0] ?? 0, table.headers.length - 1);
  const rows = selection.rows.includes(at) ? selection.rows : [at];
  const header = table.headers[column];
  const title = Math.max(0, table.headers.indexOf(game.value?.places.title?.[0] ?? ""));
  const fresh = (column: number, text: string) =>
    put(
      at + 1,
      column,
      unused(
        text,
        table.rows.map((cells) => cells[column]),
      ),
    );
  const add = async (label: string, ...edits: object[]) => {
    nextColumn.value = title;
    if (await changeCards(label, ...edits)) row.value = at + 1;
  };
  const addRow = () => {
    const cells = game.value?.quantity ? { [game.value.quantity]: "1" } : {};
    add("Add a card", { do: "add_row", at: at + 1, cells }, fresh(title, "New card"));
  };
  const copyRow = () => {
    const own = table.headers.flatMap((each, n) => (n === title || each.toLowerCase() === "id" ? [n] : []));
    const names = own.filter((n) => table.rows[at][n]).map((n) => fresh(n, table.rows[at][n]));
    add("Copy a card", { do: "copy_row", row: at }, ...names);
  };
  const addColumn = (header: string, like?: number) =>
    changeCards("Add a column", {
      do: "add_column",
      at: column + 1,
      header: unused(header, table.headers),
      like,
    });
  const sort = async (is_descending: boolean) => {
    const sorted = await changeCards(`Sort by ${header}`, { do: "sort", column, is_descending });
    const [rows, own] = [sorted?.project?.table?.rows, JSON.stringify(table.rows[at])];
    if (rows)
      row.value = Math.max(
        0,
        rows.findIndex((cells) => JSON.stringify(cells) === own),
      );
  };
  const addIcon = (name: string) => {
    const text = `${project.value?.table?.rows[at][column] ?? ""} {${name}}`;
    changeCards("Put an icon in a cell", put(at, column, text));
  };
  return (
    <div class="tools">
      <Button icon="plus" onClick={addRow}>
        Add card
      </Button>
      <Button label="Copy card" disabled={at < 0} onClick={copyRow}>
        Copy
      </Button>
      <Button
        label={rows[1] ? `Remove ${rows.length} cards` : "Remove card"}
        disabled={at < 0}
        onClick={() => changeCards("Remove cards", { do: "remove_rows", rows })}
      >
        Remove
      </Button>
      <hr />
      <Button icon="plus" onClick={() => (dialog.value = "Add column")}>
        Add column
      </Button>
      <Button
        icon="rename"
        label={`Rename column ${header}`}
        onClick={() => (dialog.value = "Rename column")}
      />
      <Button icon="copy" label={`Copy column ${header}`} onClick={() => addColumn(header, column)} />
      <Button icon="ascending" label={`Sort by ${header}`} onClick={() => sort(false)} />
      <Button icon="descending" label={`Sort by ${header}, highest first`} onClick={() => sort(true)} />
      <Button
        icon="trash"
        label={`Remove column ${header}`}
        onClick={() => changeCards(`Remove column ${header}`, { do: "remove_column", column })}
      />
      <hr />
      <Button icon="icon" disabled={at < 0} onClick={() => (dialog.value = "icon")}>
        Icon in this cell
      </Button>
      {dialog.value === "icon" && <IconPicker onPick={addIcon} onClose={close} />}
      {dialog.value === "Add column" && <Naming action={dialog.value} onName={addColumn} onClose={close} />}
      {dialog.value === "Rename column" && (
        <Naming
          action={dialog.value}
          name={header}
          onName={(name) =>
            changeCards("Rename a column", put(-1, column, unused(name, table.headers.toSpliced(column, 1))))
          }
          onClose={close}
        />
      )}
    </div>
  );
}

interface NamingProps {
  action: string;
  name?: string;
  onName: (name: string) => unknown;
  onClose: () => void;
}

function Naming({ action, name, onName, onClose }: NamingProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onName(`${new FormData(event.target as HTMLFormElement).get("name")}`.trim());
    onClose();
  };
  return (
    <Dialog title={action} onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <input
          type="text"
          name="name"
          aria-label="Column name"
          defaultValue={name}
          required
          pattern=".*\S.*"
          autofocus
        />
        <button type="submit" class="button main">
          {action}
        </button>
      </form>
    </Dialog>
  );
}

function Counts() {
  if (!game.value) return null;
  const { cards, places } = game.value;
  const by = (column: string) => {
    const counts = new Map<string, number>();
    for (const { cells, copies } of cards)
      counts.set(cells[column] || "none", (counts.get(cells[column] || "none") ?? 0) + copies);
    return [...counts].sort(([one], [other]) => one.localeCompare(other, undefined, { numeric: true }));
  };
  return (
    <div class="counts">
      <b>
        {counted(
          cards.reduce((sum, each) => sum + each.copies, 0),
          "card",
        )}
      </b>
      {[...(places.type ?? []), ...(places.cost ?? [])].map((column) => (
        <div key={column}>
          <span class="hint">{column}</span>
          {by(column).map(([value, count]) => (
            <span key={value} class="chip">
              {value} <b>×{count}</b>
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}
