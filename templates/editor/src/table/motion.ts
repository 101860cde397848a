// Fit the table to the screen, and slide each card from the pile that it left.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seated, Table } from "./types";

const FLIGHT = { duration: 420, easing: "cubic-bezier(.3, .1, .2, 1)", fill: "backwards" } as const;
const [LARGEST, SMALLEST, LEAST_GROWTH] = [1.25, 0.55, 0.14];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Unless `afresh`, cards grow only by a good step, so that the table does not jump to and fro. */
export function fit(felt: HTMLElement | null, afresh: boolean) {
  if (!felt) return;
  // A card in flight may reach past the edge.
  const isTooTall = () =>
    (felt.lastElementChild as HTMLElement).offsetTop + (felt.lastElementChild as HTMLElement).offsetHeight >
    felt.clientHeight;
  const set = (size: number) => felt.style.setProperty("--fit", (felt.dataset.fit = `${size}`));
  const old = Number(felt.dataset.fit);
  let size = LARGEST;
  for (set(size); isTooTall() && size - 0.03 > SMALLEST; set(size)) size -= 0.03;
  if (!afresh && size > old && size < old + LEAST_GROWTH) set(old);
}

const holders = (pile: string) => [...document.querySelectorAll(`main [data-pile="${CSS.escape(pile)}"]`)];

function slide(element: Element, from: DOMRect, delay: number) {
  const to = element.getBoundingClientRect();
  const [x, y] = [
    from.x + from.width / 2 - to.x - to.width / 2,
    from.y + from.height / 2 - to.y - to.height / 2,
  ];
  const start = { translate: `${x}px ${y}px`, zIndex: 10, offset: 0 };
  return element.animate([start, { zIndex: 10 }], { ...FLIGHT, delay });
}

function ghostAt(pile: Element) {
  const model = pile.querySelector(".card");
  if (!model) return null;
  const { x, y, width } = model.getBoundingClientRect();
  const ghost = Object.assign(document.createElement("div"), { className: "card back flying" });
  Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` }).setProperty("--w", `${width}px`);
  return document.body.appendChild(ghost);
}

export function useFlights(now: Seated, table: Table) {
  const before = useRef({ step: -2, cards: new Set<Element>() });
  useLayoutEffect(() => {
    const cards = new Set(document.querySelectorAll("main .card"));
    const arrived = new Set([...cards].filter((card) => !before.current.cards.has(card)));
    const follows = now.step === before.current.step + 1;
    before.current = { step: now.step, cards };
    if (calm.matches || !follows) return;
    table.flights.forEach(([from, to], at) => {
      const [start, end] = [holders(from)[0]?.getBoundingClientRect(), holders(to)[0]];
      if (!start?.width || !end) return;
      const delay = at * Math.min(90, 700 / table.flights.length);
      const card = [...arrived].find((each) => holders(to).some((pile) => pile.contains(each)));
      const ghost = card ? null : ghostAt(end);
      if (card && arrived.delete(card)) slide(card, start, delay);
      if (ghost) slide(ghost, start, delay).onfinish = () => ghost.remove();
    });
  }, [now.step, now.deal]);
}
