// The host's page: each seat's link and QR code. It shows no cards.
import { useSignal } from "@preact/signals";
import { colourOf } from "./Cards";
import { act, t, tell } from "./state";
import type { Host } from "./types";

/** Browsers keep their clipboard from pages that are not encrypted, but will still copy what is selected. */
function copy({ currentTarget }: { currentTarget: HTMLButtonElement }) {
  currentTarget.closest("li")?.querySelector("input")?.select();
  if (document.execCommand("copy")) tell(t("The link is copied."));
}

export function HostPage({ now }: { now: Host }) {
  const isAsked = useSignal(false);
  const isWaiting = now.seats.some((seat) => !seat.hasJoined && !seat.isHandedOver);
  const deal = () => {
    isAsked.value = !now.isOver && now.moves > 0 && !isAsked.value;
    if (!isAsked.value) act("new");
  };
  return (
    <main class="host">
      <h1>{now.title}</h1>
      <p>
        {t(
          "Each person scans their own code, or is sent its link. Whoever has a link sees that seat’s cards.",
        )}
      </p>
      <ul>
        {now.seats.map(({ name, link, code, hasJoined, isHandedOver }, at) => (
          <li key={link} style={colourOf(at + 1)}>
            <h2>
              <bdi>{name}</bdi>
            </h2>
            <p>
              {isHandedOver
                ? t("A bot plays this seat")
                : hasJoined
                  ? t("Has joined")
                  : t("Has not joined yet")}
            </p>
            {/* Once a seat is taken, a passing phone should not be able to scan it. */}
            <details open={!hasJoined}>
              <summary>{t("Code and link")}</summary>
              <img src={code} alt={t("QR code for {who}", { who: name })} />
              <input readOnly aria-label={t("Link for {who}", { who: name })} value={link} />
              <button type="button" onClick={copy}>
                {t("Copy the link")}
              </button>
            </details>
            {now.hasRules && (
              <button type="button" onClick={() => act("hand_over", { seat: at + 1, toBot: !isHandedOver })}>
                {isHandedOver ? t("Give the seat back") : t("Hand to a bot")}
              </button>
            )}
          </li>
        ))}
      </ul>
      <p role="status">
        {isWaiting
          ? t("The game begins when all have joined.")
          : now.isOver
            ? t("The game is over.")
            : t("The game is on.")}{" "}
        {t("Moves: {moves}. Notes: {notes}.", { moves: now.moves, notes: now.notes })} {now.kept}
      </p>
      {(now.fault || now.trouble) && <pre role="alert">{now.trouble || now.fault}</pre>}
      <p>
        <button type="button" class="primary" disabled={now.isDealing} onClick={deal}>
          {now.isDealing
            ? t("Dealing…")
            : isAsked.value
              ? t("End this game, and deal again")
              : t("Deal again")}
        </button>{" "}
        {isAsked.value && (
          <button type="button" onClick={() => (isAsked.value = false)}>
            {t("Cancel")}
          </button>
        )}
      </p>
      <p>{t("A new deal uses your cards and rules as they are now. The links stay the same.")}</p>
    </main>
  );
}
