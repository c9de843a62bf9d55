"""Where a pupil sits who comes after the start."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting import actions
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.lessons.teaching import begin_lesson
from core.packs.built_in import built_in_course
from core.store.groups import add_group, add_pupils, keep_apart
from core.store.table_groups import TableGroup, keep_tables
from tests.support.games import play_turn

LATE, UNPLACED = 12, 13
SAVED = [[1, 2, 3], [4, 5, 6, 7, 8, LATE], [9, 10, 11]]
TODAY = [[1, 2, 3], [4, 5, 6, 7, 8], [9, 10, 11]]
WAYS = pytest.mark.parametrize("way", ["tables", "teams"])


def begin(store, way, tables=TODAY):
    with store.write() as db:
        group = add_group(db, "4B")
        add_pupils(db, group, [f"Pupil {number}" for number in range(1, UNPLACED + 1)])
        keep_tables(db, group, [TableGroup("", members) for members in SAVED])
        session = start_session(db, preset_plan("classroom", way), tables, group_id=group)
    return HostedSession(store, session)


def company(hosted, player=LATE):
    places = hosted.teams().values() or [game.present for game in hosted.tables().values()]
    return next(set(people) - {player} for people in places if player in people)


@WAYS
@pytest.mark.parametrize("when", ["warm-up", "play", "another day"])
def test_a_latecomer_goes_to_their_own(store, way, when):
    hosted = begin(store, way)
    if when == "warm-up":
        store.run(begin_lesson, 1, next(iter(built_in_course().values())))
    else:
        play_turn(store, 1, [0] * 3)
    if when == "another day":
        store.run(resume, 1, [*hosted.here(), LATE])
    else:
        store.run(actions.seat, 1, LATE)
    assert company(hosted) == {4, 5, 6, 7, 8}


def test_one_who_comes_in_the_warm_up_plays_the_first_turn(store):
    begin(store, "tables")
    store.run(begin_lesson, 1, next(iter(built_in_course().values())))
    store.run(actions.seat, 1, LATE)
    assert LATE in store.game(RULES, 2).turn.players


@WAYS
def test_one_with_no_table_goes_to_the_smallest(store, way):
    hosted = begin(store, way)
    store.run(actions.seat, 1, UNPLACED)
    assert company(hosted, UNPLACED) == {1, 2, 3}


@WAYS
def test_seats_drawn_at_random_have_no_own_table(store, way):
    hosted = begin(store, way, [[1, 4, 5, 9], [2, 6, 7, 10], [3, 8, 11]])
    store.run(actions.seat, 1, LATE)
    assert company(hosted) == {3, 8, 11}


@WAYS
@pytest.mark.parametrize(("other", "goes_home"), [(4, True), (UNPLACED, False)])
def test_a_wish_to_sit_apart_yields_only_to_the_saved_table(store, way, other, goes_home):
    hosted = begin(store, way, [TODAY[0], [*TODAY[1], UNPLACED], TODAY[2]])
    with store.write() as db:
        keep_apart(db, other, LATE)
    store.run(actions.seat, 1, LATE)
    assert (4 in company(hosted)) == goes_home


def test_one_whose_table_has_finished_plays_at_another(store):
    hosted = begin(store, "tables")
    store.send(RULES, 2, c.End())
    store.run(actions.seat, 1, LATE)
    assert company(hosted) == {1, 2, 3}


def test_one_whom_the_host_moved_returns_to_that_table(store):
    hosted = begin(store, "tables", SAVED)
    store.run(actions.seat, 1, LATE, 3)
    store.run(actions.unseat, 1, LATE)
    store.run(actions.seat, 1, LATE)
    assert company(hosted) == {9, 10, 11}
