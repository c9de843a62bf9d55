import pytest
from msgspec.structs import replace

from core.feeling.hosting.plan import last_plan, preset_plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.lessons.teaching import enter_phase, resume_in_its_phase, start_lesson
from core.lessons.unit import unit_lessons
from core.store.groups import add_group, add_pupils
from core.store.sessions import get_session, update_session
from tests.support.games import FIVE

LESSON = unit_lessons()["naming"]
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
