import { useSignal } from "@preact/signals";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { Hand, Picture, pointedAt, type Sheet, sheet, whyNot } from "./Cards";
import * as choice from "./choice";
import { Felt } from "./Felt";
import { HostPage } from "./Host";
import { listenToKeys } from "./keys";
import { Log } from "./Log";
import { Notices } from "./Notices";
import { OpenSheet } from "./Sheets";
import { act, connection, follow, message, state, t, tell } from "./state";
import { Turn } from "./Turn";
import type { Seated } from "./types";
import "./page.css";
import "./table.css";

const LINES_IN_VIEW = 4;
const show = (open: Sheet) => () => (sheet.value = open);

function Bar({ now }: { now: Seated }) {
  const item = (label: string, onClick: () => unknown, isOn: unknown = true, key?: string) => (
    <button type="button" aria-keyshortcuts={key} disabled={!isOn} onClick={onClick}>
      {label}
    </button>
  );
  const isPlaying = now.mode !== "review";
  return (
    <header id="bar">
      <h1>{now.title}</h1>
      <nav>
        {isPlaying && item(t("Undo"), () => act("undo"), now.canUndo, "u")}
        {isPlaying &&
          now.hasRules &&
          item(t("Hint"), choice.askForHint, now.question && (now.mode === "screen" || now.canHint), "h")}
        {now.hasRulebook && item(t("Rules"), show({ sort: "rules" }), true, "r")}
        {isPlaying && now.hasRules && item(t("Note"), show({ sort: "note" }), now.table)}
        {now.mode === "screen" && now.hasRules && item(t("Save"), () => act("save"))}
        {now.mode === "screen" && item(t("New"), show({ sort: "setup" }))}
      </nav>
    </header>
  );
}

/** The card that is pointed at, if it is still there. */
function CloseUp({ now }: { now: Seated }) {
  const thing = pointedAt.value;
  const there = now.table?.piles.find((pile) => pile.name === thing?.pile?.name)?.cards[thing?.at ?? 0];
  return (
    <div id="close-up">
      {thing && there && there.id === thing.card?.id && (
        <>
          <Picture card={there} thing={thing} />
          {whyNot(thing) && <p class="reason">{whyNot(thing)}</p>}
        </>
      )}
    </div>
  );
}

function Game({ now }: { now: Seated }) {
  const hiddenResult = useSignal("");
  const { table } = now;
  const isRefused = now.mode === "seat" && now.isRefused;
  useEffect(() => {
    if (isRefused) tell(t("The move is not taken back."));
  }, [isRefused]);
  const ending = `${now.deal} ${now.step}`;
  const hand = table?.piles.find((pile) => pile.owner === now.viewer && pile.style === "hand");
  const held = choice.isByTouch.value && !choice.open.value.size ? choice.chosen.value.at(-1) : null;
  return (
    <div class="game">
      <Bar now={now} />
      <aside>
        <button type="button" id="latest" disabled={!table} onClick={show({ sort: "log" })}>
          <span>{t("What has happened")}</span>
          {table && table.fresh > LINES_IN_VIEW && <b>{t("{n} new", { n: table.fresh })}</b>}
        </button>
        <div role="log">{table && <Log lines={table.log} fresh={table.fresh} />}</div>
        <CloseUp now={now} />
      </aside>
      <main>
        {table && <Felt now={now} table={table} />}
        {held?.card && (
          <button type="button" id="held" aria-label={t("Put it down")} onClick={choice.cancel}>
            <Picture card={held.card} thing={held} />
          </button>
        )}
        {table && <Turn now={now} table={table} showResult={() => (hiddenResult.value = "")} />}
        {hand && (
          <div id="hand">
            <Hand pile={hand} />
          </div>
        )}
        {now.mode !== "review" && (
          <Notices
            now={now}
            isHidden={hiddenResult.value === ending}
            hide={() => (hiddenResult.value = ending)}
          />
        )}
      </main>
      {sheet.value && <OpenSheet key={sheet.value.sort} now={now} open={sheet.value} />}
    </div>
  );
}

function Page() {
  const now = state.value;
  const trouble = {
    on: "",
    lost: t("The table does not answer. Nothing is lost: this page goes on by itself when it does."),
    refused: t("This link no longer works. Ask the host for a new one."),
  }[connection.value];
  return (
    <>
      {now && (now.mode === "host" ? <HostPage now={now} /> : <Game now={now} />)}
      <p id="message" role="alert" hidden={!(trouble || message.value)}>
        {trouble || message.value}
      </p>
    </>
  );
}

listenToKeys();
follow();
render(<Page />, document.body);
