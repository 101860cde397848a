// Filtering, searching and enlarging. Without scripts the guide still shows everything.
{
  const section = document.querySelector("#cards");
  const search = section.querySelector(".cards-head input");
  const filters = section.querySelector(":scope > .filters");
  const showing = section.querySelector(".showing");
  const dialog = section.querySelector(":scope > dialog");

  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const entries = [...section.querySelectorAll(".entries > .entry")].map((element) => ({
    element,
    words: folded(`${element.textContent} ${element.dataset.words}`),
  }));

  const sift = () => {
    const group = filters?.querySelector(":checked").value ?? "";
    const wanted = folded(search.value).split(/\s+/).filter(Boolean);
    let cards = 0;
    for (const { element, words } of entries) {
      const inGroup = !group || element.dataset.group === group;
      element.hidden = !inGroup || !wanted.every((word) => words.includes(word));
      if (!element.hidden) cards += Number(element.dataset.count);
    }
    const found = cards === 1 ? "1 card matches." : `${cards} cards match.`;
    showing.textContent = !group && !wanted.length ? "" : cards ? found : "No card matches.";
  };

  search.hidden = false;
  if (filters) filters.hidden = false;
  section.addEventListener("input", sift);

  section.addEventListener("click", ({ target }) => {
    const button = target.closest(".entry-faces button");
    if (dialog.open) {
      dialog.close();
    } else if (button) {
      dialog.lastElementChild.replaceChildren(button.firstElementChild.cloneNode());
      dialog.showModal();
    }
  });
}
