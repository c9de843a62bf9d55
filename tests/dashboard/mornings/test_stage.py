"""A morning, from the first screen to its question."""

import pytest
from msgspec.structs import replace

from core.feeling.hosting.camera_cards import cards_show
from core.feeling.hosting.plan import last_plan, preset_plan
from core.lessons.mornings import get_morning, mornings_held
from core.packs import library
from core.store.groups import create_group
from core.store.sessions import list_sessions
from tests.support.stage_play import CLASS, hold_up, use


@pytest.fixture
def morning(visit, stage, store):
    with store.write() as db:
        create_group(db, "4B", CLASS[:12])
    screen = visit()
    screen.press("Morning story")
    assert screen.query == {"morning": "1"}
    return lambda: stage(None, morning=1)


def test_hands_are_counted_by_keys_and_both_windows_show_it(morning, store):
    shown, television = morning(), morning()
    story = shown.heading
    shown.on()
    assert shown.heading.startswith("How might the ")
    shown.type(1, 11, 6, 1)
    shown.on()
    assert (television.texts(".dial-badge"), story in television.text) == (["11", "1"], True)
    assert television.heading.endswith("?")
    with store.read() as db:
        assert (len(mornings_held(db, 1)), list_sessions(db)) == (1, [])
    use(shown, "Turn", "Another story")
    assert shown.heading != story
    shown.on()
    assert shown.texts(".dial-badge") == []


def test_a_class_with_cards_needs_only_the_clicker_and_sees_no_count_early(morning, store):
    with store.write() as db:
        last_plan(1).set(db, replace(preset_plan("classroom", "whole_class"), dial_input="camera"))
        cards_show(1).set(db, "4")
    shown = morning()
    shown.on(2)
    hold_up(shown, {1: 0, 2: 3})
    hold_up(shown, {1: 3, 2: 3, 3: "crooked", 4: 1})
    assert ("3 of 12 read" in shown.text, shown.texts(".dial-badge")) == (True, [])
    shown.on()
    with store.read() as db:
        assert get_morning(db, 1).hands == (0, 0, 0, 1, 0, 2, 0, 0)  # scared and sad, on today's
    assert shown.find(".preview") == []


def test_a_card_that_is_left_out_meanwhile_is_not_shown(morning, store):
    with store.write() as db:
        library.use_card(db, get_morning(db, 1).card, False)
    shown = morning()
    assert (shown.screen, shown.find(".situation")) == ("notice", [])
    shown.on()
    assert shown.screen == "morning"
