// Narrow the legal moves down to one, click by click.

const MOST_SPELT_OUT = 4;

/** The move's clicks that are still to come; null if the things chosen are not among them. */
function remaining(move, chosen) {
  const clicks = [...move.clicks];
  for (const { targets } of chosen) {
    const at = clicks.findIndex((click) => click.some((target) => targets.includes(target)));
    if (at < 0) return null;
    clicks.splice(at, 1);
  }
  return clicks;
}

export class Choice {
  constructor(moves) {
    this.moves = moves.map((move, number) => ({ ...move, number }));
    this.clear();
  }

  clear() {
    this.chosen = [];
    this.verb = "";
  }

  get isBegun() {
    return Boolean(this.verb || this.chosen.length);
  }

  get candidates() {
    return this.moves.filter((move) => (!this.verb || move.verb === this.verb) && remaining(move, this.chosen));
  }

  /** The targets that may be clicked next. */
  get open() {
    return new Set(this.candidates.flatMap((move) => remaining(move, this.chosen).flat()));
  }

  has(key) {
    return this.chosen.some((each) => each.key === key);
  }

  /** Choose a thing, or let go of it. Returns the move, once only one can be meant. */
  toggle(thing) {
    if (this.has(thing.key)) {
      this.chosen = this.chosen.filter((each) => each.key !== thing.key);
      return null;
    }
    this.chosen.push(thing);
    let moves = this.candidates;
    if (moves.some((move) => remaining(move, this.chosen).length || move.verb !== moves[0].verb)) return null;
    if (moves.length > 1) {
      const isInOrder = (click, at) => click.some((target) => this.chosen[at].targets.includes(target));
      moves = moves.filter((move) => move.clicks.every(isInOrder));
    }
    return moves.length === 1 ? moves[0] : null;
  }

  /** A button for each move, or where a verb has many, one that opens them. */
  get buttons() {
    const verbs = new Map();
    for (const move of this.candidates) verbs.set(move.verb, [...(verbs.get(move.verb) ?? []), move]);
    return [...verbs].flatMap(([verb, moves]) => {
      const isReady = (move) => !remaining(move, this.chosen).length;
      const most = this.chosen.length || !moves[0].clicks.length ? MOST_SPELT_OUT : 1;
      if (this.verb || moves.length <= most || (verbs.size === 1 && moves.every(isReady))) return moves;
      const ready = moves.filter(isReady);
      return [...(ready.length <= MOST_SPELT_OUT ? ready : []), { label: `${verb}…`, opens: verb }];
    });
  }
}
