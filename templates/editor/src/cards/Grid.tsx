// The card list as a spreadsheet. Its data is always what the file holds.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import * as T from "tabulator-tables";
import { changeCards, hold, project, refused, row, unsaved } from "../store";
import type { Table } from "../types";

T.Tabulator.registerModule([
  T.EditModule,
  T.FormatModule,
  T.FrozenColumnsModule,
  T.InteractionModule,
  T.KeybindingsModule,
  T.ResizeColumnsModule,
  T.ResizeTableModule,
  T.SelectRangeModule,
]);

// While one save is on its way, the next looks again this often.
const PAUSE_MS = 50;

/** Where the cursor goes once a row has been added. */
export const nextColumn = signal<number | null>(null);

export interface Selection {
  rows: number[];
  columns: number[];
}

const asText = (text: string) =>
  Object.assign(document.createElement("span"), { textContent: text, dir: "auto" });
const rowOf = (each: T.RowComponent): number => each.getData().id;
const columnOf = (each: T.ColumnComponent) => Number(each.getField()?.slice(1));
const dataOf = (table: Table) =>
  table.rows.map((cells, id) => ({
    id,
    ...Object.fromEntries(table.headers.map((_, at) => [`c${at}`, cells[at] ?? ""])),
  }));
export const put = (row: number, column: number, text: string) => ({ do: "put", row, column, text });

/** As spreadsheets copy them: a cell with a line break or a tab in it is in quotes. */
export function cellsIn(pasted: string): string[][] {
  const rows: string[][] = [[]];
  const cell = /(?:"((?:[^"]|"")*)"(?=\t|\r?\n|$)|([^\t\r\n]*))(\t|\r\n?|\n|$)/g;
  for (const [, quoted, plain, end] of pasted.replace(/\r?\n$/, "").matchAll(cell)) {
    const isQuoted = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows.at(-1)?.push(isQuoted ? quoted.replaceAll('""', '"') : (plain ?? `"${quoted}"`));
    if (!end) break;
    if (end !== "\t") rows.push([]);
  }
  return rows;
}

const quotedForPasting = (cell: string) => (/[\t\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

function columnsOf(table: Table, editor: T.Editor): T.ColumnDefinition[] {
  return table.headers.map((header, at) => {
    const longest = Math.max(
      header.length,
      ...table.rows.slice(0, 200).map((cells) => cells[at]?.length ?? 0),
    );
    return {
      title: "",
      field: `c${at}`,
      titleFormatter: () => asText(header),
      formatter: (cell) => asText(cell.getValue()),
      editor: table.version === null ? undefined : editor,
      width: Math.min(300, Math.max(64, 30 + 7.5 * longest)),
    };
  });
}

/** It is saved as it is typed, so that the card follows. Enter ends the cell, and Shift or Alt with it starts a new line. `typed` replaces what it held. */
function cellEditor(
  typed: { current: string },
  save: (cell: T.CellComponent, text: string) => void,
): T.Editor {
  return (cell, onRendered, success, cancel) => {
    const [input, release] = [document.createElement("textarea"), hold()];
    const [before, first] = [cell.getValue(), typed.current];
    let [isOver, saved, timer] = [false, before, 0];
    const keep = (text: string) => {
      clearTimeout(timer);
      if (text !== saved) save(cell, text);
      saved = text;
    };
    const keepSoon = () => {
      clearTimeout(timer);
      if (unsaved.value) timer = setTimeout(keepSoon, PAUSE_MS);
      else keep(input.value);
    };
    const end = (isKept: boolean) => {
      if (isOver) return;
      isOver = true;
      keep(isKept ? input.value : before);
      if (saved === before) cancel(before);
      else success(saved);
      release();
    };
    input.addEventListener("input", keepSoon);
    if (first) keepSoon();
    typed.current = "";
    Object.assign(input, { value: first || before, dir: "auto", ariaLabel: "Cell" });
    onRendered(() => {
      input.focus();
      input.setSelectionRange(input.value.length, input.value.length);
    });
    input.addEventListener("blur", () => end(true));
    input.addEventListener("keydown", (event) => {
      const isEnter = event.key === "Enter" && !event.isComposing;
      if (event.key === "Tab") return end(true);
      event.stopPropagation();
      if (event.key === "Escape") end(false);
      if (isEnter && event.altKey) input.setRangeText("\n", input.selectionStart, input.selectionEnd, "end");
      if (!isEnter || event.shiftKey || event.altKey) return;
      event.preventDefault();
      end(true);
    });
    return input;
  };
}

function refuseTyping() {
  const message = "This list is only shown here. To type in it, press “Edit a CSV copy here instead”.";
  refused.value = [{ severity: "note", code: "not-a-table", where: "", message, cards: [] }];
}

interface Props {
  table: Table;
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

export function Grid({ table, selection, onSelect }: Props) {
  const [holder, grid, typed] = [useRef<HTMLDivElement>(null), useRef<T.Tabulator>(null), useRef("")];
  const shown = useRef(table);
  const isQuiet = useRef(true);
  // Where the grid was pressed while it was being made anew.
  const early = useRef<[number, number]>(null);
  const selected = (): Selection => {
    const range = grid.current?.getRanges().at(-1);
    const columns = range?.getColumns().map(columnOf) ?? [];
    return {
      rows: range?.getRows().map(rowOf) ?? [],
      columns: columns.filter((each) => !Number.isNaN(each)),
    };
  };
  const cellAt = (row: number, column: number) => (grid.current?.getRow(row) || null)?.getCell(`c${column}`);
  const select = (at: number, column: number) => {
    const { rows, headers } = shown.current;
    const cell = rows.length && cellAt(Math.min(at, rows.length - 1), Math.min(column, headers.length - 1));
    if (!cell) return;
    grid.current?.getRanges().at(-1)?.setBounds(cell, cell);
    if (!cell.getElement().isConnected) grid.current?.scrollToRow(cell.getRow(), "center", false);
  };
  const adopt = (next: Table) => {
    const own = grid.current;
    shown.current = next;
    // A cell that is being typed in keeps its editor, and the grid catches up afterwards.
    if (!own || isQuiet.current || holder.current?.querySelector("textarea")) return;
    if (next.rows.length === own.getDataCount()) {
      const held = own.getData();
      const changed = dataOf(next).filter((each, at) => JSON.stringify(each) !== JSON.stringify(held[at]));
      for (const each of changed) own.updateRow(each.id, each);
      return;
    }
    const column = selected().columns[0] ?? 0;
    isQuiet.current = true;
    own.replaceData(dataOf(next)).then(() => resume(own, column));
  };
  // Tabulator sets its own first range on a timer, and ours must come after that.
  const resume = (own: T.Tabulator, column: number) =>
    setTimeout(() => {
      if (own !== grid.current) return;
      isQuiet.current = false;
      const pressed =
        early.current && document.elementFromPoint(...early.current)?.closest(".tabulator-cell");
      const cell =
        pressed &&
        own
          .getRows("visible")
          .flatMap((e) => e.getCells())
          .find((e) => e.getElement() === pressed);
      if (cell && !Number.isNaN(columnOf(cell.getColumn())))
        select(rowOf(cell.getRow()), columnOf(cell.getColumn()));
      else select(row.value, nextColumn.value ?? column);
      early.current = null;
      nextColumn.value = null;
      adopt(shown.current);
    });
  const commit = async (label: string, edits: object[]) => {
    if (!(await changeCards(label, ...edits))) adopt(project.value?.table ?? table);
  };

  useLayoutEffect(() => {
    const save = (cell: T.CellComponent, text: string) => {
      const [at, column] = [rowOf(cell.getRow()), columnOf(cell.getColumn())];
      commit(
        `Typing the ${table.headers[column]} in row ${shown.current.places[at]?.match(/\d+$/)?.[0] ?? at + 2}`,
        [put(at, column, text)],
      );
    };
    const own = new T.Tabulator(holder.current as HTMLElement, {
      data: dataOf(table),
      columns: columnsOf(table, cellEditor(typed, save)),
      rowHeader: {
        field: "id",
        // Rows have the numbers that messages give them.
        formatter: ((cell: T.CellComponent) =>
          shown.current.places[cell.getValue()]?.match(/\d+$/)?.[0] ?? "") as never,
        frozen: true,
        width: 48,
        hozAlign: "right",
        resizable: false,
      },
      height: "100%",
      rowHeight: 32,
      editTriggerEvent: "dblclick",
      selectableRange: 1,
      selectableRangeColumns: true,
      selectableRangeRows: true,
    });
    [grid.current, shown.current, isQuiet.current] = [own, table, true];
    own.on("tableBuilt", () => resume(own, selection.columns[0] ?? 0));
    const catchUp = () => setTimeout(() => unsaved.value || adopt(shown.current));
    own.on("cellEdited", catchUp);
    own.on("cellEditCancelled", catchUp);
    own.on("cellDblClick", () => shown.current.version === null && refuseTyping());
    own.on("rangeChanged", () => isQuiet.current || onSelect(selected()));
    return () => {
      grid.current = null;
      own.destroy();
    };
  }, [JSON.stringify(table.headers), table.version === null]);
  useLayoutEffect(() => void (shown.current !== table && adopt(table)), [table]);
  useEffect(() => {
    if (!isQuiet.current && !selected().rows.includes(row.value))
      select(row.value, selected().columns[0] ?? 0);
  }, [row.value]);

  const isOurs = (event: Event) => !(event.target instanceof HTMLTextAreaElement);
  const fill = (text: string) =>
    selected().rows.flatMap((at) => selected().columns.map((column) => put(at, column, text)));
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isOurs(event) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (table.version === null) return void (event.key.length === 1 && refuseTyping());
    if (["Delete", "Backspace"].includes(event.key)) commit("Clear cells", fill(""));
    else if (event.key.length === 1 || event.key === "F2") {
      // Tabulator would take ' ( % and & for the arrow keys, whose codes they have.
      event.stopPropagation();
      event.preventDefault();
      typed.current = event.key === "F2" ? "" : event.key;
      cellAt(selected().rows[0], selected().columns[0])?.edit();
    }
  };
  const onCopy = (event: ClipboardEvent) => {
    const { rows, columns } = selected();
    const lines = rows.map((at) =>
      columns.map((column) => quotedForPasting(table.rows[at][column] ?? "")).join("\t"),
    );
    event.clipboardData?.setData("text/plain", lines.join("\n"));
    if (event.type === "cut" && table.version !== null) commit("Cut", fill(""));
  };
  const onPaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    if (table.version === null) return refuseTyping();
    if (!text) return;
    const block = cellsIn(text);
    const [top = table.rows.length, left = 0] = [selected().rows[0], selected().columns[0]];
    const edits = block.flatMap((cells, down) =>
      cells.map((cell, across) => put(top + down, left + across, cell)),
    );
    const width = left + Math.max(...block.map((cells) => cells.length));
    const added = Array.from({ length: width - table.headers.length }, (_, n) => table.headers.length + n);
    const headers = added.map((at) => ({ do: "add_column", at, header: `Column ${at + 1}` }));
    commit(
      "Paste",
      block.flat().length === 1 && selected().rows.length ? fill(block[0][0]) : [...headers, ...edits],
    );
  };
  // Browsers send these to the page, since the grid is no text field.
  useEffect(() => {
    const listener = (event: ClipboardEvent) => {
      if (!isOurs(event) || !holder.current?.contains(document.activeElement)) return;
      event.preventDefault();
      (event.type === "paste" ? onPaste : onCopy)(event);
    };
    const names = ["copy", "cut", "paste"] as const;
    for (const name of names) document.addEventListener(name, listener);
    return () => {
      for (const name of names) document.removeEventListener(name, listener);
    };
  });
  return (
    <div
      class="grid"
      onKeyDownCapture={onKeyDown}
      onPointerDown={(e) => (early.current = isQuiet.current ? [e.clientX, e.clientY] : null)}
    >
      <div ref={holder} />
    </div>
  );
}
