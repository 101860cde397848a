// What opens over the table: a pile's cards, the log, the rulebook and a new game's settings.
import { $, coloured, make, turns } from "./table.js";

export function showSheet(title, ...children) {
  $("sheet-title").textContent = title;
  $("sheet-body").replaceChildren(...children);
  if (!$("sheet").open) $("sheet").showModal();
}

export function logItems(log) {
  const item = ({ seat, who, move, then }) =>
    coloured(make("li", "", make("b", "", `${who}:`), ` ${move}`, ...then.map((line) => make("small", "", line))), seat);
  return log.length ? turns(log).map(item).reverse() : [make("li", "", "The table is set.")];
}

export async function showRulebook() {
  showSheet("Rules", make("p", "", "Setting the rulebook’s pages…"));
  const { pages, text } = await fetch("rulebook").then(
    (answer) => answer.json(),
    () => ({ text: "printkit has stopped." }),
  );
  const picture = (page) => Object.assign(new Image(), { loading: "lazy", src: page.src, alt: page.text });
  if ($("sheet").open && $("sheet-title").textContent === "Rules") showSheet("Rules", ...(pages?.map(picture) ?? [make("pre", "", text)]));
}

export function askForSetup({ counts, setup, hasRules }, start) {
  const form = $("setup").querySelector("form");
  const offer = (select, numbers, wanted) => {
    select.replaceChildren(...numbers.map((number) => new Option(number)));
    select.value = Math.min(wanted, numbers.at(-1));
  };
  const offerPeople = (wanted) =>
    offer(form.people, Array.from({ length: form.players.value }, (_, at) => at + 1), wanted);
  offer(form.players, counts, setup.players);
  offerPeople(setup.people);
  form.bot.value = setup.bot;
  form.players.onchange = () => offerPeople(form.people.value);
  for (const label of form.querySelectorAll(".with-rules")) label.hidden = !hasRules;
  form.onsubmit = ({ submitter }) => submitter?.value && start(Object.fromEntries(new FormData(form)));
  $("setup").showModal();
}
