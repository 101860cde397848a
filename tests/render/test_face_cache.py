"""A stale card is worse than a slow one."""

import os
from types import SimpleNamespace

import pytest

from printkit import api
from printkit.render import recipe
from printkit.render.cards import batch
from printkit.runtime.cache import Cache, digest
from tests.render.decks import BLUE, NAME, draw_game, font, picture, svg, words, write_game


def bitmap(colour):
    """Uncompressed, so that every colour gives a file of the same size."""
    return picture(colour, (99, 99), compress_level=0)


GAME = {
    "game.toml": 'cards = "cards.csv"\nfront = "card.html"\nstyle = "card.css"\n[settings]\nhand = 4\n'
    '[[font]]\nfamily = "Mine"\nfile = "mine.ttf"\n',
    "cards.csv": "name\nAda {coin}\n",
    "card.html": '<p>{{ card.name | rich }} {{ settings.hand }} {% include "part.html" %} <span>M</span></p>'
    '<img src="art.png"><img src="link.svg"><div></div>',
    "part.html": "one",
    "card.css": '@import "more.css"; p { margin: 8mm } span { font-family: Mine } img { width: 9mm }'
    "div { height: 9mm; background: url(ground.svg) }",
    "more.css": "p { color: #000 }",
    "art.png": bitmap("red"),
    "link.svg": svg('<image href="linked.png" width="10" height="10"/>'),
    "linked.png": bitmap("red"),
    "ground.svg": svg(),
    "icons/coin.svg": svg(),
    "mine.ttf": font("M"),
}
EDITS = {
    "game.toml": ("4", "5"),
    "cards.csv": ("Ada", "Bob"),
    "card.html": ("<p>", "<p>!"),
    "part.html": ("one", "two"),
    "card.css": ("8mm", "9mm"),
    "more.css": ("#000", "#00f"),
    "ground.svg": ("red", "tan"),
    "icons/coin.svg": ("red", "tan"),
}
CHANGES = {name: GAME[name].replace(*edit) for name, edit in EDITS.items()}
CHANGES |= {"art.png": bitmap(BLUE), "linked.png": bitmap(BLUE), "mine.ttf": font("M", height=400)}


@pytest.fixture
def batches(monkeypatch):
    """The number of faces in each batch that is drawn."""
    sizes, draw_batch = [], batch.draw_batch
    monkeypatch.setattr(batch, "draw_batch", lambda job: sizes.append(len(job.bodies)) or draw_batch(job))
    return sizes


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_shows_even_at_the_same_date(draw, tmp_path, name):
    before, path = draw(files=GAME), tmp_path / "game" / name
    status = path.stat()
    path.write_bytes(CHANGES[name] if isinstance(CHANGES[name], bytes) else CHANGES[name].encode())
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    after = draw_game(tmp_path / "game")
    assert after.image() != before.image()
    assert after.looks != before.looks


def test_a_picture_that_comes_or_goes_shows(draw, tmp_path):
    template = '<img src="art.svg" width="99">'
    assert draw(template).codes == ["missing-picture"]
    assert draw(template, files={"art.svg": svg()}).codes == []
    (tmp_path / "game/art.svg").unlink()
    assert draw(template).codes == ["missing-picture"]


def test_a_new_library_or_option_draws_afresh(tmp_path, monkeypatch, batches):
    game, cache = write_game(tmp_path), tmp_path / "cache"
    for options in ({}, {}, {"ink_saver": True}, {"max_dpi": 300}):
        draw_game(game, cache, **options)
    assert len(batches) == 3
    monkeypatch.setattr(recipe, "library_versions", lambda: ["next"])
    monkeypatch.setattr(recipe, "_tools", recipe._tools.__wrapped__)
    draw_game(game, cache)
    assert len(batches) == 4


def test_only_a_changed_card_is_drawn_again_and_all_is_as_if_cold(tmp_path, batches):
    template = '<p class="fit" style="margin: 2mm; height: 20mm">{{ card.name }}</p><img src="gone.png">'
    cards = f"name\nAda\n{words(60)}\n{words(200)}\n"
    draw_game(write_game(tmp_path, template, cards=cards), tmp_path / "warm")
    write_game(tmp_path, template, cards=cards.replace("Ada", "Bob"))
    warm, cold = (draw_game(tmp_path, tmp_path / cache) for cache in ("warm", "cold"))
    assert batches == [3, 1, 3]
    assert (warm.findings, warm.looks) == (cold.findings, cold.looks)
    assert warm.codes == ["missing-picture", "text-does-not-fit", "unsafe-text"]
    assert all(warm.image(number) == cold.image(number) for number in range(3))


def test_a_look_depends_only_on_what_prints(tmp_path):
    template = GAME["card.html"] + (
        '<h3 style="margin: 8mm; opacity: 0.8; background: linear-gradient(white, {{ card.tint }})">é</h3>'
    )
    lists = {"here": "Ada,gold,a\n", "far/away": "**Zed** ★,pink,b\nAda,tan,c\nAda,gold,d\n"}
    (alone,), (_, tinted, moved) = (
        draw_game(
            write_game(
                tmp_path / folder,
                files=GAME | {"card.html": template, "cards.csv": f"name,tint,note\n{rows}"},
            ),
            tmp_path / folder / "cache",
        ).looks
        for folder, rows in lists.items()
    )
    assert alone == moved != tinted


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[:-2] + b"??"])
@pytest.mark.parametrize("pattern", ["*.entry", "*.pdf", "*"])
def test_a_damaged_entry_is_only_a_miss(tmp_path, pattern, damage, batches):
    game, cache = (
        write_game(tmp_path, NAME + '<img src="a.svg" width="9">', files={"a.svg": svg()}),
        tmp_path / "c",
    )
    whole = draw_game(game, cache).image()
    for path in cache.glob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    assert draw_game(game, cache).image() == whole
    assert batches == [1, 1]


def test_the_bound_keeps_what_was_used_last_and_what_is_not_ours(tmp_path):
    cache, keys = Cache(tmp_path), [digest(number) for number in range(4)]
    (tmp_path / "notes.txt").write_bytes(b"x" * 50_000)
    for age, key in enumerate(keys):
        cache.put(key, b"x" * 10_000)
        os.utime(tmp_path / f"{key}.entry", (age, age))
    cache.get(keys[0])
    cache.prune(25_000)
    assert [cache.get(key) is not None for key in keys] == [True, False, False, True]
    assert (tmp_path / "notes.txt").exists()


def test_the_bound_is_applied_once_a_minute_and_when_the_clock_goes_back(tmp_path, monkeypatch):
    cache, pruned = Cache(tmp_path), []
    for now in (1000, 1030, 1061, 500):
        monkeypatch.setattr("printkit.runtime.cache.time", SimpleNamespace(time=lambda now=now: now))
        monkeypatch.setattr(Cache, "prune", lambda _, now=now: pruned.append(now))
        cache.prune_if_due()
    assert pruned == [1000, 1061, 500]


def test_cold_builds_give_the_same_bytes_whatever_the_folder_and_the_jobs(tmp_path, monkeypatch):
    cards, built = "name\n" + "".join(f"Card {number} {{coin}}\n" for number in range(20)), []
    for jobs in (1, 2):
        game = write_game(tmp_path / str(jobs) / "game", files=GAME | {"cards.csv": cards})
        monkeypatch.setenv("PRINTKIT_CACHE", str(game / "cache"))
        api.build(game, out=game / "out", only=["cards"], paper=["a4"], jobs=jobs)
        built.append(next(game.glob("out/*/cards-a4.pdf")).read_bytes())
    assert built[0] == built[1]
