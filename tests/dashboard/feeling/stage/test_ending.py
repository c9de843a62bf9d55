"""The end of a game: the winner, the awards, the stories and what next."""

import pytest

from core.feeling.hosting.actions import seat
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import ANGRY, HAPPY, SAD
from tests.support.stage_play import reveal, use


@pytest.fixture
def won(stage, store):
    """A game night's first screen after its end."""
    host_session(store, plan=Plan(ending=Ending(target=8)))
    play_turn(store, 1, [HAPPY, HAPPY, ANGRY, ANGRY, SAD])
    play_turn(store, 1, [HAPPY, SAD, SAD, ANGRY, HAPPY])
    shown = stage(1)
    shown.on()
    shown.press("Finish the game")
    return shown


def test_the_winner_leads_to_the_awards_and_to_what_next_and_back(won):
    assert won.heading == "Ben wins with 10 points!"
    assert won.texts(".race tr")[0] == "Ben 10"
    won.on()
    assert (won.screen, bool(won.texts(".awards strong"))) == ("awards", True)
    won.back()
    assert won.screen == "finale"
    won.on(2)
    assert (won.screen, won.onward) == ("last", "Play again")
    won.back()
    assert won.screen == "finale"


def test_going_back_from_the_winner_opens_the_last_turn_with_its_reveal(won, store):
    won.back()
    game = store.game(RULES, 1)
    assert (won.onward, game.ended, len(game.played)) == ("Finish the game", None, 2)


def test_the_end_leads_to_the_stories_and_to_the_charts(won, visit):
    won.on(2)
    won.press("Stories to talk about")
    assert won.find(".debrief-story")
    assert not [name for name in FIVE if name in won.text]
    while won.screen == "stories":
        won.on()
    assert won.tools("Game").control("See the charts").get("href") == "/review?session=1"
    assert "10 dials in 2 turns" in visit("review", session=1).text


def test_playing_on_gives_the_others_their_turn(won, store):
    won.on(2)
    won.press("Play on until all have had a turn")
    assert store.game(RULES, 1).ended is None
    while won.screen != "story":
        won.on()
    assert won.texts(".seats b")[2] == "★ Chloé"


def test_a_correction_that_takes_the_win_away_opens_the_game_again(won):
    won.on(2)
    won.tools("Turn").submit("Save the correction", turn="Turn 1", player="Ben", number="angry")
    assert won.onward == "Next protagonist: Chloé"


def test_playing_again_takes_every_window_along_and_starts_one_game(won, stage):
    other = stage(1, own=True)
    won.on(2)
    again = other.control("Play again").get("data-do")
    won.press("Play again")
    other.send(again)
    assert [(each.drawing.session, each.screen) for each in (won, other)] == [(2, "story")] * 2


def test_a_class_ends_together_and_goes_through_its_stories_to_the_record(stage, store):
    host_session(store, plan=preset_plan("classroom"), group="4B")
    shown = stage(1)
    reveal(shown, HAPPY, HAPPY, SAD, SAD, ANGRY)
    use(shown, "Game", "End the game now")
    assert shown.heading == "Together you caught 10 points!"
    screens = []
    while shown.screen != "last":
        shown.on()
        screens.append(shown.screen)
    assert screens[-2:] == ["stories", "last"]
    assert shown.control("The record").get("href") == "/review?group=1&ask=record"


def test_a_table_that_everyone_has_left_ends_with_thanks(stage, store):
    host_session(store, [FIVE[:3], ["Flo", "Gus", "Hal"]])
    play_turn(store, 1, [HAPPY] * 3)
    for player in (1, 2, 3):
        store.run(seat, 1, player, 2)
    assert stage(1, table=1).heading == "Thank you for sharing your stories!"
