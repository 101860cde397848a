// Deals the practice hand. tests/browser holds it to games/cloudfin/practice.py.

function dealFrom(fish, size) {
  const left = [...fish];
  return Array.from({ length: size }, () => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

function sharing(hand, habitat) {
  return hand.filter((other) => other === habitat).length;
}

function readyIn(hand, setSize) {
  return hand.filter((habitat, place) => hand.indexOf(habitat) === place && sharing(hand, habitat) >= setSize);
}

function sentenceFor(ready, says) {
  if (!ready.length) return says.notYet;
  const choices = [ready.slice(0, -1).join(", "), ready.at(-1)].filter(Boolean).join(` ${says.or} `);
  return says.ready.replace("{habitats}", () => choices);
}

{
  const table = document.querySelector("#practice .practice");
  const part = (name) => table.querySelector(`.${name}`);
  const setSize = Number(table.dataset.setSize);
  const fish = [...part("shoal").children].flatMap((card) => Array(Number(card.dataset.copies)).fill(card));

  part("deal").addEventListener("click", () => {
    const cards = dealFrom(fish, part("hand").children.length).map((card) => card.cloneNode(true));
    const hand = cards.map((card) => card.dataset.word);
    const ready = readyIn(hand, setSize);
    cards.forEach((card, place) => {
      const alike = sharing(hand, hand[place]);
      card.classList.toggle("match", alike > 1);
      card.classList.toggle("ready", ready.includes(hand[place]));
      card.style.setProperty("--place", place);
      if (alike > 1) card.querySelector(".tag").prepend(`${alike} × `);
    });
    part("hand").replaceChildren(...cards);
    // Read aloud, so that each deal is heard even when the sentence stays the same.
    part("unseen").textContent = `${table.dataset.holding.replace("{habitats}", () => hand.join(", "))} `;
    part("sentence").textContent = sentenceFor(ready, table.dataset);
    part("verdict").classList.toggle("ready", ready.length > 0);
  });
  part("deal").hidden = false;
  part("needs-script").hidden = true;
}
