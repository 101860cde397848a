import { useSignal } from "@preact/signals";
import { Button } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { IconPicker } from "../parts/IconPicker";
import type { Card, Game, Layer, Size } from "../types";
import { capitalised } from "../words";
import { chosen, type Editing, isOn, nameOf, rounded } from "./layout";

interface Props {
  game: Game;
  card: Card;
  layers: Layer[];
  edit: Editing;
  isBack: boolean;
}

export function removeChosen(edit: Editing) {
  const places = chosen.value.toSorted((one, other) => other - one);
  chosen.value = [];
  if (places.length)
    edit(
      "Remove a layer",
      places.map((at) => ({ path: ["layer", at], value: null })),
    );
}

export function Layers({ game, card, layers, edit, isBack }: Props) {
  const isPicking = useSignal(false);
  const add = async (layer: Layer, at = layers.length) => {
    // Or else a space that is typed next would press the button again.
    (document.activeElement as HTMLElement).blur();
    if (!(await edit("Add a layer", [{ path: ["layer", at], insert: layer }]))) return;
    chosen.value = [at];
    if (layer.text)
      setTimeout(() =>
        document.querySelector<HTMLTextAreaElement>("[aria-label=Properties] textarea")?.select(),
      );
  };
  const addNew = (kind: Layer["kind"], [width, height]: Size, more: object) => {
    const steps = [0, 1, 2, 3, 4, -1, -2, -3].map((step) =>
      [(game.size[0] - width) / 2 + 2 * step, (game.size[1] - height) / 2 + 6 * step, width, height].map(
        rounded,
      ),
    );
    // It must not hide the last one, which may not have been moved yet.
    const middle = (each: number[] = []) => rounded(each[1] + each[3] / 2);
    const box = steps.find((own) => layers.every((each) => middle(each.box) !== middle(own))) ?? steps[0];
    return add({ kind, box, ...more } as Layer);
  };
  const shown = JSON.stringify(layers);
  // A back that showed a column would give its card away.
  const unprinted = !isBack && game.printable.find((each) => !shown.includes(JSON.stringify(each)));
  const picture = !isBack && game.places.picture?.[0];
  const adders = {
    text: () =>
      addNew("text", [30, 8], {
        ...(unprinted
          ? { column: unprinted }
          : isBack
            ? { text: game.name, colour: "#ffffff", outline: "#1f2933" }
            : { text: "Your words" }),
        size: 11,
        align: "centre",
        vertical: "middle",
      }),
    picture: () => addNew("picture", [30, 24], picture ? { column: picture } : {}),
    shape: () => addNew("shape", [24, 14], { fill: "#ffc83d", corners: 2 }),
    icon: () => (isPicking.value = true),
  };
  const at = chosen.value.length === 1 ? chosen.value[0] : -1;
  const move = async (to: number) => {
    if (await edit("Reorder the layers", [{ path: ["layer", at], to }])) chosen.value = [to];
  };
  const choose = (place: number, isAdded: boolean) =>
    (chosen.value = [...new Set([...(isAdded ? chosen.value : []), place])]);
  return (
    <aside class="panel layers" aria-label="Layers">
      <div class="adders">
        {(["text", "picture", "shape", "icon"] as const).map((kind) => (
          <Button key={kind} icon={kind} label={`Add ${kind}`} onClick={adders[kind]}>
            {capitalised(kind)}
          </Button>
        ))}
      </div>
      <ol>
        {layers
          .map((layer, place) => (
            <li key={place}>
              <button
                type="button"
                class={isOn(layer, card) ? "" : "off"}
                aria-pressed={chosen.value.includes(place)}
                onClick={(event) => choose(place, event.shiftKey || event.ctrlKey || event.metaKey)}
              >
                <Icon name={layer.kind} />
                <span dir="auto">{nameOf(layer)}</span>
              </button>
            </li>
          ))
          .reverse()}
      </ol>
      <div class="row centred">
        <Button
          icon="up"
          label="Bring forward"
          disabled={at < 0 || at === layers.length - 1}
          onClick={() => move(at + 1)}
        />
        <Button icon="down" label="Send backward" disabled={at < 1} onClick={() => move(at - 1)} />
        <Button
          icon="copy"
          label="Copy layer"
          disabled={at < 0}
          onClick={() => add({ ...layers[at], name: `${nameOf(layers[at])} copy` }, at + 1)}
        />
        <Button
          icon="trash"
          label="Remove layer"
          disabled={!chosen.value.length}
          onClick={() => removeChosen(edit)}
        />
      </div>
      {isPicking.value && (
        <IconPicker
          onPick={(name) => addNew("icon", [10, 10], { name: capitalised(name), file: `icons/${name}.svg` })}
          onClose={() => (isPicking.value = false)}
        />
      )}
    </aside>
  );
}
