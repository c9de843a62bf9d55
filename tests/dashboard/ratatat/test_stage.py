"""The Rat-a-Tat Cat table on the stage."""

import pytest

from core.ratatat import commands as do
from core.ratatat.match import RULES
from core.ratatat.round import legal_moves
from core.store.players import rename_player
from tests.support.matches import store_dealt_match, store_match
from tests.support.room import open_room


@pytest.fixture
def dealt(stage, store):
    """A window whose drawer is open, at the first look of a match of one round."""
    session, _ = store_dealt_match(store, (), ending=("rounds", 1))
    open_room(store, session)
    return stage(session).tools()


def skips(window):
    return [words for words in window.buttons if words.startswith("Skip")]


def cancel_the_round(window):
    window.press("Yes, cancel the round")
    if window.screen == "invitation":
        window.on()


def test_the_host_skips_cancels_and_deals_with_other_rules(dealt):
    dealt.press("Skip Ana")
    assert skips(dealt) == ["Skip Ben", "Skip Chloé"]
    cancel_the_round(dealt)
    dealt.press("For young children: the outer cards stay face up")
    dealt.press("Deal on the devices")
    assert [card.get("alt") for card in dealt.find(".cat-hands img")].count("face down") == 6


def test_one_rule_is_switched_without_the_other(dealt, store):
    cancel_the_round(dealt)
    before = store.game(RULES, 1).options
    dealt.press("The second card of a Draw 2")
    after = store.game(RULES, 1).options
    assert (after.outer_face_up, after.may_discard_second) == (False, not before.may_discard_second)


def test_a_skip_that_is_sent_twice_counts_once(dealt, store):
    for name in ("Ana", "Ben", "Chloé", "Ben"):
        order = dealt.control(f"Skip {name}").get("data-do")
        dealt.send(order)
        after_one = store.game(RULES, 1)
        dealt.send(order)
        assert store.game(RULES, 1) == after_one
    assert skips(dealt) == ["Skip Chloé"]


def test_a_cancelled_round_is_undone_and_redone(dealt, store):
    cards = store.game(RULES, 1).in_play
    cancel_the_round(dealt)
    dealt.press("Go on with round 1")
    assert store.game(RULES, 1).in_play == cards
    dealt.press("Cancel round 1 after all")
    assert store.game(RULES, 1).in_play is None
    assert "Cancel round 1 after all" not in dealt.buttons


def test_an_undone_deal_comes_back_with_the_same_cards(stage, store):
    open_room(store, store_match(store, rounds=[(1, 2, 3)]))
    window = stage(1)
    window.on(2)  # past the code, and deal
    cards = store.game(RULES, 1).in_play
    window.tools().press("Undo the deal of round 2")
    assert (store.game(RULES, 1).in_play, len(store.game(RULES, 1).sheet.lines)) == (None, 1)
    window.press("Bring back the cards of round 2")
    assert store.game(RULES, 1).in_play == cards is not None


def test_the_tab_is_run_again_for_the_end_of_a_round_and_for_no_move_before(dealt, store):
    milestones = []
    while table := (match := store.game(RULES, 1)).in_play:
        milestones.append(dealt.drawing.milestone)
        player = table.waiting_for[0]
        moves = legal_moves(table, player)
        move = next((each for each in moves if type(each).__name__ == "Knock"), moves[0])
        store.send(RULES, 1, do.Play(match.step, player, move))
    assert len(set(milestones)) == 1 < len(milestones)
    assert dealt.drawing.milestone != milestones[0]
    dealt.press("Play again")
    assert dealt.drawing.session == 2


def test_the_tab_is_run_again_for_a_new_name_on_its_sheet(dealt, store):
    before = dealt.drawing.milestone
    with store.write() as db:
        rename_player(db, 1, "Joana")
    assert dealt.drawing.milestone != before


def test_a_timed_match_has_its_clock_which_the_host_stops(stage, store):
    window = stage(store_match(store, ending=("minutes", 20)), own=True)
    assert "data-running" in window.find("time")[0].attrib
    window.tools().press("Pause")
    assert "data-running" not in window.find("time")[0].attrib
    assert "Start the clock" in window.buttons


def test_a_match_with_real_cards_shows_its_standings_on_a_second_screen(stage, store):
    window = stage(store_match(store, rounds=[(9, 0, 7)]), own=True)
    assert window.texts(".cat-standings li") == ["1 Ben 0", "2 Chloé 7", "3 Ana 9"]
    assert window.onward is None
