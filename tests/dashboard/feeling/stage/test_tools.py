"""The drawer's sections for the turn, the dials and the time."""

import time

import pytest

from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.store.notes import read_notes
from tests.support.games import FIVE, host_session, next_turn, play_turn
from tests.support.review import ANGRY, HAPPY, SAD
from tests.support.stage_play import STRAIGHT, class_at_the_dials, reveal, totals, use

CORRECT = "Save the correction"


def title(stage):
    return stage.texts(".situation b")[0]


def note(stage):
    [field] = [each for each in stage.tools("Turn").find("input") if each.get("name") == "text"]
    return field.get("value")


def test_a_dial_is_corrected_and_the_correction_undone(stage, store):
    host_session(store, [FIVE[:4]])
    play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY])
    shown = stage(1).tools("Turn")
    shown.submit(CORRECT, player="Dev", number="excited")
    assert shown.news == "The dial is corrected."
    assert totals(shown) == {"Ana": 5, "Ben": 5, "Chloé": 0, "Dev": 3}
    shown.press("Undo the correction")
    assert totals(shown) == {"Ana": 5, "Ben": 5, "Chloé": 0, "Dev": 0}


def test_a_dial_of_an_earlier_turn_is_corrected_to_a_pass(stage, store):
    host_session(store, [FIVE[:4]])
    play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY])
    play_turn(store, 1, [SAD, SAD, HAPPY, HAPPY])
    stage(1).tools("Turn").submit(CORRECT, turn="Turn 1", player="Ben", number="Pass")
    assert [turn.dials[2] for turn in store.game(RULES, 1).played] == [None, SAD]


def test_a_card_is_swapped_for_another_or_for_a_physical_one_and_back(stage, store):
    host_session(store)
    shown = stage(1).tools("Turn")
    first = title(shown)
    shown.press("Swap the card")
    assert title(shown) != first
    shown.press("Play with physical cards")
    assert title(shown) == "Draw a card from the box"
    assert "Swap the card" not in shown.buttons
    shown.press("Play with physical cards")
    assert store.game(RULES, 1).turn.card


def test_a_pairs_note_stays_in_view_after_a_swap_or_a_chosen_card(stage, store):
    host_session(store, [FIVE[:2]], preset_plan("pair"))
    shown = stage(1).tools("Turn")
    shown.submit("Your note", text="Talked about her brother")
    assert shown.news == "Note saved."
    shown.press("Swap the card")
    assert note(shown) == "Talked about her brother"
    shown.submit("Choose a card", card="The blanket fort")
    assert (title(shown), note(shown)) == ("The blanket fort", "Talked about her brother")
    reveal(shown, 0, 1)
    shown.on(2)
    assert note(shown) == ""
    with store.read() as db:
        assert [*read_notes(db, [1]).values()] == ["Talked about her brother"]


def test_a_class_takes_another_protagonist(stage, store):
    shown = stage(class_at_the_dials(store, "form")).tools("Turn")
    other = next(name for name in FIVE if f"★ {name}" not in shown.buttons)
    shown.submit("Another protagonist", player=other)
    assert f"★ {other}" in shown.buttons


def test_the_story_steps_are_left_out_and_shown_again(stage, store):
    host_session(store)
    shown = stage(1)
    use(shown, "Turn", STRAIGHT)
    assert shown.texts(".roles span") == ["Who is who: Ben", "The other: Chloé", "Story: Dev"]
    use(shown, "Turn", STRAIGHT)
    reveal(shown, *[SAD] * 5)
    use(shown, "Turn", "Next protagonist: Ben")
    assert "Chloé says which" in shown.heading


def test_a_turn_is_voided_and_the_game_ended_early(stage, store):
    host_session(store, [FIVE[:4]])
    store.send(RULES, 1, next_turn(play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY])))
    shown = stage(1)
    use(shown, "Turn", "Void this turn")
    assert shown.heading == "Ben’s turn ends here, with no reveal."
    use(shown, "Game", "End the game now")
    assert "Ana, Ben share the win" in shown.heading
    use(shown, "Screen", "한국어")
    assert shown.heading == "Ana, Ben이 5점으로 함께 이겼어요!"


def test_undo_names_what_it_takes_back_and_takes_it_back_once(stage, store):
    host_session(store)
    play_turn(store, 1, [HAPPY] * 5)
    shown = stage(1).tools("Players")
    shown.press("Dev · 0")
    shown.submit("Rename", name="Devi")
    undo = shown.control("Undo the reveal").get("data-do")
    for _ in range(2):
        shown.send(undo)
    assert (shown.screen, store.game(RULES, 1).version) == ("story", 3)


def test_a_timer_runs_stands_still_in_a_pause_and_is_removed(stage, store):
    host_session(store)
    shown = stage(1).tools("Game")
    assert not shown.find("time")
    shown.submit("Start a timer")
    [clock] = shown.find("time")
    assert 0 < float(clock.get("data-ends")) - time.time() <= 600
    assert (clock.get("data-running"), clock.get("data-zero")) == ("", "Last turn")
    shown.press("Pause")
    assert (shown.screen, shown.find("time")[0].get("data-running")) == ("paused", None)
    shown.on()
    shown.press("Remove the timer")
    assert (shown.screen, shown.find("time")) == ("story", [])


@pytest.mark.parametrize(("minutes", "answer"), [(0, "cannot run"), ("1.5", "could not be read")])
def test_a_timer_that_cannot_be_is_refused_in_words(stage, store, minutes, answer):
    host_session(store)
    shown = stage(1).tools("Game")
    shown.submit("Start a timer", minutes=minutes)
    assert (answer in shown.news, shown.find("time")) == (True, [])


def test_the_last_turn_is_called_and_called_off(stage, store):
    host_session(store)
    play_turn(store, 1, [HAPPY] * 5)
    shown = stage(1)
    shown.on()
    use(shown, "Game", "Make this the last turn")
    assert shown.onward == "Finish the game"
    use(shown, "Game", "Play on after this turn")
    assert shown.onward == "Next protagonist: Ben"


def test_the_drawer_explains_the_feelings_and_leads_home(stage, store):
    host_session(store)
    shown = stage(1).tools("Dials")
    assert "I do not feel safe and I want to hide." in shown.texts(".section dd")
    assert shown.control("Home").get("href") == "/"
