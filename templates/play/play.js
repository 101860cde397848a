// The game lives on the server. This shows each state, and sends what the player does.
import { Choice } from "./choice.js";
import { animate, calm, midway, places } from "./motion.js";
import { askForSetup, logItems, showRulebook, showSheet } from "./sheets.js";
import { $, cardButton, cardElement, coloured, fit, layOut, make, turns } from "./table.js";

const BOT_PAUSE = 850, MIDWAY_PAUSE = 1150, MESSAGE_TIME = 7000, MOST_WRAPPED = 8;
let state, choice = new Choice([]), hinted, botTimer, messageTimer;
let queue = Promise.resolve(), isMoving = false, usesKeys = false;

function tell(text) {
  Object.assign($("message"), { textContent: text, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => ($("message").hidden = true), MESSAGE_TIME);
}

/** Requests go one at a time. A move belongs to the position in which it was clicked. */
function send(action, details = {}) {
  clearTimeout(botTimer);
  queue = queue.then(async () => {
    let next;
    try {
      const query = new URLSearchParams({ version: state?.version, ...details });
      next = await (await (action ? fetch(`do/${action}?${query}`, { method: "POST" }) : fetch("state"))).json();
    } catch {
      isMoving = false;
      return tell("printkit has stopped. Run printkit play again, and reload this page.");
    }
    await receive(next, action);
  }).catch(reportError);
}

async function receive(next, action) {
  const old = state;
  if (next.version !== old?.version || next.fault) {
    await facesOf(next);
    const follows = old?.table && next.table && next.step === old.step + 1 && action !== "new";
    let flights = follows || !next.step ? (next.table?.flights ?? []) : [];
    const between = follows && !calm.matches && midway(old.table, next.table);
    if (between) {
      show({ ...old, isBotsMove: false, table: between }, between.flights);
      flights = flights.slice(between.flights.length);
      await new Promise((resolve) => setTimeout(resolve, MIDWAY_PAUSE));
    }
    show(next, flights, !old || action === "new");
  }
  if (next.message) tell(next.message);
  if (Number.isInteger(next.hint)) {
    choice.clear();
    hinted = choice.moves[next.hint];
    showChoice();
  }
  const moved = state.table?.flights.some((flight) => flight.card);
  clearTimeout(botTimer);
  if (state.isBotsMove) botTimer = setTimeout(() => send("bot"), moved ? BOT_PAUSE : BOT_PAUSE / 2);
}

function facesOf({ table, back }) {
  const shown = table?.piles.flatMap((pile) => (pile.style === "stack" ? pile.cards.slice(0, 1) : pile.cards)) ?? [];
  const sources = new Set([back, ...shown, ...(table?.piles.flatMap((pile) => pile.backs ?? []) ?? [])].map((card) => card?.src).filter(Boolean));
  return Promise.allSettled([...sources].map((src) => Object.assign(new Image(), { src }).decode()));
}

function show(next, flights, afresh) {
  const before = places();
  afresh ||= next.table?.piles.length < state?.table?.piles.length;
  [state, choice, hinted, isMoving] = [next, new Choice((!next.isBotsMove && next.table?.moves) || []), null, false];
  document.title = $("title").textContent = state.title;
  $("undo").disabled = !state.canUndo;
  $("hint").disabled = !choice.moves.length;
  $("hint").hidden = $("save").hidden = !state.hasRules;
  $("rules").hidden = !state.hasRulebook;
  $("latest").disabled = !state.table;
  $("close-up").replaceChildren();
  const log = state.table?.log ?? [], last = turns(log).at(-1);
  $("log").replaceChildren(...(state.table ? logItems(log) : []));
  const latest = last ? [make("b", "", `${last.who}:`), ` ${last.move}. ${last.then.join(" ")}`] : [state.table && "The table is set."];
  $("latest").replaceChildren(coloured(make("span", "", ...latest), last?.seat ?? 1));
  layOut(state);
  showNotice();
  showChoice(afresh);
  animate(before, flights, state.back);
}

function button(label, classes, onclick) {
  return Object.assign(make("button", classes, label), { onclick });
}

const passScreen = () => send("pass", { version: state.version });
const doneButton = () => button("Done", "primary", passScreen);

function showNotice() {
  const result = state.table?.result;
  const heading = (title, text) => [make("h2", "", title), make("p", "", text)];
  let parts = [];
  if (state.fault) {
    parts = heading("The rules went wrong", state.fault);
    if (state.canUndo) parts.push(button("Undo your move", "primary", () => send("undo")));
  } else if (!state.viewer) {
    parts = heading(`Pass to ${state.passTo}`, "The cards are hidden until they are ready.");
    parts.push(button(`I am ${state.passTo}`, "primary", passScreen));
  } else if (!state.table) {
    parts = heading("Nothing for you to decide", "Everyone gets the screen, so that nobody can tell who does.");
    parts.push(doneButton());
  } else if (result) {
    const row = (seat, at) =>
      coloured(make("li", "", make("b", "", seat.name, result.winners.includes(at + 1) && " ★"), make("span", "", seat.score)), at + 1);
    parts = [
      ...heading(result.verdict, result.reason),
      make("ol", "", ...state.table.seats.map(row)),
      button("Play again", "primary", () => send("new", state.setup)),
      button("See the table", "", () => ($("notice").hidden = true)),
    ];
  }
  $("notice").replaceChildren(...parts);
  $("notice").hidden = !parts.length;
}

function prompt(open) {
  const { table, decider, viewer } = state;
  if (!table || table.result) return table?.result.verdict ?? "";
  if (state.isDone) return "Your choice is made";
  if (state.passTo) return decider ? `${state.passTo} is next` : "Someone has a secret choice, so the screen goes round";
  if (decider !== viewer) return `${table.seats[decider - 1]?.name ?? "Someone"} is playing…`;
  if (!choice.moves.length) return state.isBotsMove ? "Your turn ends…" : "";
  if (hinted) return "The search bot would choose:";
  const who = state.setup.people > 1 ? `${table.seats[viewer - 1].name}, your move` : "Your move";
  const what = [...open].every((target) => target.startsWith("seat/")) ? "a player" : "a lit card";
  if (choice.moves.every((move) => move.verb === "Order")) return "Choose the cards in order, top card first";
  if (choice.isBegun) return open.size ? `Now choose ${what}` : "Choose one";
  return open.size ? `${who}: choose ${what}, or` : who;
}

function light(element, open) {
  const isChosen = choice.has(element.dataset.key);
  const reach = [...element.targets, ...(element.beneath ?? [])];
  const isOpen = !isChosen && reach.some((target) => open.has(target));
  element.classList.toggle("open", isOpen);
  element.classList.toggle("chosen", isChosen);
  element.classList.toggle("hinted", Boolean(hinted?.clicks.flat().some((target) => reach.includes(target))));
  element.ariaPressed = isOpen || isChosen ? isChosen : null;
  element.tabIndex = isOpen || isChosen || element.card ? 0 : -1;
  return element;
}

function showChoice(afresh) {
  const { open } = choice;
  for (const element of $("felt").querySelectorAll(".card, .space, .plate")) light(element, open);
  const offers = hinted ? [hinted, ...choice.buttons.filter((each) => each !== hinted)] : choice.buttons;
  const buttons = offers.map((offer) =>
    offer.opens
      ? button(offer.label, "move opens", () => narrowTo(offer.opens))
      : button(offer.label, `move ${offer === hinted ? "hinted" : ""}`, () => play(offer)),
  );
  const isLong = buttons.length > MOST_WRAPPED;
  $("moves").classList.toggle("long", isLong);
  if (choice.isBegun) buttons[isLong ? "unshift" : "push"](button("Cancel", "", () => narrowTo("")));
  if (state.table && state.passTo) buttons.push(button(`Pass to ${state.passTo}`, "primary", passScreen));
  if (state.table && state.isDone) buttons.push(doneButton());
  $("moves").replaceChildren(...buttons);
  $("prompt").textContent = prompt(open);
  if (afresh || !choice.isBegun) fit(afresh);
  // A crowded table scrolls, and the hand is at its foot.
  if (buttons.length && !choice.isBegun) $("felt").scrollTop = $("felt").scrollHeight;
  if (usesKeys && (document.activeElement === document.body || hinted)) {
    const wanted = ["#notice button", ".move.hinted", "#hand .open", "#felt .open", "#moves button"];
    wanted.map((selector) => document.querySelector(selector)).find(Boolean)?.focus();
  }
}

function narrowTo(verb) {
  if (!verb) choice.clear();
  [choice.verb, hinted] = [verb, null];
  showChoice();
}

function play(move) {
  if (isMoving) return;
  isMoving = true;
  const cards = choice.chosen.flatMap((thing) => thing.id ?? []).join(" ");
  send("move", { move: move.number, cards, version: state.version });
}

function lookAt({ pile, card }, only) {
  const cards = only ? [card] : pile.cards.filter(Boolean);
  const { open } = choice;
  const each = (one) => light(cardButton(one, { ...pile, style: "row" }, state.back), open);
  if (card) showSheet(only ? card.name : pile.spoken[0].toUpperCase() + pile.spoken.slice(1), ...cards.map(each));
}

// By the second click of a double click, another card or button lies under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || event.target === $("undo")) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  const element = target.closest(".card, .space, .plate");
  if (!element?.targets || isMoving) return;
  const { open } = choice, { key } = element.dataset;
  const isOpen = choice.has(key) || element.targets.some((each) => open.has(each));
  const hidesOthers = element.beneath?.some((each) => open.has(each) && !element.targets.includes(each));
  if (!isOpen || hidesOthers) return lookAt(element, element.pile?.style === "hand" || $("sheet").open);
  $("sheet").close();
  hinted = null;
  const move = choice.toggle({ key, targets: element.targets, id: element.card?.id });
  if (move) play(move);
  else showChoice();
});

$("felt").addEventListener("contextmenu", (event) => {
  const element = event.target.closest(".card");
  if (!element?.card) return;
  event.preventDefault();
  lookAt(element, true);
});
for (const type of ["pointerover", "focusin"]) {
  $("felt").addEventListener(type, ({ target }) => {
    const card = target.closest(".card")?.card;
    $("close-up").replaceChildren(...(card ? [cardElement(card, state.back)] : []));
  });
}

document.addEventListener("pointerdown", () => (usesKeys = false));
document.addEventListener("keydown", (event) => {
  usesKeys = true;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const shortcut = $({ u: "undo", h: "hint", r: "rules" }[event.key.toLowerCase()]);
  if (step) {
    const stops = [...$("felt").querySelectorAll(".open, .chosen, #moves button")];
    const at = stops.indexOf(document.activeElement);
    stops.at(at < 0 ? 0 : (at + step) % stops.length)?.focus();
  } else if (event.key === "Escape") narrowTo("");
  else if (shortcut && !shortcut.hidden) shortcut.click();
});

for (const action of ["undo", "hint", "save"]) $(action).onclick = () => send(action);
$("rules").onclick = showRulebook;
$("new").onclick = () => askForSetup(state, (setup) => send("new", setup));
$("latest").onclick = () => showSheet("What has happened", make("ol", "", ...logItems(state.table?.log ?? [])));
$("sheet").addEventListener("click", ({ target }) => target === $("sheet") && $("sheet").close());
addEventListener("resize", () => {
  if (!state) return;
  layOut(state);
  showChoice(true);
});
send();
