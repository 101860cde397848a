// What opens over the table: a card, a pile, the log, the rules, a note, and a new game's settings.
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { CardButton, Picture, type Sheet, sheet, thingAt, whyNot } from "./Cards";
import { isByTouch, type Thing } from "./choice";
import { Log } from "./Log";
import { act, fetched, t } from "./state";
import type { Card, Line, Screen, Seated } from "./types";

const LONGEST_NOTE = 500;
const close = () => {
  sheet.value = null;
};

function Frame({ title, children }: { title: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes a dialog by itself.
    <dialog
      id="sheet"
      ref={dialog}
      aria-label={title}
      onClose={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" onClick={close}>
          {t("Close")}
        </button>
      </header>
      <div class="body">{children}</div>
    </dialog>
  );
}

function useFetched<T>(address: string, ...changes: unknown[]) {
  const found = useSignal<T | null>(null);
  useEffect(() => {
    fetched<T>(address).then((answer) => (found.value = answer), close);
  }, changes);
  return found.value;
}

function OneCard({ now, thing, card }: { now: Seated; thing: Thing; card: Card }) {
  const reason = whyNot(thing);
  return (
    <Frame title={card.name}>
      {reason && <p class="reason">{reason}</p>}
      <Picture card={card} thing={thing} />
      {now.hasRules && now.mode !== "review" && (
        <button type="button" onClick={() => (sheet.value = { sort: "note", card })}>
          {t("Leave a note on this card")}
        </button>
      )}
    </Frame>
  );
}

function WholeLog({ now }: { now: Seated }) {
  const lines = useFetched<Line[]>("log", now.step);
  return (
    <Frame title={t("What has happened")}>
      <Log lines={lines ?? now.table?.log ?? []} fresh={now.table?.fresh ?? 0} />
    </Frame>
  );
}

function Rules() {
  const rules = useFetched<{ html: string; summary?: string }>("rules");
  useEffect(() => document.getElementById(rules?.summary ?? "")?.scrollIntoView(), [rules]);
  return (
    <Frame title={t("Rules")}>
      {rules?.html ? (
        // The server leaves only tags for text in it.
        <article dangerouslySetInnerHTML={{ __html: rules.html }} />
      ) : (
        <p>{rules ? t("The rulebook has a mistake, and cannot be shown.") : t("Fetching the rules…")}</p>
      )}
    </Frame>
  );
}

function Note({ card }: { card?: Card }) {
  const [text, box] = [useSignal(""), useRef<HTMLTextAreaElement>(null)];
  // On a phone, the keyboard would cover the ready-made notes.
  useEffect(() => (isByTouch.value ? undefined : box.current?.focus()), []);
  const send = async (event: Event) => {
    event.preventDefault();
    if (await act("note", { text: text.value, card: card?.id })) close();
  };
  return (
    <Frame title={card ? t("A note on {card}", { card: card.name }) : t("A note on this moment")}>
      <form onSubmit={send}>
        <p>{t("The designer reads it after the game. The other players do not see it.")}</p>
        <div class="ready-made">
          {[
            t("I did not understand this."),
            t("This seems too strong."),
            t("This seems too weak."),
            t("This was fun!"),
          ].map((words) => (
            <button type="button" key={words} onClick={() => (text.value = `${text.value} ${words}`.trim())}>
              {words}
            </button>
          ))}
        </div>
        <textarea
          aria-label={t("Note")}
          rows={3}
          ref={box}
          maxLength={LONGEST_NOTE}
          required
          value={text}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {t("Keep the note")}
        </button>
      </form>
    </Frame>
  );
}

function NewGame({ now }: { now: Screen }) {
  const [setup, isDealing] = [useSignal(now.setup), useSignal(false)];
  const people = Math.min(setup.value.people, setup.value.players);
  const field = (label: string, key: string, value: string | number, options: (string | number)[][]) => (
    <label>
      {label}
      <select
        value={value}
        onChange={(event) => (setup.value = { ...setup.value, [key]: event.currentTarget.value })}
      >
        {options.map(([value, words]) => (
          <option key={value} value={value}>
            {words ?? value}
          </option>
        ))}
      </select>
    </label>
  );
  const deal = async (event: Event) => {
    event.preventDefault();
    isDealing.value = true;
    await act("new", { ...setup.value, people });
    close();
  };
  const bots = [
    ["keen", t("Keen")],
    ["search", t("Searching")],
    ["random", t("Random")],
  ];
  return (
    <Frame title={t("New game")}>
      <form onSubmit={deal}>
        {field(
          t("Players"),
          "players",
          setup.value.players,
          now.counts.map((count) => [count]),
        )}
        {now.hasRules &&
          field(
            t("People at this screen"),
            "people",
            people,
            Array.from({ length: setup.value.players }, (_, at) => [at + 1]),
          )}
        {now.hasRules && field(t("Bots"), "bot", setup.value.bot, bots)}
        <button type="submit" class="primary" disabled={isDealing}>
          {isDealing.value ? t("Dealing…") : t("Deal")}
        </button>
      </form>
    </Frame>
  );
}

export function OpenSheet({ now, open }: { now: Seated; open: Sheet }) {
  if (open.sort === "rules") return <Rules />;
  if (open.sort === "setup") return now.mode === "screen" && <NewGame now={now} />;
  if (open.sort === "note") return <Note card={open.card} />;
  // The screen may have been passed on meanwhile.
  if (!now.table) return null;
  if (open.sort === "card")
    return open.thing.card && <OneCard now={now} thing={open.thing} card={open.thing.card} />;
  if (open.sort !== "pile") return <WholeLog now={now} />;
  const pile = now.table.piles.find((each) => each.name === open.name);
  return (
    pile && (
      <Frame title={pile.spoken}>
        {pile.cards.map(
          (card, at) => card && <CardButton key={`${card.id} ${at}`} thing={thingAt(pile, at)} />,
        )}
      </Frame>
    )
  );
}
