// What lies over the table until it is answered: joining, passing the screen, an undo, and the result.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { colourOf, sheet } from "./Cards";
import { act, listed, t } from "./state";
import { passOn } from "./Turn";
import type { Guest, Screen, Table } from "./types";

const LONGEST_NAME = 24;

function Notice({ title, text, children }: { title: string; text?: string; children?: ComponentChildren }) {
  return (
    <section id="notice" aria-live="polite">
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children}
    </section>
  );
}

function Button({
  children,
  onClick,
  isPlain,
}: {
  children: string;
  onClick: () => unknown;
  isPlain?: boolean;
}) {
  return (
    <button type="button" class={isPlain ? "" : "primary"} onClick={onClick}>
      {children}
    </button>
  );
}

function Join({ title }: { title: string }) {
  const name = useSignal("");
  const join = (event: Event) => {
    event.preventDefault();
    act("join", { name: name.value });
  };
  return (
    <Notice title={title} text={t("You have a seat at this table.")}>
      <form onSubmit={join}>
        <input
          aria-label={t("Your name")}
          placeholder={t("Your name")}
          maxLength={LONGEST_NAME}
          required
          value={name}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {t("Join")}
        </button>
      </form>
    </Notice>
  );
}

function Result({ now, table, hide }: { now: Screen | Guest; table: Table; hide: () => void }) {
  const isDealing = useSignal(false);
  const again = async () => {
    isDealing.value = now.mode === "screen";
    await (now.mode === "screen" ? act("new", now.setup) : act("again"));
    isDealing.value = false;
  };
  const waitingFor = now.mode === "seat" && now.again;
  return (
    <Notice title={table.result?.verdict ?? ""} text={table.result?.reason}>
      <ol>
        {table.seats.map(({ name, score }, at) => (
          <li key={name} style={colourOf(at + 1)}>
            <b>
              <bdi>{name}</bdi>
              {table.result?.winners.includes(at + 1) && " ★"}
            </b>
            <span>{score}</span>
          </li>
        ))}
      </ol>
      <fieldset class="stars">
        <legend>{t("How did you like this game?")}</legend>
        {[1, 2, 3, 4, 5].map((stars) => (
          <button
            type="button"
            key={stars}
            aria-label={t("{n} of 5 stars", { n: stars })}
            aria-pressed={stars <= now.rating}
            onClick={() => act("rate", { stars })}
          >
            ★
          </button>
        ))}
      </fieldset>
      {now.mode === "screen" && <p class="kept">{now.kept}</p>}
      {now.mode === "seat" && now.hasTrouble && (
        <p class="kept">{t("The next game cannot be dealt. The host can see why.")}</p>
      )}
      {now.mode === "seat" && !waitingFor && now.ready.length > 0 && (
        <p>{t("Ready for another game: {who}", { who: listed(now.ready) })}</p>
      )}
      {waitingFor || isDealing.value ? (
        <p>
          {waitingFor && waitingFor.length > 0
            ? t("Waiting for {who}…", { who: listed(waitingFor) })
            : t("Dealing…")}
        </p>
      ) : (
        <Button onClick={again}>{t("Play again")}</Button>
      )}
      <Button isPlain onClick={hide}>
        {t("See the table")}
      </Button>
    </Notice>
  );
}

function forGuest(now: Guest) {
  if (!now.name) return <Join title={now.title} />;
  if (now.awaited.length)
    return (
      <Notice
        title={t("Hello, {who}", { who: now.name })}
        text={t("The game begins when all have joined. Still to come: {who}.", { who: listed(now.awaited) })}
      >
        {now.hasRulebook && (
          <Button onClick={() => (sheet.value = { sort: "rules" })}>{t("Read the rules")}</Button>
        )}
      </Notice>
    );
  if (!now.undoing) return null;
  const answer = (agrees: boolean) => () => act("consent", { agrees });
  if (now.undoing.hasAgreed)
    return (
      <Notice title={t("Undo")} text={t("Waiting for the others to agree…")}>
        <Button isPlain onClick={answer(false)}>
          {t("Cancel")}
        </Button>
      </Notice>
    );
  return (
    <Notice
      title={t("Undo")}
      text={t("{who} wants to take back their last move, and all that followed it.", {
        who: now.undoing.who,
      })}
    >
      <p class="kept">{now.undoing.lines.join(" ")}</p>
      <Button onClick={answer(true)}>{t("Agree")}</Button>
      <Button isPlain onClick={answer(false)}>
        {t("Refuse")}
      </Button>
    </Notice>
  );
}

function forScreen(now: Screen) {
  if (now.table || now.fault) return null;
  if (now.viewer)
    return (
      <Notice
        title={t("Nothing for you to decide")}
        text={t("Everyone gets the screen, so that nobody can tell who does.")}
      >
        <Button onClick={() => passOn(now)}>{t("Done")}</Button>
      </Notice>
    );
  return (
    <Notice
      title={t("Pass to {who}", { who: now.passTo })}
      text={t("The cards are hidden until they are ready.")}
    >
      <Button onClick={() => passOn(now)}>{t("I am {who}", { who: now.passTo })}</Button>
    </Notice>
  );
}

export function Notices({
  now,
  isHidden,
  hide,
}: {
  now: Screen | Guest;
  isHidden: boolean;
  hide: () => void;
}) {
  const own = now.mode === "seat" ? forGuest(now) : forScreen(now);
  if (own) return own;
  if (now.fault)
    return (
      <Notice title={t("The rules went wrong")} text={now.fault}>
        {now.canUndo && <Button onClick={() => act("undo")}>{t("Undo your move")}</Button>}
      </Notice>
    );
  return now.table?.result && !isHidden && <Result now={now} table={now.table} hide={hide} />;
}
