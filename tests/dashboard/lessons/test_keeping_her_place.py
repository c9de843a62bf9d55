"""Copies, other courses and newer versions do not lose a class its place in the year."""

import pytest
from msgspec.structs import replace

from core.feeling.hosting.plan import preset_plan
from core.language.text import typed
from core.lessons.progress import chosen_course, course_of_group
from core.lessons.teaching import finish_lesson, start_lesson
from core.packs import editing
from core.packs.built_in import built_in_course
from core.store.groups import create_group
from tests.support.games import FIVE

YEAR = [*built_in_course("year").values()]


@pytest.fixture(autouse=True)
def two_lessons_in(store):
    with store.write() as db:
        create_group(db, "4B", FIVE)
    seating = {"group_id": 1, "first": None, "table_names": (), "language": "en"}
    for lesson in YEAR[:2]:
        plan = preset_plan("classroom", "whole_class")
        store.run(finish_lesson, store.run(start_lesson, lesson, plan, [range(1, 6)], **seating))


def test_her_copy_of_the_next_lesson_is_taught_in_its_place(store, visit):
    with store.write() as db:
        editing.copy_lesson(db, YEAR[2], None)
    screen = visit(group=1)
    screen.choose("Course", "My lessons")
    screen.press("Start lesson 1")
    store.run(finish_lesson, 3)
    assert "Start lesson 4" in visit(group=1).buttons
    assert "3 of 17" in visit("review", year=1).text


def test_a_copy_of_the_course_goes_on_where_the_class_is(store, visit):
    with store.write() as db:
        editing.copy_course(db, "year")
    visit(group=1).choose("Course", "(copy)")
    assert "Start lesson 3" in visit(group=1).buttons
    year = visit("review", year=1)
    assert ("(copy)" in year.text, len(year.find(".year-plan tbody"))) == (True, 17)


def test_the_year_changes_the_course_for_good(store, visit):
    visit("review", year=1).choose("Course", "First feelings")
    with store.read() as db:
        assert course_of_group(db, 1) == "first-grades"


def test_the_plan_has_a_lesson_as_it_was_taught(store, visit):
    with store.write() as db:
        course, _ = editing.copy_lesson(db, YEAR[5], None)
        chosen_course(1).set(db, course)
    visit(group=1).press("Start lesson 1")
    store.run(finish_lesson, 3)

    def retitled(pack):
        return replace(pack, lessons=(replace(pack.lessons[0], title=typed("Never had")),))

    with store.write() as db:
        editing.change_course(db, course, retitled)
    text = visit("review", year=1).text
    assert (YEAR[5].title["en"] in text, "Never had" in text) == (True, False)
