"""One table, set up on the Play tab and handed to the stage."""

import re

from core.feeling.rules import RULES
from core.feeling.state import Ending
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import BORED, CALM, HAPPY, SAD
from tests.support.server import SAMPLES
from tests.support.stage_play import STRAIGHT, reveal, totals, use

NAMES = "Their names (3–8)"


def test_a_game_from_typed_names_to_playing_again(visit, stage):
    screen = visit()
    screen.type(NAMES, "\n".join(FIVE))
    screen.press("Start the game")
    shown = stage(screen.data("stage")["session"])
    reveal(shown, HAPPY, HAPPY, CALM, BORED, None)
    assert totals(shown) == {"Ana": 5, "Ben": 5, "Chloé": 3, "Dev": 1, "하람": 0}

    screen = visit()
    screen.press("Resume")
    shown = stage(screen.data("stage")["session"])
    use(shown, "Turn", STRAIGHT)
    for moods in ([SAD] * 5, [SAD, HAPPY, HAPPY, SAD, HAPPY], [SAD, HAPPY, SAD, HAPPY, HAPPY]):
        shown.on(2)
        reveal(shown, *moods)
    shown.on()
    shown.press("Finish the game")
    assert shown.heading == "Ana wins with 20 points!"

    shown.on(2)
    shown.press("Play again")
    assert shown.texts(".names button")[:-1] == ["★ 하람", "Ana", "Ben", "Chloé", "Dev"]


def test_the_stage_leads_home_where_the_game_is_offered(visit, store):
    host_session(store)
    screen = visit(session=1)
    screen.answer("stage", "leave", "/")
    assert {"Start the game", "Resume"} <= set(screen.buttons)


def test_the_stage_leads_to_the_charts_of_its_session(visit, store):
    host_session(store)
    play_turn(store, 1, [HAPPY] * 5)
    screen = visit(session=1)
    screen.answer("stage", "leave", "/review?session=1")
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


def test_a_game_on_paper_is_scored_kept_and_played_again_with_cards(visit, stage, store):
    screen = visit()
    screen.unfold("Score a game played on paper")
    screen.upload("five.csv", (SAMPLES / "sheets" / "feeling-five-players.csv").read_bytes())
    assert "Points: Ana 18 · Ben 14" in screen.text
    screen.press("Score and keep")
    shown = stage(screen.data("stage")["session"])
    assert shown.texts(".race tr") == ["Ana 18", "Chloé 16", "Ben 14", "Dev 12", "하람 4"]
    use(shown, "Game", "Play again")
    game = store.game(RULES, 2)
    assert (len(game.deck), game.setup.ending) == (64, Ending(target=20))


def test_a_link_to_a_deleted_game_leads_to_the_first_screen(visit):
    screen = visit(session=7)
    assert (bool(screen.notices), screen.query) == (True, {})
    screen.type(NAMES, "Ana")
    assert not screen.notices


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
