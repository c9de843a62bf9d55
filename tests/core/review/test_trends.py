from itertools import combinations
from random import Random
from statistics import mean

import pytest

from core.feeling.dial import built_in_dials
from core.review import intervals, trends
from core.review.intervals import Estimate


@pytest.mark.parametrize(("dial", "exact", "near"), [("8", 1 / 8, 4 / 8), ("16", 1 / 16, 4 / 16)])
def test_chance_follows_the_size_of_the_dial(dial, exact, near):
    assert trends.chance(built_in_dials()[dial]) == pytest.approx(
        {"exact": exact, "near": near, "far": 1 - exact - near}
    )


def test_a_table_that_guesses_as_one_counts_as_one_guess_a_turn():
    # Wilson's interval for 5 of 10 with t = 2.262: 0.5 ± 0.5 √(t² / (10 + t²)).
    together = intervals.share([(30, 30), (0, 30)] * 5)
    assert (together.value, together.low, together.high) == pytest.approx(
        (0.5, 0.209, 0.791), abs=0.001
    )


def test_turns_that_resemble_each_other_count_for_no_more_than_their_guesses():
    # The same with 40 guesses: 0.5 ± 0.5 √(t² / (40 + t²)).
    alike = intervals.share([(2, 4)] * 8 + [(1, 4), (3, 4)])
    assert (alike.low, alike.high) == pytest.approx((0.332, 0.668), abs=0.001)


def test_no_hits_at_all_still_leave_room_for_luck():
    found = intervals.share([(0, 4)] * 10)
    assert (found.low, found.high) == pytest.approx((0, 0.338), abs=0.001)


@pytest.mark.parametrize(("turn_count", "guesses"), [(5, 4), (5, 27), (28, 4)])
def test_the_interval_holds_the_true_share_when_stories_differ(turn_count, guesses):
    random = Random(0)

    def session():
        eases = (random.betavariate(1, 2) for _ in range(turn_count))  # a third on average
        return [(sum(random.random() < ease for _ in range(guesses)), guesses) for ease in eases]

    found = [intervals.share(session()) for _ in range(1000)]
    assert 0.92 <= mean(each.low <= 1 / 3 <= each.high for each in found) < 1


def test_a_change_is_clear_only_beyond_both_margins_together():
    earlier = Estimate(0.30, 0.27, 0.33)
    assert Estimate(0.349, 0.309, 0.389).change_since(earlier) == 0  # √(3² + 4²) = 5
    assert Estimate(0.351, 0.311, 0.391).change_since(earlier) == 1
    assert Estimate(0.249, 0.209, 0.289).change_since(earlier) == -1


def test_the_jackknife_of_a_mean_is_students_interval():
    values = [1, 2, 3, 4, 5]  # 3 ± 2.776 √(2.5 / 5)
    found = intervals.jackknife(3, [(15 - value) / 4 for value in values])
    assert (found.low, found.high) == pytest.approx((1.04, 4.96), abs=0.01)


def test_vocabulary_is_the_mean_over_every_way_to_draw_twenty_dials():
    rows = [(0, 0, 0, 0), (1, 1, 0, 0), (2, 0, 0, 1), (3, 3, 1), (0, 0, 0, 7), (1, 1, 1, 1)]
    dials = [mood for row in rows for mood in row]
    expected = mean(len(set(drawn)) for drawn in combinations(dials, 20))
    assert trends.vocabulary(rows).value == pytest.approx(expected)


def test_the_middle_session_is_in_neither_half():
    assert trends.halves([1, 2, 3, 4, 5]) == ([1, 2], [4, 5])
