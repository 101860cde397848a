// The table itself: seats, piles, tokens, dice and the trick.
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardButton, classes, clickable, colourOf, Hand, Piles, thingAt } from "./Cards";
import { fit, useFlights } from "./motion";
import { t } from "./state";
import type { Pile, Seated, Table, Token } from "./types";
import { isNarrow, size } from "./viewport";

// By a die's number: the row and column of each pip.
const CORNERS = ["1 / 1", "1 / 3", "3 / 1", "3 / 3"];
const PIPS = [
  [],
  ["2 / 2"],
  ["1 / 3", "3 / 1"],
  ["1 / 3", "2 / 2", "3 / 1"],
  CORNERS,
  [...CORNERS, "2 / 2"],
  [...CORNERS, "2 / 1", "2 / 3"],
];

type Props = { now: Seated; table: Table };

function Tokens({ tokens }: { tokens: Token[] }) {
  return (
    <div class="tokens">
      {tokens.map(({ title, sort, value, face }, at) => (
        <span key={`${title} ${at}`} class={`token ${sort}`} title={title}>
          {face?.src && <img src={face.src} alt={title} />}
          {sort === "counter" && <b>{value.replace("-", "−")}</b>}
          {!(sort === "list" && face?.src) && title}
          {sort !== "counter" && value && <strong>{value}</strong>}
        </span>
      ))}
    </div>
  );
}

function Dice({ dice }: { dice: number[] }) {
  return (
    <div class="dice">
      {dice.map((number, at) => (
        <button
          type="button"
          key={`${at} ${number}`}
          {...clickable({ key: `die ${at}`, targets: [`die/${number}`] }, "die")}
          aria-label={t("A die that shows {n}", { n: number })}
        >
          {PIPS[number]?.map((gridArea) => <i key={gridArea} style={{ gridArea }} />) ?? <b>{number}</b>}
        </button>
      ))}
    </div>
  );
}

/** Each player's card lies on that player's side of the middle. A finished trick stays until the next lead. */
function Trick({ now, table, piles }: Props & { piles: Pile[] }) {
  const { cards, winner } = table.trick;
  return (
    <div
      class={classes("trick", winner && "taken", table.seats.length < 3 && "pair")}
      data-pile={piles[0].name}
    >
      {table.seats.map(({ name }, at) => {
        const [seat, card] = [at + 1, cards[at + 1]];
        const angle = (2 * Math.PI * (seat - now.viewer)) / table.seats.length;
        const pile = piles.find((each) => each.owner === seat) ?? piles[0];
        const place = pile.cards.findIndex((each) => each?.kind === card?.kind);
        const thing = place < 0 ? { key: `trick ${seat}`, targets: [], card } : thingAt(pile, place);
        const style = {
          ...colourOf(seat),
          "--x": (-Math.sin(angle)).toFixed(3),
          "--y": Math.cos(angle).toFixed(3),
        };
        return (
          <div
            key={seat}
            class={classes("played", seat === winner && "winner")}
            style={style}
            data-pile={pile.name}
          >
            {card ? <CardButton key={card.kind} thing={thing} /> : <div class="space" />}
            <i title={name}>{seat === winner ? "★" : seat}</i>
          </div>
        );
      })}
    </div>
  );
}

function Seat({ now, table, number, hidden }: Props & { number: number; hidden: Pile[] }) {
  const { name, score, team, tokens } = table.seats[number - 1];
  const own = table.piles.filter((pile) => pile.owner === number && !hidden.includes(pile));
  const hand = own.find((pile) => pile.style === "hand");
  const others = own.filter((pile) => pile !== hand).sort((a, b) => +a.isAside - +b.isAside);
  const isOwn = number === now.viewer;
  const facts = [
    name,
    team,
    score !== null && `${t("Score")} ${score}`,
    hand && t("{n} in hand", { n: hand.cards.length }),
  ];
  const spoken = facts.filter(Boolean).join(", ");
  const thing = { key: `seat/${number}`, targets: [`seat/${number}`] };
  return (
    <section
      class={classes("seat", isOwn && "own", now.decider === number && "deciding")}
      style={colourOf(number)}
      aria-label={name}
    >
      <div class="player">
        <div class="who">
          <button type="button" {...clickable(thing, "plate")} aria-label={spoken} title={spoken}>
            <i>{number}</i>
            <bdi>{name}</bdi>
            {score !== null && <span class="score">{`${score}`.replace("-", "−")}</span>}
          </button>
          {hand && !isOwn && (
            <div class="held" title={t("{n} in hand", { n: hand.cards.length })}>
              <Hand pile={hand} />
              <span class="count">{hand.cards.length}</span>
            </div>
          )}
        </div>
        <Tokens tokens={team ? [{ title: team, sort: "team", value: "", face: null }, ...tokens] : tokens} />
      </div>
      {others.length > 0 && (
        <div class="piles">
          <Piles piles={others} />
        </div>
      )}
    </section>
  );
}

export function Felt({ now, table }: Props) {
  const felt = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => fit(felt.current, true), [size.value, now.deal, now.viewer]);
  useLayoutEffect(() => fit(felt.current, false));
  useFlights(now, table);
  const tricks = table.piles.filter((pile) => pile.style === "trick");
  const played = table.trick.winner ? 0 : Object.keys(table.trick.cards).length;
  // Otherwise it is not one card from each, and lies like any other pile.
  const inTrick = tricks.flatMap((pile) => pile.cards).length === played ? tricks : [];
  const shared = table.piles.filter((pile) => !pile.owner && !inTrick.includes(pile));
  const seat = (number: number) => (
    <Seat key={number} now={now} table={table} number={number} hidden={inTrick} />
  );
  const count = table.seats.length;
  const rivals = table.seats.slice(1).map((_, at) => seat(((now.viewer + at) % count) + 1));
  const [left, right] = count > 3 && !isNarrow.value ? [rivals.shift(), rivals.pop()] : [];
  return (
    <div
      id="felt"
      class={classes(count < 3 && "roomy")}
      ref={felt}
      style={{ "--ratio": now.back.ratio ?? 0.714 }}
    >
      <div id="left">{left}</div>
      <div id="across">{rivals}</div>
      <div id="right">{right}</div>
      <section id="middle" aria-label={t("The middle of the table")}>
        <div class="centre">
          {inTrick.length > 0 && <Trick now={now} table={table} piles={inTrick} />}
          <Piles piles={shared.filter((pile) => !pile.isAside)} />
          {table.dice.length > 0 && <Dice dice={table.dice} />}
        </div>
        <div class="aside">
          <Piles piles={shared.filter((pile) => pile.isAside)} />
        </div>
        <Tokens tokens={table.tokens} />
      </section>
      <div id="mine">{seat(now.viewer)}</div>
    </div>
  );
}
