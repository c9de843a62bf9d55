from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.lesson import seating
from core.refusal import Refusal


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


def test_a_move_that_would_leave_a_table_short_is_refused_and_a_swap_is_not():
    tables = [[1, 2, 3], [4, 5, 6, 7]]
    with pytest.raises(Refusal, match="Swap"):
        seating.move(tables, 1, 1, range(3, 9), range(8))
    seating.swap(tables, 1, 4)
    seating.move(tables, 7, 0, range(3, 9), range(8))
    assert tables == [[4, 2, 3, 7], [1, 5, 6]]
