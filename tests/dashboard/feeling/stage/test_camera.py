"""The form as a camera fills it in. `tests/dashboard/camera` has the camera itself."""

import json

import pytest

from core.feeling.hosting.camera_cards import NUMBERS, cards_show
from core.feeling.rules import RULES
from core.packs.built_in import built_in_dials
from core.store.groups import create_group
from tests.support.games import FIVE
from tests.support.packs import enter_phase
from tests.support.review import ANGRY, HAPPY, SAD, SCARED
from tests.support.stage_play import (
    STRAIGHT,
    class_at_the_dials,
    hold_up,
    restarted,
    to_the_dials,
    use,
)

TEAMS = [FIVE[:2], FIVE[2:4], FIVE[4:]]
ALL_HAPPY = dict.fromkeys(range(1, 6), HAPPY)


@pytest.fixture
def with_cards(stage, store):
    def start(tables=(FIVE,), way="tables"):
        session = class_at_the_dials(store, "camera", tables, way)
        with store.write() as db:
            cards_show(1).set(db, NUMBERS)
        return stage(session)

    return start


def turn(store):
    return store.game(RULES, 1).turn


def test_going_on_starts_the_camera_and_the_last_card_reveals(with_cards, stage, store):
    shown = with_cards()
    assert (shown.onward, shown.find(".preview")) == ("Read the cards", [])
    assert shown.texts(".names button")[:2] == ["★ Ana #1", "Ben #2"]
    shown.on()
    assert shown.find(".preview")
    assert not stage(1, own=True).find(".preview")  # one window films
    hold_up(shown, {1: SAD, 2: HAPPY, 40: SAD})
    assert shown.texts(".asking") == ["2 of 5 read"]
    hold_up(shown, ALL_HAPPY | {1: SAD})
    assert (shown.screen, turn(store).dials) == ("reveal", ALL_HAPPY | {1: SAD})


def test_going_back_stops_the_camera_and_keeps_what_it_read(with_cards, store):
    shown = with_cards()
    shown.on()
    hold_up(shown, {1: SAD})
    shown.back()
    assert (shown.find(".preview"), turn(store).dials) == ([], {1: SAD})
    shown.press("Read again")
    assert shown.find(".preview")


def test_a_card_in_doubt_holds_up_the_reveal_and_going_on_asks_about_it(with_cards):
    shown = with_cards()
    shown.on()
    hold_up(shown, {1: SAD, 2: SAD})
    hold_up(shown, ALL_HAPPY | {2: "crooked"})
    assert shown.texts(".asking") == ["Hold it straight: Ben"]
    shown.on()
    assert shown.question == "No dial yet from Ben. Reveal without?"
    hold_up(shown, ALL_HAPPY | {2: "turning"})
    assert shown.question


def test_a_frame_that_comes_after_the_reveal_changes_nothing_and_says_nothing(with_cards, store):
    shown = with_cards()
    shown.on()
    late = json.loads(shown.find(".preview")[0].get("data-read")) | {"cards": [[2, SAD, None]]}
    hold_up(shown, ALL_HAPPY)
    shown.send(json.dumps(late), by_hand=False)
    assert (shown.news, turn(store).dials) == (None, ALL_HAPPY)


def test_undoing_a_reveal_does_not_switch_the_camera_on(with_cards):
    shown = with_cards()
    shown.on()
    hold_up(shown, {1: SAD})
    shown.on(2)
    assert shown.screen == "reveal"
    use(shown, None, "Undo the reveal")
    assert (shown.screen, shown.find(".preview")) == ("form", [])


def test_cards_can_be_read_again_when_all_dials_are_in(with_cards, store):
    shown = with_cards()
    shown.on()
    shown.back()
    shown.type(1, 1, 1, 1, 1)
    assert shown.onward == "Reveal"
    shown.press("Read again")
    hold_up(shown, {2: SAD})
    assert turn(store).dials == ALL_HAPPY | {2: SAD}


def test_a_second_photos_later_feelings_win(with_cards, store):
    shown = with_cards()
    hold_up(shown, dict.fromkeys(range(1, 5), HAPPY))
    hold_up(shown, {2: SAD, 3: ANGRY, 5: SCARED})
    assert shown.screen == "reveal"
    assert turn(store).dials == {1: HAPPY, 2: SAD, 3: ANGRY, 4: HAPPY, 5: SCARED}


def test_a_doubt_from_one_photo_stands_when_the_next_does_not_show_that_card(with_cards):
    shown = with_cards()
    hold_up(shown, dict.fromkeys(range(1, 5), HAPPY))
    hold_up(shown, {2: "crooked"})
    hold_up(shown, {5: SAD})
    assert (shown.screen, shown.texts(".asking")) == ("form", ["Hold it straight: Ben"])
    hold_up(shown, {2: SAD})
    assert shown.screen == "reveal"


def test_a_reading_that_has_come_into_doubt_is_never_revealed(with_cards):
    shown = with_cards()
    hold_up(shown, {1: SAD, 2: SAD})
    hold_up(shown, ALL_HAPPY | {1: "crooked", 2: "crooked"})
    shown.on()
    assert "Skip this turn" in shown.question
    shown.back()
    hold_up(shown, {1: SAD})
    shown.on(2)
    assert shown.screen == "reveal"
    assert shown.texts(".results .why")[0] == "passed"


def test_the_camera_leaves_a_dial_that_was_entered_by_hand(with_cards, store):
    shown = with_cards()
    shown.type(SAD + 1)
    shown.on()
    hold_up(shown, ALL_HAPPY)
    assert turn(store).dials == ALL_HAPPY | {1: SAD}


def test_the_camera_stays_chosen_and_the_form_finishes_only_this_turn(stage, visit, store, hub):
    first = stage(class_at_the_dials(store, "form", way="tables"))
    assert first.tools("Dials").texts(".section .chips button") == ["Names", "Camera"]
    first.press("Camera")
    shown = restarted(hub)
    shown.press("Only numbers")
    shown.on()
    hold_up(shown, {1: 0, 2: 3})
    fault = json.loads(shown.find(".preview")[0].get("data-fault")) | {"fault": "lost"}
    shown.send(json.dumps(fault), by_hand=False)
    assert "The camera stopped" in shown.text
    assert (len(shown.find(".names .in")), shown.find(".preview")) == (2, [])
    shown.type(2)
    shown.on(2)
    assert turn(store).dials == {1: 0, 2: 3, 3: 1}
    shown.on(2)
    assert (shown.onward, "The camera stopped" in shown.text) == ("Read the cards", False)

    visit(group=1).press("Start the game")
    next_week = stage(2)
    use(next_week, "Turn", STRAIGHT)
    assert next_week.onward == "Read the cards"


def test_a_team_holds_up_any_members_card_and_they_must_agree(with_cards, store):
    shown = with_cards(TEAMS, "teams")
    shown.on()
    hold_up(shown, {2: SAD, 3: HAPPY, 4: SAD, 5: SAD})
    assert shown.texts(".asking") == ["One card only: Team 2"]
    hold_up(shown, {2: SAD, 3: HAPPY, 4: HAPPY, 5: SAD})
    assert [mood for _, mood in sorted(turn(store).dials.items())] == [SAD, HAPPY, SAD]


def test_a_spare_card_is_lent(with_cards, store):
    shown = with_cards(TEAMS, "teams")
    shown.tools("Dials").submit("Lend this card", player="Ben", card=62)
    assert "61" in shown.news
    shown.submit("Lend this card", player="Ben", card=30)
    assert shown.news == "Ben has card 30 for today."
    hold_up(shown, {2: HAPPY, 30: SAD})
    assert [*turn(store).dials.values()] == [SAD]


def test_a_group_is_asked_once_what_its_cards_show_and_can_change_its_answer(stage, store, hub):
    shown = stage(class_at_the_dials(store, "camera"))
    assert shown.heading == "What is printed on your camera cards?"
    shown.press("8 feelings")
    assert shown.screen == restarted(hub).screen == "form"
    use(shown, "Game", "End the game now", "Play again")
    assert (shown.drawing.session, shown.screen) == (2, "form")
    use(shown, "Dials", "Only numbers")
    with store.read() as db:
        assert cards_show(1).get(db) == NUMBERS


def test_a_clicker_answers_the_question_about_the_cards_and_cannot_pass_it_by(stage, store):
    shown = stage(class_at_the_dials(store, "camera"))
    assert shown.onward == "✓ Only numbers"
    shown.back()
    assert (shown.texts(".marked"), shown.onward) == (["8 feelings"], "✓ 8 feelings")
    shown.on()
    with store.read() as db:
        assert (shown.screen, cards_show(1).get(db)) == ("form", "8")


def test_a_number_that_is_typed_twice_is_nobody_elses(with_cards, store):
    shown = with_cards(way="whole_class")
    shown.type(6)
    for _ in ("before the camera", "while it reads"):
        assert not any(each.get("data-typed") for each in shown.find("button"))
        shown.on()
    assert turn(store).dials == {turn(store).protagonist: 5}


def test_lesson_1s_cards_are_read_in_lesson_6_as_the_feelings_printed_on_them(stage, visit, store):
    with store.write() as db:
        create_group(db, "4B", FIVE)
    screen = visit(group=1)
    screen.choose("What do you have today?", "camera")
    screen.choose("Lessons", "6")
    screen.press("Start lesson 6")
    store.run(enter_phase, 1, "play")
    shown = stage(1)
    shown.press("8 feelings")
    to_the_dials(shown)
    assert "Choose by the feelings on your card" in shown.text
    shown.on()
    assert shown.find(".preview")[0].get("data-sides") == "8"
    hold_up(shown, {1: ANGRY, 2: ANGRY, 3: SAD, 4: SAD, 5: HAPPY})
    game = store.game(RULES, 1)
    felt = [game.setup.dial.moods[mood].key for _, mood in sorted(game.turn.dials.items())]
    assert (len(game.setup.dial) > 8, felt) == (True, ["angry", "angry", "sad", "sad", "happy"])


def test_a_printed_feeling_that_todays_dial_lacks_is_a_doubt(stage, store):
    shown = stage(class_at_the_dials(store, "camera", way="tables"))
    shown.press("16 feelings")
    today = {mood.key for mood in store.game(RULES, 1).setup.dial.moods}
    moods = built_in_dials()["16"].moods
    hold_up(shown, {2: next(side for side, mood in enumerate(moods) if mood.key not in today)})
    assert (shown.texts(".asking"), turn(store).dials) == (["Not on today’s dial: Ben"], {})
