// Cards and piles, and what a click on one does.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import * as choice from "./choice";
import { state, t } from "./state";
import type { Card, Face, Pile } from "./types";

const SEAT_COLOURS = ["#ffd45e", "#ff9d8a", "#8ecbff", "#d3a9ff", "#9be59b", "#ffb3dc"];
const MOST_ABREAST = 4;
const MOST_ROOM = { shared: 6, own: 3 };

export const colourOf = (seat: number) => ({
  "--seat": SEAT_COLOURS[(seat - 1) % SEAT_COLOURS.length] ?? "#cbbfa8",
});
export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");

/** What is open over the table. */
export type Sheet =
  | { sort: "card"; thing: choice.Thing }
  | { sort: "pile"; name: string }
  | { sort: "note"; card?: Card }
  | { sort: "log" | "rules" | "setup" };
export const sheet = signal<Sheet | null>(null);
export const pointedAt = signal<choice.Thing | null>(null);

export function thingAt(pile: Pile, at: number): choice.Thing {
  const card = pile.cards[at];
  const key = `card/${pile.name}/#${at + 1}`;
  return {
    key,
    targets: [key, `pile/${pile.name}`, ...(card ? [`card/${pile.name}/${card.kind}`] : [])],
    pile,
    at,
    card,
  };
}

/** Why a card that might be wanted is not lit. */
export function whyNot(thing: choice.Thing) {
  const question = state.value?.question;
  if (!question || choice.meets(thing, choice.openAtFirst.value)) return "";
  const isInHand = thing.pile?.style === "hand" && thing.pile.owner === state.value?.viewer;
  return question.whyNot[thing.key] ?? (isInHand ? t("No move uses this card just now.") : "");
}

function click(thing: choice.Thing, beneath: choice.Thing[]) {
  if (choice.isSending.value) return;
  const isOpen = (each: choice.Thing) => choice.isChosen(each) || choice.meets(each, choice.open.value);
  const hidesOthers = beneath.some(
    (e) => e.card && e.card.kind !== thing.card?.kind && choice.open.value.has(e.targets[2]),
  );
  if (!hidesOthers && (isOpen(thing) || choice.meets(thing, choice.openAtFirst.value))) {
    sheet.value = null;
    choice.toggle(thing);
  } else if (thing.pile && beneath.some((each) => each.card))
    sheet.value = { sort: "pile", name: thing.pile.name };
  else if (thing.card) sheet.value = { sort: "card", thing };
}

/** What makes a button part of the choice. `beneath` are the cards that it covers. */
export function clickable(thing: choice.Thing, name: string, beneath: choice.Thing[] = []) {
  const now = state.value;
  const isChosen = choice.isChosen(thing) || (now?.mode === "seat" && now.chosen.includes(thing.key));
  const isOpen = !isChosen && [thing, ...beneath].some((each) => choice.meets(each, choice.open.value));
  const isHinted = [thing, ...beneath].some((each) =>
    choice.meets(each, new Set(choice.hintedTargets.value)),
  );
  const isAbout = now?.question?.about.includes(thing.key);
  return {
    class: classes(name, isOpen && "open", isChosen && "chosen", isHinted && "hinted", isAbout && "about"),
    "aria-pressed": isOpen || isChosen ? isChosen : undefined,
    tabIndex: isOpen || isChosen || thing.card ? 0 : -1,
    onClick: () => (choice.isChosen(thing) || !isChosen) && click(thing, beneath),
  };
}

const look = (face: Face, isBack: boolean) => ({
  name: classes("card", isBack && "back", face.shape),
  style: face.ratio ? { "--ratio": face.ratio } : {},
});
const Print = ({ face, name }: { face: Face; name?: string }) =>
  face.src ? <img src={face.src} alt={name ?? ""} decoding="sync" /> : name;

function Tags({ thing }: { thing?: choice.Thing }) {
  const words = thing?.pile?.tags[thing.at ?? 0]?.words ?? [];
  return (
    words.length > 0 && (
      <span class="tags">
        {words.map((word) => (
          <span key={word}>{word}</span>
        ))}
      </span>
    )
  );
}

/** With its `thing`, it shows what lies on it. */
export function Picture({ card, thing }: { card: Card; thing?: choice.Thing }) {
  const { name, style } = look(card, false);
  return (
    <div class={name} style={style}>
      <Print face={card} name={card.name} />
      <Tags thing={thing} />
    </div>
  );
}

export function CardButton({ thing, isTop }: { thing: choice.Thing; isTop?: boolean }) {
  const { pile, card, at = 0 } = thing;
  const face = card ?? pile?.backs?.[at] ?? state.value?.back ?? {};
  const tag = pile?.tags[at];
  const beneath = pile && isTop ? pile.cards.slice(1).map((_, under) => thingAt(pile, under + 1)) : [];
  const { name, style } = look(face, !card);
  const point = () => (pointedAt.value = card ? thing : null);
  const facts = [
    card?.name ?? t("A face-down card"),
    card?.kindName,
    pile?.spoken,
    tag?.isTapped && t("tapped"),
    ...(tag?.words ?? []),
  ];
  return (
    <button
      type="button"
      {...clickable(thing, classes(name, tag?.isTapped && "tapped"), beneath)}
      style={style}
      aria-label={facts.filter(Boolean).join(", ")}
      onPointerOver={point}
      onFocus={point}
      onContextMenu={(event) => {
        event.preventDefault();
        if (card) sheet.value = { sort: "card", thing };
      }}
    >
      <Print face={face} name={card?.name} />
      {card?.kindName && <span class="kind">{card.kindName}</span>}
      <Tags thing={thing} />
    </button>
  );
}

export function Space({ pile }: { pile: Pile }) {
  const thing = { key: `pile/${pile.name}`, targets: [`pile/${pile.name}`] };
  return <button type="button" {...clickable(thing, "space")} aria-label={`${pile.spoken}, ${t("empty")}`} />;
}

function Cards({ pile }: { pile: Pile }) {
  const isHeap = pile.style === "stack" || pile.style === "slot";
  const things = pile.cards.slice(0, isHeap ? 1 : undefined).map((_, at) => thingAt(pile, at));
  if (pile.style === "hand") things.sort((a, b) => (a.card?.id ?? 0) - (b.card?.id ?? 0));
  const seen: Record<string, number> = {};
  return (
    <div class="cards" data-pile={pile.name}>
      {things.map((thing, at) => {
        const face = `${thing.card?.id}`;
        const lean = (2 * at - things.length + 1) / Math.max(things.length - 1, 4);
        return (
          <div
            key={`${face} ${(seen[face] = (seen[face] ?? 0) + 1)}`}
            class="holder"
            style={{ "--lean": lean }}
          >
            <CardButton thing={thing} isTop={isHeap} />
          </div>
        );
      })}
      {!things.length && <Space pile={pile} />}
    </div>
  );
}

export function Hand({ pile }: { pile: Pile }) {
  return (
    <div class="pile hand">
      <Cards pile={pile} />
    </div>
  );
}

function Captioned({ pile, name, children }: { pile: Pile; name: string; children: ComponentChildren }) {
  const count =
    pile.style === "stack" || (pile.style === "row" && pile.cards.length > 3) ? pile.cards.length : 0;
  const room = Math.min(pile.room, pile.owner ? MOST_ROOM.own : MOST_ROOM.shared);
  return (
    <div
      class={classes("pile", name, pile.isSpare && "spare", pile.cards.length > MOST_ABREAST && "crowded")}
      style={{ "--room": room }}
    >
      {children}
      <div class="caption">{pile.title}</div>
      {count > 0 && <span class="count">{count}</span>}
    </div>
  );
}

/** The slots of one row lie together. */
export function Piles({ piles }: { piles: Pile[] }) {
  return piles.map((pile) => {
    if (pile.style !== "slot") {
      const style = pile.style === "trick" ? "row" : pile.style;
      const isSpread = pile.tags.length > 0 || pile.name.startsWith("hand ");
      return (
        <Captioned
          key={pile.name}
          pile={pile}
          name={classes(style, isSpread && "spread", pile.cards.length > 2 && "deep")}
        >
          <Cards pile={pile} />
        </Captioned>
      );
    }
    const row = piles.filter((each) => each.style === "slot" && each.title === pile.title);
    return (
      row[0] === pile && (
        <Captioned key={pile.name} pile={pile} name="">
          <div class={classes("slots", pile.columns && "grid")} style={{ "--columns": pile.columns ?? 1 }}>
            {row.map((slot) => (
              <Cards key={slot.name} pile={slot} />
            ))}
          </div>
        </Captioned>
      )
    );
  });
}
