"""A pupil who changes table takes their points and turns along, and is counted once."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from core.engine.audience import HOST, Seat
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.finale import Together
from core.feeling.hosting.actions import revise, seat, tell_all, undo, unseat
from core.feeling.hosting.guests import unseat_guest
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.feeling.state import Ending, turns_had
from core.feeling.views import view
from core.feeling.wording import outcome
from core.review.rows import attendance_rows, dial_rows
from tests.support.games import forget_games, host_session, next_turn, play_turn
from tests.support.review import history_of

MIA = 1
EVERYONE_ONCE = replace(preset_plan("classroom"), scoring="each")


def after_mias_turn(store, plan=EVERYONE_ONCE, moods=(0, 0, 4, 4)):
    """Pupils 1 to 4, 5 to 7 and 8 to 10 at tables 1, 2 and 3. Mia has 5 points, and so has 2."""
    tables = [["Mia", "Ben", "Cy", "Dev"], ["Eva", "Flo", "Gus"], ["Hal", "Ida", "Jo"]]
    hosted = host_session(store, tables, plan, group="4B")
    play_turn(store, 1, moods)
    return hosted


def move(store, hosted, table, pupil=MIA):
    store.run(seat, hosted.session.id, pupil, table)


def mias_points(hosted):
    """By each table whose standings list her."""
    return {
        table: each.points
        for table, game in hosted.tables().items()
        for each in view(game, HOST).standings
        if each.player == MIA
    }


def miss(store, table):
    """Play a turn in which nobody scores."""
    game = store.game(RULES, table)
    if game.turn.closed:
        game = store.send(RULES, table, next_turn(game))
    moods = [0 if player == game.turn.protagonist else 4 for player in game.turn.players]
    return play_turn(store, table, moods)


def play_out(store, table):
    turns = (miss(store, table) for _ in range(8))
    game = next(game for game in turns if game.is_finished(0))
    return store.send(RULES, table, next_turn(game))


def test_her_points_and_her_turn_go_with_her(store):
    hosted = after_mias_turn(store)
    move(store, hosted, 2)
    forget_games(store)
    assert mias_points(hosted) == {2: 5}
    assert view(hosted.tables()[2], Seat(MIA)).standings[0].player == MIA
    games = [play_out(store, table) for table in (1, 2, 3)]
    assert [turn.protagonist for game in games for turn in game.played] == [*range(1, 11)]
    assert [each.player for each in view(games[1], HOST).winners] == [MIA]


def test_the_ending_and_the_exports_count_her_once(store):
    hosted = after_mias_turn(store, replace(EVERYONE_ONCE, ending=Ending()))
    move(store, hosted, 2)
    assert MIA in [miss(store, 2).turn.protagonist for _ in range(8)]
    store.run(tell_all, hosted.session.id, c.End())
    together = sum((view(game, HOST).together for game in hosted.tables().values()), Together())
    assert len(together.protagonists) == 4
    history = history_of(store)
    assert [row[3] for row in attendance_rows(history, "en").values if row[2] == "Mia"] == [2]
    assert len({row[5] for row in dial_rows(history, "en", anonymous=True).values}) == 7


def test_where_turns_go_round_without_end_she_waits_for_the_others(store):
    hosted = after_mias_turn(store, replace(EVERYONE_ONCE, ending=Ending()))
    move(store, hosted, 2)
    assert [miss(store, 2).turn.protagonist for _ in range(7)] == [5, 6, 7, 5, 6, 7, MIA]


@pytest.mark.parametrize("last", [1, 3])
def test_moving_on_or_back_counts_each_point_once(store, last):
    hosted = after_mias_turn(store)
    move(store, hosted, 2)
    miss(store, 2)  # it began without her
    play_turn(store, 2, (4, 0, 4, 1))
    move(store, hosted, last)
    assert mias_points(hosted) == {last: 8}
    assert hosted.tables()[last].turns_offered()[MIA] == 1


def test_one_who_leaves_after_a_move_comes_back_to_her_new_table(store):
    hosted = after_mias_turn(store)
    move(store, hosted, 2)
    store.run(unseat, hosted.session.id, MIA)
    store.run(seat, hosted.session.id, MIA)
    assert (hosted.table_of(MIA), mias_points(hosted)) == (2, {2: 5})
    store.run(unseat_guest, hosted.session.id, MIA)
    assert mias_points(hosted) == {2: 5}
    move(store, hosted, 3)
    assert mias_points(hosted) == {3: 5}


def test_a_correction_at_her_old_table_reaches_her_and_so_does_its_undo(store):
    hosted = after_mias_turn(store)
    move(store, hosted, 2)
    move(store, hosted, 3)
    miss(store, 3)
    store.run(revise, hosted.session.id, 1, c.CorrectDial(1, 2, 1))
    assert mias_points(hosted) == {3: 3}
    store.run(undo, hosted.session.id, 3, hosted.tables()[3].version)
    assert mias_points(hosted) == {3: 3}
    store.run(undo, hosted.session.id, 1, hosted.tables()[1].version)
    assert mias_points(hosted) == {3: 5}


def test_a_win_that_rested_on_a_wrong_dial_at_her_old_table_is_judged_again(store):
    hosted = after_mias_turn(store, replace(EVERYONE_ONCE, ending=Ending(target=5)))
    move(store, hosted, 2)
    assert play_out(store, 2).ended
    store.run(revise, hosted.session.id, 1, c.CorrectDial(1, 2, 1))
    assert not hosted.tables()[2].ended


def test_a_finished_game_keeps_its_result_and_she_takes_only_her_turn(store):
    hosted = after_mias_turn(store)
    play_out(store, 1)
    move(store, hosted, 2)
    assert mias_points(hosted) == {1: 5, 2: 0}
    assert MIA not in [turn.protagonist for turn in play_out(store, 2).played]


def test_the_last_to_leave_a_table_takes_her_points_too(store):
    hosted = after_mias_turn(store)
    for pupil in (2, 3, 4, MIA):
        move(store, hosted, 2, pupil)
    assert (mias_points(hosted), [*hosted.in_play()]) == ({2: 5}, [2, 3])
    assert "Thank" in outcome(view(hosted.tables()[1], HOST), {}, "en")


def test_a_shared_score_stays_with_its_table(store):
    hosted = after_mias_turn(store, preset_plan("classroom"))
    move(store, hosted, 2)
    assert [view(game, HOST).shared_points for game in hosted.tables().values()] == [10, 0, 0]


def test_a_move_that_an_earlier_release_stored_stays_as_it_was_played(store):
    hosted = after_mias_turn(store)
    store.send(RULES, 2, c.Join(MIA))
    store.send(RULES, 1, c.Leave(MIA))
    store.run(revise, hosted.session.id, 1, c.CorrectDial(1, 2, 1))
    assert mias_points(hosted) == {1: 3, 2: 0}


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLASSES", "3"))))
def test_however_pupils_move_each_point_and_each_turn_counts_once(store, seed):
    random, hosted = Random(seed), after_mias_turn(store, replace(Plan(), ending=Ending(target=12)))
    session = hosted.session.id
    for _ in range(60):
        table, game = random.choice([*hosted.tables().items()])
        pupil, turn = random.randint(1, 10), game.turn
        dials = {player: random.randrange(3) for player in turn.players}
        play = next_turn(game) if turn.closed else c.Reveal(turn.deal, dials)
        correction = c.CorrectDial(random.randint(1, turn.number), pupil, random.randrange(8))
        action, *arguments = random.choice(
            [
                *[(lambda work, _, *sent: work.send(RULES, *sent), table, play)] * 4,
                *[(seat, pupil, table), (revise, table, correction)] * 2,
                *[(unseat, pupil), (undo, table, game.version)],
            ]
        )
        with suppress(Refusal):
            store.run(action, session, *arguments)
        games = hosted.tables().values()
        won = sum((Counter(game.totals) for game in games), Counter())
        assert sum((Counter(game.points) for game in games), Counter()) == won
        had = turns_had(turn for game in games for turn in game.played)
        assert all(game.turns_offered()[p] == had[p] for game in games for p in game.present)
