import pytest
import sqlalchemy as sa

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.lesson.lesson import Lesson
from core.lesson.plan import preset_plan, scorings
from core.lesson.start import play_again, start_session
from core.refusal import Refusal
from core.store.library import LEFT_OUT_CARDS
from core.store.schema import kept_apart, players
from tests.support.games import play_turn, start_lesson

CLASSROOM = preset_plan("classroom")


def lesson_of(store, *sizes, plan=CLASSROOM):
    """Pupils get the ids 1, 2, 3… table by table."""
    tables = [[f"Pupil{table}{seat}" for seat in range(size)] for table, size in enumerate(sizes)]
    return start_lesson(store, tables, plan, group="4B")


def seating(lesson):
    return [game.present for game in lesson.tables().values()]


def test_a_latecomer_goes_to_the_smallest_table_and_stops_nobody(store):
    lesson = lesson_of(store, 4, 3)
    store.door.send(RULES, 2, c.SetDials(1, {5: 0, 6: 1}))
    late = lesson.seat_new("Late")
    assert seating(lesson) == [(1, 2, 3, 4), (5, 6, 7, late)]
    assert lesson.tables()[2].turn.dials == {5: 0, 6: 1}


def test_a_latecomer_is_kept_apart_too(store):
    session = lesson_of(store, 4, 4).session
    with store.write() as db:
        db.execute(kept_apart.insert(), {"one": 5, "other": 8})
    lesson = Lesson(store, session.id)
    lesson.unseat(8)
    lesson.seat(8)
    assert lesson.table_of(8) == 1


def test_a_full_table_keeps_no_name(store):
    lesson = lesson_of(store, 8)
    with pytest.raises(Refusal, match="full"):
        lesson.seat_new("Ninth")
    with store.read() as db:
        assert "Ninth" not in db.scalars(sa.select(players.c.name)).all()


def test_half_of_a_move_cannot_be_undone(store):
    lesson = lesson_of(store, 4, 3)
    lesson.seat(4, 2)
    assert seating(lesson) == [(1, 2, 3), (5, 6, 7, 4)]
    assert [game.earlier for game in lesson.tables().values()] == [(), ()]


def test_next_week_goes_on_with_different_pupils_absent(store):
    lesson = lesson_of(store, 5, 4)
    play_turn(store, 1, [0, 0, 1, 2, 0])
    lesson.unseat(2)
    lesson.tell_all(c.CallLastTurn())
    lesson.tell_all(c.Pause(True))
    lesson.resume({1, 2, 3, 4, 5, 6, 7})
    first, second = lesson.tables().values()
    assert (first.present, second.present) == ((1, 2, 3, 4), (6, 7, 5))
    assert first.totals[2] == 5
    assert (first.clock.paused_at, first.clock.last_turn) == (None, False)


def test_a_card_left_out_since_last_week_is_not_played(store):
    lesson = lesson_of(store, 3)
    card = lesson.tables()[1].turn.card
    with store.write() as db:
        LEFT_OUT_CARDS.set(db, frozenset({card}))
    lesson.resume({1, 2, 3})
    game = lesson.tables()[1]
    assert card not in (game.turn.card, *game.deck)


def test_a_team_is_one_seat_and_a_latecomer_joins_the_smallest(store):
    lesson = lesson_of(store, 2, 1, 2, plan=preset_plan("classroom", "teams"))
    late = lesson.seat_new("Late")
    assert list(lesson.teams().values()) == [[1, 2], [3, late], [4, 5]]
    assert seating(lesson) == [tuple(lesson.teams())]


def test_earlier_lessons_decide_who_is_due(store):
    plan = preset_plan("classroom", "whole_class")
    first = lesson_of(store, 10, plan=plan)
    had_a_turn = {play_turn(store, 1, [0] * 10).turn.protagonist for _ in range(7)}
    with store.write() as db:
        second = start_session(db, plan, [range(1, 11)], group_id=first.session.group_id)
    [game] = Lesson(store, second).tables().values()
    assert set(game.seats[:3]) == set(range(1, 11)) - had_a_turn
    assert game.turn.protagonist == game.seats[0]


def test_playing_again_keeps_the_people_and_moves_the_start_on(store):
    lesson = lesson_of(store, 4)
    play_turn(store, 1, [0, 0, 1, 2])
    lesson.tell_all(c.End())
    with store.write() as db:
        again = play_again(db, lesson.session)
    [game] = Lesson(store, again).tables().values()
    assert (game.totals, game.turn.protagonist) == ({1: 0, 2: 0, 3: 0, 4: 0}, 2)


def test_a_lesson_never_ranks_a_whole_class():
    assert "each" not in scorings("classroom", "whole_class") + scorings("circle", "tables")
