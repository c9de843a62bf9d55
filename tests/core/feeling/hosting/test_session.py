from random import Random

import pytest
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling.hosting.actions import seat, tell_all, unseat
from core.feeling.hosting.decks import set_card_used
from core.feeling.hosting.guests import seat_new
from core.feeling.hosting.plan import preset_plan, scorings
from core.feeling.hosting.resuming import expected, resume
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import play_again, start_session
from core.feeling.rules import RULES
from core.packs.library import LEFT_OUT_CARDS
from core.store.groups import add_pupils, keep_apart, set_list
from core.store.schema import kept_apart, players
from tests.support.games import host_session, play_turn

CLASSROOM = preset_plan("classroom")
TEAMS = preset_plan("classroom", "teams")


def session_of(store, *sizes, plan=CLASSROOM):
    """Pupils get the ids 1, 2, 3… table by table."""
    tables = [[f"Pupil{table}{seat}" for seat in range(size)] for table, size in enumerate(sizes)]
    return host_session(store, tables, plan, group="4B")


def seating(hosted):
    return [game.present for game in hosted.tables().values()]


def test_a_latecomer_goes_to_the_smallest_table_and_stops_nobody(store):
    hosted = session_of(store, 4, 3)
    store.send(RULES, 2, c.SetDials(1, {5: 0, 6: 1}))
    late = store.run(seat_new, hosted.session.id, "Late")
    assert seating(hosted) == [(1, 2, 3, 4), (5, 6, 7, late)]
    assert hosted.tables()[2].turn.dials == {5: 0, 6: 1}


def test_a_latecomer_is_kept_apart_too(store):
    session = session_of(store, 4, 4).session
    with store.write() as db:
        db.execute(kept_apart.insert(), {"one": 5, "other": 8})
    hosted = HostedSession(store, session.id)
    store.run(unseat, hosted.session.id, 8)
    store.run(seat, hosted.session.id, 8)
    assert hosted.table_of(8) == 1


def test_a_full_table_keeps_no_name(store):
    hosted = session_of(store, 8)
    with pytest.raises(Refusal, match="full"):
        store.run(seat_new, hosted.session.id, "Ninth")
    with store.read() as db:
        assert "Ninth" not in db.scalars(sa.select(players.c.name)).all()


def test_half_of_a_move_cannot_be_undone(store):
    hosted = session_of(store, 4, 3)
    store.run(seat, hosted.session.id, 4, 2)
    assert seating(hosted) == [(1, 2, 3), (5, 6, 7, 4)]
    assert [game.earlier for game in hosted.tables().values()] == [(), ()]


def test_next_week_goes_on_with_different_pupils_absent(store):
    hosted = session_of(store, 5, 4)
    play_turn(store, 1, [0, 0, 1, 2, 0])
    store.run(unseat, hosted.session.id, 2)
    store.run(tell_all, hosted.session.id, c.CallLastTurn())
    store.run(tell_all, hosted.session.id, c.Pause(True))
    store.run(resume, hosted.session.id, {1, 2, 3, 4, 5, 6, 7})
    first, second = hosted.tables().values()
    assert (first.present, second.present) == ((1, 2, 3, 4), (6, 7, 5))
    assert first.totals[2] == 5
    assert (first.clock.paused_at, first.clock.last_turn) == (None, False)


def test_a_card_left_out_since_last_week_is_not_played(store):
    hosted = session_of(store, 3)
    card = hosted.tables()[1].turn.card
    with store.write() as db:
        LEFT_OUT_CARDS.set(db, frozenset({card}))
    store.run(resume, hosted.session.id, {1, 2, 3})
    game = hosted.tables()[1]
    assert card not in (game.turn.card, *game.deck)


def test_a_team_is_one_seat_and_a_latecomer_joins_the_smallest(store):
    hosted = session_of(store, 2, 1, 2, plan=TEAMS)
    late = store.run(seat_new, hosted.session.id, "Late")
    assert list(hosted.teams().values()) == [[1, 2], [3, late], [4, 5]]
    assert seating(hosted) == [tuple(hosted.teams())]


def test_earlier_lessons_decide_who_is_due(store):
    plan = preset_plan("classroom", "whole_class")
    first = session_of(store, 10, plan=plan)
    had_a_turn = {play_turn(store, 1, [0] * 10).turn.protagonist for _ in range(7)}
    with store.write() as db:
        second = start_session(db, plan, [range(1, 11)], group_id=first.session.group_id)
    [game] = HostedSession(store, second).tables().values()
    assert set(game.seats[:3]) == set(range(1, 11)) - had_a_turn
    assert game.turn.protagonist == game.seats[0]


def test_playing_again_keeps_the_people_and_moves_the_start_on(store):
    hosted = session_of(store, 4)
    play_turn(store, 1, [0, 0, 1, 2])
    [game] = again(store, hosted).tables().values()
    assert (game.totals, game.turn.protagonist) == ({1: 0, 2: 0, 3: 0, 4: 0}, 2)


def test_a_lesson_never_ranks_a_whole_class():
    assert "each" not in scorings("classroom", "whole_class") + scorings("circle", "tables")


def again(store, hosted):
    store.run(tell_all, hosted.session.id, c.End())
    with store.write() as db:
        session_id = play_again(db, hosted.session)
    return HostedSession(store, session_id)


def test_a_pupil_from_a_finished_table_sits_at_one_table_only(store):
    hosted = session_of(store, 4, 3)
    store.send(RULES, 1, c.End())
    store.run(seat, hosted.session.id, 1, 2)
    assert seating(hosted) == [(2, 3, 4), (5, 6, 7, 1)]
    assert hosted.tables()[1].played == ()
    assert seating(again(store, hosted)) == [(2, 3, 4), (5, 6, 7, 1)]


def test_a_short_table_does_not_keep_the_class_from_playing_again(store):
    hosted = session_of(store, 3, 3, 3)
    store.run(unseat, hosted.session.id, 9)
    with store.write() as db:
        keep_apart(db, 1, 8)
    tables = seating(again(store, hosted))
    assert [len(table) for table in tables] == [4, 4]
    assert sorted(sum(tables, ())) == list(range(1, 9))
    assert not any({1, 8} <= set(table) for table in tables)


def test_a_class_that_plays_again_goes_on_with_those_who_are_due(store):
    hosted = session_of(store, 6, plan=preset_plan("classroom", "whole_class"))
    first = [play_turn(store, 1, [0] * 6).turn.protagonist for _ in range(3)]
    [table] = again(store, hosted).session.games
    second = [play_turn(store, table, [0] * 6).turn.protagonist for _ in range(3)]
    assert sorted(first + second) == [1, 2, 3, 4, 5, 6]


def test_a_table_is_over_when_its_last_pupil_has_moved(store):
    hosted = session_of(store, 3, 3)
    for pupil in (4, 5, 6):
        store.run(seat, hosted.session.id, pupil, 1)
    assert list(hosted.in_play()) == [1]


def test_a_latecomer_is_not_sent_to_an_empty_table(store):
    hosted = session_of(store, 4, 3)
    store.run(resume, hosted.session.id, {1, 2, 3})
    assert hosted.table_of(store.run(seat_new, hosted.session.id, "Late")) == 1


def test_seating_a_pupil_twice_does_not_move_them(store):
    hosted = session_of(store, 8, 3)
    store.run(seat, hosted.session.id, 8)
    assert hosted.table_of(8) == 1


def test_next_week_two_short_tables_become_one(store):
    hosted = session_of(store, 3, 3)
    store.run(resume, hosted.session.id, {1, 2, 4, 5})
    [game] = hosted.in_play().values()
    assert sorted(game.present) == [1, 2, 4, 5]


def test_too_many_for_next_week_are_refused_before_anyone_is_moved(store):
    hosted = session_of(store, 5)
    with store.write() as db:
        others = add_pupils(db, 1, ["A", "B", "C", "D", "E"])
    before = hosted.tables()
    with pytest.raises(Refusal, match="Untick 1"):
        store.run(resume, hosted.session.id, {2, 3, 4, 5, *others})
    assert hosted.tables() == before


def test_nobody_waits_for_a_team_whose_members_are_all_away(store):
    hosted = session_of(store, 2, 1, 2, 2, plan=TEAMS)
    first, second, *rest = teams = hosted.tables()[1].seats
    play_turn(store, 1, [0, 0, 4, 4])
    store.run(unseat, hosted.session.id, 3)
    assert seating(hosted) == [(first, *rest)]
    store.run(seat, hosted.session.id, 3)
    assert (seating(hosted), hosted.tables()[1].totals[second]) == ([teams], 5)


def test_next_week_an_empty_third_team_gets_a_member(store):
    hosted = session_of(store, 3, 1, 1, plan=TEAMS)
    store.run(resume, hosted.session.id, {1, 2, 3, 4})
    assert list(hosted.teams().values()) == [[1, 2], [4], [3]]
    assert not hosted.tables()[1].short_of_players


def test_a_removed_team_comes_back_as_a_seat_with_its_members(store):
    hosted = session_of(store, 1, 1, 1, 2, plan=TEAMS)
    teams = hosted.teams()
    store.run(unseat, hosted.session.id, max(teams))
    assert hosted.here() == {1, 2, 3}
    store.run(seat, hosted.session.id, max(teams))
    assert (hosted.teams(), seating(hosted)) == (teams, [tuple(teams)])


def test_a_card_left_out_during_a_lesson_is_not_dealt(store, monkeypatch):
    with monkeypatch.context() as last_week:
        last_week.setattr("core.feeling.hosting.start.this_moment", lambda: Moment(1, Random()))
        resting = session_of(store, 3)
    hosted = session_of(store, 3)
    card = hosted.tables()[2].turn.card
    store.run(set_card_used, card, False)
    game = hosted.tables()[2]
    assert card not in (game.turn.card, *game.deck)
    assert resting.tables()[1].version == 1


def test_next_week_the_whole_list_is_expected_only_if_it_fits(store):
    hosted = session_of(store, 5)
    with store.write() as db:
        others = add_pupils(db, 1, ["A", "B", "C", "D"])
    assert expected(hosted) == {1, 2, 3, 4, 5}
    with store.write() as db:
        set_list(db, 1, [2, 3, 4, 5, *others])
    assert expected(hosted) == {2, 3, 4, 5, *others}


def test_a_team_with_nobody_in_it_is_not_let_back_in(store):
    hosted = session_of(store, 1, 1, 1, 1, plan=TEAMS)
    [team, *_] = hosted.teams()
    store.run(unseat, hosted.session.id, 1)
    with pytest.raises(Refusal, match="Nobody is in this team"):
        store.run(seat, hosted.session.id, team)
