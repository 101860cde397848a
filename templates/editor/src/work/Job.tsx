// Long work on the server: its progress, a way to stop it, and what it made.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../parts/controls";
import { FindingList } from "../parts/Findings";
import { Icon } from "../parts/Icon";
import { ask, live } from "../server";
import { overview, showCard, showingRefusal, unsaved } from "../store";
import type { Finding } from "../types";
import { capitalised, counted } from "../words";

const POLL_MS = 200;

export interface Result {
  stopped?: boolean;
  findings?: Finding[];
  headlines?: string[];
  advice?: string[];
  remarks?: string[];
  folders?: string[];
  table?: string[][];
  changes?: unknown[];
  files?: { name: string; size?: number; sheets?: number; advice?: string; isPage?: boolean }[];
}
type State = {
  label?: string;
  done?: number;
  total?: number;
  result?: Result;
  isOld?: boolean;
  options?: object;
} | null;

interface Props {
  kind: string;
  action: string;
  options: object;
  disabled?: boolean;
  children?: (result: Result) => ComponentChildren;
}

async function poll(kind: string, state: Signal<State>, is_to_stop = false) {
  const answer = await showingRefusal(ask<{ job: State }>("job", { kind, is_to_stop }));
  state.value = answer?.job ?? null;
}

export function Job({ kind, action, options, disabled, children }: Props) {
  const state = useSignal<State>(null);
  const { label = "", done, total, result, isOld } = state.value ?? {};
  const isRunning = !!state.value && !result;
  // Files that were made with other options would be taken for these.
  const isShown =
    !isOld && (!result?.folders || JSON.stringify(state.value?.options) === JSON.stringify(options));
  useEffect(() => void poll(kind, state), [overview.value, live.value?.drawings]);
  useEffect(() => {
    const timer = isRunning ? setTimeout(poll, POLL_MS, kind, state) : 0;
    return () => clearTimeout(timer);
  }, [state.value]);
  const begin = async () => (await showingRefusal(ask("begin", { kind, options }))) && poll(kind, state);
  return (
    <div class="fields" id={kind}>
      {isRunning ? (
        <div class="row progress">
          <div class="field">
            <span role="status">{capitalised(label)}…</span>
            {total ? <progress value={done} max={total} /> : <progress />}
          </div>
          <Button onClick={() => poll(kind, state, true)}>Stop</Button>
        </div>
      ) : (
        <Button isMain disabled={disabled || unsaved.value > 0} onClick={begin}>
          {action}
        </Button>
      )}
      {isOld && <p class="finding note">The game has changed since this was last done. Do it again.</p>}
      {result && isShown && <Outcome kind={kind} {...result} />}
      {result && isShown && children?.(result)}
    </div>
  );
}

function Outcome({ kind, ...result }: Result & { kind: string }) {
  const faults = result.findings?.filter((each) => each.severity !== "note") ?? [];
  const said = (lines: string[] = [], sort = "") =>
    lines.map((line) => (
      <p key={line} class={sort}>
        {line}
      </p>
    ));
  return (
    <div class="fields outcome">
      {result.stopped && <p>Stopped.</p>}
      {!result.files && faults.length > 0 && <b>This could not be done. Mend these first:</b>}
      {said(result.headlines)}
      {result.table && (
        <table>
          {result.table.map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell) => (
                <td key={cell}>{cell}</td>
              ))}
            </tr>
          ))}
        </table>
      )}
      {said(result.advice, "finding note")}
      {result.files?.map(({ name, size, sheets, advice, isPage }) => (
        <a
          key={name}
          class="file"
          href={`files/${kind}/${encodeURIComponent(name)}`}
          {...(isPage ? { target: "_blank" } : { download: name })}
        >
          <Icon name={isPage ? "eye" : "download"} />
          <span>
            <b>{isPage ? "Open the full report" : name}</b>
            <span class="hint">
              {[
                sheets && counted(sheets, "sheet"),
                size && `${Math.max(0.1, size / 1e6).toFixed(1)} MB`,
                advice,
              ]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </span>
        </a>
      ))}
      <FindingList findings={faults} onShow={showCard} />
      {said(result.remarks, "hint")}
      {said(
        result.folders?.map((folder) => `A copy is in ${folder}`),
        "hint",
      )}
    </div>
  );
}
