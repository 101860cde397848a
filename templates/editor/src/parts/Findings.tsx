import { project } from "../store";
import type { Finding } from "../types";
import { counted } from "../words";

const RECORD_ADVICE = " To keep a record of that game, run printkit check.";

export function tally(findings: Finding[]): string {
  return ["error", "warning", "note"]
    .map((severity) => [findings.filter((each) => each.severity === severity).length, severity] as const)
    .filter(([number]) => number)
    .map(([number, severity]) => counted(number, severity))
    .join(", ");
}

/** The editor shows no files, so a place in one is told by the part of the page that holds it. */
export function placeOf(where: string): string {
  const [, file, line] = where.match(/^(.*?)(?::(\d+))?$/) ?? [];
  const own = project.value;
  if (own?.table?.places.includes(where)) return `Row ${line}`;
  const parts = [
    ["Rules", own?.game?.rules],
    ["Rulebook", own?.game?.rulebook],
  ] as const;
  const part = parts.find(([, doc]) => doc && doc.where === file)?.[0];
  if (part) return line ? `${part}, line ${line}` : part;
  return own?.game?.designs.some((each) => each.layout && each.document?.where === file) ? "Design" : where;
}

function inPlainWords(sentence: string, hasRecord: boolean): string {
  if (!project.value) return sentence + (hasRecord ? RECORD_ADVICE : "");
  return sentence
    .replace(" --deep plays many more.", "")
    .replace(/ and add rules = "rules.txt" to the game file\..*/, " under Rules.")
    .replace(/\(([^()]+:\d+)\)/g, (_, where) => `(${placeOf(where).replace(/^Row/, "row")})`);
}

interface Props {
  findings: Finding[];
  id?: string;
  onShow?: (cards: string[]) => void;
}

export function FindingList({ findings, id, onShow }: Props) {
  return (
    <ul id={id}>
      {findings.map(({ severity, where, message, record, cards }) => {
        // Further lines quote the source, with a caret under the fault.
        const [sentence, ...quoted] = message.split("\n");
        return (
          <li key={`${where} ${message}`} class={`finding ${severity}`}>
            <b>{severity}</b> <span class="where">{placeOf(where)}</span>
            <p>{inPlainWords(sentence, !!record)}</p>
            {quoted.length > 0 && <pre>{quoted.join("\n")}</pre>}
            {onShow && cards.length > 0 && (
              <button type="button" onClick={() => onShow(cards)}>
                {cards.length === 1 ? "Show the card" : "Show the first card"}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** A row to each step, so that one that wraps keeps its indentation. */
export function Meaning({ meanings, id = "" }: { meanings?: Record<string, string>; id?: string }) {
  if (!meanings || !Object.hasOwn(meanings, id) || !meanings[id]) return null;
  return (
    <div class="meaning">
      <b>Played as</b>
      <Indented lines={meanings[id].split("\n")} />
    </div>
  );
}

export function Indented({ lines }: { lines: string[] }) {
  return lines.map((text) => (
    <p class="step" style={{ "--depth": text.search(/\S|$/) / 2 }}>
      {text.trimStart()}
    </p>
  ));
}
