"""What one window does reaches the others that should follow it, and no more."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from tests.support.games import host_session, play_turn, reach_the_dials


@pytest.fixture
def both(stage, store):
    """The dashboard's window and a second screen, at the dials of a group's game."""
    reach_the_dials(store, host_session(store, group="4B").session.games[0])
    return stage(1), stage(1, own=True)


def next_session_of_4b(store):
    with store.write() as db:
        return start_session(db, Plan(), [[1, 2, 3]], group_id=1)


def test_either_window_blanks_both(both):
    first, second = both
    first.key("blank")
    assert second.find(".stage-blank")
    second.press("Show the screen")
    assert first.find(".stage-blank") == []


def test_a_question_is_asked_on_both_and_answered_on_either(both):
    first, second = both
    first.type(1)
    first.on()
    assert second.question.startswith("No dial yet from Ben")
    second.back()
    assert (first.question, first.screen) == (None, "form")


def test_slides_turn_on_both_but_the_drawer_opens_on_one(both):
    first, second = both
    first.tools("Game")
    assert second.find(".stage-drawer") == []
    first.press("How to play")
    second.on()
    assert "How to play · 2/4" in first.text
    assert first.drawing == second.drawing


def test_only_the_window_that_was_pressed_makes_the_sound(both):
    first, second = both
    second.type(1, 1, 2, 3, 4)
    second.on()
    sounds = [each.find(".stage-frame")[0].get("data-sound") for each in (first, second)]
    assert sounds == [None, "reveal"]


def test_a_press_that_the_other_window_has_overtaken_counts_once(stage, store):
    host_session(store)
    first, second = stage(1), stage(1, own=True)
    order = second.control("Next").get("data-do")
    first.on()
    version = store.game(RULES, 1).version
    second.send(order)
    assert store.game(RULES, 1).version == version


def test_a_second_screen_follows_play_again_which_counts_once(both, store):
    first, second = both
    play_turn(store, 1, [0, 0, 1, 2, 4])
    store.run(tell_all, 1, c.End())
    again = second.tools("Game").control("Play again").get("data-do")
    first.tools("Game").press("Play again")
    assert (second.drawing.session, second.screen) == (2, "story")
    second.send(again)
    assert (first.drawing.session, second.drawing.session) == (2, 2)


def test_a_second_screen_follows_the_groups_next_session_and_no_other_groups(both, stage, store):
    first, second = both
    first.close()
    stage(host_session(store, group="5A").session.id)
    assert second.drawing.session == 1
    following = next_session_of_4b(store)
    stage(following)
    assert second.drawing.session == following


def test_a_second_screen_that_was_asleep_catches_up_but_the_dashboard_never_follows(stage, store):
    host_session(store, group="4B")
    left_open = stage(1)
    following = next_session_of_4b(store)
    stage(following)
    assert (stage(1, own=True).drawing.session, left_open.drawing.session) == (following, 1)
