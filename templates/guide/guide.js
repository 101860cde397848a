// Filtering, searching and enlarging. Without scripts the guide still shows everything.
{
  const section = document.querySelector("#cards");
  const search = section.querySelector(".cards-head input");
  const filters = section.querySelector(":scope > .filters");
  const showing = section.querySelector(".showing");
  const dialog = section.querySelector(":scope > dialog");
  const list = section.querySelector(".entries");
  const inRules = section.querySelector(".in-rules");
  const MOST_LINKS = 4;
  // How well a card matches, the best first.
  const [WHOLE_NAME, NAME, CELLS, TEXT, NONE] = [0, 1, 2, 3, 4];

  const wordsOf = (text) =>
    text.normalize("NFKD").replace(/[\p{M}'‘’ʼ`]/gu, "").toLowerCase().match(/\p{N}+|\p{L}+|[^\s\p{P}]/gu) ?? [];
  const searchable = (...texts) => ` ${wordsOf(texts.join(" ")).join(" ")} `;
  // A number matches whole, and a plural finds its singular.
  const patternOf = (word) => {
    if (/^\p{N}/u.test(word)) return [` ${word} `];
    const singulars = [word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
    return [word, ...singulars.filter((each) => each.length > 2).map((each) => `${each} `)];
  };
  const holds = (text, wanted) => wanted.every((forms) => forms.some((form) => text.includes(form)));

  const entries = [...list.children].map((element) => {
    const title = element.querySelector("h3 > :first-child").textContent;
    const rest = [...element.querySelectorAll(".place, .about")].map((part) => part.textContent);
    const figures = [...element.querySelectorAll(".entry-faces > figure")].map((figure) => {
      const { card, name, count, words } = figure.dataset;
      const texts = [searchable(title, name), searchable(title, name, words), searchable(title, name, words, ...rest)];
      return { figure, card, count: Number(count), name: wordsOf(name), texts };
    });
    return { element, figures };
  });

  const rankOf = ({ name, texts }, wanted) => {
    const found = texts.findIndex((text) => holds(text, wanted));
    if (found < 0) return NONE;
    return found === 0 && name.length === wanted.length && holds(searchable(...name), wanted) ? WHOLE_NAME : NAME + found;
  };
  // A card's back is a second figure of the same card.
  const copiesIn = (figures) =>
    [...new Map(figures.map(({ card, count }) => [card, count])).values()].reduce((sum, count) => sum + count, 0);

  /** Chapters named for what is wanted come first. Those that only mention it follow, unless `byHeading`. */
  const pointToRules = (wanted, byHeading) => {
    const [named, mentioning] = [new Map(), new Map()];
    let heading = inRules.dataset.heading;
    for (const block of wanted.length ? document.querySelectorAll(".book :is(h1, h2, h3, h4, p, li, tr, dt, dd)") : []) {
      const isHeading = /^H\d/.test(block.tagName);
      if (isHeading) heading = block.textContent;
      else if (byHeading) continue;
      if (named.has(heading) || mentioning.has(heading) || !holds(searchable(block.innerText), wanted)) continue;
      const link = Object.assign(document.createElement("a"), { href: "#rules", textContent: heading });
      link.addEventListener("click", (event) => {
        event.preventDefault();
        block.tabIndex = -1;
        block.focus({ preventScroll: true });
        block.scrollIntoView({ block: isHeading ? "start" : "center" });
      });
      (isHeading ? named : mentioning).set(heading, link);
    }
    const some = [...named.values(), ...mentioning.values()].slice(0, MOST_LINKS);
    inRules.hidden = !some.length;
    inRules.replaceChildren(`${inRules.dataset.lead} `, ...some.flatMap((link, place) => (place ? [" · ", link] : [link])));
  };

  // Another edition may be unpublished, so the page holds only hashes of the words in its cards' names.
  const hashOf = (word) =>
    ([...word].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 0x01000193), 0x811c9dc5) >>> 0).toString(16);

  const pointToEditions = (wanted) => {
    const hashes = wanted.map((forms) => forms.map((form) => hashOf(form.trim())));
    const isNamed = (name) => hashes.every((forms) => forms.some((form) => name.split(" ").includes(form)));
    const lines = [...section.querySelectorAll(".elsewhere > p")];
    for (const line of lines) {
      line.hidden = !(wanted.length && line.dataset.names.split(",").some(isNamed));
      line.textContent = line.dataset.says.replace("{card}", () => search.value.trim());
    }
    return lines.some((line) => !line.hidden);
  };

  const sift = () => {
    const group = filters?.querySelector(":checked").value ?? "";
    const words = wordsOf(search.value);
    const wanted = words.map(patternOf);
    const all = entries.flatMap(({ element, figures }) => {
      const inGroup = !group || element.dataset.group === group;
      return figures.map((each) => Object.assign(each, { rank: inGroup ? rankOf(each, wanted) : NONE }));
    });
    const direct = copiesIn(all.filter(({ rank }) => rank <= CELLS));
    // "orange 2" means that card, and not each orange card whose text has a 2.
    const worst = direct && words.some((word) => /^\p{N}/u.test(word)) ? CELLS : TEXT;
    for (const entry of entries) {
      const { element, figures } = entry;
      const shown = figures.filter(({ rank }) => rank <= worst);
      for (const { figure, rank } of figures) figure.hidden = rank > worst;
      element.hidden = !shown.length;
      element.className = `entry across-${shown.length < 4 ? shown.length : "all"}`;
      element.querySelector("h3 > .count").textContent = `×\u00a0${copiesIn(shown)}`;
      entry.rank = words.length ? Math.min(...figures.map(({ rank }) => rank)) : 0;
    }
    list.append(...[...entries].sort((a, b) => a.rank - b.rank).map(({ element }) => element));
    const cards = copiesIn(all.filter(({ rank }) => rank <= worst));
    const [first, more] = direct ? [direct, cards - direct] : [cards, 0];
    const says = showing.dataset;
    const found = [says.none, says.one][first] ?? says.many.replace("{count}", first);
    const mentions = more ? ` ${more === 1 ? says.oneMore : says.more.replace("{count}", more)}` : "";
    const isElsewhere = pointToEditions(wanted) && !cards;
    showing.textContent = (group || words.length) && !isElsewhere ? found + mentions : "";
    pointToRules(wanted, direct);
    section.classList.toggle("searching", words.length > 0);
    section.classList.toggle("filtered", Boolean(group));
  };

  search.hidden = false;
  if (filters) filters.hidden = false;
  section.addEventListener("input", sift);
  // The answer lies under the box, where a phone's keyboard would cover it.
  search.addEventListener("input", () => {
    if (search.value && list.getBoundingClientRect().top > visualViewport.height / 2) search.scrollIntoView();
  });

  let place = null;
  section.addEventListener("click", ({ target }) => {
    const button = target.closest(".entry-faces button");
    if (dialog.open) {
      dialog.close();
    } else if (button) {
      dialog.lastElementChild.replaceChildren(button.firstElementChild.cloneNode());
      dialog.showModal();
      // So that a phone's Back closes the card, and does not leave the guide.
      history.pushState("enlarged", "");
      place = scrollY;
    }
  });
  dialog.addEventListener("close", () => history.state === "enlarged" && history.back());
  window.addEventListener("popstate", () => {
    if (history.state === "enlarged" || place === null) return;
    dialog.close();
    // Back at an address such as #cards, the browser goes to that heading.
    const top = place;
    place = null;
    requestAnimationFrame(() => scrollTo({ top }));
  });
  if (history.state === "enlarged") history.replaceState(null, "");
}
