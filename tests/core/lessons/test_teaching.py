import pytest
from msgspec.structs import replace

from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.plan import last_plan, preset_plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.feeling.views import view
from core.lessons.teaching import (
    finish_lesson,
    reopen_lesson,
    resume_in_its_phase,
    start_lesson,
)
from core.packs.built_in import built_in_course
from core.store.groups import add_group, add_pupils
from core.store.sessions import get_session, list_sessions, update_session
from tests.support.games import FIVE, play_turn
from tests.support.packs import enter_phase

LESSON = built_in_course()["naming"]
HER_PLAN = replace(preset_plan("classroom"), dial="16", physical_cards=True)


@pytest.fixture(autouse=True)
def _started(store):
    with store.unit_of_work() as work:
        pupils = add_pupils(work.db, add_group(work.db, "Oak"), FIVE)
        seating = {"group_id": 1, "first": None, "table_names": ()}
        start_lesson(work, LESSON, HER_PLAN, [pupils], **seating, language="en")


def test_a_lesson_brings_its_dial_cards_and_ending_for_today_alone(store):
    game = store.game(RULES, 1)
    assert (game.setup.dial.key, game.setup.ending) == (LESSON.dial, Ending())
    assert game.deck == LESSON.cards[1:]
    with store.read() as db:
        assert last_plan(1).get(db) == HER_PLAN


@pytest.mark.parametrize(("phase", "stands_still"), [("talk", True), ("play", False)])
def test_another_day_begins_the_phase_again(store, phase, stands_still):
    store.run(enter_phase, 1, phase)
    with store.write() as db:
        update_session(db, 1, phase_began=1)
    store.run(resume_in_its_phase, 1, [1, 2, 3, 4])
    with store.read() as db:
        session, game = get_session(db, 1), store.game(RULES, 1)
    assert (session.phase, session.phase_began > 1) == (phase, True)
    assert (game.present, game.clock.paused_at is not None) == ((1, 2, 3, 4), stands_still)


def test_points_are_counted_but_shown_only_while_the_teacher_wants_them(store):
    store.run(enter_phase, 1, "play")
    hidden = view(play_turn(store, 1, [0, 0, 0, 0, 0]), HOST)
    assert (hidden.shared_points, {score.points for score in hidden.scores}) == (None, {0})
    shown = view(store.send(RULES, 1, c.SetScoring("shared")), HOST)
    assert (shown.shared_points, shown.undoes) == (20, "reveal")
    assert view(store.send(RULES, 1, c.SetScoring("none")), HOST).shared_points is None


def test_an_undo_leaves_the_points_as_the_teacher_wants_them(store):
    store.run(enter_phase, 1, "play")
    play_turn(store, 1, [0, 0, 0, 0, 0])
    version = store.send(RULES, 1, c.SetScoring("shared")).version
    assert store.send(RULES, 1, c.Undo(version)).setup.scoring == "shared"


def test_points_that_were_chosen_in_the_set_up_are_shown(store):
    plan = replace(HER_PLAN, scoring="each")
    seating = {"group_id": 1, "first": None, "table_names": ()}
    store.run(start_lesson, LESSON, plan, [[1, 2, 3]], **seating, language="en")
    assert store.game(RULES, 2).setup.scoring == "each"


def test_a_lesson_is_unfinished_until_its_end_though_its_game_is_over(store):
    def unfinished():
        with store.read() as db:
            return [session.id for session in list_sessions(db, unfinished=True)]

    store.send(RULES, 1, c.End())
    assert unfinished() == [1]
    store.run(finish_lesson, 1)
    assert unfinished() == []


def test_a_finished_lesson_is_reopened_once_at_its_closing_with_its_game_standing_still(store):
    store.run(finish_lesson, 1)
    store.run(reopen_lesson, 1)
    with store.read() as db:
        session, game = get_session(db, 1), store.game(RULES, 1)
    assert (session.phase, view(game, HOST).status) == (LESSON.activities[-1].kind, "paused")
    with pytest.raises(Refusal, match="already moved on"):
        store.run(reopen_lesson, 1)
