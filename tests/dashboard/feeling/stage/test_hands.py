"""A show of hands."""

import pytest

from core.backup.backing_up import back_up
from core.backup.restoring import restore_while_open
from core.feeling import commands as c
from core.feeling.rules import RULES
from core.review.loading import read_history
from core.review.rows import dial_rows
from core.store.sessions import list_sessions
from tests.support.games import play_turn
from tests.support.stage_play import CLASS, class_at_the_dials, count, restarted, ticked, use


@pytest.fixture
def hands(stage, store):
    """A class of 28, about to choose."""
    return stage(class_at_the_dials(store, "hands", [CLASS]))


def turn(store):
    return store.game(RULES, 1).turn


def test_four_different_feelings_cost_ten_presses_and_the_others_are_0(hands, store):
    assert hands.heading.startswith("Choose in secret")
    presses = ["Hands up", "happy", "12", "scared", "3", "sad", "10", "calm", "2", "sad"]
    for words in presses:
        hands.press(words)
    assert (len(presses), hands.screen) == (10, "reveal")
    assert (turn(store).hands, turn(store).mood) == ((12, 0, 0, 3, 0, 10, 0, 2), 5)


def test_feelings_and_counts_are_typed_by_number(hands, store):
    hands.on()
    hands.type(1, 20, 6, 7, 0)
    assert turn(store).hands == (20, 0, 0, 0, 0, 7, 0, 0)
    assert turn(store).dials == {turn(store).protagonist: None}


def test_a_number_typed_while_all_choose_is_the_protagonists_secret(hands, store):
    hands.type(2)
    unseen = hands.drawing.markup
    hands.type(4)
    assert (hands.drawing.markup, "has chosen" in hands.text) == (unseen, True)
    count(hands, happy=27)
    hands.on()
    assert (hands.screen, turn(store).mood) == ("reveal", 3)


def test_the_main_button_says_so_when_it_can_only_skip_and_going_back_keeps_the_count(hands, store):
    count(hands, happy=27)
    assert hands.onward == "Skip this turn"
    hands.on(2)
    assert hands.screen == "void"
    hands.back()
    assert (hands.screen, turn(store).hands[0]) == ("hands", 27)


def test_no_more_hands_are_offered_than_have_yet_to_guess(hands):
    count(hands, happy=24)
    hands.press("sad")
    assert hands.texts(".numbers button") == ["0", "1", "2", "3"]
    hands.send(hands.control("3").get("data-do").replace('"count":3', '"count":4'))
    assert "28 hands, but only 27" in hands.news


def test_a_count_is_changed_or_undone(hands, store):
    count(hands, happy=20, sad=7)
    hands.back()
    count(hands, happy=18)
    assert hands.texts(".dial-badge") == ["18", "7"]
    assert hands.texts(".asking") == ["25 of 27 counted"]
    use(hands, None, "Undo the last count")
    assert turn(store).hands == (20, 0, 0, 0, 0, 7, 0, 0)


def test_going_on_asks_if_no_hand_is_counted_and_says_how_many_are_not(hands):
    hands.on(2)
    assert hands.question == "No hand has been counted. Go on with no guesses?"
    hands.back()
    count(hands, happy=20)
    hands.on()
    assert hands.texts(".warning") == ["Not counted: 7"]
    hands.on()
    assert "has not chosen yet" in hands.question


def test_going_on_asks_about_hands_that_are_missing_beside_the_protagonists_dial(hands, store):
    store.send(RULES, 1, c.SetDials(1, {turn(store).protagonist: 0}))
    count(hands, happy=20)
    hands.on(2)
    assert hands.question == "No dial yet from 7 players. Reveal without?"
    hands.on()
    assert (hands.screen, sum(turn(store).hands)) == ("reveal", 20)


def test_going_back_keeps_the_count(hands, store):
    count(hands, happy=20, sad=7)
    while hands.find(".stage-bar .back"):
        hands.back()
    assert (hands.heading[:16], sum(turn(store).hands)) == ("Choose in secret", 27)


def test_half_a_count_outlasts_a_restart(hands, hub):
    count(hands, happy=12, sad=5)
    again = restarted(hub)
    assert again.texts(".dial-badge") == ["12", "5"]
    assert again.texts(".asking") == ["17 of 27 counted"]


def test_a_count_outlasts_a_change_to_names_and_leaves_out_who_gave_a_dial(hands, store):
    count(hands, happy=12)
    use(hands, "Dials", "Names")
    hands.press("sad")
    hands.press(next(name for name in CLASS if name in hands.buttons))
    use(hands, "Dials", "Hands")
    assert hands.texts(".asking") == ["12 of 26 counted"]


@pytest.mark.parametrize("dial_input", ["hands", "form"])
def test_what_was_entered_belongs_to_its_turn_after_a_restore(stage, store, tmp_path, dial_input):
    shown = stage(class_at_the_dials(store, dial_input))
    play_turn(store, 1, [0] * 5)
    shown.on()
    back_up(store.folder, tmp_path / "backup")
    shown.on()
    if dial_input == "hands":
        count(shown, happy=3, sad=1)
    else:
        shown.press("sad")
        shown.press(shown.texts(".names button")[1])
    restore_while_open(store, tmp_path / "backup")
    shown.on()
    assert (any(turn(store).hands), turn(store).dials, ticked(shown)) == (False, {}, [])
    assert "Who shows" not in shown.text
    assert dial_input == "form" or shown.heading.startswith("Choose in secret")


def test_a_show_of_hands_reaches_the_reveal_the_review_and_the_export(stage, visit, store):
    shown = stage(class_at_the_dials(store, "form"))
    use(shown, "Dials", "Hands")
    count(shown, happy=3, excited=1)
    shown.press("happy")
    assert shown.texts(".shared b") == ["23"]
    assert "3 hands happy 1 hand excited" in visit("review", session=1, ask="turn").text
    with store.read() as db:
        rows = dial_rows(read_history(db, list_sessions(db)), "en")
    guesses = [dict(zip(rows.columns, row, strict=True)) for row in [*rows.values][1:]]
    assert [(row["player"], row["player_id"], row["points"]) for row in guesses] == [
        ("(show of hands)", None, points) for points in (5, 5, 5, 3)
    ]
