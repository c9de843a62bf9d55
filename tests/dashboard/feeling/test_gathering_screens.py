"""The set-up, the devices and Review, while people join and when nobody did."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.plan import usual_plan
from core.feeling.rules import RULES
from core.language import translate
from dashboard.feeling.setup import home
from dashboard.review.charts.questions import QUESTIONS
from dashboard.review.paper.report import report_html
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import history_of

NIGHT = usual_plan("game_night", "devices", 8)


@pytest.mark.parametrize("typed", range(3))
@pytest.mark.parametrize("who", ["game_night", "pair"])
def test_the_set_up_for_phones_needs_no_names(visit, store, monkeypatch, who, typed):
    monkeypatch.setattr(home, "begin", lambda *_: None)
    screen = visit()
    screen.choose("Who is playing?", translate(f"setup.who_{who}", "en"))
    screen.choose("What do you have today?", "A device each")
    screen.type(translate("setup.names_if_any", "en"), "\n".join(FIVE[:typed]))
    screen.press(translate("setup.let_them_join", "en"))
    game = store.game(RULES, 1)
    assert (game.gathering, len(game.present), game.setup.pair) == (True, typed, who == "pair")


def test_phones_are_told_that_people_join_and_then_all_play(classroom):
    classroom.open([[]], NIGHT)
    stage = classroom.stage()
    assert stage.find(".invitation-code")
    phones = [classroom.device() for _ in FIVE]
    for phone, name in zip(phones, FIVE, strict=True):
        assert phone.until("lobby")["guests"]
        assert phone.request("guest", name=name) is None
        assert "still joining" in phone.sees(status="paused")["say"]
    assert stage.texts(".names li") == FIVE
    stage.on()
    assert [len(phone.sees(status="playing")["players"]) for phone in phones] == [5] * 5


def test_a_tablet_sees_an_empty_game_end(classroom):
    classroom.open([[]], NIGHT)
    stage, tablet = classroom.stage(), classroom.device()
    assert tablet.sit(table=1) is None
    tablet.sees(status="paused")
    classroom.store.send(RULES, classroom.table, c.End())
    thanks = tablet.sees(status="over")["say"]
    assert thanks == stage.heading == translate("game.thanks", "en")


@pytest.mark.parametrize("after_a_game", [False, True])
def test_home_and_review_open_with_a_game_that_nobody_joined(visit, store, after_a_game):
    if after_a_game:
        host_session(store)
        play_turn(store, 1, [0] * 5)
    empty = host_session(store, [[]], NIGHT).session.id
    assert "Turn 1" in visit().text
    for question in ("turn", "debrief", *QUESTIONS):
        assert visit("review", ask=question).text
    assert visit("review", session=empty).text
    assert report_html(history_of(store), "en")
