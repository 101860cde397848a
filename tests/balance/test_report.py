import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from printkit.balance.report import charts, html, wording
from printkit.balance.report.html import as_html
from printkit.balance.simulation import CAVEAT
from printkit.balance.stats.intervals import Estimate

MARKUP = "<script>alert(1)</script> {{ 7 * 7 }} & a-name-far-too-long-for-a-phone-" + "x" * 60


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def study(run, high_card, write):
    high_card(f"def show(self, card): super().show(card); self.ending = self.ending and {MARKUP!r}")
    file = write("mine.toml", f'extends = "game"\nname = "{MARKUP}"\n[quantities]\nhigh = 1\nlow = 20')
    return run(file, compare=True, sweep="hand=1,2,99")


def test_the_report_is_one_file_in_which_users_text_stays_text(study):
    html = as_html(study)
    page = Page(html)
    assert "svg" in page.tags
    assert not page.tags & {"script", "link", "img", "iframe"}
    assert not page.attributes & {"src", "href"}
    assert set(re.findall(r"url\((\w+):", html)) == {"data"}
    assert page.text.count(MARKUP) >= 4
    for said in (CAVEAT, "Against High Card", ", real", "Cannot be played", "too few cards"):
        assert said in page.text
    assert wording.figure(study.simulation.shared_wins.value, True) in page.text


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_report_fits_a_phone_even_in_the_systems_fonts(study, monkeypatch):
    from playwright.sync_api import sync_playwright

    monkeypatch.setattr(html, "_FONT_FILES", {})
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 340, "height": 700}, java_script_enabled=False)
        page.set_content(as_html(study).replace("<details>", "<details open>"))
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        assert (
            page.evaluate("Math.min(...[...document.querySelectorAll('svg')].map(s => s.clientWidth))") > 80
        )


@pytest.mark.parametrize("lengths", [{1: 1}, {5: 10**6}, {18: 3, 27: 90, 38: 1}, {90: 4, 340: 9, 7001: 1}])
def test_the_histogram_holds_every_game_inside_its_plot(lengths):
    plot = charts.histogram(lengths, max(lengths, key=lengths.get))
    assert sum(column.games for column in plot.columns) == sum(lengths.values())
    assert all(0 <= c.x <= 100 - plot.column_width and 0 < c.height <= 100 for c in plot.columns)
    assert 0 < plot.median_x < 100
    assert 2 <= len(plot.turn_ticks) <= charts.MOST_TICKS + 1


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), (0.4127, "41.3%"), (0.000_001, "0.0001%"), (0.9999, "99.99%"), (1, "100%")],
)
def test_a_rare_event_is_never_rounded_away(share, shown):
    assert wording.figure(share, True) == shown


@pytest.mark.parametrize(
    ("uneven", "said"),
    [
        ((), "Seat 1 may win more and seat 3 may win less than an even share (33.3%), but among 3 seats"),
        ((3,), "Seat 3 wins less than an even share (33.3%). That is unlikely to be luck. Seat 1 may win"),
    ],
)
def test_the_sentence_names_each_seat_whose_interval_misses_the_even_share(uneven, said, run, high_card):
    shares = tuple(Estimate(value, value - 0.03, value + 0.03) for value in (0.37, 0.34, 0.29))
    simulation = replace(run(high_card()).simulation, players=3, win_share=shares, uneven_seats=uneven)
    assert wording.seat_verdict(simulation).startswith(said)
