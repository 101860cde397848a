// The switches, and each tab's scroll position, which last as long as the browser's tab.

const kept = JSON.parse(sessionStorage.getItem("switches")) ?? { values: {}, scrolls: {} };
// The edition is the server's to remember.
const switches = [...document.querySelectorAll("input, select:not(#edition)")];
const keyOf = (control) => control.id || control.value;
const propertyOf = (control) => (["checkbox", "radio"].includes(control.type) ? "checked" : "value");
const main = document.querySelector("main");
let scrolledTab = null;

export function restoreSwitch(control) {
  const value = kept.values[keyOf(control)];
  const offered = !control.options || [...control.options].some((option) => option.value === value);
  if (value !== undefined && offered) control[propertyOf(control)] = value;
}

// A narrow window scrolls as a whole, and a wide one in `main`.
export function noteScroll() {
  if (scrolledTab) kept.scrolls[scrolledTab] = [main.scrollTop, window.scrollY];
}

export function restoreScroll(tab) {
  if (tab === scrolledTab) return;
  scrolledTab = tab;
  const [inner, outer] = kept.scrolls[tab] ?? [0, 0];
  main.scrollTop = inner;
  window.scrollTo(0, outer);
}

history.scrollRestoration = "manual";
switches.forEach(restoreSwitch);
document.addEventListener("input", () => {
  for (const control of switches) kept.values[keyOf(control)] = control[propertyOf(control)];
});
window.addEventListener("pagehide", () => {
  noteScroll();
  sessionStorage.setItem("switches", JSON.stringify(kept));
});
