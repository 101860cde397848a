export type Face = { src?: string; ratio?: number; shape?: string };
export type Card = Face & { id: number; kind: number; name: string; kindName?: string };
export type Token = { title: string; sort: string; value: string; face: Face | null };
export type Line = { seat: number; text: string };

export type Pile = {
  name: string;
  title: string;
  spoken: string;
  owner: number;
  style: "hand" | "row" | "stack" | "slot" | "trick";
  columns: number | null;
  isAside: boolean;
  isSpare: boolean;
  /** How many cards it has room for. */
  room: number;
  /** A card that lies face down is null. */
  cards: (Card | null)[];
  tags: { words: string[]; isTapped: boolean }[];
  backs?: Face[];
};

export type Seat = { name: string; score: number | "?" | null; team: string; tokens: Token[] };

export type Table = {
  seats: Seat[];
  piles: Pile[];
  tokens: Token[];
  dice: number[];
  trick: { cards: Record<number, Card>; winner: number };
  log: Line[];
  /** How many of the last lines are since the viewer's last move. */
  fresh: number;
  flights: [from: string, to: string][];
  result: { verdict: string; reason: string; winners: number[] } | null;
};

/** Each of `clicks` is met by any one of its targets. */
export type Move = { label: string; option: string; short: string; clicks: string[][]; outcome: string };

export type Question = {
  id: string;
  text: string;
  context: string;
  about: string[];
  moves: Move[];
  whyNot: Record<string, string>;
};

export type Setup = { players: number; people: number; bot: string };

type Common = {
  title: string;
  deal: string;
  hasRules: boolean;
  hasRulebook: boolean;
  back: Face;
  viewer: number;
  step: number;
  /** 0 if that is a secret, or play has stopped. */
  decider: number;
  table: Table | null;
  question: Question | null;
  rating: number;
  fault: string;
};

export type Screen = Common & {
  mode: "screen";
  setup: Setup;
  counts: number[];
  isDone: boolean;
  passTo: string;
  canUndo: boolean;
  kept: string;
};

export type Guest = Common & {
  mode: "seat";
  name: string;
  awaited: string[];
  isHandedOver: boolean;
  isDealing: boolean;
  hasTrouble: boolean;
  chosen: string[];
  hasChosen: boolean;
  isRefused: boolean;
  canHint: boolean;
  canUndo: boolean;
  undoing: { who: string; lines: string[]; hasAgreed: boolean } | null;
  /** Who has asked for another game. */
  ready: string[];
  /** Once this seat has asked for another game: those who have not. */
  again: string[] | null;
};

export type Review = Common & {
  mode: "review";
  steps: number;
  notes: { step: number; who: string; card: string; text: string }[];
};

export type Host = Common & {
  mode: "host";
  seats: { name: string; link: string; code: string; hasJoined: boolean; isHandedOver: boolean }[];
  moves: number;
  isOver: boolean;
  isDealing: boolean;
  notes: number;
  kept: string;
  trouble: string;
};

export type Seated = Screen | Guest | Review;
export type State = Seated | Host;
