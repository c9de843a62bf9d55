"""Copying and editing lessons in the Library."""

import pytest

from core.packs.activities import kinds
from core.packs.shelf import get_course, stored_packs


@pytest.fixture
def editor(visit):
    screen = visit("library", view="packs", pack="unit")
    screen.press("Copy and edit", key="copy_differences")
    return screen


def her_lessons(store):
    with store.read() as db:
        [course] = stored_packs(db)
        return list(get_course(db, course).values())


def test_one_changed_question_shows_in_both_languages_and_the_others_keep_theirs(editor, store):
    editor.choose("Activities", "Talk · 5")
    first, _, third = editor.widget("Questions: one a line, up to 6").default.splitlines()
    editor.type("Questions: one a line, up to 6", f"{first}\n\nWho surprised you?\n{third}")
    [lesson] = her_lessons(store)
    korean = [each["ko"] for each in lesson.activities[3].questions]
    assert (korean[1], korean[0] == first, len(korean)) == ("Who surprised you?", False, 3)
    editor.type("Questions: one a line, up to 6", "Why?\n" * 7)
    assert ("room for 6 lines" in editor.notices, her_lessons(store)) == (True, [lesson])


def test_activities_of_every_kind_are_added_moved_and_removed(editor, store):
    editor.choose("Activities", "Show · 5")
    editor.press("Earlier")
    for kind in kinds():
        editor.unfold("Add an activity")
        editor.press(editor.widget_label(f"add_{kind}"))
        assert editor.query["part"] == her_lessons(store)[0].activities[-2].id
        editor.unfold("Remove")
        editor.press("Yes, remove it")
    ids = [each.id for each in her_lessons(store)[0].activities]
    assert ids == ["show", "warm_up", "play", "talk", "worksheet", "closing"]


def test_a_copied_course_is_renamed_reordered_and_removed(visit, store):
    screen = visit("library", view="packs", pack="unit")
    screen.press("Copy the course")
    screen.type("Title", "Ours")
    naming, *_ = her_lessons(store)
    screen.press("Later", key=f"later_{naming.id}")
    assert [each.id == naming.id for each in her_lessons(store)[:2]] == [False, True]
    screen.unfold("Remove", key=f"remove_{naming.course}_question")
    screen.press("Yes, remove it", key=f"remove_{naming.course}")
    assert ("Removed “Ours”" in screen.notices, screen.query) == (True, {"view": "packs"})
