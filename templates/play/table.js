// Lay out the seats, piles and cards. Each thing that can be clicked lists its targets in `.targets`.

const SEAT_COLOURS = ["#ffd45e", "#ff9d8a", "#8ecbff", "#d3a9ff", "#9be59b", "#ffb3dc"];
// By a die's number: the row and column of each pip.
const PIPS = { 1: ["22"], 2: ["13", "31"], 3: ["13", "22", "31"], 4: ["11", "13", "31", "33"] };
Object.assign(PIPS, { 5: [...PIPS[4], "22"], 6: [...PIPS[4], "21", "23"] });
const SMALLEST_FIT = 0.55, LONGEST_ENTRY = 2;
export const narrow = matchMedia("(max-width: 900px), (max-height: 480px)");
const sideways = matchMedia("(max-height: 480px) and (orientation: landscape)");
export const $ = (id) => document.getElementById(id);

export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function coloured(element, seat) {
  element.style.setProperty("--seat", SEAT_COLOURS[(seat - 1) % SEAT_COLOURS.length] ?? "#cbbfa8");
  return element;
}

/** `card` is null for one that lies face down. */
export function cardElement(card, back, tag = "div") {
  const face = card ?? back;
  const element = make(tag, `card ${card ? "" : "back"} ${face.shape ?? ""}`, !face.src && card?.name);
  if (face.src) element.append(Object.assign(new Image(), { src: face.src, alt: card?.name ?? "", decoding: "sync" }));
  if (face.ratio) element.style.setProperty("--ratio", face.ratio);
  return Object.assign(element, { card });
}

export function cardButton(card, pile, back, at = 0) {
  const button = cardElement(card, pile.backs?.[at] ?? back, "button");
  const stands = pile.style === "stack" ? pile.cards : [card];
  button.targets = [`pile/${pile.name}`, ...(card ? [`card/${pile.name}/${card.kind}`] : [`card/${pile.name}/#${at + 1}`])];
  const tag = pile.tags?.[at];
  button.classList.toggle("tapped", Boolean(tag?.isTapped));
  if (tag?.words.length) button.append(make("span", "tags", ...tag.words.map((word) => make("span", "", word))));
  button.beneath = stands.slice(1).flatMap((each) => (each ? `card/${pile.name}/${each.kind}` : []));
  button.dataset.key = card ? `card ${card.id}` : `${pile.name} ${at}`;
  const count = pile.style === "stack" ? `, ${pile.cards.length} in all` : "";
  const state = [...(tag?.isTapped ? ["tapped"] : []), ...(tag?.words ?? [])].map((word) => `, ${word}`).join("");
  button.ariaLabel = `${card?.name ?? "A face-down card"} in ${pile.spoken}${count}${state}`;
  return Object.assign(button, { pile });
}

function cardsOf(pile, back, order) {
  const holder = make("div", "cards");
  holder.dataset.pile = pile.name;
  let cards = ["stack", "slot", "trick"].includes(pile.style) ? pile.cards.slice(0, 1) : [...pile.cards];
  if (pile.style === "hand" && cards.every(Boolean)) cards.sort(order);
  cards.forEach((card, at) => {
    const button = cardButton(card, pile, back, at);
    button.style.setProperty("--lean", (2 * at - cards.length + 1) / Math.max(cards.length - 1, 4));
    holder.append(make("div", "holder", button));
  });
  if (!cards.length) {
    const space = make("button", "space");
    Object.assign(space, { targets: [`pile/${pile.name}`], ariaLabel: `${pile.spoken}, empty` });
    holder.append(space);
  }
  return holder;
}

function pileElements(piles, back) {
  const rows = new Map();
  return piles.flatMap((pile) => {
    const cards = cardsOf(pile, back, (a, b) => a.order - b.order || a.id - b.id);
    const count = pile.cards.length;
    const caption = make("div", "caption", pile.title, pile.style === "stack" && count > 0 && make("span", "", count));
    if (pile.style === "hand") return make("div", "pile hand", cards, count > 0 && make("span", "count", count));
    if (pile.style !== "slot") return make("div", `pile ${pile.style === "played" ? "row" : pile.style} ${pile.tags?.length ? "tagged" : ""} ${pile.name.startsWith("hand ") ? "shown" : ""} ${count > 2 ? "deep" : ""}`, cards, caption);
    const isFirst = !rows.has(pile.title);
    if (isFirst) rows.set(pile.title, make("div", pile.columns ? "slots grid" : "slots"));
    rows.get(pile.title).style.setProperty("--columns", pile.columns ?? 1);
    rows.get(pile.title).append(cards);
    return isFirst ? make("div", "pile", rows.get(pile.title), caption) : [];
  });
}

function notesOf(table, owner) {
  const notes = table.notes
    .filter((note) => note.owner === owner)
    .map(({ title, words }) => make("span", "note", title, words.length > 0 && ": ", make("b", "", words.join(", "))));
  return notes.length > 0 && make("div", "notes", ...notes);
}

/** The log, with a seat's run of moves as one entry. */
export function turns(log) {
  const joined = [];
  for (const entry of log) {
    const last = joined.at(-1);
    if (last?.seat !== entry.seat || last.then.length > LONGEST_ENTRY) joined.push({ ...entry });
    else Object.assign(last, { move: `${last.move} · ${entry.move}`, then: [...last.then, ...entry.then] });
  }
  return joined;
}

/** Whether it is one pile in which each card is known to be another player's. */
function isSharedTrick(pile) {
  return pile.style === "played" && new Set(pile.tags.map((tag) => tag.playedBy).filter(Boolean)).size === pile.cards.length;
}

function diceElement({ dice }) {
  const faces = dice.map((number) => {
    const pips = (PIPS[number] ?? []).map((place) => Object.assign(make("i"), { style: `grid-area: ${place[0]} / ${place[1]}` }));
    return make("span", "die", ...(pips.length ? pips : [make("b", "", number)]));
  });
  return faces.length > 0 && Object.assign(make("div", "dice", ...faces), { role: "img", ariaLabel: `Dice: ${dice.join(", ")}` });
}

/** Each player's card lies on that player's side of the middle. */
function trickElement({ table, viewer, back }) {
  const shared = table.piles.find(isSharedTrick);
  const places = shared
    ? table.seats.map((_, at) => {
        const card = shared.cards[shared.tags.findIndex((tag) => tag.playedBy === at + 1)];
        return { ...shared, owner: at + 1, cards: card ? [card] : [], tags: [] };
      })
    : table.piles.filter((pile) => pile.style === "trick");
  const cards = places.map((pile) => {
    const angle = (2 * Math.PI * (pile.owner - viewer)) / table.seats.length;
    const element = coloured(make("div", "played", cardsOf(pile, back), make("i", "", pile.owner)), pile.owner);
    element.style.setProperty("--x", (-Math.sin(angle)).toFixed(3));
    element.style.setProperty("--y", Math.cos(angle).toFixed(3));
    return element;
  });
  return cards.length > 0 && make("div", "trick", ...cards);
}

function seatElement(state, number) {
  const { table, back } = state;
  const seat = table.seats[number - 1];
  const piles = table.piles.filter((pile) => pile.owner === number);
  const hand = piles.find((pile) => pile.style === "hand");
  const isOwn = number === state.viewer;
  const plate = make("button", "plate", make("i", "", number), seat.name);
  if (seat.score !== null) plate.append(make("span", "score", String(seat.score).replace("-", "−")));
  if (seat.team) plate.append(make("span", "team", seat.team));
  const facts = [seat.name, seat.team, seat.score !== null && `score ${seat.score}`, hand && `${hand.cards.length} in hand`];
  plate.ariaLabel = plate.title = facts.filter(Boolean).join(", ");
  Object.assign(plate, { targets: [`seat/${number}`] }).dataset.key = `seat ${number}`;
  const others = pileElements(piles.filter((pile) => pile !== hand && pile.style !== "trick"), back);
  const player = make("div", "player", ...(hand && !isOwn ? pileElements([hand], back) : []), plate, notesOf(table, number));
  const said = table.log.at(-1);
  if (said?.seat === number && !isOwn) player.append(make("span", "said", turns(table.log).at(-1).move));
  const classes = `${isOwn ? "own" : ""} seat ${state.decider === number ? "deciding" : ""}`;
  const element = make("section", classes, player, others.length > 0 && make("div", "piles", ...others));
  element.ariaLabel = seat.name;
  return coloured(element, number);
}

export function layOut(state) {
  const areas = { left: [], across: [], right: [], middle: [], mine: [], hand: [] };
  const { table, viewer, back } = state;
  if (table) {
    const count = table.seats.length;
    areas.across = table.seats.slice(1).map((_, at) => seatElement(state, ((viewer + at) % count) + 1));
    if (count > 3 && !narrow.matches) [areas.left, areas.right] = [[areas.across.shift()], [areas.across.pop()]];
    const withPiles = areas.across.filter((seat) => seat.querySelector(".piles")).length;
    $("across").classList.toggle("lines", sideways.matches || (narrow.matches && innerWidth < 600 && withPiles > 3));
    const shared = pileElements(table.piles.filter((pile) => !pile.owner && !isSharedTrick(pile)), back);
    areas.middle = [trickElement(state), ...shared, diceElement(table), notesOf(table, 0)];
    areas.mine = [seatElement(state, viewer)];
    areas.hand = pileElements(table.piles.filter((pile) => pile.owner === viewer && pile.style === "hand"), back);
  }
  if (back.ratio) $("felt").style.setProperty("--ratio", back.ratio);
  for (const [id, children] of Object.entries(areas)) $(id).replaceChildren(...children.filter(Boolean));
}

/** Unless `afresh`, cards only shrink, so that the table does not jump to and fro. */
export function fit(afresh) {
  const felt = $("felt");
  let size = afresh ? 1.1 : Number(felt.style.getPropertyValue("--fit") || 1.1);
  do felt.style.setProperty("--fit", size);
  while (felt.scrollHeight > felt.clientHeight + 1 && (size -= 0.03) > SMALLEST_FIT);
}
