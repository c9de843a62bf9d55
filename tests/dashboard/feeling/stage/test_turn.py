"""A turn on the stage: the story, the reveal and the talk, and the way through them and back."""

import pytest

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import BORED, CALM, HAPPY, SAD
from tests.support.stage_play import CLASS, STRAIGHT, reveal, to_the_dials, totals, use


def picture(stage):
    return stage.find(".situation img")[0].get("src")


def test_each_step_names_who_speaks_and_the_card_stays_from_the_story_to_the_talk(stage, store):
    host_session(store)
    shown = stage(1)
    assert "Ben says which" in shown.heading
    shown.type(2)  # the person on the right
    card = picture(shown)
    assert "marked=1" in card
    assert "Chloé says who" in shown.heading
    shown.press("Next")
    assert "Dev tells" in shown.heading
    assert shown.texts(".starters li")
    shown.press("To the dials")
    assert (shown.screen, picture(shown)) == ("form", card)
    reveal(shown, HAPPY, HAPPY, CALM, BORED, None)
    assert picture(shown) == card
    shown.press("Talk about it")
    assert (shown.screen, picture(shown)) == ("question", card)
    assert shown.onward == "Next protagonist: Ben"


def test_the_reveal_says_why_each_got_their_points(stage, store):
    host_session(store)
    shown = stage(1)
    reveal(shown, HAPPY, HAPPY, CALM, BORED, None)
    assert totals(shown) == {"Ana": 5, "Ben": 5, "Chloé": 3, "Dev": 1, "하람": 0}
    assert shown.texts(".results .why") == [
        *("the same feeling", "1 step away", "2 steps away", "passed"),
        "as the best guess",
    ]
    assert shown.texts(".results .gain") == ["+5", "+3", "+1", "+0", "+5"]
    shown.on(2)
    reveal(shown, SAD, SAD, SAD, SAD, SAD)
    assert "하람 all alike: 0 for the storyteller +0 0" in shown.texts(".results tr")


def test_a_whole_class_is_revealed_by_reasons_and_no_guesser_is_named(stage, store):
    host_session(store, [CLASS[:10]], preset_plan("classroom", "whole_class"))
    protagonist = store.game(RULES, 1).turn.protagonist
    guesses = iter([0, 0, 0, 1, 7, 2, 4, 4, 5])
    play_turn(store, 1, [0 if player == protagonist else next(guesses) for player in range(1, 11)])
    shown = stage(1)
    assert shown.texts(".results th") == ["3 ×", "2 ×", "1 ×", "3 ×", "★"]
    assert shown.texts(".results .why")[3] == "further away"
    assert shown.texts(".shared b") == ["27"]
    assert [name for name in CLASS if name in shown.text] == [CLASS[protagonist - 1]]


def test_a_press_in_a_window_that_is_behind_does_not_move_the_game_on_again(stage, store):
    host_session(store, plan=Plan(physical_cards=True))
    one, other = stage(1), stage(1)
    behind = other.control("Next").get("data-do")
    one.press("Next")
    other.send(behind)
    assert "already moved on" in other.news
    assert "Ben says which" in other.heading
    assert store.game(RULES, 1).version == 2


def test_going_back_turns_the_steps_and_stops_at_the_first(stage, store):
    host_session(store)
    shown = stage(1)
    first = shown.heading
    to_the_dials(shown)
    for _ in range(3):
        shown.back()
    assert (shown.heading, shown.find(".stage-bar .back")) == (first, [])


def test_going_back_never_undoes_a_dial(stage, store):
    host_session(store)
    shown = stage(1)
    to_the_dials(shown)
    assert shown.find(".stage-bar .back")
    shown.type(1)
    assert not shown.find(".stage-bar .back")


def test_going_back_from_the_next_turn_stops_at_the_reveal_and_keeps_it(stage, store):
    host_session(store)
    scores = play_turn(store, 1, [HAPPY, HAPPY, SAD, SAD, CALM]).turn.scores
    shown = stage(1)
    shown.on(2)
    screens = [shown.screen]
    while shown.find(".stage-bar .back"):
        shown.back()
        screens.append(shown.screen)
    assert (screens[0], screens[-1]) == ("story", "reveal")
    assert store.game(RULES, 1).turn.scores == scores


def test_going_back_and_on_again_deals_the_same_card(stage, store):
    host_session(store)
    play_turn(store, 1, [HAPPY] * 5)
    shown, cards = stage(1), set()
    shown.on()
    for _ in range(4):
        shown.on()
        cards.add(store.game(RULES, 1).turn.card)
        shown.back()
    assert len(cards) == 1
    assert store.game(RULES, 1).turn.card not in cards


@pytest.mark.parametrize("points", [False, True])
def test_teams_are_told_apart_at_the_reveal(stage, store, points):
    plan = preset_plan("classroom" if points else "circle", "teams")
    host_session(store, [CLASS[:2], CLASS[2:4], CLASS[4:6]], plan)
    shown = stage(1)
    reveal(shown, 0, 0, 0)
    assert shown.texts(".results th")[:2] == ["Team 2", "Team 3"]
    assert "Team 1" in shown.heading
    assert bool(shown.find(".gain")) == bool(shown.find(".shared")) == points
    assert not shown.find(".total")


def test_the_class_sees_who_is_in_which_team(stage, store):
    host_session(store, [CLASS[:2], CLASS[2:4], CLASS[4:6]], preset_plan("classroom", "teams"))
    assert stage(1).texts(".seats span") == ["Bina, Bolo", "Bura, Beni", "Dina, Dolo"]


def test_the_form_says_who_is_in_the_team_that_it_asks_and_the_drawer_lists_all(stage, store):
    host_session(store, [CLASS[:2], CLASS[2:4], CLASS[4:6]], preset_plan("classroom", "teams"))
    shown = stage(1)
    use(shown, "Turn", STRAIGHT)
    shown.type(1)
    assert shown.texts(".members") == ["Team 2: Bura, Beni"]
    rows = ["Team 1 Bina Bolo", "Team 2 Bura Beni", "Team 3 Dina Dolo"]
    assert shown.tools("Players").texts(".seated") == rows


def test_sounds_are_on_for_a_game_night_until_switched_off(stage, store):
    host_session(store)
    play_turn(store, 1, [0] * 5)
    shown = stage(1)
    assert shown.find(".stage-frame")[0].get("data-sound") == "reveal"
    use(shown, "Screen", "Sounds")
    shown.close()
    assert stage(1).find(".stage-frame")[0].get("data-sound") is None


def test_a_table_with_too_few_waits_and_leads_to_the_players(stage, store):
    host_session(store, [FIVE[:3]])
    store.send(RULES, 1, c.Leave(3))
    shown = stage(1)
    assert "waits until 3 players" in shown.heading
    shown.on()
    shown.press("+ Chloé")
    assert shown.screen in ("story", "void")


def test_the_host_is_told_when_devices_cannot_save(stage, store, hub):
    host_session(store)
    shown = stage(1)
    hub.report(Refusal("store.disk_full", folder="data"))
    assert "Devices’ moves are not being saved" in shown.texts(".stage-notices")[0]
