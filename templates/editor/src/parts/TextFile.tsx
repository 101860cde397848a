// A text file of the game, saved as it is typed.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { findingsOf } from "../server";
import { project, save, unsaved } from "../store";
import type { Doc, Finding } from "../types";
import { Button } from "./controls";

const PAUSE_MS = 120;

/** Typing that is not on disk yet. It outlasts its view, so that a refused save loses nothing. */
class Draft {
  readonly text = signal<string | null>(null);
  readonly fault = signal<Finding | null>(null);
  private version = "";
  private timer = 0;

  constructor(private name: string) {
    effect(() => this.count(this.text.value !== null));
  }

  private isCounted = false;
  private count(isWaiting: boolean) {
    unsaved.value = unsaved.peek() + Number(isWaiting) - Number(this.isCounted);
    this.isCounted = isWaiting;
  }

  type(text: string, seen: Doc) {
    if (this.text.value === null) this.version = seen.version;
    this.text.value = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), PAUSE_MS);
  }

  private sending = Promise.resolve();
  /** Given `over`, it replaces that version and not the one that it began from. */
  send(over?: Doc) {
    this.sending = this.sending.then(async () => {
      const [name, text] = [this.name, this.text.value];
      if (text === null) return;
      try {
        const saved = await save("text", `Typing in ${name}`, () => ({
          name,
          text,
          version: over?.version ?? this.version,
        }));
        this.version = saved.versions?.[name] ?? this.version;
        this.fault.value = null;
        if (this.text.value === text) this.text.value = null;
      } catch (error) {
        this.fault.value = findingsOf(error)[0];
      }
    });
  }

  drop() {
    [this.text.value, this.fault.value] = [null, null];
  }
}

const drafts = new Map<string, Draft>();

function draftOf({ name }: Doc): Draft {
  const key = `${project.value?.folder}/${name}`;
  if (!drafts.has(key)) drafts.set(key, new Draft(name));
  return drafts.get(key) as Draft;
}

/** Only the part that differs is replaced, so the cursor and the scroll stay. */
export function replaceText(view: EditorView, text: string, userEvent?: string) {
  const old = view.state.doc.toString();
  if (old === text) return;
  let [from, tail] = [0, 0];
  while (old[from] === text[from]) from += 1;
  while (from + tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail))
    tail += 1;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    userEvent,
  });
}

interface Props {
  doc: Doc;
  label: string;
  extensions?: Extension;
  onView?: (view: EditorView) => void;
}

export function TextFile({ doc, label, extensions = [], onView }: Props) {
  const [holder, editor, seen] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(doc)];
  const draft = draftOf(doc);
  const [text, fault] = [draft.text.value ?? doc.text, draft.fault.value];
  useLayoutEffect(() => {
    const view = new EditorView({
      doc: text,
      parent: holder.current as HTMLElement,
      extensions: [
        extensions,
        history(),
        lineNumbers(),
        highlightActiveLine(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isOwn = transactions.some((each) => !each.isUserEvent("file"));
          if (docChanged && isOwn) draft.type(state.doc.toString(), seen.current);
        }),
      ],
    });
    editor.current = view;
    onView?.(view);
    return () => view.destroy();
  }, [draft]);
  useLayoutEffect(() => {
    seen.current = doc;
    if (editor.current && draft.text.value === null) replaceText(editor.current, doc.text, "file");
  });
  const isChanged = fault?.code === "file-changed";
  return (
    <div class="text-file">
      {fault && (
        <div class="banner error" role="alert">
          <p>{fault.message} Your text is still here.</p>
          <Button onClick={() => draft.send(isChanged ? doc : undefined)}>
            {isChanged ? "Keep mine" : "Save again"}
          </Button>
          <Button onClick={() => draft.drop()}>
            {isChanged ? "Take the other version" : "Go back to the saved text"}
          </Button>
        </div>
      )}
      <div ref={holder} />
    </div>
  );
}
