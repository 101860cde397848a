// What the server sends. Lengths are in mm.

export type Size = [number, number];
export type Side = "front" | "back";
export type Places = Record<string, string[]>;

export interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  where: string;
  record?: string | null;
  cards: string[];
}

/** A card, a sheet or a page. */
export interface Shown {
  id?: string;
  name: string;
  where?: string;
  copies?: number;
  size: Size;
  front: string;
  back?: string | null;
}

/** The whole game as it would print. It follows every save. */
export interface Live {
  title: string;
  edition: string;
  editions?: Record<string, string[]>;
  cards: Shown[];
  sheets: Record<string, Shown[]>;
  rulebook: Shown[];
  hasRulebook: boolean;
  hasSource: boolean;
  meanings: Record<string, string>;
  findings: Finding[];
  broken: Finding[];
  stale: boolean;
  staleRulebook: boolean;
  activity: "drawing" | "checking" | "idle" | "stopped";
  drawings: number;
  bleed: number;
  safe: number;
}

export interface Doc {
  name: string;
  where: string;
  text: string;
  version: string;
}

export interface ByColumn {
  column: string;
  values?: Record<string, string>;
  otherwise?: string;
}
export type Colour = string | ByColumn;
export type Box = [x: number, y: number, width: number, height: number];
export type Test = string | { column: string; values: string[] | string };

export interface Layer {
  kind: "text" | "picture" | "shape" | "icon";
  name?: string;
  box?: Box;
  turn?: number;
  column?: string | string[];
  file?: string | ByColumn;
  text?: string;
  framing?: string;
  only_if?: Test;
  unless?: Test;
  [key: string]: unknown;
}

export interface Design {
  side: Side;
  file: string;
  only: string;
  document?: Doc;
  layout?: { colours: Record<string, Colour>; layers: Layer[] };
  faults?: Finding[];
  styles?: Doc[];
}

export interface Card {
  id: string;
  name: string;
  where: string;
  copies: number;
  length: number;
  front: string;
  back: string;
  cells: Record<string, string>;
}

export interface Game {
  name: string;
  players: Size | null;
  size: Size;
  settings: Record<string, unknown>;
  base: string | null;
  quantity: string | null;
  columns: string[];
  printable: string[];
  places: Places;
  cards: Card[];
  designs: Design[];
  pictures: string[];
  fonts: string[];
  rules: Doc | "";
  rulesAre: "none" | "plain" | "python";
  rulebook: Doc | "";
  rulebookIs: "none" | "generated" | "written";
}

/** With no version, it cannot be changed here. */
export interface Table {
  name: string;
  version: string | null;
  headers: string[];
  rows: string[][];
  places: string[];
}

export interface Project {
  file: Doc;
  folder: string;
  faults: Finding[];
  table?: Table;
  game?: Game;
  undo: string;
  redo: string;
}

export interface Overview {
  project: Project | null;
  looks: string[];
  fonts: string[];
  /** Of a picture that was just added. */
  file?: string;
  /** Of the files that were just saved, by name. */
  versions?: Record<string, string>;
}

export interface Drawn {
  image: string | null;
  size: Size;
  findings: Finding[];
  leftOver: string[];
}

/** To a TOML file. A null value takes the key out. */
export type Edit = { path: (string | number)[] } & (
  | { value: unknown }
  | { insert: unknown }
  | { to: number }
);
