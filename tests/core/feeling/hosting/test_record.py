"""Who held a role, who was in a team and on which day are recorded as they happen."""

import time
from datetime import timedelta

import pytest

from core.engine.audience import HOST
from core.feeling import commands as c
from core.feeling.hosting import actions, guests
from core.feeling.hosting.due import earlier_turns
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.feeling.views import view
from core.review.roles import roles_held
from core.store.groups import add_pupils
from core.store.players import session_names
from dashboard.review.paper.report import report_html
from tests.support.games import FIVE, host_session, next_turn, play_turn
from tests.support.review import NOON, WEEK, add_note, history_of

ANA, BEN, CHLOE, DEV, HARAM, FLO = range(1, 7)
TEAMS = [["Ana", "Ben"], ["Chloé", "Dev"], ["하람", "Flo"]]


@pytest.fixture
def set_time(monkeypatch):
    def set_to(seconds):
        monkeypatch.setattr(time, "time", lambda: seconds)

    set_to(NOON)
    return set_to


def turns_in_review(store):
    held = roles_held(history_of(store), "en")
    return {name: roles["protagonist"] for name, roles in held.items() if roles["protagonist"]}


def go_on(store):
    return store.send(RULES, 1, next_turn(store.game(RULES, 1)))


@pytest.mark.parametrize("way", ["tables", "whole_class"])
def test_a_pupil_who_is_absent_when_their_turn_resumes_is_still_due(store, way):
    hosted = host_session(store, plan=preset_plan("classroom", way), group="4B")
    play_turn(store, 1, [0] * 5)
    absent = go_on(store).turn.protagonist
    store.run(resume, 1, hosted.here() - {absent})
    game = store.game(RULES, 1)
    assert (game.turn.number, game.turn.voided) == (2, False)
    assert game.turn.protagonist != absent
    assert FIVE[absent - 1] not in turns_in_review(store)

    play_turn(store, 1, [0] * 4)
    store.run(actions.seat, 1, absent)
    for _ in range(3):
        play_turn(store, 1, [0] * 5)
    assert turns_in_review(store) == dict.fromkeys(FIVE, 1)


def test_a_teams_turn_counts_for_those_who_were_in_it_then(store):
    hosted = host_session(store, TEAMS, preset_plan("classroom", "teams"), group="4B")
    play_turn(store, 1, [0, 1, 2])
    with store.write() as db:
        [ida] = add_pupils(db, 1, ["Ida"])
    store.run(resume, 1, [CHLOE, DEV, HARAM, FLO, ida])
    assert [ida] in hosted.teams().values()
    assert turns_in_review(store) == {"Ana": 1, "Ben": 1}


def test_review_and_the_next_game_agree_on_who_is_due_after_teams(store):
    host_session(store, TEAMS, preset_plan("classroom", "teams"), group="4B")
    play_turn(store, 1, [0, 1, 2])
    play_turn(store, 1, [0, 1, 2])
    with store.write() as db:
        assert earlier_turns(db, 1) == dict.fromkeys([ANA, BEN, CHLOE, DEV], 1)
        plan = preset_plan("classroom", "whole_class")
        session = start_session(db, plan, [range(1, 7)], group_id=1)
    [game] = HostedSession(store, session).tables().values()
    assert set(game.due_first()[:2]) == {HARAM, FLO}
    assert turns_in_review(store).keys() == {"Ana", "Ben", "Chloé", "Dev"}


def test_a_turn_has_its_own_day_and_waiting_starts_again(store, set_time):
    hosted = host_session(store, group="4B")
    play_turn(store, 1, [0] * 5)
    go_on(store)
    set_time(NOON + WEEK)
    store.run(resume, 1, hosted.here())
    assert view(store.game(RULES, 1), HOST).since == NOON + WEEK

    play_turn(store, 1, [0] * 5)
    add_note(store, 1, 2, "About the bench")
    history = history_of(store)
    first, second = history.turns
    assert second.day - first.day == timedelta(7)
    assert history.between(second.day, None).turns == (second,)
    assert f"{first.day} to {second.day}" in report_html(history, "en")


def test_a_note_stays_with_its_story(store):
    host_session(store)
    play_turn(store, 1, [0] * 5)
    play_turn(store, 1, [0] * 5)
    add_note(store, 1, 2, "About the bench")
    for _ in range(2):
        store.run(actions.undo, 1, 1, store.game(RULES, 1).version)
    play_turn(store, 1, [1] * 5)
    history = history_of(store)
    assert [history.note(turn) for turn in history.turns] == [None, None]


def test_a_name_added_twice_and_undone_leaves_the_plain_name(store):
    host_session(store, [["윤서", "Ben", "Dev"]])
    store.run(guests.seat_new, 1, "윤서")
    store.run(actions.undo, 1, 1, store.game(RULES, 1).version)
    with store.read() as db:
        assert [*session_names(db, 1, "en").values()] == ["윤서", "Ben", "Dev"]


def test_each_session_keeps_its_own_pace(store):
    for _ in range(2):
        store.run(actions.tell_all, host_session(store).session.id, c.SetPace(True))
    assert [store.game(RULES, game).straight_to_dials for game in (1, 2)] == [True, True]
