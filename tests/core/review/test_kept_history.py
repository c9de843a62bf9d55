import pytest

from core.groups.erasing import erase_players
from core.review import kept_history as kept
from core.store.sessions import list_sessions
from tests.support.games import host_session, play_turn
from tests.support.review import add_note


@pytest.fixture
def look(store):
    host_session(store, [["Ana", "Ben", "Dev"]])
    play_turn(store, 1, (0, 1, 2))
    with store.read() as db:
        sessions = list_sessions(db)
    return lambda: kept.kept_history(store, sessions)


def test_a_history_is_read_again_only_after_a_change(store, look):
    assert look() is look()
    play_turn(store, 1, (3, 4, 5))
    assert len(look().turns) == 2
    add_note(store, 1, 1, "Ask again")
    assert list(look().notes.values()) == ["Ask again"]
    store.run(erase_players, [1])
    assert look().participants[1][1].name is None
    assert kept.kept_history(store, []).turns == ()


def test_what_was_being_read_during_a_commit_is_not_used_again(store, look, monkeypatch):
    def overtaken(db, sessions):
        monkeypatch.undo()
        history = kept.read_history(db, sessions)
        play_turn(store, 1, (3, 4, 5))
        return history

    monkeypatch.setattr(kept, "read_history", overtaken)
    assert [len(look().turns), len(look().turns)] == [1, 2]
