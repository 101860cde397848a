// Cards slide from where they lay to where they lie now.
import { cardElement } from "./table.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT = { duration: 420, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" };
const MOST_FLIGHTS = 60;
const all = (selector) => [...document.querySelectorAll(`#felt ${selector}`)];

export function places() {
  const place = (element) => Object.assign(element.getBoundingClientRect(), { card: element.card, pile: element.pile });
  return {
    cards: new Map(all(".card").map((card) => [card.dataset.key, place(card)])),
    piles: new Map(all(".cards").map((pile) => [pile.dataset.pile, place(pile.querySelector(".card, .space"))])),
  };
}

function slide(element, from, delay = 0, to = element.getBoundingClientRect()) {
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  const start = { translate: `${x}px ${y}px`, scale: from.width / to.width, offset: 0 };
  const above = from.pile?.name === element.pile?.name ? {} : { zIndex: 10 };
  return element.animate([{ ...start, ...above }, above], { ...FLIGHT, delay });
}

export function animate(before, flights, back) {
  if (calm.matches) return;
  const now = places();
  const arrived = [];
  for (const element of all(".card")) {
    const was = before.cards.get(element.dataset.key);
    const is = now.cards.get(element.dataset.key);
    if (was?.pile.name !== element.pile.name) arrived.push(element);
    else if (Math.hypot(was.x - is.x, was.y - is.y, was.width - is.width) > 1) slide(element, was, 0, is);
  }
  flights = flights.slice(0, MOST_FLIGHTS);
  flights.forEach(({ from, to, card }, at) => {
    const delay = at * Math.min(90, 700 / flights.length);
    const index = arrived.findIndex((each) => each.pile.name === to && (!each.card || each.card.kind === card?.kind));
    const [element] = index < 0 ? [] : arrived.splice(index, 1);
    const left = [...before.cards.values()].find((was) => was.pile.name === from && card && was.card?.kind === card.kind);
    const start = (element?.card && before.cards.get(element.dataset.key)) || left || before.piles.get(from) || now.piles.get(from);
    const end = now.piles.get(to);
    if (!start || !end) return;
    if (element) return slide(element, start, delay);
    const ghost = cardElement(card, start.pile?.backs?.[0] ?? back);
    ghost.classList.add("flying");
    Object.assign(ghost.style, { left: `${end.x}px`, top: `${end.y}px` }).setProperty("--w", `${end.width}px`);
    document.body.append(ghost);
    slide(ghost, start, delay).finished.finally(() => ghost.remove());
  });
  for (const element of arrived) {
    const was = before.cards.get(element.dataset.key);
    if (was) slide(element, was);
    else if (element.card && element.pile.style !== "stack") element.animate({ scale: ["0 1", "1 1"] }, 260);
  }
}

/** One move may play a trick's last card and sweep the trick away. This is the table in between. */
export function midway(old, table) {
  const piles = table.piles.map((pile) => ({
    ...pile,
    cards: [...(old.piles.find((each) => each.name === pile.name)?.cards ?? [])],
  }));
  const titleOf = (name) => piles.find((pile) => pile.name === name)?.title;
  const leavesAgain = ({ to, card }, at) =>
    card && table.flights.slice(at + 1).some((later) => later.from === to && later.card?.kind === card.kind);
  const filled = new Set();
  for (const [at, { from, to, card }] of table.flights.entries()) {
    if (filled.has(titleOf(from))) return { ...old, piles, moves: [], flights: table.flights.slice(0, at), log: table.log };
    const [source, target] = [from, to].map((name) => piles.find((pile) => pile.name === name));
    if (!source || !target) return null;
    const [taken] = source.cards.splice(Math.max(0, source.cards.findIndex((each) => each?.kind === card?.kind)), 1);
    target.cards[target.style === "stack" ? "unshift" : "push"](taken ?? (card && { ...card, id: `passing ${at}` }));
    if (target.style !== "hand" && leavesAgain({ to, card }, at)) filled.add(target.title);
  }
  return null;
}
