"""A note belongs to its turn, not to one deal of it."""

import pytest

from core.engine.audience import FromDevice, Seat
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions, decks
from core.feeling.hosting.notes import set_turn_note, turn_note
from core.feeling.rules import RULES
from core.groups.erasing import mentions_to_offer
from core.review.rows import dial_rows
from core.store.notes import read_notes, set_note
from tests.support.games import forget_games, host_session, next_turn, play_turn
from tests.support.review import history_of

ANA, BEN = 1, 2
NOTE = "About the bench"

SWAPS = {
    "by the host": lambda w, turn: w.send(RULES, 1, c.SwapCard(turn.deal, turn.step)),
    "by a device": lambda w, turn: w.send(
        RULES, 1, FromDevice(Seat(ANA), c.SwapCard(turn.deal, turn.step))
    ),
    "by the Library": lambda w, turn: decks.set_card_used(w, turn.card, False),
    "to the box's cards": lambda w, _: decks.use_physical_cards(w, 1, True),
    "of the protagonist": lambda w, turn: w.send(RULES, 1, c.PickProtagonist(turn.deal, BEN)),
    "as the protagonist leaves": lambda w, _: actions.unseat(w, 1, ANA),
}


def turn(store):
    return store.game(RULES, 1).turn


def swap(store, how="by the host"):
    before = turn(store)
    store.run(SWAPS[how], before)
    assert turn(store).deal != before.deal


def undo(store):
    store.run(actions.undo, 1, 1, store.game(RULES, 1).version)


def reviewed(store):
    history = history_of(store)
    shown, rows = [history.note(each) for each in history.turns], dial_rows(history, "en")
    assert {row[[*rows.columns].index("note")] for row in rows.values} == set(shown)
    return shown


@pytest.fixture(autouse=True)
def game(store):
    host_session(store)


@pytest.mark.parametrize("how", SWAPS)
def test_a_note_outlasts_a_swap_and_reaches_review(store, how):
    store.run(set_turn_note, 1, turn(store).deal, NOTE)
    swap(store, how)
    forget_games(store)
    assert turn_note(store, 1) == NOTE
    play_turn(store, 1, [0] * len(turn(store).players))
    assert reviewed(store) == [NOTE]


@pytest.mark.parametrize("how", SWAPS)
def test_a_note_outlasts_the_undoing_of_an_earlier_swap(store, how):
    swap(store, how)
    store.run(set_turn_note, 1, turn(store).deal, NOTE)
    undo(store)
    assert turn_note(store, 1) == NOTE


def test_a_note_that_was_being_typed_during_a_swap_is_kept(store):
    seen = turn(store).deal
    swap(store, "by a device")
    store.run(set_turn_note, 1, seen, NOTE)
    assert turn_note(store, 1) == NOTE


def test_a_note_never_lands_on_the_next_turn(store):
    seen = turn(store).deal
    store.run(set_turn_note, 1, seen, NOTE)
    store.send(RULES, 1, next_turn(play_turn(store, 1, [0] * 5)))
    store.run(set_turn_note, 1, seen, "Late")
    assert (turn_note(store, 1), reviewed(store)) == ("", ["Late"])
    with pytest.raises(Refusal) as refused:
        store.run(set_turn_note, 1, 999, "Of no turn")
    assert refused.value.code == "game.stale"


def test_review_edits_the_note_that_the_game_shows(store):
    store.run(set_turn_note, 1, turn(store).deal, NOTE)
    swap(store)
    deal = play_turn(store, 1, [0] * 5).turn.deal
    store.run(set_turn_note, 1, deal, "Edited")
    assert (turn_note(store, 1), reviewed(store)) == ("Edited", ["Edited"])
    play_turn(store, 1, [0] * 5)
    store.run(set_turn_note, 1, deal, "")
    assert reviewed(store) == [None, None]


def test_a_note_that_is_stored_under_a_later_deal_is_shown_and_can_be_removed(store):
    swap(store)
    deal = play_turn(store, 1, [0] * 5).turn.deal
    with store.write() as db:
        set_note(db, 1, 1, "Before the swap")
        set_note(db, 1, deal, NOTE)
    assert (turn_note(store, 1), reviewed(store)) == (NOTE, [NOTE])
    store.run(set_turn_note, 1, deal, "")
    with store.read() as db:
        assert read_notes(db, [1]) == {}


def test_erasing_a_protagonist_offers_the_note_from_before_a_swap(store):
    store.run(set_turn_note, 1, turn(store).deal, NOTE)
    swap(store)
    with store.read() as db:
        assert [each.kind for each in mentions_to_offer(db, [ANA])] == ["note"]
