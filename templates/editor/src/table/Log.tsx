import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, colourOf } from "./Cards";
import { t } from "./state";
import type { Line } from "./types";

/** In the order in which it happened, kept at its end. */
export function Log({ lines, fresh }: { lines: Line[]; fresh: number }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const all = list.current as HTMLOListElement;
    all.scrollTo(0, all.scrollHeight);
    // Where it cannot be scrolled, the tail of a line would only puzzle.
    const top =
      getComputedStyle(all).overflowY === "hidden" ? all.getBoundingClientRect().top - 2 : -Infinity;
    for (const line of all.querySelectorAll("li"))
      line.style.visibility = line.nextSibling && line.getBoundingClientRect().top < top ? "hidden" : "";
  });
  const first = lines.length - fresh;
  return (
    <ol class="log" ref={list} aria-label={t("What has happened")}>
      {!lines.length && <li class="fresh">{t("The cards are dealt.")}</li>}
      {lines.map(({ seat, text }, at) => (
        <li
          key={`${at} ${text}`}
          class={classes(at >= first && "fresh")}
          style={colourOf(seat)}
          data-heading={at === first && first > 0 ? t("Since your last choice") : undefined}
        >
          {text}
        </li>
      ))}
    </ol>
  );
}
