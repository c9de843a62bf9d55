"""One table, hosted from the Play tab."""

import re

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from tests.support.forms import reveal, scores
from tests.support.games import FIVE, host_session, next_turn, play_turn, reach_the_dials
from tests.support.review import ANGRY, BORED, CALM, HAPPY, SAD
from tests.support.server import SAMPLES

NAMES = "Their names (3–8)"
STRAIGHT = "Go straight to the dials, every turn"


def test_a_game_from_typed_names_to_playing_again(visit):
    screen = visit()
    screen.type(NAMES, "\n".join(FIVE))
    screen.press("Start the game")
    screen.press("Skip", commits=0)
    assert "Ben says which" in screen.text
    screen.press(screen.buttons[-2])  # the person on the right
    assert "marked=1" in screen.find(".play-card img")[0].get("src")
    assert "Chloé says who" in screen.text
    screen.press("Next")
    assert "Dev tells" in screen.text
    screen.press("To the dials")
    reveal(screen, HAPPY, HAPPY, CALM, BORED, None)
    assert scores(screen) == ["Ana 5", "Ben 5", "Chloé 3", "Dev 1", "하람 0"]

    screen = visit()
    screen.press("Resume")
    screen.press("Next protagonist: Ben")
    screen.press(STRAIGHT)
    reveal(screen, SAD, SAD, SAD, SAD, SAD)
    assert "the same, so 0" in screen.texts(".play-reasons li")[-1]
    assert screen.texts(".play-reasons strong")[-1] == "하람"
    screen.press("Next protagonist: Chloé")
    reveal(screen, SAD, HAPPY, HAPPY, SAD, HAPPY)
    screen.press("Next protagonist: Dev")
    reveal(screen, SAD, HAPPY, SAD, HAPPY, HAPPY)
    screen.press("Finish the game")
    assert screen.texts(".ending .headline") == ["Ana wins with 20 points!"]

    screen.press("Play again")
    assert screen.texts(".dial-form .name") == ["★ 하람", "Ana", "Ben", "Chloé", "Dev"]
    screen.press("Show the story steps again")
    reveal(screen, SAD, SAD, SAD, SAD, SAD)
    screen.press("Next protagonist: Ana")
    assert "Ben says which" in screen.text


def test_a_click_on_a_screen_that_is_behind_does_not_move_the_game_on_again(visit, store):
    host_session(store, plan=Plan(physical_cards=True))
    one, other = visit(session=1), visit(session=1)
    one.press("Next")
    other.press("Next", commits=0)
    assert "Ben says which" in other.text
    assert store.game(RULES, 1).version == 2


def test_a_dial_is_corrected_and_the_correction_undone(visit, store):
    host_session(store, [FIVE[:4]])
    play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY])
    screen = visit(session=1)
    screen.unfold("Change")
    screen.choose("Player", "Dev")
    assert screen.chosen("Feeling") == "5 angry"
    screen.choose("Feeling", "2 excited")
    screen.press("Save the correction")
    assert scores(screen) == ["Ana 5", "Ben 5", "Dev 3", "Chloé 0"]
    assert "Save the correction" not in screen.buttons
    screen.press("Undo the correction")
    assert scores(screen) == ["Ana 5", "Ben 5", "Chloé 0", "Dev 0"]


def test_a_card_is_swapped_for_another_or_for_a_physical_one(visit, store):
    host_session(store)
    screen = visit(session=1)
    [first] = screen.texts(".play-card strong")
    screen.press("Swap the card")
    assert screen.texts(".play-card strong") not in ([first], [])
    screen.unfold("Change")
    screen.press("Play with physical cards")
    assert screen.texts(".play-card strong") == ["Draw a card from the box"]


def test_players_are_added_renamed_and_taken_out(visit, store):
    host_session(store, [FIVE[:4]])
    screen = visit(session=1)
    screen.unfold("Players")
    screen.press("Add", commits=0)
    assert screen.notices
    screen.type("New player’s name", "ana")  # the menu stays open after a refusal
    screen.press("Add")
    assert screen.texts(".play-seats strong") == ["Ana 1", "Ben", "Chloé", "Dev", "ana 2"]
    screen.unfold("Players")
    screen.choose("Rename, move or remove", "ana 2")
    screen.type("Name", "Flo")
    screen.press("Rename")
    assert screen.texts(".play-seats strong") == ["Ana", "Ben", "Chloé", "Dev", "Flo"]
    screen.unfold("Players")
    screen.choose("Rename, move or remove", "Dev")
    screen.press("Take Dev out of the game")
    assert screen.texts(".play-seats strong") == ["Ana", "Ben", "Chloé", "Flo"]


def test_a_turn_is_voided_and_the_game_ended_early(visit, store):
    host_session(store, [FIVE[:4]])
    game = play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY])
    store.send(RULES, 1, next_turn(game))
    screen = visit(session=1)
    screen.unfold("Change")
    screen.press("Void this turn")
    assert screen.texts(".play-instruction") == [
        "Ben’s turn was skipped, so it has no reveal. On to the next story."
    ]
    screen.unfold("Time")
    screen.press("End the game now")
    assert "Ana, Ben share the win" in screen.text
    screen.press("한국어")
    assert screen.texts(".ending .headline") == ["Ana, Ben이 5점으로 함께 이겼어요!"]


def test_the_end_leads_to_the_stories_and_to_the_charts(visit, store):
    host_session(store, plan=Plan(ending=Ending(target=5)))
    play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY, SAD])
    screen = visit(session=1)
    screen.press("Finish the game")
    screen.press("Stories to talk about")
    assert screen.find(".debrief-story")
    screen.press("Back")
    screen.press("See the charts", commits=0)
    assert "5 dials in 1 turn" in screen.text


def test_set_up_says_what_to_do_and_keeps_what_was_typed(visit):
    screen = visit()
    for names, advice in [
        (FIVE[:1], "Add more names"),
        (FIVE[:2], "“Two people”"),
        (FIVE * 2, "Import a class list"),
    ]:
        screen.type(NAMES, "\n".join(names))
        assert len(screen.find(".play-order li")) == min(len(names), 9)
        screen.press("Start the game", commits=0)
        assert advice in screen.notices
        assert screen.widget(NAMES).value == "\n".join(names)


def test_a_game_on_paper_is_scored_kept_and_played_again_with_cards(visit, store):
    screen = visit()
    screen.unfold("Score a game played on paper")
    screen.upload("five.csv", (SAMPLES / "sheets" / "feeling-five-players.csv").read_bytes())
    assert "Points: Ana 18 · Ben 14" in screen.text
    screen.press("Score and keep")
    assert screen.texts(".race tr") == ["Ana 18", "Chloé 16", "Ben 14", "Dev 12", "하람 4"]
    screen.press("Play again")
    game = store.game(RULES, 2)
    assert (len(game.deck), game.setup.ending) == (64, Ending(target=20))


def test_a_link_to_a_deleted_game_leads_to_the_first_screen(visit):
    screen = visit(session=7)
    assert (bool(screen.notices), screen.query) == (True, {})
    screen.type(NAMES, "Ana")
    assert not screen.notices


def test_undo_names_what_it_takes_back_and_takes_it_back_once(visit, store):
    host_session(store)
    play_turn(store, 1, [HAPPY] * 5)
    screen, doubled = visit(session=1), visit(session=1)
    screen.unfold("Players")
    screen.choose("Rename, move or remove", "Dev")
    screen.type("Name", "Devi")
    screen.press("Rename")
    screen.press("Undo the reveal")
    doubled.press("Undo the reveal", commits=0)
    assert store.game(RULES, 1).version == 3


def test_the_name_of_a_player_who_was_taken_out_offers_to_bring_them_back(visit, store):
    host_session(store)
    play_turn(store, 1, [HAPPY, HAPPY, SAD, SAD, SAD])
    store.send(RULES, 1, c.Leave(2))
    screen = visit(session=1)
    screen.unfold("Players")
    screen.type("New player’s name", "ben")
    screen.press("Add", commits=0)
    screen.press("Bring Ben back")
    assert scores(screen)[:2] == ["Ana 5", "Ben 5"]


def test_a_player_added_during_the_dials_is_announced(visit, store):
    host_session(store)
    reach_the_dials(store, 1)
    screen = visit(session=1)
    screen.unfold("Players")
    screen.type("New player’s name", "Flo")
    screen.press("Add")
    assert screen.texts(".play-news") == ["Playing from the next turn: Flo"]


def test_home_leads_to_the_first_screen_which_offers_the_game(visit, store):
    host_session(store)
    screen = visit(session=1)
    screen.press("Home", commits=0)
    assert {"Start the game", "Resume"} <= set(screen.buttons)


def test_set_up_does_what_it_shows(visit, store):
    screen = visit()
    screen.type(NAMES, "Ana, Ben, Dev")
    screen.unfold("More")
    screen.choose("Who starts? Usually the youngest", "Dev")
    screen.type(NAMES, "Flo, Ana, Ben, Dev")
    screen.unfold("More")
    screen.type("Points to reach", 999)
    screen.press("Start the game")
    assert store.game(RULES, 1).turn.protagonist == 4
    assert store.game(RULES, 1).setup.ending == Ending(target=999)
    assert "until someone has 999 points" in visit().text


def test_a_number_out_of_range_is_refused_in_the_hosts_language(visit):
    screen = visit()
    screen.type(NAMES, "Ana, Ben, Dev")
    screen.unfold("More")
    screen.type("Points to reach", 1000)
    screen.press("한국어")
    screen.press(screen.widget_label("start"), commits=0)
    assert "999" in screen.notices
    assert not re.search("[a-z]", screen.notices)


def test_passing_the_device_round_outlasts_a_reload(visit, store):
    host_session(store)
    reach_the_dials(store, 1)
    visit(session=1).toggle("Pass this device round")
    assert visit(session=1).texts(".hand-over") == ["Pass the device to Ana"]


def test_the_host_is_told_when_devices_cannot_save(visit, store, hub):
    host_session(store)
    screen = visit(session=1)
    hub.report(Refusal("store.disk_full", folder="data"))
    screen.redraw()
    assert "Devices’ moves are not being saved" in screen.notices
