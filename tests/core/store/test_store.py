from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.rules import RULES
from core.store.players import rename_player, session_names
from core.store.schema import events
from core.store.sessions import list_sessions
from core.store.store import Change, Store
from core.store.unit_of_work import GameCommand, UnitOfWork
from tests.support.games import FIVE, forget_games, host_session, next_turn, play_turn


@pytest.fixture
def game(store):
    return host_session(store).session.games[0]


def reopened(store, game):
    again = Store(store.folder)
    try:
        return again.game(RULES, game)
    finally:
        again.close()


def test_what_was_answered_is_there_after_reopening(store, game):
    played = play_turn(store, game, [0, 0, 1, None, 4])
    assert reopened(store, game) == played


def test_a_repeated_command_counts_once_even_after_a_restart(store, game):
    lock = GameCommand(RULES, game, c.SetDials(1, {2: 3}), "lock-1")
    assert store.send_each([lock, lock]) == [None, None]
    store.send_each([GameCommand(RULES, game, c.SetDials(1, {2: 4}), "lock-2")])
    store.send_each([lock])
    forget_games(store)
    store.send_each([lock])
    state = store.game(RULES, game)
    assert (state.version, state.turn.dials) == (3, {2: 4})


def test_next_from_many_tabs_at_once_moves_on_once(store, game):
    command = GameCommand(RULES, game, next_turn(play_turn(store, game, [0] * 5)))
    with ThreadPoolExecutor(8) as tabs:
        answers = list(tabs.map(lambda _: store.send_each([command])[0], range(8)))
    assert answers.count(None) == 1
    assert reopened(store, game).turn.number == 2


def test_commands_that_share_a_commit_get_their_own_answers(store, game):
    heard = []
    store.subscribers.append(heard.append)
    commands = [GameCommand(RULES, game, c.SetDials(1, {p: 0})) for p in (1, 99, 2)]
    answers = store.send_each(commands)
    assert [answer and answer.code for answer in answers] == [None, "game.not_playing", None]
    assert heard == [Change(frozenset([game]), shared_rows=False)]


def test_commands_sent_together_stand_or_fall_together(store, game):
    with pytest.raises(Refusal):
        store.run(UnitOfWork.send, RULES, game, *(c.SetDials(1, {p: 0}) for p in (1, 99)))
    assert store.game(RULES, game).turn.dials == reopened(store, game).turn.dials == {}


def test_a_session_is_unfinished_until_it_ends_and_again_after_undo(store, game):
    def unfinished():
        with store.read() as db:
            return len(list_sessions(db, unfinished=True))

    ended = store.send(RULES, game, c.End())
    assert unfinished() == 0
    store.send(RULES, game, c.Undo(ended.version))
    assert unfinished() == 1


def test_events_hold_no_names_so_renaming_is_one_change(store, game):
    play_turn(store, game, [0] * 5)
    with store.write() as db:
        rename_player(db, 2, " ana ")
        bodies = " ".join(db.scalars(sa.select(events.c.body)))
        names = session_names(db, 1, "en")
    assert not any(name in bodies for name in FIVE)
    assert list(names.values()) == ["Ana 1", "ana 2", "Chloé", "Dev", "하람"]
