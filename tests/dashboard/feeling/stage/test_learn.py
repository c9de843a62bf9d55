"""How to play."""

from core.feeling.hosting.plan import preset_plan
from tests.support.games import FIVE, host_session
from tests.support.stage_play import use


def test_its_pages_turn_both_ways_and_lead_into_the_game(stage, store):
    host_session(store)
    shown = stage(1, slide="learn")
    shown.on()
    shown.back()
    assert "This is Leon" in shown.text
    shown.on(3)
    assert "earns 5 points" in shown.text
    shown.press("Let’s play!")
    assert "Ben says which" in shown.heading


def test_it_is_opened_again_from_the_drawer_and_has_no_points_if_the_game_has_none(stage, store):
    host_session(store, [FIVE[:2]], preset_plan("pair"))
    shown = stage(1)
    use(shown, "Game", "How to play")
    shown.on(3)
    assert (shown.onward, "point" in shown.text, "+5" in shown.text) == (
        "Let’s play!",
        False,
        False,
    )


def test_with_no_game_it_leads_home(stage):
    shown = stage(None)
    assert shown.control("Skip").get("href") == "/"
    shown.on(3)
    assert shown.control("Let’s play!").get("href") == "/"
