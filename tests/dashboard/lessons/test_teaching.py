"""Teaching the unit's lessons from the Play tab."""

import pytest

from core.feeling.rules import RULES
from core.language import translate
from core.lessons.unit import unit_lessons
from core.packs import library
from core.store.groups import create_group

CLASS = [f"{letter}{ending}" for letter in "BDFGH" for ending in ("ina", "olo")]
LESSONS = [*unit_lessons().values()]


@pytest.fixture
def set_up(visit, store):
    with store.write() as db:
        create_group(db, "4B", CLASS)
    return visit(group=1)


def go_on(screen):
    screen.press(next(each for each in screen.buttons if each.startswith("Next: ")))


def play_a_turn(screen, store, game):
    screen.press("Go straight to the dials, every turn")
    hands = [0] * len(store.game(RULES, game).setup.dial)
    screen.answer("hands", "submit", {"mood": 0, "hands": [5, 3, *hands[2:]]})
    assert screen.count("bidi_component") == 2  # the live updates and the clock, and no sound
    screen.press("Talk about it")


def test_six_weeks_are_taught_by_pressing_what_is_offered(set_up, visit, store):
    for game, lesson in enumerate(LESSONS, start=1):
        screen = visit(group=1)
        screen.mark_absent(CLASS[game])
        screen.press(f"Start lesson {game}")
        if game == 1:
            screen.press("Skip", commits=0)
        for phase in lesson.phases[:-1]:
            assert 0 < screen.data("countdown")["seconds"] <= 60 * phase.minutes
            if phase.kind == "play":
                play_a_turn(screen, store, game)
                assert lesson.after_reveal["en"] in screen.text
                screen.unfold("Lesson")
            else:
                assert phase.for_class["en"] in screen.text
            go_on(screen)
        screen.press("Finish the lesson")
        played = store.game(RULES, game)
        assert (played.setup.dial.key, played.ended) == (lesson.dial, "host")
        assert played.turn.card in lesson.cards
    had = visit(group=1).widget("Six lessons about feelings", "button_group").options
    assert ["✓" in each for each in had] == [True] * 6


def test_a_lesson_is_where_it_was_after_a_reload_and_can_go_back(set_up, visit):
    set_up.press("Start lesson 1")
    screen = visit(session=1)
    go_on(screen)
    screen = visit(session=1)
    assert LESSONS[0].phases[1].for_class["en"] in screen.text
    screen.press("Back")
    assert LESSONS[0].phases[0].for_class["en"] in screen.text


def test_what_would_help_follows_the_question(set_up, visit, store):
    set_up.press("Start lesson 1")
    screen = visit(session=1)
    while not screen.find(".play-prompt"):
        go_on(screen)
    play_a_turn(screen, store, 1)
    screen.press("What would help?")
    assert len(screen.find(".ideas b")) == 3


def test_a_card_left_out_is_on_no_slide_and_its_stand_in_is_dealt(set_up, visit, store):
    with store.write() as db:
        library.use_theme(db, "play", False)
        library.use_card(db, "big-parcel", False)
    set_up.press("Start lesson 1")
    set_up.press("Next", commits=0)
    assert "kite" not in set_up.text + set_up.find(".play-learn img")[0].get("src")
    screen = visit(session=1)
    go_on(screen)
    assert "birthday-present" in screen.find(".phase-words img")[0].get("src")
    screen.unfold("For the teacher")
    screen.unfold(translate("teach.notes", "en"))
    assert ("first of today’s cards" in screen.text, "parcel" in screen.text) == (True, False)
    deck = store.game(RULES, 1).deck
    assert (len(deck), "giant-carrot" in deck, "sandcastle-wave" in deck) == (7, True, False)
