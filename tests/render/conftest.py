import pytest

from tests.render.decks import draw_game, write_game


@pytest.fixture
def draw(tmp_path, monkeypatch):
    """Write a game in the working folder, as write_game does, and draw its faces."""
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    return lambda *parts, **named: draw_game(write_game(tmp_path / "game", *parts, **named))
