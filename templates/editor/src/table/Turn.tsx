// What is being asked, and the buttons that answer it.
import { classes, sheet } from "./Cards";
import * as choice from "./choice";
import { act, listed, t } from "./state";
import type { Question, Review, Screen, Seated, Table } from "./types";

const MOST_WRAPPED = 6;

export const passOn = (now: Screen) => act("pass_on", { viewer: now.viewer });

/** The prompt, and the smaller line above it. */
function asked(question: Question): [string, string] {
  if (choice.hinted.value >= 0) return [t("The search bot would choose:"), question.context];
  if (question.moves.length === 1)
    return [question.text, question.context || t("It will be made for you in a moment.")];
  if (!choice.isBegun.value) return [question.text, question.context];
  const targets = [...choice.open.value];
  const options = listed([...new Set(choice.candidates.value.map((move) => move.option))], "disjunction");
  if (!choice.chosen.value.length) return [`${options}.`, question.context];
  if (!targets.length) return [t("Press a button to make the move."), question.context];
  const isAll = (sort: string) => targets.every((target) => target.startsWith(sort));
  const next = isAll("seat/")
    ? t("Now choose a player.")
    : isAll("die/")
      ? t("Choose more dice, or press the button.")
      : isAll("pile/")
        ? t("Now choose a lit place.")
        : choice.offers.value.length === 1
          ? t("Press the button, or choose another lit card.")
          : t("Now choose a lit card.");
  return [next, `${options}.`];
}

function waiting(now: Seated, table: Table): [string, string] {
  if (table.result) return [table.result.verdict, ""];
  if (now.mode === "seat" && now.undoing) return ["", ""];
  const who = table.seats[now.decider - 1]?.name;
  const text = who ? t("Waiting for {who}…", { who }) : t("Someone has a secret choice…");
  if (now.mode === "screen" && now.isDone) return [t("Your choice is made."), ""];
  if (now.mode === "screen" && now.passTo)
    return [
      who ? t("{who} is next.", { who }) : t("Someone has a secret choice, so the screen goes round."),
      "",
    ];
  if (now.mode === "seat" && now.isHandedOver)
    return [text, t("A bot plays your seat. Ask the host to give it back.")];
  return [text, now.mode === "seat" && now.hasChosen ? t("Your choice is made.") : ""];
}

function Offer({ move, opens }: choice.Offer) {
  const detail = opens ? move.option.slice(move.short.length) : move.outcome;
  const narrow = () => {
    [choice.option.value, choice.hinted.value] = [move.option, -1];
  };
  return (
    <button
      type="button"
      class={classes("move", opens && "opens", !opens && move.number === choice.hinted.value && "hinted")}
      onClick={opens ? narrow : () => choice.play(move)}
    >
      {opens ? `${move.short}…` : move.label}
      {detail && <small>{detail}</small>}
    </button>
  );
}

function Steps({ now, table }: { now: Review; table: Table }) {
  const go = (step: number, seat = now.viewer) => act("go", { step, seat });
  const notes = now.notes.filter((note) => note.step === now.step);
  const next = now.notes.find((note) => note.step > now.step);
  return (
    <section id="turn" class="steps">
      <p class="context">
        {notes.map((note) => `${note.who}${note.card && ` (${note.card})`}: “${note.text}”`).join(" ")}
      </p>
      <p id="prompt" role="status">
        {table.result?.verdict ?? t("After move {n} of {all}", { n: now.step, all: now.steps })}
      </p>
      <div id="moves">
        <button
          type="button"
          class="move"
          aria-keyshortcuts="ArrowLeft"
          disabled={!now.step}
          onClick={() => go(now.step - 1)}
        >
          {t("Back")}
        </button>
        <input
          type="range"
          aria-label={t("Move")}
          max={now.steps}
          value={now.step}
          onChange={(event) => go(+event.currentTarget.value)}
        />
        <button
          type="button"
          class="move"
          aria-keyshortcuts="ArrowRight"
          disabled={now.step === now.steps}
          onClick={() => go(now.step + 1)}
        >
          {t("Next")}
        </button>
        {next && (
          <button type="button" onClick={() => go(next.step)}>
            {t("Next note")}
          </button>
        )}
        <select
          aria-label={t("Seen by")}
          value={now.viewer}
          onChange={(event) => go(now.step, +event.currentTarget.value)}
        >
          {table.seats.map(({ name }, at) => (
            <option key={name} value={at + 1}>
              {t("Seen by")} {name}
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}

export function Turn({ now, table, showResult }: { now: Seated; table: Table; showResult: () => void }) {
  if (now.mode === "review") return <Steps now={now} table={table} />;
  const [prompt, context] = now.question ? asked(now.question) : waiting(now, table);
  const [offers, held] = [choice.offers.value, choice.chosen.value.at(-1)];
  return (
    <section id="turn" class={classes(now.question && "asking")} aria-label={t("Your move")}>
      <div class="words" role="status">
        <p class="context">{context}</p>
        <p id="prompt">{prompt}</p>
      </div>
      <div class="answers">
        <div id="moves" class={classes(offers.length > MOST_WRAPPED && "long")}>
          {offers.map((offer) => (
            <Offer key={`${now.question?.id} ${offer.move.number}`} {...offer} />
          ))}
          {offers.every((each) => !each.opens && !each.move.clicks.length) &&
            choice.open.value.size > 0 &&
            !held && <p class="how">{t("Choose one that is lit in gold.")}</p>}
          {now.mode === "screen" && (now.passTo || now.isDone) && (
            <button type="button" class="primary" onClick={() => passOn(now)}>
              {now.isDone ? t("Done") : t("Pass to {who}", { who: now.passTo })}
            </button>
          )}
          {table.result && (
            <button type="button" class="primary" onClick={showResult}>
              {t("See the result")}
            </button>
          )}
        </div>
        {held?.card && choice.isByTouch.value && choice.open.value.size > 0 && (
          <button type="button" onClick={() => (sheet.value = { sort: "card", thing: held })}>
            {t("Read")}
          </button>
        )}
        {choice.isBegun.value && (
          <button type="button" onClick={choice.cancel}>
            {t("Cancel")}
          </button>
        )}
      </div>
    </section>
  );
}
