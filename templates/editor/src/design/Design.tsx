import { useSignal } from "@preact/signals";
import { kept } from "../kept";
import { Button, Choice, Dialog, Invitation } from "../parts/controls";
import { Face, useDrawn } from "../parts/Face";
import { FindingList } from "../parts/Findings";
import { TextFile } from "../parts/TextFile";
import { Looks } from "../start/Looks";
import { change, chooseCard, card as chosenCard, overview } from "../store";
import type { Card, Design as DesignOf, Game, Places, Side } from "../types";
import { capitalised, titled } from "../words";
import { ColourField, fewValued, valuesOf } from "./ColourField";
import { Layers, removeChosen } from "./Layers";
import { chosen, editing } from "./layout";
import { Align, Properties } from "./Properties";
import { Stage } from "./Stage";

const side = kept<Side>("side", "front");
const nameOf = ({ side, only }: DesignOf) => `${capitalised(side)}${only && `: ${only}`}`;

export function Design({ game }: { game: Game }) {
  const isChoosing = useSignal(false);
  const close = () => (isChoosing.value = false);
  const card: Card | undefined = chosenCard.value ?? game.cards[0];
  const design = game.designs.find((each) => each.side === side.value && each.file === card?.[side.value]);
  const drawn = useDrawn(card ? { card: card.where, side: side.value, pixels: 1200 } : null, overview.value);
  if (!card)
    return (
      <Invitation icon="table" title="There are no cards yet">
        <p>Add one under Cards, then design it here.</p>
      </Invitation>
    );
  const { layout, document } = design ?? {};
  const edit = editing(document?.name ?? "");
  if (chosen.value.some((at) => !layout?.layers[at])) chosen.value = [];
  const props = layout && { game, card, edit, layers: layout.layers, colours: Object.keys(layout.colours) };
  const show = (next: DesignOf) => {
    [side.value, chosen.value] = [next.side, []];
    if (card[next.side] !== next.file)
      chooseCard(game.cards.find((each) => each[next.side] === next.file)?.id ?? "");
  };
  const restyle = async (look: string, places: Places) => {
    if (await change("look", "Change the look", () => ({ look, places })))
      [isChoosing.value, chosen.value] = [false, []];
  };
  return (
    <div class="column">
      <div class="tools">
        <div class="tabs">
          {game.designs.map((each) => (
            <button
              key={`${each.side} ${each.file}`}
              type="button"
              aria-pressed={each === design}
              onClick={() => show(each)}
            >
              {nameOf(each)}
            </button>
          ))}
        </div>
        <Button icon="palette" onClick={() => (isChoosing.value = true)}>
          Change the look
        </Button>
        <Stepper card={card} cards={game.cards.filter((each) => each[side.value] === card[side.value])} />
      </div>
      <div class="split">
        {props && <Layers {...props} isBack={side.value === "back"} />}
        {design && document && !layout && <Template design={design} />}
        <div
          class="stage"
          onPointerDown={(event) => event.target === event.currentTarget && (chosen.value = [])}
        >
          {props ? (
            <Stage {...props} drawn={drawn} onRemove={() => removeChosen(edit)} />
          ) : (
            <Face drawn={drawn} name={card.name} />
          )}
          <FindingList findings={design?.faults ?? drawn.findings} />
        </div>
        {props && design && (
          <aside class="panel" aria-label="Properties">
            {chosen.value.length === 1 && <Properties key={chosen.value[0]} {...props} />}
            {chosen.value.length > 1 && (
              <div class="fields">
                <h2>{chosen.value.length} layers</h2>
                <Align {...props} />
              </div>
            )}
            {!chosen.value.length && <WholeDesign game={game} design={design} />}
          </aside>
        )}
        {!document && (
          <aside class="panel fields">
            <h2>This design is not the game’s own</h2>
            <p class="hint">Choose a look, and every part of it is yours to drag and change.</p>
            <Button isMain onClick={() => (isChoosing.value = true)}>
              Choose a look
            </Button>
          </aside>
        )}
      </div>
      {isChoosing.value && (
        <Dialog isWide title="Change the look" onClose={close}>
          <Looks
            listed={game}
            current={document?.text.match(/began as the look "([\w-]+)"/)?.[1]}
            action="Use this look"
            onChoose={restyle}
          >
            <p class="hint">
              It replaces the usual front and back, but no design that some cards have for themselves. Undo
              brings yours back.
            </p>
          </Looks>
        </Dialog>
      )}
    </div>
  );
}

function Stepper({ card, cards }: { card: Card; cards: Card[] }) {
  const step = (by: number) => chooseCard(cards.at((cards.indexOf(card) + by) % cards.length)?.id ?? "");
  const byLength = cards.toSorted((one, other) => one.length - other.length);
  return (
    <div class="row end">
      <Button icon="previous" label="Previous card" onClick={() => step(-1)} />
      <span class="named" dir="auto">
        {card.name}
      </span>
      <Button icon="next" label="Next card" onClick={() => step(1)} />
      <Button onClick={() => chooseCard(byLength[cards.length - 1].id)}>Longest</Button>
      <Button onClick={() => chooseCard(byLength[0].id)}>Emptiest</Button>
    </div>
  );
}

function Template({ design }: { design: DesignOf }) {
  const docs = [design.document ?? [], design.styles ?? []].flat();
  const name = useSignal("");
  const doc = docs.find((each) => each.name === name.value) ?? docs[0];
  return (
    <div class="column template">
      <div class="tools">
        <div class="tabs">
          {docs.map((each) => (
            <button
              key={each.name}
              type="button"
              aria-pressed={each === doc}
              onClick={() => (name.value = each.name)}
            >
              {each.name}
            </button>
          ))}
        </div>
        {!design.faults && (
          <p class="hint">This design is written in HTML. To design by mouse, change the look.</p>
        )}
      </div>
      <TextFile doc={doc} label="The design’s text" />
    </div>
  );
}

function WholeDesign({ game, design }: { game: Game; design: DesignOf }) {
  const name = design.document?.name ?? "";
  const sorts = fewValued().flatMap((column) => valuesOf(column).map((value) => ({ column, value })));
  const giveOwn = async (at: string) => {
    const { column, value } = sorts[Number(at)];
    if (
      await change("own_design", `A design for ${value}`, () => ({
        side: design.side,
        like: name,
        column,
        value,
      }))
    )
      chooseCard(game.cards.find((each) => each.cells[column] === value)?.id ?? "");
  };
  return (
    <div class="fields">
      <h2>{nameOf(design)}</h2>
      <p class="hint">
        Click a part of the card to change it, or drag it. Shift adds another. Hold Alt to drag one part
        alone, without snapping.
      </p>
      {Object.entries(design.layout?.colours ?? {}).map(([key, colour]) => (
        <ColourField
          key={key}
          label={`${titled(key)} colour`}
          value={colour}
          onChange={(value) => editing(name)(`The ${key} colour`, [{ path: ["colours", key], value }])}
        />
      ))}
      <Choice
        label="Give some cards their own design"
        value=""
        options={[
          ["", "Choose which…"],
          ...sorts.map(({ column, value }, at): [string, string] => [`${at}`, `${column}: ${value}`]),
        ]}
        onChange={giveOwn}
      />
      {design.only && (
        <Button onClick={() => change("drop_design", "Use the usual design", () => ({ name }))}>
          Give these the usual design
        </Button>
      )}
      <details>
        <summary>For those who know HTML</summary>
        <p class="hint">A template can do more, but cannot be changed by mouse.</p>
        <Button onClick={() => change("to_html", "Turn into HTML", () => ({ name }))}>Turn into HTML</Button>
      </details>
    </div>
  );
}
