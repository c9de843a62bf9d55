"""A lesson that was left early, on the set-up screen."""

from core.store.groups import create_group


def test_a_lesson_left_in_the_warm_up_is_shown_as_begun_and_offered_next(visit, store):
    with store.write() as db:
        create_group(db, "4B", ["Ana", "Ben", "Chloé", "Dev", "Eva"])
    screen = visit(group=1)
    screen.choose("Lessons", "3")
    screen.press("Start lesson 3")
    screen = visit(group=1)
    options = screen.widget("Lessons", "button_group").options
    assert [n for n, each in enumerate(options, start=1) if "begun" in each] == [3]
    assert "✓" not in str(options)
    assert "Start lesson 3" in screen.buttons
