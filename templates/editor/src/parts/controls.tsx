import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface Parent {
  children?: ComponentChildren;
}
interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
}
interface ButtonProps extends Parent {
  icon?: IconName;
  /** For a button with no words, or too few. */
  label?: string;
  isMain?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
}

export function Button({ icon, label, isMain, children, ...rest }: ButtonProps) {
  const sort = isMain ? "main" : children ? "" : "bare";
  return (
    <button type="button" class={`button ${sort}`} title={label} aria-label={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FileButtonProps extends Parent {
  icon: IconName;
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
  isMain?: boolean;
  onFiles: (files: File[]) => unknown;
}

export function FileButton({ icon, children, isMain, onFiles, ...rest }: FileButtonProps) {
  const take = (input: HTMLInputElement) => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  };
  return (
    <label class={`button ${isMain ? "main" : ""}`}>
      <Icon name={icon} />
      {children}
      <input type="file" {...rest} onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

/** What is being typed stays in the field, whatever else is drawn again meanwhile. */
function useTyped(value: string, commit: (typed: string) => unknown) {
  const typed = useSignal<string | null>(null);
  type Typed = { currentTarget: { value: string } };
  return {
    value: typed.value ?? value,
    onInput: (event: Typed) => (typed.value = event.currentTarget.value),
    onChange: async ({ currentTarget: { value } }: Typed) => {
      await commit(value);
      if (typed.value === value) typed.value = null;
    },
  };
}

export function TextField({ label, value, onChange, isLong }: Field<string> & { isLong?: boolean }) {
  const typed = useTyped(value, onChange);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control.
    <label class="field">
      <span>{label}</span>
      {isLong ? <textarea dir="auto" rows={2} {...typed} /> : <input type="text" dir="auto" {...typed} />}
    </label>
  );
}

interface Range {
  min?: number;
  max?: number;
  step?: number;
  isSlider?: boolean;
}

export function NumberField({ label, value, onChange, isSlider, ...range }: Field<number> & Range) {
  const within = (number: number) => Math.min(range.max ?? number, Math.max(range.min ?? number, number));
  const typed = useTyped(`${value}`, (text) => text && onChange(within(Number(text))));
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control.
    <label class="field">
      <span>{label}</span>
      {isSlider ? (
        <input type="range" {...range} {...typed} />
      ) : (
        <input type="number" {...range} {...typed} />
      )}
    </label>
  );
}

/** Options are names by value, or a list of pairs. */
export type Options = Record<string, string> | [string, string][];
export const asOptions = (values: string[], name = (value: string) => value) =>
  values.map((value): [string, string] => [value, name(value)]);

export function Choice({ label, value, onChange, options }: Field<string> & { options: Options }) {
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  const { onInput, ...typed } = useTyped(value, onChange);
  const offered = pairs.some(([each]) => each === value) ? pairs : [[value, value], ...pairs];
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} onInput={onInput} {...typed}>
        {offered.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Tick({ label, value, onChange }: Field<boolean>) {
  const typed = useTyped(`${value}`, (text) => onChange(text === "true"));
  const tick = (checked: boolean) => {
    const event = { currentTarget: { value: `${checked}` } };
    typed.onInput(event);
    typed.onChange(event);
  };
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={typed.value === "true"}
        onChange={(event) => tick(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void setTimeout(() => document.activeElement === document.body && opener?.focus());
  }, []);
  return dialog;
}

interface DialogProps extends Parent {
  title: string;
  isWide?: boolean;
  onClose: () => unknown;
}

export function Dialog({ title, isWide, onClose, children }: DialogProps) {
  return (
    <dialog ref={useModal()} class={`box ${isWide ? "wide" : ""}`} aria-label={title} onClose={onClose}>
      <div class="row between">
        <h2>{title}</h2>
        <Button icon="x" label="Close" onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

/** A part that the game does not have yet, and the next step. */
export function Invitation({ icon, title, children }: Parent & { icon: IconName; title: string }) {
  return (
    <div class="invitation">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
