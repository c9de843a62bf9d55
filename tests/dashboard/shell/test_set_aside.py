"""Each screen that leaves a damaged game out names it, and goes on."""

import pytest

from core.backup.damage import set_damaged_games_aside
from core.feeling.hosting.plan import preset_plan
from tests.support.disks import execute
from tests.support.games import FIVE, forget_games, host_session, play_turn
from tests.support.matches import store_match

NAMED = "1 game is damaged, and set aside: 4B"


def damage(store, *games):
    execute(store.path, f"UPDATE events SET checksum = 1 WHERE game_id IN {(0, *games)}")
    forget_games(store)
    set_damaged_games_aside(store)


@pytest.fixture(autouse=True)
def _two_tables(store):
    host_session(store, [FIVE, ["Fay", "Gus", "Hal"]], preset_plan("classroom"), "4B")
    play_turn(store, 1, [0, 0, 1, 2, 4])
    play_turn(store, 2, [0, 0, 1])
    damage(store, 1)


def test_the_lesson_goes_on_at_its_other_table(visit, stage):
    screen = visit()
    screen.press("Resume", commits=0)
    shown = stage(screen.data("stage")["session"])
    assert NAMED in shown.texts(".stage-notices")[0]
    shown.press("Table 2")
    assert "Table 2 · Turn 1" in shown.text
    shown.on()
    shown.press("Next protagonist: Gus")
    assert "Table 2 · Turn 2" in shown.text


def test_a_new_lesson_starts(visit):
    screen = visit(group=1)
    assert NAMED in screen.notices
    screen.press("Start lesson 1")
    assert screen.query["session"] == "2"


def test_review_and_the_backup_say_so(visit):
    assert NAMED in visit("library", view="backup").notices
    review = visit("review", session=1)
    assert NAMED in review.notices
    assert "3 dials in 1 turn" in review.text


def test_a_session_with_no_sound_game_is_not_offered_and_can_be_reviewed(visit, store):
    store_match(store, rounds=[(9, 0, 7)])
    store_match(store, rounds=[(1, 2, 3)])
    damage(store, 2, 3)
    assert "Resume" not in visit().buttons
    for tab, query in [("play", 1), ("review", 1), ("review", 2), ("ratatat", 2)]:
        assert "damaged, and set aside" in visit(tab, session=query).notices
    assert visit("ratatat").buttons.count("Resume") == 1  # the sound one
