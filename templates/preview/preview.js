// Shows each state that the server sends. All of a game's text goes in as text, never as HTML.

import { noteScroll, restoreScroll, restoreSwitch } from "/switches.js";

const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const wantedName = () => byId("search").value.trim().toLowerCase();
const isLost = () => !connected || state?.activity === "stopped";
const ACTIVITIES = { drawing: "Drawing…", checking: "Checking the rest…", idle: "Up to date" };
const RECORD_ADVICE = " To keep a record of that game, run printkit check.";
const LONGEST_SILENCE_MS = 10000;

let state = null;
let connected = true;
let silence = null;

function findingItem(finding) {
  const item = copyOf("finding");
  item.classList.add(finding.severity);
  item.querySelector("b").textContent = finding.severity;
  item.querySelector(".where").textContent = finding.where;
  // Further lines quote the source, with a caret under the fault.
  const [sentence, ...quoted] = finding.message.split("\n");
  item.querySelector("p").textContent = sentence + (finding.record ? RECORD_ADVICE : "");
  Object.assign(item.querySelector("pre"), { textContent: quoted.join("\n"), hidden: !quoted.length });
  return item;
}

// Left alone when nothing differs, so that a selection lasts and a screen reader is not told twice.
function listFindings(list, findings, makeItem = findingItem) {
  const key = JSON.stringify(findings);
  if (list.dataset.key === key) return;
  list.dataset.key = key;
  list.replaceChildren(...findings.map(makeItem));
}

function linkedFindingItem(finding) {
  const item = findingItem(finding);
  if (finding.cards.length) {
    const button = item.appendChild(document.createElement("button"));
    button.textContent = finding.cards.length === 1 ? "Show the card" : "Show the first card";
    button.addEventListener("click", () => reveal(finding.cards));
  }
  return item;
}

function reveal(ids) {
  document.querySelector("[name=tab][value=cards]").checked = true;
  byId("search").value = "";
  show();
  const tile = [...byId("cards").children].find((each) => ids.includes(each.dataset.id));
  tile?.scrollIntoView({ block: "center" });
  tile?.querySelector("button").focus({ preventScroll: true });
}

function showSide(side, src, alt) {
  const image = side.querySelector("img");
  side.hidden = !src;
  image.alt = alt;
  if (src && byId("vision").value === "printed") src += "?printed";
  if (!src || image.getAttribute("src") === src) return;
  if (image.hasAttribute("src")) side.animate({ boxShadow: ["0 0 0 6px #ffc83d", "0 0 0 6px #ffc83d00"] }, 1500);
  image.src = src;
}

// A row to each step, so that one that wraps keeps its indentation.
function showMeaning(holder, meaning) {
  holder.hidden = !meaning;
  if (holder.dataset.meaning === meaning) return;
  holder.dataset.meaning = meaning;
  const rows = meaning.split("\n").map((text) => {
    const row = Object.assign(document.createElement("p"), { textContent: text.trimStart() });
    row.style.setProperty("--depth", text.search(/\S|$/) / 2);
    return row;
  });
  holder.lastElementChild.replaceChildren(...rows);
}

function fillTile(tile, item, findings) {
  tile.style.setProperty("--width", item.size[0]);
  tile.style.setProperty("--height", item.size[1]);
  tile.dataset.id = item.id ?? "";
  tile.dataset.severity = findings[0]?.severity ?? "";
  showSide(tile.querySelector(".front"), item.front, item.name);
  showSide(tile.querySelector(".back"), item.back, `The back of ${item.name}`);
  tile.querySelector("figcaption b").textContent = item.name;
  tile.querySelector(".copies").textContent = item.copies ? `×\u00a0${item.copies}` : "";
  tile.querySelector("figcaption .where").textContent = item.where?.split(/[\\/]/).at(-1) ?? "";
  showMeaning(tile.querySelector(".meaning"), Object.hasOwn(state.meanings, item.id) ? state.meanings[item.id] : "");
  listFindings(tile.querySelector("ul"), findings);
}

// Tiles are kept and changed in place, so that the page holds its scroll and nothing blinks.
function showTiles(section, items, findingsOf = () => []) {
  const old = new Map([...section.children].map((tile) => [tile.dataset.key, tile]));
  const seen = new Map();
  const tiles = items.map((item) => {
    const name = item.id ?? item.name;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const key = `${seen.get(name)} ${name}`;
    const tile = old.get(key) ?? copyOf("tile");
    old.delete(key);
    tile.dataset.key = key;
    fillTile(tile, item, findingsOf(item));
    return tile;
  });
  for (const tile of old.values()) tile.remove();
  let next = section.firstElementChild;
  for (const tile of tiles) {
    if (tile === next) next = next.nextElementSibling;
    else section.insertBefore(tile, next);
  }
}

function showCards() {
  const concerned = state.findings.map((finding) => [finding, new Set(finding.cards)]);
  const findingsOf = (card) =>
    concerned
      .filter(([finding, ids]) => (ids.size ? ids.has(card.id) : !state.stale && finding.where === card.where))
      .map(([finding]) => finding);
  const cards = state.cards.filter((card) => `${card.name} ${card.id}`.toLowerCase().includes(wantedName()));
  showTiles(byId("cards"), cards, findingsOf);
}

function offer(select, values) {
  if ([...select.options].map((option) => option.value).join() === values.join()) return;
  select.replaceChildren(...values.map((value) => new Option(value[0].toUpperCase() + value.slice(1), value)));
  restoreSwitch(select);
}

function showSheets() {
  offer(byId("paper"), Object.keys(state.sheets));
  showTiles(byId("sheets"), state.sheets[byId("paper").value] ?? []);
}

function showEditions() {
  const select = byId("edition");
  offer(select, Object.keys(state.editions ?? {}));
  select.parentElement.hidden = select.length < 2;
  select.disabled = state.stale || isLost();
  if (state.activity !== "drawing") select.value = state.edition;
}

function whyNoCard() {
  const named = (name) => name.toLowerCase().includes(wantedName());
  const other = Object.keys(state.editions).find((edition) => state.editions[edition].some(named));
  return other ? `That card is in the ${other} edition. Choose it under Edition, above.` : "No card has that name.";
}

function whyEmpty(tab) {
  if (!state.drawings) return "Drawing the cards…";
  if (!state.cards.length) return "There is nothing to show yet.";
  if (tab === "cards") return whyNoCard();
  if (tab === "sheets") return "The cards do not fit this paper.";
  if (!state.hasRulebook) return 'This game has no rulebook. Write one in Markdown, and name it in the game file: rulebook = "rulebook.md".';
  return state.activity === "idle" ? "The rulebook will appear once the errors are mended." : "Setting the rulebook…";
}

function showFindings() {
  const tally = ["error", "warning", "note"]
    .map((severity) => [state.findings.filter((finding) => finding.severity === severity).length, severity])
    .filter(([number]) => number)
    .map(([number, severity]) => counted(number, severity));
  byId("tally").textContent = tally.join(", ") || (state.activity === "idle" ? "No problems found" : "No problems so far");
  listFindings(byId("findings"), state.findings, linkedFindingItem);
}

function headline() {
  if (isLost()) return "This page no longer follows your saves. Run printkit preview again.";
  if (!state?.broken.length) return "";
  if (state.stale) return "The last save has a fault, so this is the view from before it.";
  if (state.staleRulebook) return "The rulebook has a fault, so its pages are from before it.";
  return "Mend this and save, and the preview will follow.";
}

function status() {
  if (isLost()) return ["stopped", "Stopped"];
  if (!state) return ["", "Connecting…"];
  if (state.activity === "drawing" || (state.activity === "checking" && !state.broken.length))
    return [state.activity, ACTIVITIES[state.activity]];
  if (state.broken.length) return ["broken", "Waiting for a save"];
  const errors = state.findings.filter((finding) => finding.severity === "error").length;
  return errors ? ["errors", `Drawn, with ${counted(errors, "error")}`] : ["idle", ACTIVITIES.idle];
}

function showStatus(tab) {
  const say = (element, words) => element.textContent !== words && (element.textContent = words);
  const [name, words] = status();
  byId("status").dataset.activity = name;
  say(byId("status"), words);
  byId("broken").hidden = !headline();
  say(byId("broken").querySelector("h2"), headline());
  listFindings(byId("broken").querySelector("ul"), connected && state ? state.broken : []);
  const old = isLost() || state?.stale || (tab === "rulebook" && state?.staleRulebook);
  document.body.classList.toggle("old", Boolean(old));
}

function showEnlarged() {
  const holder = byId("enlarged").lastElementChild;
  const { section, key } = holder.dataset;
  const tile = [...byId(section).children].find((each) => each.dataset.key === key);
  if (!tile) return byId("enlarged").close();
  const copy = tile.cloneNode(true);
  for (const image of copy.querySelectorAll("img[src]")) image.src += image.src.includes("?") ? "&large" : "?large";
  if (holder.innerHTML !== copy.outerHTML) holder.replaceChildren(copy);
}

function show() {
  const { body } = document;
  const tab = document.querySelector("[name=tab]:checked").value;
  noteScroll();
  body.dataset.tab = tab;
  body.dataset.vision = byId("vision").value;
  body.style.setProperty("--zoom", byId("zoom").value);
  for (const id of ["cut", "bleed", "safe", "backs"]) body.classList.toggle(`with-${id}`, byId(id).checked);
  showStatus(tab);
  if (!state) return;
  body.style.setProperty("--bleed", state.bleed);
  body.style.setProperty("--safe", state.safe);
  byId("pull").hidden = !state.hasSource;
  byId("title").textContent = state.title;
  document.title = `${state.title}: printkit preview`;
  if (tab === "cards") showCards();
  if (tab === "sheets") showSheets();
  if (tab === "rulebook") showTiles(byId("rulebook"), state.rulebook);
  byId("empty").textContent = byId(tab).children.length ? "" : whyEmpty(tab);
  showEditions();
  showFindings();
  restoreScroll(byId(tab).children.length ? tab : null);
  if (byId("enlarged").open) showEnlarged();
}

async function pull() {
  const [button, result] = [byId("pull"), byId("pulled")];
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  Object.assign(result, { hidden: false, className: "", textContent: "Fetching the card list…" });
  const { ok, message } = await fetch("/pull", { method: "POST" })
    .then((reply) => reply.json())
    .catch(() => ({ ok: false, message: "The preview did not answer. Run printkit preview again." }));
  Object.assign(result, { className: ok ? "" : "failed", textContent: `${new Date().toLocaleTimeString()}: ${message}` });
  button.ariaDisabled = "false";
}

byId("pull").addEventListener("click", pull);
document.addEventListener("input", ({ target }) => {
  if (target.id !== "edition") return show();
  fetch(`/edition?name=${encodeURIComponent(target.value)}`, { method: "POST" }).catch(() => connect(false));
});
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (!target.closest(".side")) return;
  const place = { section: target.closest("section").id, key: target.closest(".tile").dataset.key };
  Object.assign(byId("enlarged").lastElementChild.dataset, place);
  showEnlarged();
  // The dialog covers the page, so the state moves into it.
  byId("enlarged").querySelector(".bar").prepend(byId("status"));
  byId("enlarged").querySelector(".head").append(byId("broken"));
  byId("enlarged").showModal();
});
byId("enlarged").addEventListener("close", () => {
  document.querySelector("header .bar").append(byId("status"));
  document.querySelector("header").append(byId("broken"));
});
byId("enlarged").addEventListener("click", ({ target }) => target.closest(".finding, .meaning") || byId("enlarged").close());

function connect(alive) {
  clearTimeout(silence);
  if (alive) silence = setTimeout(connect, LONGEST_SILENCE_MS, false);
  if (alive === connected) return;
  connected = alive;
  show();
}

const events = new EventSource("/events");
events.addEventListener("message", ({ data }) => {
  state = JSON.parse(data);
  connect(true);
  show();
});
events.addEventListener("alive", () => connect(true));
events.addEventListener("error", () => connect(false));
show();
