import pytest


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ('shape = "Circle"\nsize = "1 in"', (25.4, 25.4)),
        ('shape = "hexagon"\nsize = "50mm"', (50, 57.735)),
        ('shape = "hexagon"\nsize = "5cm landscape"', (57.735, 50)),
        ('shape = "hexagon"\nsize = "60x52mm"', (60, 52)),
    ],
)
def test_one_length_sizes_a_shape(own_game, keys, size):
    loaded = own_game(keys)
    assert not loaded.problems and loaded.game.look.size == pytest.approx(size)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('shape = "hexagone"\nsize = "50mm"', "Did you mean 'hexagon'"),
        ('shape = "circle"', 'size = "63.5mm"'),
        ('size = "50mm"', "like 63x88mm"),
        ('paper = ["a4", "leter"]', "Did you mean 'letter'"),
        ('box_style = "tin"', "tuck or lid"),
    ],
)
def test_a_mistake_is_named_with_its_line(own_game, keys, words):
    (problem,) = own_game(keys).problems
    assert words in problem.message and problem.where.endswith("game.toml:2")
