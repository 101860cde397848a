// The designer's own cards in each look, and which column goes where.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { asOptions, Button, Choice, Tick } from "../parts/controls";
import { Face, useDrawn } from "../parts/Face";
import { overview } from "../store";
import type { Places } from "../types";
import { titled } from "../words";

const PLACES = {
  title: "Title",
  type: "Type",
  cost: "Cost",
  picture: "Picture",
  figure1: "First number",
  figure2: "Second number",
  flavour: "Flavour text",
  colour: "Colour",
};

export interface Listed {
  cards: { id: string; name: string }[];
  printable: string[];
  places: Places;
}

interface Props {
  listed: Listed;
  isDropped?: boolean;
  current?: string;
  action: string;
  onChoose: (look: string, places: Places) => unknown;
  children?: ComponentChildren;
}

export function Looks({ listed, isDropped, current, action, onChoose, children }: Props) {
  const looks = overview.value?.looks ?? [];
  const [look, places, at] = [
    useSignal(looks.find((each) => each === current) ?? looks[0]),
    useSignal(listed.places),
    useSignal(0),
  ];
  const card = listed.cards.at(at.value % listed.cards.length);
  const wanted = { card: card?.id, places: places.value, is_dropped: isDropped, pixels: 520 };
  const leftOver = useSignal<Record<string, string[]>>({});
  const place = (name: string, columns: string[]) => {
    const others = Object.entries(places.value).map(([key, own]) => [
      key,
      own.filter((e) => !columns.includes(e)),
    ]);
    places.value = { ...Object.fromEntries(others), [name]: columns };
  };
  const texts = places.value.text ?? [];
  const missed = leftOver.value[look.value] ?? [];
  return (
    <div class="looks">
      <div>
        <div class="gallery">
          {looks.map((name) => (
            <Look
              key={name}
              wanted={{ ...wanted, look: name }}
              isChosen={name === look.value}
              onChoose={() => (look.value = name)}
              onLeftOver={(columns) => (leftOver.value = { ...leftOver.value, [name]: columns })}
            />
          ))}
        </div>
        <div class="row centred">
          <Button icon="previous" label="Previous card" onClick={() => (at.value -= 1)} />
          <span dir="auto">{card?.name}</span>
          <Button icon="next" label="Next card" onClick={() => (at.value += 1)} />
        </div>
      </div>
      <div class="fields sheet">
        {children}
        <Button isMain onClick={() => onChoose(look.value, places.value)}>
          {action}
        </Button>
        {missed.length > 0 && (
          <p class="finding warning">
            Not printed in this look: {missed.join(", ")}. Give each a place below, or add it later under
            Design.
          </p>
        )}
        <h3>Which column goes where</h3>
        <div class="pair">
          {Object.entries(PLACES).map(([name, label]) => (
            <Choice
              key={name}
              label={label}
              value={places.value[name]?.[0] ?? ""}
              options={[["", "None"], ...asOptions(listed.printable)]}
              onChange={(column) => place(name, column ? [column] : [])}
            />
          ))}
        </div>
        <fieldset class="ticks">
          <legend>Main text</legend>
          {listed.printable.map((column) => (
            <Tick
              key={column}
              label={column}
              value={texts.includes(column)}
              onChange={(isOn) =>
                place(
                  "text",
                  listed.printable.filter((e) => (e === column ? isOn : texts.includes(e))),
                )
              }
            />
          ))}
        </fieldset>
      </div>
    </div>
  );
}

interface LookProps {
  wanted: NonNullable<Parameters<typeof useDrawn>[0]> & { look: string };
  isChosen: boolean;
  onChoose: () => void;
  onLeftOver: (columns: string[]) => void;
}

function Look({ wanted, isChosen, onChoose, onLeftOver }: LookProps) {
  const drawn = useDrawn(wanted);
  useEffect(() => onLeftOver(drawn.leftOver), [drawn]);
  return (
    <button type="button" class="pick" aria-pressed={isChosen} onClick={onChoose}>
      <Face drawn={drawn} name="" />
      <b>{titled(wanted.look)}</b>
    </button>
  );
}
