import math
import statistics
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.balance.stats import intervals, measures
from printkit.balance.stats.intervals import Sample
from printkit.balance.stats.outcome import Outcome
from printkit.balance.stats.pairing import Pairing
from printkit.balance.stats.sums import Sums
from printkit.balance.stats.tally import Tally


def sample(numbers):
    return Sample(len(numbers), sum(numbers), sum(number * number for number in numbers))


def change(pairs, measure=measures.TURNS, claims=1):
    """The change over (before, after) pairs, in which None is an unfinished game."""
    before, after, pairing = Tally(), Tally(), Pairing()
    for pair in pairs:
        old, new = (
            Outcome(1, "stuck") if n is None else Outcome(1, values={measures.TURNS: n}) for n in pair
        )
        before.add(old)
        after.add(new)
        pairing.add(old, new)
    return pairing.change(measure, before.sums, after.sums, claims)


# Known values, to four places.
@pytest.mark.parametrize(
    ("hits", "size", "ends"),
    [
        (81, 263, [0.2553, 0.3662]),
        (15, 148, [0.0624, 0.1605]),
        (0, 20, [0, 0.1611]),
        (1, 29, [0.0061, 0.1718]),
    ],
)
def test_yes_or_no_results_get_wilsons_interval(hits, size, ends):
    assert intervals.share(Sample(size, hits, hits)).ends() == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize(
    ("method", "values", "weights"),
    [
        (intervals.share, [0, 1 / 3, 1 / 2, 1], [40, 10, 20, 30]),
        (intervals.share, [0, 1], [97, 3]),
        (intervals.rate, [0, 1, 2], [96, 3, 1]),
        (intervals.rate, [20, 27, 30, 80], [25, 40, 25, 10]),
    ],
    ids=["split wins", "rare result", "rare move", "skewed length"],
)
def test_intervals_hold_the_truth_95_times_in_100(method, values, weights):
    random, truth = Random(1), statistics.fmean(values, weights)
    missed = sum(method(sample(random.choices(values, weights, k=200))).excludes(truth) for _ in range(1500))
    assert 0.025 < missed / 1500 < 0.07


def test_the_medians_interval_holds_the_truth_at_least_95_times_in_100():
    random = Random(1)
    medians = [intervals.median(Counter(random.choices(range(1001), k=100))) for _ in range(1000)]
    assert 10 < sum(median.excludes(500) for median in medians) < 60


@given(st.lists(st.integers(1, 30), min_size=1))
def test_the_median_is_the_usual_one(numbers):
    median = intervals.median(Counter(numbers))
    assert median.low <= median.value == statistics.median(numbers) <= median.high


def test_what_was_never_seen_is_not_called_impossible():
    assert intervals.rate(Sample(100, 0, 0)).ends() == pytest.approx([0, 0.0384], abs=1e-4)


def test_too_few_games_give_no_interval():
    assert intervals.median({7: 3}).ends() == [None, None]
    assert change([(1, 9)] * 3).ends() == [None, None]


@pytest.mark.parametrize(("gained", "lost"), [(10, 2), (10, 3), (10, 4), (3, 0), (4, 0), (40, 60), (41, 59)])
def test_yes_or_no_differences_follow_mcnemars_test(gained, lost):
    real = (gained - lost) ** 2 / (gained + lost) > 3.8415
    assert change([(0, 1)] * gained + [(1, 0)] * lost + [(1, 1), (0, 0)] * 50).excludes(0) == real
    stalls = [(5, None)] * gained + [(None, 5)] * lost + [(5, 5), (None, None)] * 50
    assert change(stalls, measures.UNFINISHED).excludes(0) == real


def test_pairing_sees_a_small_steady_change_in_a_noisy_figure():
    estimate = change([(turns, turns + turns % 2) for turns in range(100)])
    assert estimate.ends() == pytest.approx([0.4, 0.6], abs=0.001)


def test_more_comparisons_need_a_larger_difference():
    pairs = [(0, 1)] * 12 + [(1, 0)] * 3 + [(0, 0)] * 100
    assert change(pairs).excludes(0)
    assert not change(pairs, claims=20).excludes(0)


def test_a_change_holds_the_truth_when_long_games_go_unfinished():
    random = Random(1)

    def pair():
        turns = random.randint(1, 10)
        return turns, None if turns > 8 else turns + random.randint(0, 1)

    # Every game that is finished gets longer, yet the mean falls from 5.5 to 5.
    missed = sum(change([pair() for _ in range(100)]).excludes(-0.5) for _ in range(400))
    assert 8 < missed < 34


def test_sums_merge_as_if_added_one_by_one():
    whole, first, second = Sums(), Sums(), Sums()
    for turns in range(10):
        for sums in (whole, first if turns < 4 else second):
            sums.add({measures.TURNS: turns}, finished=True)
    first.merge(second)
    assert first == whole
    assert math.isclose(whole.sample(measures.TURNS).scatter / 9, statistics.variance(range(10)))
