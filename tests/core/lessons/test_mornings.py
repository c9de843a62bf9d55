from datetime import date, timedelta

import pytest

from core.engine.refusal import Refusal
from core.groups.erasing import erase_group
from core.lessons import mornings
from core.lessons.progress import chosen_course
from core.packs import library
from core.packs.built_in import usual_deck
from core.packs.deck import USUAL_THEMES
from core.review.class_record import read_class_record
from core.store.groups import create_group
from core.store.schema import mornings as table
from dashboard.review.paper.record import record_text
from dashboard.review.paper.record_files import record_file

MARCH = date(2026, 3, 2)


@pytest.fixture
def group(store):
    with store.write() as db:
        return create_group(db, "4B", ["Ana", "Ben", "Cy"])


def hold(db, group, days_on):
    morning = mornings.open_morning(db, group, MARCH + timedelta(days_on))
    mornings.go_to(db, morning, "question")
    return mornings.get_morning(db, morning)


def test_no_story_comes_again_within_120_mornings_nor_a_card_within_60(store, group):
    with store.write() as db:
        held = [hold(db, group, day) for day in range(260)]
    for first in range(140):
        assert len({(each.card, each.starter) for each in held[first : first + 120]}) == 120
        assert len({each.card for each in held[first : first + 60]}) == 60
    assert {each.card for each in held} == set(usual_deck())


def test_a_day_has_one_morning_which_counts_only_once_it_reaches_its_question(store, group):
    with store.write() as db:
        first = mornings.open_morning(db, group, MARCH)
        offered = []
        for _ in range(128):
            offered.append(mornings.get_morning(db, mornings.open_morning(db, group, MARCH)))
            mornings.swap_story(db, first)
        assert len({(each.id, each.card, each.starter) for each in offered}) == 128
        assert mornings.mornings_held(db, group) == []
        mornings.go_to(db, hold(db, group, 0).id, "story")
        assert mornings.mornings_held(db, group) == [MARCH]


def test_the_first_grades_get_four_faces_and_nobody_a_card_that_is_left_out(store, group):
    with store.write() as db:
        chosen_course(group).set(db, "first-grades")
        for theme in USUAL_THEMES[1:]:
            library.use_shelf(db, theme, False)
        held = [hold(db, group, day) for day in range(25)]
        assert {(usual_deck()[each.card].theme, len(each.dial)) for each in held} == {("home", 4)}
        library.use_shelf(db, "home", False)
        with pytest.raises(Refusal, match="Every card with a story is left out"):
            hold(db, group, 30)


def test_mornings_are_in_the_record_without_any_lesson_and_go_with_their_class(store, group):
    with store.write() as db:
        for day in (0, 1, 40):
            hold(db, group, day)
        record = read_class_record(db, group, until=MARCH + timedelta(9))
    text = record_text(record, "en")
    assert (text.lines, "on 2 mornings (2 March 2026 to 3 March 2026)" in text.mornings) == (
        [],
        True,
    )
    assert text.mornings.encode() in record_file(record, "html", "en", names=False)
    store.run(erase_group, group)
    with store.read() as db:
        assert db.execute(table.select()).all() == []
