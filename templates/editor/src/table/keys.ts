// The keyboard, and the second click of a double click.
import { effect } from "@preact/signals";
import { cancel, hinted, isByTouch } from "./choice";
import { state } from "./state";

let usesKeys = false;
const FIRST_WANTED = ["#notice .primary", ".move.hinted", "#hand .open", "#felt .open", "#moves button"];

function onKey(event: KeyboardEvent) {
  const isTyping = (event.target as Element).closest("input, textarea, select, dialog");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  usesKeys = true;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const shortcut = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (shortcut) shortcut.click();
  else if (event.key === "Escape") cancel();
  else if (step) {
    const stops = [...document.querySelectorAll<HTMLElement>("main :is(.open, .chosen, #turn button)")];
    const at = stops.indexOf(document.activeElement as HTMLElement);
    stops.at(at < 0 ? 0 : (at + step) % stops.length)?.focus();
  }
}

export function listenToKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", ({ pointerType }) => {
    [usesKeys, isByTouch.value] = [false, pointerType === "touch"];
  });
  // By the second click, another card or button lies under the pointer.
  const onClick = (event: MouseEvent) => {
    if (
      event.detail < 2 ||
      isByTouch.value ||
      (event.target as Element).closest(".steps, [aria-keyshortcuts=u], input, textarea")
    )
      return;
    event.stopPropagation();
    event.preventDefault();
  };
  document.addEventListener("click", onClick, { capture: true });
  effect(() => {
    const isHinted = state.value && hinted.value >= 0;
    requestAnimationFrame(() => {
      if (usesKeys && (isHinted || document.activeElement === document.body))
        FIRST_WANTED.map((each) => document.querySelector<HTMLElement>(each))
          .find(Boolean)
          ?.focus();
    });
  });
}
