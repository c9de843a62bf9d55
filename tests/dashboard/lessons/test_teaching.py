"""Teaching the unit's lessons, from the Play tab to the stage."""

import time

import pytest

from core.feeling.rules import RULES
from core.lessons.progress import chosen_course
from core.packs import library
from core.packs.built_in import built_in_course
from core.store.groups import create_group
from tests.support.stage_play import to_the_dials, use

CLASS = [f"{letter}{ending}" for letter in "BDFGH" for ending in ("ina", "olo")]
LESSONS = [*built_in_course().values()]


@pytest.fixture
def set_up(visit, store):
    with store.write() as db:
        chosen_course(create_group(db, "4B", CLASS)).set(db, "unit")
    return visit(group=1)


def play_a_turn(shown):
    to_the_dials(shown)
    shown.on()
    shown.type(1, 5, 2, 3, 1)  # five hands for the first feeling, three for the second; the first
    assert shown.screen == "reveal"
    assert shown.find(".stage-frame")[0].get("data-sound") is None
    shown.press("Talk about it")


def test_six_weeks_are_taught_by_pressing_what_is_offered(set_up, visit, stage, store):
    for game, lesson in enumerate(LESSONS, start=1):
        screen = visit(group=1)
        screen.mark_absent(CLASS[game])
        screen.press(f"Start lesson {game}")
        assert "learn" not in screen.query
        shown = stage(screen.data("stage")["session"])
        for phase in lesson.activities[:-1]:
            [clock] = shown.find("time")
            assert 0 < float(clock.get("data-ends")) - time.time() <= 60 * phase.minutes
            if phase.kind == "play":
                play_a_turn(shown)
                assert phase.after_reveal["en"] in shown.text
                use(shown, "Lesson", "Next: ")
            else:
                assert shown.heading == phase.for_class["en"]
                shown.on()
        shown.press("Finish the lesson")
        played = store.game(RULES, game)
        assert (played.setup.dial.key, played.ended) == (lesson.dial, "host")
        assert played.turn.card in lesson.cards
    had = visit(group=1).widget("Lessons", "button_group").options
    assert ["✓" in each for each in had] == [True] * 6


def test_a_card_left_out_is_on_no_slide_and_its_stand_in_is_dealt(set_up, stage, store):
    with store.write() as db:
        library.use_shelf(db, "play", False)
        library.use_card(db, "big-parcel", False)
    set_up.press("Start lesson 1")
    shown = stage(1, slide="learn")
    shown.on()
    assert "kite" not in shown.text + shown.find(".learn img")[0].get("src")
    shown.on(4)
    assert "birthday-present" in shown.find(".situation img")[0].get("src")
    shown.tools("Lesson")
    assert ("first of today’s cards" in shown.text, "parcel" in shown.text) == (True, False)
    deck = store.game(RULES, 1).deck
    assert (len(deck), "giant-carrot" in deck, "sandcastle-wave" in deck) == (7, True, False)
