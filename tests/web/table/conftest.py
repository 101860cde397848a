import shutil
from functools import partial

import pytest

from printkit.load import load_game
from printkit.web.table.dealer import Dealer
from printkit.web.table.links import Links
from printkit.web.table.room import Company, Room
from printkit.web.table.screen import Screen

from .playing import NAMES, STARTERS


@pytest.fixture
def dealer(tmp_path):
    """A starter is copied without its look, which is slow to load."""

    def make(game, edition=None, language=None, show=None):
        if isinstance(game, str) and (STARTERS / game).is_dir():
            for name in ("cards.csv", "rules.txt"):
                shutil.copy(STARTERS / game / name, tmp_path)
            lines = (STARTERS / game / "game.toml").read_text(encoding="utf-8").splitlines()
            kept = [line for line in lines if not line.startswith(("front", "back", "style", "rulebook"))]
            (tmp_path / "game.toml").write_text("\n".join(kept), encoding="utf-8")
            game = tmp_path
        return Dealer(
            partial(load_game, game, trust=True, language=language), edition, tmp_path / "out", show
        )

    return make


@pytest.fixture
def sit(dealer):
    def start(game, players=None, people=1, seed=3, **options):
        own = dealer(game, **options)
        return Screen(own, own.deal(players, people, "random", seed), pace=0)

    return start


@pytest.fixture
def gather(dealer):
    def start(game, players=None, people=2, seed=3, joined=True, **options):
        own, company = dealer(game, **options), Company(Links(base="http://127.0.0.1/"))
        company.links.seat_for(people)
        room = Room(own, own.deal(players, people, "random", seed), company, pace=0)
        for seat, name in enumerate(NAMES[: people * joined], 1):
            room.join(seat, {"name": name})
        return room

    return start


@pytest.fixture(
    params=["", "  seat 1\n    choose one\n      - sleep\n"], ids=["after the deal", "after a move"]
)
def village(request, write, tmp_path):
    write("cards.csv", "name,quantity\nSeer,1\nVillager,3\n")
    write("game.toml", 'name = "Village"\ncards = "cards.csv"\nrules = "rules.txt"\nplayers = 4\n')
    write(
        "rules.txt",
        "there is a stock, face down, holding the deck\neach player has a hand\n"
        "set up\n  shuffle the stock\n  deal 1 card to each hand\n"
        f"in each round\n{request.param}  the player who holds a seer\n"
        "    look at another player's hand\n    choose one\n      - nod\n      - frown\n"
        "  each player\n    choose one\n      - vote\n      - abstain\n  end the game\n",
    )
    return tmp_path
