import pytest

from core.demo import fill_demo
from core.review.hand_rows import hand_rows
from core.review.loading import read_history
from core.review.rows import dial_rows
from tests.support.review import NOON, history_of


@pytest.mark.parametrize("anonymous", [False, True])
def test_rows_made_a_session_at_a_time_are_those_of_the_whole(store, anonymous):
    with store.write() as db:
        fill_demo(db, now=NOON)
    whole = history_of(store)
    with store.read() as db:
        read_alone = [read_history(db, [session]) for session in whole.sessions]
    for parts in (read_alone, [whole.of_sessions([session]) for session in whole.sessions]):
        for rows_of in (dial_rows, hand_rows):
            rows = [rows_of(part, "en", anonymous=anonymous).values for part in (whole, *parts)]
            assert [*rows[0]] == [row for values in rows[1:] for row in values] != []
