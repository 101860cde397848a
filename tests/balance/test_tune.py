"""The tuner, on faults whose answers are known and on games that have none."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from printkit import api
from printkit.balance.report.terminal import tuning_as_text
from printkit.balance.tuning.aims import read_aim
from printkit.balance.tuning.trials import Trial
from printkit.balance.tuning.tuner import Tuning
from printkit.core.changes import Change
from printkit.core.findings import InputError
from tests.kit.reading import text_of


def changes(tuning):
    return {each.label: each.after for each in tuning.changes}


def test_a_favoured_first_seat_is_evened_out_with_no_word_of_what_to_vary(race, tmp_path):
    tuning = api.tune(race(), want=["fair-seats"], to=tmp_path / "fair")
    assert tuning.ok and changes(tuning) == {"head_start": 1}
    (verdict,) = tuning.verdicts
    assert verdict.before.estimate.low > 5 and not verdict.may_be_luck
    variant = api.load(tmp_path / "fair")
    assert variant.name == variant.base.name and not [e for e in variant.findings if e.severity != "note"]
    assert not api.simulate(variant, players=2, games=1000, seed=9, jobs=1).uneven_seats
    assert "Change head_start from 0 to 1." in (tmp_path / "fair/before-and-after.html").read_text("utf-8")


@pytest.mark.parametrize("seed", range(4))
def test_a_sound_game_is_left_alone(race, seed):
    tuning = api.tune(race(1), want=["fair-seats", "turns=15..22", "ties=0..10"], seed=seed, jobs=1)
    assert tuning.ok and not tuning.changes and "Change nothing" in tuning_as_text(tuning)


def test_the_change_is_the_smallest_and_is_confirmed_on_other_deals(race):
    tuning = api.tune(race(), vary=["goal=4..60", "step=10..30"], want=["turns=5..11"], seed=7, jobs=1)
    assert changes(tuning) == {"goal": 12}
    assert tuning.before.study.simulation.seed == tuning.after.study.simulation.seed != 7


def test_two_aims_that_need_two_changes(race):
    tuning = api.tune(race(), vary=["goal=4..60", "head_start=0..3"], want=["turns=29..33", "fair-seats"])
    assert (
        tuning.ok and changes(tuning).keys() == {"goal", "head_start"} and 29 <= changes(tuning)["goal"] <= 33
    )


def test_any_jobs_or_executor_gives_the_same_answer(race):
    game, asked = race(), {"vary": ["goal=4..60", "leap.points=2..6"], "want": ["turns=9..10"], "seed": 3}
    with ThreadPoolExecutor(3) as threads:
        ways = [{"jobs": 1}, {"jobs": 2}, {"executor": threads}]
        first, *others = (api.tune(game, **asked, **way).to_json() for way in ways)
    assert first["changes"] and others == [first, first]


def test_an_aim_out_of_reach_writes_no_variant(race, cli, tmp_path):
    done = cli("tune", race(), "--vary", "goal=10..14", "--want", "turns=2..3", "--to", "no", "--json")
    answer = json.loads(done.stdout)
    assert done.returncode == 1 and not answer["ok"] and answer["tried"] == answer["possible"] == 5
    assert answer["changes"] == [{"name": "goal", "before": 20, "after": 10}]
    assert [each.name for each in (tmp_path / "no").iterdir()] == ["before-and-after.html"]
    assert "Out of reach" in (tmp_path / "no/before-and-after.html").read_text("utf-8")
    assert "so far: goal = " in done.stderr


def test_a_version_that_breaks_is_no_answer(race, write):
    game = write("race/game.toml", race().read_text().replace("[4, 70]", "[4, 999]"))
    tuning = api.tune(game, vary="goal=30,900", want="turns=99..", jobs=1)
    assert not tuning.ok and changes(tuning) == {"goal": 30}
    assert "1 could not be played. With goal = 900" in " ".join(tuning_as_text(tuning).split())


def test_a_gain_that_may_be_luck_is_called_so(race):
    """The two differ only in their deals."""
    runs = (api.tune(race(), want="minutes=1..9", seed=seed, jobs=1).before for seed in (0, 1))
    short, long = sorted(runs, key=lambda trial: trial.study.simulation.course.minutes)
    aims = (read_aim(f"minutes=..{short.study.simulation.course.minutes + 0.0001:.5f}"),)
    change = Change("settings", "goal", "", 20, 20)
    tuning = Tuning((), (change,), Trial(long.study, aims), Trial(short.study, aims))
    assert tuning.ok and "small enough to be luck" in tuning_as_text(tuning)


def test_a_figure_on_either_side_of_the_edge_is_called_so(race):
    base = api.tune(race(), want="minutes=1..9", jobs=1).before
    minutes, change = base.study.simulation.course.minutes, Change("settings", "goal", "", 20, 20)

    def told(most):
        trial = Trial(base.study, (read_aim(f"minutes=..{most:.5f}"),))
        return " ".join(tuning_as_text(Tuning((), (change,), trial, trial, 1, 1)).split())

    assert "It is at the edge of" in told(minutes + 0.001)
    assert "Probably out of reach" in told(minutes - 0.001) and "misses by so little" in told(minutes - 0.001)
    assert "Out of reach" in told(minutes / 2) and "so little" not in told(minutes / 2)


def test_stopping_keeps_the_best_so_far(race, tmp_path):
    def stop(label, done, total):
        if label.startswith("Searching") and done == 2:
            raise KeyboardInterrupt

    tuning = api.tune(race(), vary="goal=4..60", want="turns=7..7", to=tmp_path / "v", jobs=1, progress=stop)
    assert tuning.is_stopped and changes(tuning) == {"goal": 12}
    assert api.load(tmp_path / "v").manifest().settings["goal"] == 12
    assert "has not been confirmed" in tuning_as_text(tuning)


def test_a_folder_with_a_game_in_it_is_refused_before_the_search(race):
    game = race()
    before = game.read_bytes()
    with pytest.raises(InputError, match="already has game"):
        api.tune(game, want=["fair-seats"], to=game.parent, progress=lambda *_: pytest.fail("It began."))
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    ("want", "vary", "words"),
    [
        (["turn=3..4"], [], "Did you mean 'turns'"),
        (["turns"], [], "like turns=20..25"),
        (["turns=20-25"], [], "like turns=20..25"),
        (["turns=9..5"], [], "Write turns=5..9"),
        (["ties=0.1..0.2"], [], "in per cent"),
        (["wins=40..60"], [], "won or lost together"),
        (["turns=5..9", "turns=6..7"], [], "wanted twice"),
        ([], [], "Say what you want"),
        (["fair-seats"], ["goal=1..3"], "from 4 to 70"),
        (["fair-seats"], ["goal=5", "goal=6"], "varied twice"),
        (["fair-seats"], ["leap.point=1..3"], "Did you mean 'points'"),
        (["fair-seats"], ["lep.points=1..3"], "no card 'lep'"),
    ],
)
def test_a_bad_call_says_what_to_write(race, want, vary, words):
    with pytest.raises(InputError) as caught:
        api.tune(race(), want=want, vary=vary, jobs=1)
    assert words in caught.value.findings[0].message


@pytest.mark.parametrize(
    ("text", "ends"), [("turns=..25", (0, 25)), ("Ties = 0 .. 10%", (0, 10)), ("turns=8", (8, 8))]
)
def test_an_aim_as_people_type_it(text, ends):
    assert (read_aim(text).low, read_aim(text).high) == ends


@pytest.mark.slow
@pytest.mark.usefixtures("brief_play")
def test_a_card_that_is_too_cheap_is_repriced_and_only_it_is_reprinted(market, tmp_path):
    game = market(1)
    tuning = api.tune(game, want=["even-cards"], to=tmp_path / "even")
    assert tuning.ok and changes(tuning).keys() == {"rocket.cost"} and changes(tuning)["rocket.cost"] >= 5
    options = {"out": tmp_path / "out", "only": ["cards"], "paper": ["a4"], "jobs": 1}
    api.build(game, **options)
    manifest = next(tmp_path.glob("out/*/manifest.json"))
    api.build(tmp_path / "even", changed_since=manifest, **options)
    reprint = text_of(next(tmp_path.glob("out/*/reprint-a4.pdf")))
    assert reprint.count("Rocket") == 6 and "Ash" not in reprint


@pytest.mark.slow
def test_a_market_of_twins_is_left_alone(market, write):
    game = market(3)
    write("market/cards.csv", "name,quantity,cost,points\nAsh,8,3,3\nBirch,8,3,3\nCedar,8,3,3\nElm,8,3,3\n")
    tuning = api.tune(game, want=["even-cards"])
    assert tuning.ok and not tuning.changes


def test_a_value_between_two_that_miss_on_either_side_is_tried(write):
    write("cards.csv", "name,cost,quantity\nFox,1,9\nOwl,2,9\nZap,3,9\n")
    table = "there is a draw pile, holding the deck\nthere is a discard pile\neach player has a hand\n"
    turn = (
        "on your turn\n  draw helping cards\n  you may discard a card\n  if the deck is empty, end the game\n"
    )
    write("rules.txt", f"{table}{turn}your score is the total cost in your hand\n")
    game = write(
        "game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n[settings]\nhelping = 1\n'
    )
    assert changes(api.tune(game, want=["turns=13..14"], jobs=1)) == {"helping": 2}
