import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { PlayerFields, SettingFields } from "../GameSettings";
import { Button, Invitation } from "../parts/controls";
import { FindingList, Indented } from "../parts/Findings";
import { replaceText, TextFile } from "../parts/TextFile";
import { ask, findingsOf, live } from "../server";
import { change, overview, showCard } from "../store";
import type { Doc, Finding, Game } from "../types";

interface Mistake {
  line: number;
  column: number;
  length: number;
  message: string;
  /** Each with the whole text as it would be. */
  ways: { words: string; isAdded: boolean; text: string }[];
}
interface Reading {
  text: string;
  meanings: Record<string, string>;
  mistakes: Mistake[];
}
type Words = Record<"sentences" | "grammar" | "game", string[]>;

const explained = StateEffect.define<DecorationSet>();
const meanings = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((each) => each.is(explained))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** While some line is at fault, the others keep the meanings that they last had. */
function annotate(editor: EditorView, reading: Reading, earlier: Map<string, string>) {
  const { doc } = editor.state;
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  const marks = lines.flatMap(({ number, from, text }) => {
    const sort = /^\s*#/.test(text)
      ? "comment"
      : /^\S/.test(text) && /^\s+\S/.test(lines[number]?.text ?? "")
        ? "heading"
        : "";
    if (!reading.mistakes.length) earlier.set(text, reading.meanings[number]?.trim() ?? "");
    const isAtFault = reading.mistakes.some(({ line }) => line === number);
    const attributes = { "data-meaning": (!isAtFault && earlier.get(text)) || "", class: sort };
    // The first rules carry a mark by which printkit knows that they are unchanged.
    const stamp = sort === "comment" ? text.search(/ \([0-9a-f]{6}\)$/) : -1;
    const hidden = stamp < 0 ? [] : [Decoration.replace({}).range(from + stamp, from + text.length)];
    return [Decoration.line({ attributes }).range(from), ...hidden];
  });
  const faults = reading.mistakes.map(({ line, column, length, message }) => {
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return {
      from: Math.min(from + column, to),
      to: Math.min(from + column + length, to),
      severity: "error" as const,
      message,
    };
  });
  editor.dispatch(setDiagnostics(editor.state, faults), { effects: explained.of(Decoration.set(marks)) });
}

/** A line's start brings whole sentences, and any other word the grammar's and the game's own. */
function completions(words: { current: Words | null }) {
  const sentences = (context: CompletionContext) => {
    const typed = context.matchBefore(/[^\s#-][^#:]*/);
    const start = typed?.text.toLowerCase() ?? "";
    const fitting = words.current?.sentences.filter((each) => each.startsWith(start) && each !== start) ?? [];
    if (start.length < 3 && !context.explicit) return null;
    return { from: typed?.from ?? context.pos, filter: false, options: fitting.map((label) => ({ label })) };
  };
  const single = (context: CompletionContext) => {
    const typed = context.matchBefore(/[\p{L}_]{2,}/u);
    if (!typed || !words.current) return null;
    const fitting = [...words.current.game, ...words.current.grammar].filter((each) =>
      each.toLowerCase().startsWith(typed.text.toLowerCase()),
    );
    return { from: typed.from, filter: false, options: [...new Set(fitting)].map((label) => ({ label })) };
  };
  // Enter must start a new line, unless a suggestion was picked with the arrows.
  return autocompletion({ override: [sentences, single], selectOnOpen: false, icons: false });
}

export function Rules({ game }: { game: Game }) {
  if (game.rules) return <PlainRules game={game} doc={game.rules} />;
  if (game.rulesAre === "python")
    return (
      <Invitation icon="checks" title="These rules are a program">
        <p>
          The editor does not change programs. You can change the game’s numbers here, and they are played.
        </p>
        <SettingFields settings={game.settings} />
      </Invitation>
    );
  const isVariant = game.rulesAre === "plain";
  return (
    <Invitation
      icon="checks"
      title={isVariant ? `This game has the rules of ${game.base}` : "Write the rules in plain words"}
    >
      <p>
        {isVariant
          ? "Add house rules to change them."
          : "printkit plays them to find faults before you print, and writes the rulebook from them. You start from a small game that already works with your cards."}
      </p>
      <Button isMain onClick={() => change("start_rules", "Start the rules")}>
        {isVariant ? "Add house rules" : "Start the rules"}
      </Button>
      {isVariant && <SettingFields settings={game.settings} />}
    </Invitation>
  );
}

function PlainRules({ game, doc }: { game: Game; doc: Doc }) {
  const [editor, words] = [useRef<EditorView>(null), useRef<Words>(null)];
  const [reading, isStale] = [useSignal<Reading | null>(null), useSignal(false)];
  const [queue, earlier] = [useRef(Promise.resolve()), useRef(new Map<string, string>())];
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      const next = isWanted && (await ask<Reading>("rules", { what: "meanings" }).catch(() => null));
      if (!next || next.text.replaceAll(/\r\n?/g, "\n") !== editor.current?.state.doc.toString()) return;
      [reading.value, isStale.value] = [next, false];
      annotate(editor.current, next, earlier.current);
      words.current ??= await ask<Words>("rules", { what: "words" }).catch(() => null);
    });
    return () => void (isWanted = false);
  }, [overview.value]);
  const mistakes = reading.value?.mistakes ?? [];
  const isListed = (finding: Finding) =>
    mistakes.some(({ line }) => finding.where.startsWith(`${doc.where}:${line}`));
  const isOfRules = ({ message }: Finding) => !message.includes(" Seen on ");
  const others =
    live.value?.findings.filter((e) => e.severity !== "note" && isOfRules(e) && !isListed(e)) ?? [];
  const errors = others.filter(({ severity }) => severity === "error");
  const unplayed = !game.columns.some((each) => each.toLowerCase() === "effect") && game.places.text?.[0];
  const goTo = ({ line }: Mistake) => {
    const anchor =
      editor.current?.state.doc.line(Math.min(line || 1, editor.current.state.doc.lines)).to ?? 0;
    editor.current?.dispatch({ selection: { anchor }, scrollIntoView: true });
    editor.current?.focus();
  };
  const mend = (text: string) => {
    // It was worked out for the text that was read, and must not undo later typing.
    const isCurrent = reading.value?.text.replaceAll(/\r\n?/g, "\n") === editor.current?.state.doc.toString();
    if (editor.current && isCurrent) replaceText(editor.current, text.replaceAll(/\r\n?/g, "\n"));
    isStale.value = true;
  };
  return (
    <div class="split">
      <div class="column rules">
        <div class="captions">
          <span>Your rules</span>
          <span>
            What printkit takes each line to mean
            {mistakes.length > 0 && !earlier.current.size && ", once the mistakes are mended"}
          </span>
        </div>
        <TextFile
          doc={doc}
          label="The rules"
          extensions={useMemo(() => [meanings, completions(words)], [])}
          onView={(own) => (editor.current = own)}
        />
      </div>
      <aside class="panel fields">
        {mistakes.map((mistake) => (
          <div key={`${mistake.line} ${mistake.message}`} class="finding error mistake">
            <button type="button" onClick={() => goTo(mistake)}>
              Line {mistake.line}
            </button>
            <p>{mistake.message}</p>
            {mistake.ways.map(({ words, isAdded, text }) => (
              <Button key={words} disabled={isStale.value} onClick={() => mend(text)}>
                <b>{isAdded ? "Add" : "Use"}</b> {words}
              </Button>
            ))}
          </div>
        ))}
        {reading.value && !mistakes.length && !errors.length && (
          <p class="finding good">Every line is understood.</p>
        )}
        {errors.some((each) => game.cards.some(({ where }) => where === each.where)) && (
          <p class="finding note">Words on a card that are only flavour go in brackets, (like this).</p>
        )}
        <FindingList findings={others} onShow={showCard} />
        {unplayed && (
          <p class="finding note">
            The cards’ words under “{unplayed}” are printed, but not played. To have them played, rename that
            column to “effect”, and add “do its effect” under the line that plays a card.
          </p>
        )}
        <PlayerFields players={game.players} />
        <SettingFields settings={game.settings} />
        <Sample />
        <Phrases words={words} />
      </aside>
    </div>
  );
}

function Phrases({ words }: { words: { current: Words | null } }) {
  const sought = useSignal<string | null>(null);
  const fitting =
    sought.value === null
      ? []
      : (words.current?.sentences.filter((each) => each.includes(sought.value ?? "")) ?? []);
  return (
    <details onToggle={() => (sought.value ??= "")}>
      <summary>Sentences that you can use</summary>
      <input
        type="search"
        aria-label="Search sentences"
        placeholder="Search: discard, score, each…"
        onInput={(event) => (sought.value = event.currentTarget.value.toLowerCase())}
      />
      <div class="story">
        <Indented lines={fitting} />
        {sought.value && !fitting.length && <p>No example has that word. It may still be understood.</p>}
      </div>
    </details>
  );
}

function Sample() {
  const [seed, told] = [useSignal(0), useSignal<{ story: string[]; findings: Finding[] } | null>(null)];
  const isBusy = useSignal(false);
  useEffect(() => void (told.value = null), [overview.value]);
  const play = async () => {
    isBusy.value = true;
    const failed = (error: unknown) => ({ story: [], findings: findingsOf(error) });
    told.value = await ask<NonNullable<typeof told.value>>("rules", {
      what: "sample",
      seed: ++seed.value,
    }).catch(failed);
    isBusy.value = false;
  };
  return (
    <>
      <Button icon="play" disabled={isBusy.value} onClick={play}>
        {isBusy.value ? "Bots are playing…" : told.value ? "Read another game" : "Read a sample game"}
      </Button>
      {told.value && (
        <div class="story" id="sample">
          <FindingList findings={told.value.findings} />
          <Indented lines={told.value.story} />
        </div>
      )}
    </>
  );
}
