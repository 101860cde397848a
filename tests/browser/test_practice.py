"""Cloudfin's practice hand on the page, held to the one in the terminal."""

from collections import Counter
from math import comb, sqrt

import pytest
from playwright.sync_api import expect

from printkit import api
from printkit.core.paths import GAMES
from printkit.engine import Box
from printkit.games.cloudfin import practice

SEED = """() => {
    let state = 1;
    Math.random = () => {
        let bits = (state = (state + 0x6d2b79f5) | 0);
        bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
        bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
        return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
    };
}"""
DEAL = """times => Array.from({ length: times }, () => {
    document.querySelector(".deal").click();
    const cards = [...document.querySelectorAll(".hand li")];
    return [
        cards.map(card => card.dataset.habitat),
        cards.map(card => card.classList.contains("match")),
        cards.map(card => card.querySelector(".tag").textContent),
        document.querySelector(".sentence").textContent,
    ];
})"""
FISH = """[...document.querySelectorAll(".shoal li")]
    .flatMap(card => Array(Number(card.dataset.copies)).fill(card.dataset.habitat))"""


def hands_that_agree(page, game):
    """Deals on the page, and checks each hand against the engine."""
    manifest = api.load(game).manifest()
    fish, set_size = practice.fish_in(Box(manifest)), manifest.settings["set_size"]
    assert Counter(page.evaluate(FISH)) == Counter(fish)
    page.evaluate(SEED)
    deals = page.evaluate(DEAL, 300)
    for hand, highlighted, tags, sentence in deals:
        assert len(hand) == min(practice.hand_size(set_size), len(fish))
        assert Counter(hand) <= Counter(fish)
        assert tuple(highlighted) == practice.highlighted(hand) == tuple("×" in tag for tag in tags)
        assert sentence == practice.sentence(hand, set_size)
    return {sentence for *_, sentence in deals}


def test_it_starts_face_down_and_deals_by_keyboard_and_aloud(guides, visit):
    page = visit(guides("cloudfin"))
    hand = page.get_by_role("list", name="Your hand")
    expect(hand.get_by_role("img", name="Face-down card")).to_have_count(5)
    page.get_by_role("link", name="Practice").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Deal five fish")).to_be_focused()
    expect(hand.get_by_role("img", name="Face-down card")).to_have_count(0)
    habitats = hand.get_by_role("listitem").evaluate_all("cards => cards.map(card => card.dataset.habitat)")
    said = f"You hold {', '.join(habitats)}. {practice.sentence(habitats, 3)}"
    expect(page.locator("#practice").get_by_role("status")).to_have_text(said)
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0


def test_page_and_engine_agree(guides, visit):
    assert len(hands_that_agree(visit(guides("cloudfin")), "cloudfin")) == 6


def test_a_trio_comes_as_often_as_it_should(guides, visit):
    page, deals = visit(guides("cloudfin")), 400_000
    count_all = """fish => {
        const trios = (hand, from) => hand.length === 5 ? readyIn(hand, 3).length
            : fish.slice(from).reduce((sum, card, at) => sum + trios([...hand, card], from + at + 1), 0);
        return trios([], 0);
    }"""
    count_dealt = """([fish, deals]) =>
        Array.from({ length: deals }).filter(() => readyIn(dealFrom(fish, 5), 3).length).length"""
    fish = page.evaluate(FISH)
    exact = page.evaluate(count_all, fish) / comb(len(fish), 5)
    assert round(100 * exact, 3) == 23.565
    page.evaluate(SEED)
    error = sqrt(exact * (1 - exact) / deals)
    assert page.evaluate(count_dealt, [fish, deals]) / deals == pytest.approx(exact, abs=3 * error)


@pytest.mark.parametrize(
    ("changes", "heard"),
    [
        ("[settings]\nset_size = 2\n[quantities]\nreef = 20\ndeep = 0", "A pair is ready: reef or river!"),
        ("[settings]\nset_size = 4\n[quantities]\nriver = 30", "A set of 4 is ready: river!"),
        ("[quantities]\nreef = 2\nkelp = 0\nlagoon = 0\nsandbar = 0\ndeep = 0\nriver = 1", "No trio yet"),
    ],
)
def test_it_follows_a_variant(changes, heard, write, make_guide, visit):
    write("cards.csv", (GAMES / "cloudfin/cards.csv").read_bytes() + b"river,river,fish,deck,,9,Trout,,\n")
    write("card.html", "{{ card.kind }}")
    plainly = 'front = "card.html"\nback = ""\nrulebook = ""\n'
    game = write("game.toml", f'extends = "cloudfin"\ncards = "cards.csv"\n{plainly}{changes}')
    path, findings = make_guide(game)
    assert findings == []
    assert any(sentence.startswith(heard) for sentence in hands_that_agree(visit(path), game))
