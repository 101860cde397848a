import { asOptions, Button, Choice, Invitation } from "../parts/controls";
import { FindingList } from "../parts/Findings";
import { TextFile } from "../parts/TextFile";
import { whyNoPages } from "../proof/Proof";
import { live } from "../server";
import { change, view } from "../store";
import type { Game } from "../types";
import { capitalised } from "../words";

const OFFERS = {
  none: [
    "There is no rulebook yet",
    "Once you have written or changed the rules, printkit writes one from them. Or write your own.",
    "Write a rulebook",
  ],
  generated: [
    "This rulebook follows your rules",
    "It is written from them, so the two always agree. You can add to it, or reword any chapter.",
    "Add your own words",
  ],
  written: [
    "This is the original game’s rulebook",
    "It shows your variant’s changes. Take a copy to reword it.",
    "Edit a copy",
  ],
};

export function Rulebook({ game }: { game: Game }) {
  const [doc, state] = [game.rulebook, live.value];
  const [title, about, action] = OFFERS[game.rulebookIs];
  const chapters = doc
    ? [...doc.text.matchAll(/^:: *rules +(?!changes)([\w-]+)/gm)].map(([, name]) => name)
    : [];
  const findings = state?.findings.filter((each) => doc && each.where.startsWith(doc.where)) ?? [];
  const ofRules =
    state?.findings.filter(
      (each) => each.severity === "error" && game.rules && each.where.startsWith(game.rules.where),
    ) ?? [];
  const pages = ofRules.length && !doc ? [] : (state?.rulebook ?? []);
  const start = (
    <Button isMain onClick={() => change("start_rulebook", "Start the rulebook")}>
      {action}
    </Button>
  );
  if (game.rulebookIs === "none")
    return (
      <Invitation icon="book" title={title}>
        <p>{about}</p>
        {start}
      </Invitation>
    );
  return (
    <div class="split">
      {doc ? (
        <div class="column template">
          <div class="tools">
            <p class="hint">
              # starts a heading, - a list, and **stars** make bold.
              {chapters.length > 0 &&
                " A line that starts with :: is a chapter that is written from your rules."}
            </p>
            {chapters.length > 0 && (
              <Choice
                label="Reword a chapter"
                value=""
                options={[["", "Choose…"], ...asOptions(chapters, capitalised)]}
                onChange={(chapter) => change("own_chapter", "Reword a chapter", () => ({ chapter }))}
              />
            )}
          </div>
          <TextFile doc={doc} label="The rulebook" />
        </div>
      ) : (
        <aside class="panel fields first">
          <h2>{title}</h2>
          <p>{about}</p>
          {start}
        </aside>
      )}
      <div class="pages" aria-busy={state?.activity !== "idle"}>
        {ofRules.length > 0 && (
          <div class="row">
            <b>The rulebook waits for the rules to be mended.</b>
            <Button onClick={() => (view.value = "rules")}>Go to the rules</Button>
          </div>
        )}
        <FindingList findings={[...ofRules, ...findings]} />
        {state?.staleRulebook && <p class="finding warning">These pages are from before the fault.</p>}
        {pages.map(({ name, front, size }) => (
          <img
            key={name}
            src={`${front}?large`}
            alt={name}
            loading="lazy"
            style={{ aspectRatio: size.join("/") }}
          />
        ))}
        {state?.hasRulebook && !pages.length && !ofRules.length && <p class="hint">{whyNoPages(state)}</p>}
      </div>
    </div>
  );
}
