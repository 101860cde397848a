import { computed, signal } from "@preact/signals";

const measure = () => `${innerWidth} ${innerHeight}`;
export const size = signal(measure());
addEventListener("resize", () => (size.value = measure()));
export const isNarrow = computed(
  () => size.value && matchMedia("(max-width: 900px), (max-height: 480px)").matches,
);
