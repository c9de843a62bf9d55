"""Collecting the dials by camera and by a show of hands, and printing the cards."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.review.loading import read_history
from core.review.rows import dial_rows
from core.store.sessions import list_sessions
from tests.support import markup
from tests.support.games import FIVE, host_session

ENTRY = "How to collect the dials"


@pytest.fixture
def at_the_dials(store, visit):
    def start(way, tables=(FIVE,)):
        host_session(store, tables, preset_plan("classroom", way), group="4B")
        store.send(RULES, 1, c.SetPace(True))
        return visit(session=1)

    return start


def cards(screen):
    return [seat["cards"] for seat in screen.data("camera")["seats"]]


def test_the_camera_stays_chosen_and_the_form_finishes_only_this_turn(at_the_dials, visit, store):
    at_the_dials("tables").choose(ENTRY, "Camera")
    screen = visit(session=1)
    assert screen.widget(ENTRY, "button_group").options == ["Names", "Camera"]
    screen.answer("camera", "submit", {"dials": {1: 0, 2: 3}, "then": "form", "fault": "lost"})
    assert "The camera stopped" in screen.text
    assert screen.texts(".dial-form .choice") == ["✓ in", "✓ in", "", "", ""]
    screen.answer("dial_form", "submit", {"deal": 1, "dials": {3: 1}, "reveal": True})
    assert store.game(RULES, 1).turn.dials == {1: 0, 2: 3, 3: 1}
    screen.press("Next protagonist: Ben")
    assert cards(screen) == [[1], [2], [3], [4], [5]]

    next_week = visit(group=1)
    next_week.press("Start the game")
    next_week.press("Go straight to the dials, every turn")
    assert len(cards(next_week)) == 5


def test_a_team_holds_up_any_members_card_and_a_spare_can_be_lent(at_the_dials):
    screen = at_the_dials("teams", [FIVE[:2], FIVE[2:4], FIVE[4:]])
    screen.choose(ENTRY, "Camera")
    assert cards(screen) == [[1, 2], [3, 4], [5]]
    screen.unfold("Lend a card")
    screen.choose("Player", "Ben")
    screen.type("Number on the card", 62)
    screen.press("Lend this card", commits=0)
    assert "61" in screen.notices
    screen.type("Number on the card", 30)
    screen.press("Lend this card")
    assert cards(screen) == [[1, 30], [3, 4], [5]]


def test_a_show_of_hands_reaches_the_reveal_the_review_and_the_export(at_the_dials, visit, store):
    screen = at_the_dials("whole_class")
    screen.choose(ENTRY, "Hands")
    screen.answer("hands", "submit", {"mood": 0, "hands": [3, 2, 0, 0, 0, 0, 0, 0]})
    assert "5 hands, but only 4" in screen.notices
    screen.answer("hands", "submit", {"mood": 0, "hands": [3, 1, 0, 0, 0, 0, 0, 0]})
    assert screen.texts(".play-shared b") == ["23"]
    assert "3 hands happy 1 hand excited" in visit("review", session=1, ask="turn").text
    with store.read() as db:
        rows = dial_rows(read_history(db, list_sessions(db)), "en")
    guesses = [dict(zip(rows.columns, row, strict=True)) for row in [*rows.values][1:]]
    assert [(row["player"], row["player_id"], row["points"]) for row in guesses] == [
        ("(show of hands)", None, points) for points in (5, 5, 5, 3)
    ]


def test_a_groups_cards_are_printed_with_names_and_spares(store, visit):
    host_session(store, [["Ana Silva", "Ben", "김하람"]], group="4B")
    screen = visit("library", view="print")
    screen.choose("For", "4B")
    page = markup.parse(screen.download("Download", key="print_camera-dials").decode())
    headings = [markup.text_of(each) for each in markup.select(page, "h1")]
    assert headings == ["Card 1 Ana", "Card 2 Ben", "Card 3 김하람", "Card 4", "Card 5"]
