import re

import pytest

from core.demo import fill_demo
from core.packs.built_in import built_in_course
from tests.support.review import NOON, history_of


@pytest.mark.parametrize(("language", "mark"), [("en", "made up"), ("ko", "예시")])
def test_the_demo_has_a_bit_of_everything_and_says_that_it_is_made_up(store, language, mark):
    with store.write() as db:
        fill_demo(db, language, now=NOON)
    history = history_of(store)
    assert all(mark in name for name in history.groups.values())
    assert all(session.started_at < NOON for session in history.sessions)
    assert sum(session.group_id == 1 for session in history.sessions) == 17
    taught = [session.lesson for session in history.sessions if session.lesson]
    assert taught == list(built_in_course("year"))
    assert [session.preset for session in history.sessions if not session.over] == ["classroom"]
    assert "game_night" in {table.session.preset for table in history.tables}
    assert [each.sheet.is_over for each in history.matches] == [True] * 13
    days = [session.first_day for session in history.sessions if session.group_id == 3]
    assert (days[-1] - days[0]).days == 24 * 7
    names = {each.name for people in history.participants.values() for each in people.values()}
    assert len(names) > 40
    assert {bool(re.fullmatch("[가-힣]+", name)) for name in names} == {language == "ko"}
