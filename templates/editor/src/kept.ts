import { effect, type Signal, signal } from "@preact/signals";

/** A value that lasts as long as the browser's tab. */
export function kept<T>(name: string, first: T): Signal<T> {
  const value = signal<T>(JSON.parse(sessionStorage.getItem(name) ?? "null") ?? first);
  effect(() => sessionStorage.setItem(name, JSON.stringify(value.value)));
  return value;
}
