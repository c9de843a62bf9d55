from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.engine.refusal import Refusal
from core.feeling.hosting import seating


@given(st.integers(3, 320), st.data())
def test_tables_are_even_and_seat_three_to_eight(pupils, data):
    count = data.draw(st.sampled_from(seating.table_counts(pupils)))
    tables = seating.make_tables(range(pupils), count, [], Random(pupils))
    sizes = [len(table) for table in tables]
    assert 3 <= min(sizes) <= max(sizes) <= min(8, min(sizes) + 1)
    assert sorted(player for table in tables for player in table) == list(range(pupils))


def test_past_forty_tables_is_refused():
    with pytest.raises(Refusal, match="at most 40 tables"):
        seating.table_counts(321)


@pytest.mark.parametrize("seed", range(20))
def test_pairs_are_kept_apart(seed):
    no_two_of_six = [(one, other) for one in range(6) for other in range(one)]
    apart = [*no_two_of_six, *((n, n + 1) for n in range(6, 27))]
    for table in seating.make_tables(range(28), 6, apart, Random(seed)):
        assert not any(one in table and other in table for one, other in apart)


def test_pairs_that_cannot_all_be_parted_still_get_seats():
    apart = [(0, 1), (1, 2), (0, 2)]
    assert len(seating.clashes(seating.make_tables(range(6), 2, apart, Random(0)), apart)) == 1


def test_pupils_are_swapped_and_moved():
    tables = [[1, 2, 3], [4, 5, 6, 7]]
    seating.swap(tables, 1, 4)
    seating.move(tables, 7, 0)
    assert tables == [[4, 2, 3, 7], [1, 5, 6]]


def test_a_table_that_is_too_small_today_joins_the_smallest_that_it_may():
    tables = [[1, 2], [3, 4, 5], [6, 7, 8, 9]]
    assert seating.for_today(tables, 3, [(2, 3)]) == [[], [3, 4, 5, 1], [6, 7, 8, 9, 2]]
    assert tables[0] == [1, 2]


def test_a_small_table_stays_if_the_others_are_full():
    tables = [[1, 2], [*range(3, 11)]]
    assert seating.for_today(tables, 3, []) == tables
