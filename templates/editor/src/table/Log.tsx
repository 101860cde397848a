import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, colourOf } from "./Cards";
import { t } from "./state";
import type { Line } from "./types";

/** In the order in which it happened, kept at its end. */
export function Log({ lines, fresh }: { lines: Line[]; fresh: number }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight));
  const first = lines.length - fresh;
  return (
    <ol class="log" ref={list} aria-label={t("What has happened")}>
      {!lines.length && <li class="fresh">{t("The cards are dealt.")}</li>}
      {lines.map(({ seat, text }, at) => (
        <li
          key={`${at} ${text}`}
          class={classes(at >= first && "fresh")}
          style={colourOf(seat)}
          data-heading={at === first && first > 0 ? t("Since your last move") : undefined}
        >
          {text}
        </li>
      ))}
    </ol>
  );
}
