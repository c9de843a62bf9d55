import pytest

from core.engine.refusal import Refusal
from core.store.notes import MAX_LENGTH
from tests.support.review import add_note, eventful_game, history_of


def test_a_note_is_one_line_that_can_be_changed_and_removed(store):
    [game] = eventful_game(store).games
    add_note(store, game, 1, "first")
    add_note(store, game, 1, "  Ask\nagain ")
    add_note(store, game, 3, "gone soon")
    add_note(store, game, 3, " ")
    assert history_of(store).notes == {(game, 1): "Ask again"}


def test_a_refused_note_leaves_the_old_one(store):
    [game] = eventful_game(store).games
    add_note(store, game, 1, "kept")
    with pytest.raises(Refusal, match="at most 200"):
        add_note(store, game, 1, "x" * (MAX_LENGTH + 1))
    with pytest.raises(Refusal, match="no longer there"):
        add_note(store, game + 1, 1, "nowhere")
    assert history_of(store).notes == {(game, 1): "kept"}
