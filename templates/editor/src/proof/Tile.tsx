import { useEffect, useRef } from "preact/hooks";
import { FindingList, Meaning, placeOf } from "../parts/Findings";
import { live } from "../server";
import type { Finding, Shown, Side } from "../types";
import { fileName } from "../words";
import { vision } from "./Switches";

export function findingsOn({ id, where }: Pick<Shown, "id" | "where">): Finding[] {
  const state = live.value;
  if (!state || id === undefined) return [];
  return state.findings.filter((each) =>
    each.cards.length ? each.cards.includes(id) : !state.stale && each.where === where,
  );
}

interface Props {
  item: Shown;
  isLarge?: boolean;
  onClick?: () => void;
}

export function Tile(props: Props) {
  const { item } = props;
  const findings = findingsOn(item);
  return (
    <figure
      class="tile"
      data-id={item.id}
      data-severity={findings[0]?.severity}
      style={{ "--width": item.size[0], "--height": item.size[1] }}
    >
      <div class="sides">
        <Picture side="front" {...props} />
        {item.back && <Picture side="back" {...props} />}
      </div>
      <figcaption>
        <b dir="auto">{item.name}</b> <span class="copies">{item.copies ? `×\u00a0${item.copies}` : ""}</span>{" "}
        <span class="where">{fileName(placeOf(item.where ?? ""))}</span>
      </figcaption>
      <Meaning meanings={live.value?.meanings} id={item.id} />
      <FindingList findings={findings} />
    </figure>
  );
}

function Picture({ item, side, isLarge, onClick }: Props & { side: Side }) {
  const [button, first] = [useRef<HTMLButtonElement>(null), useRef(item[side])];
  useEffect(() => {
    if (item[side] === first.current) return;
    first.current = "";
    button.current?.animate({ boxShadow: ["0 0 0 6px #ffc83d", "0 0 0 6px #ffc83d00"] }, 1500);
  }, [item[side]]);
  const query = [vision.value === "printed" && "printed", isLarge && "large"].filter(Boolean).join("&");
  return (
    <button type="button" ref={button} class={`side ${side}`} onClick={onClick}>
      <img
        loading="lazy"
        src={`${item[side]}${query && `?${query}`}`}
        alt={side === "back" ? `The back of ${item.name}` : item.name}
      />
      <i class="line bleed" />
      <i class="line cut" />
      <i class="line safe" />
    </button>
  );
}
