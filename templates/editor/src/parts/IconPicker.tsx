import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { change } from "../store";
import { Dialog } from "./controls";

const MOST_SHOWN = 160;
/** By name: its drawing, and the words that it is found by. */
const icons = signal<[string, [string, string]][]>([]);
const load = async () => (icons.value = Object.entries((await (await fetch("icons.json")).json()).icons));

const addressOf = (paths: string) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256" fill="#1f2933">${paths}</svg>`)}`;

/** The icon is copied into the game before `onPick` is told its name. */
export function IconPicker({ onPick, onClose }: { onPick: (name: string) => unknown; onClose: () => void }) {
  useEffect(() => void (icons.value.length || load()), []);
  const sought = useSignal("");
  const words = sought.value.toLowerCase().match(/\S+/g) ?? ["games"];
  const rank = (name: string) => (name.includes(words[0]) ? name.length : 99);
  const found = icons.value
    .filter(([name, [, tags]]) => words.every((word) => `${name} ${tags}`.includes(word)))
    .sort(([one], [other]) => rank(one) - rank(other));
  const pick = async (name: string) => {
    onClose();
    if (await change("icon", "Add an icon", () => ({ name }))) onPick(name);
  };
  return (
    <Dialog title="Choose an icon" onClose={onClose}>
      <input
        type="search"
        autofocus
        aria-label="Search icons"
        placeholder="Search: sword, coin, heart…"
        onInput={(event) => (sought.value = event.currentTarget.value)}
      />
      <div class="icons">
        {found.slice(0, MOST_SHOWN).map(([name, [paths]]) => (
          <button key={name} type="button" title={name} onClick={() => pick(name)}>
            <img src={addressOf(paths)} alt={name} />
          </button>
        ))}
        {icons.value.length > 0 && !found.length && (
          <p class="hint">None has that word. Try a simpler one.</p>
        )}
      </div>
      <p class="hint">Phosphor icons, free for any use. Their credit is saved with your PDFs.</p>
    </Dialog>
  );
}
