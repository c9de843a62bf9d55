"""A family in the tabs: sitting down, typing in a game, and looking back."""

import base64
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from core.demo import fill_demo
from core.feeling import commands as c
from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.groups.erasing import erase_players
from core.store.groups import create_group, list_groups
from core.store.session_edits import today
from core.store.sessions import get_session
from tests.support.evenings import FAMILY, add_family, game_night, totals_of
from tests.support.forms import result
from tests.support.games import host_session, play_turn

NAMES, SEATS = (
    "Their names (3–8)",
    "In the order in which they sit. Add a guest, or delete who is away.",
)


def table(screen):
    return screen.texts(".standings tbody tr")


def test_a_group_of_friends_starts_a_game_night_in_its_seats_with_a_guest(visit, store):
    group = add_family(store)
    game_night(store, ["Tom", "Mum", "Dad"])
    screen = visit(group=group)
    assert (screen.widget(SEATS).value, "Start lesson 1" in screen.buttons) == (
        "Tom\nMum\nDad\nEva",
        False,
    )
    screen.type(SEATS, "Tom\nJoe\nMum\nEva")
    screen.press("Start the game")
    with store.read() as db:
        session = get_session(db, 2)
    assert (session.preset, session.group_id, store.game(RULES, 2).seats) == (
        "game_night",
        group,
        (4, 5, 1, 3),
    )


def test_a_game_night_on_the_first_screen_holds_for_a_new_group(visit, store):
    game_night(store, ["Ida", "Kai", "Noé"], plan=replace(Plan(), gear="nothing"))
    with store.write() as db:
        create_group(db, "Club", FAMILY)
    screen = visit()
    screen.press("Club", commits=0)
    assert "Start lesson 1" not in screen.buttons
    assert "Start lesson 1" in visit(group=1).buttons


@pytest.mark.parametrize(("answer", "player"), [("Eva of Family", 3), ("Someone new", 5)])
def test_a_name_in_doubt_holds_up_the_start_until_it_is_settled(visit, store, answer, player):
    add_family(store)
    screen = visit()
    screen.type(NAMES, "Eva, Ida, Jo")
    screen.press("Start the game", commits=0)
    assert "First say who Eva is" in screen.notices
    screen.choose("Who is Eva?", answer)
    screen.press("Start the game")
    assert store.game(RULES, 1).seats[0] == player


def test_a_list_of_names_from_game_nights_is_saved_as_friends_and_never_called_pupils(visit, store):
    game_night(store, turns=[(0, 0, 1, 4)])
    screen = visit("groups")
    screen.type("Or paste the names", "\n".join(FAMILY))
    screen.press("Preview", commits=0)
    screen.press("Save")
    with store.read() as db:
        assert list_groups(db)[0].kind == "friends"
    screen.choose("Pick someone to rename, take off the list or erase", "Eva")
    for shown in (screen, visit("groups"), visit(group=1), visit("review", group=1, ask="record")):
        assert "pupil" not in shown.text.lower()
    assert (table(shown)[0], [each for each in shown.buttons if "record" in each]) == (
        "1 Mum 1 1 5 points",
        [],
    )


@pytest.mark.parametrize("ask", ["standings", "readers", "result"])
def test_a_class_has_no_standings_no_readers_and_nothing_to_share(visit, store, stage, ask):
    host_session(store, plan=preset_plan("game_night"), group="4B")
    play_turn(store, 1, [0, 0, 1, 4, 4])
    store.send(RULES, 1, c.End())
    for screen in (visit("review", group=1, ask=ask), visit("review", session=1, ask=ask)):
        assert not screen.find(".evenings") + screen.find(".shared-result")
        assert not {"Who wins most?", "Who reads whom?", "The result"} & set(screen.buttons)
    shown = stage(1)
    shown.on(2)
    assert shown.texts(".choices button") == ["Stories to talk about"]


@pytest.mark.parametrize(
    ("tab", "headline"), [("play", "Mum wins with 21"), ("ratatat", "Eva wins with 14")]
)
def test_a_finished_game_is_typed_in(visit, store, tab, headline):
    add_family(store)
    screen = visit(tab)
    screen.unfold("Type in a finished game")
    screen.type("Each name with its total", "Mum 21\nDad\nEva 14")
    screen.press("Keep this game", commits=0)
    assert "“Dad” has no total" in screen.notices
    screen.type("Each name with its total", "Mum 21\nDad 17\nEva 14")
    screen.press("Keep this game")
    assert headline in result(screen)
    assert len(table(visit("review"))) == 3
    assert not visit(tab, session=1).notices
    for ask in ("turn", "moods", "roles", "readers"):
        assert "went wrong" not in visit("review", group=1, ask=ask).text


def test_standings_by_game_by_date_and_without_guests_or_the_erased(visit, store):
    add_family(store)
    totals_of(store, days_ago=400, Mum=21, Dad=20, Joe=24)
    totals_of(store, "rat-a-tat-cat", Mum=30, Dad=30, Eva=41)
    screen = visit("review")
    assert "Joe, Mum, Dad share the lead, with 1 win each." in screen.text
    screen.toggle("Hide one-time guests")
    screen.choose("Which game", "Catch My Feeling")
    assert table(screen) == ["1 Mum 0 1 21 points", "1 Dad 0 1 20 points"]
    store.run(erase_players, [2])
    screen = visit("review")
    screen.set_days("Dates", today() - timedelta(30), today())
    assert table(screen) == ["1 Mum 1 1 30 points", "2 Eva 0 1 41 points"]


def test_a_date_is_corrected(visit, store):
    game_night(store, turns=[(0, 0, 1, 4)])
    screen, day = visit("review"), today() - timedelta(2)
    screen.unfold("Edit")
    screen.set_days("Played on", day)
    screen.press("Correct the date")
    assert screen.chosen("Session or group").startswith(str(day))


def test_the_demos_friends_have_a_best_reader_and_a_guest_with_too_few_guesses(visit, store):
    with store.write() as db:
        fill_demo(db)
    screen = visit("review", group=3, ask="readers")
    assert "Ana reads Ben best" in screen.text
    assert "%" not in screen.texts(".pairs tbody tr")[-1]


def test_the_stages_last_screen_keeps_the_group_and_shares_the_result(stage, store):
    game_night(store, ["Mum", "<b>Dad</b>", "Eva"], turns=[(0, 0, 1)])
    shown = stage(1)
    shown.on(2)
    shown.press("Keep us as a group")
    assert shown.control("Standings").get("href") == "/review?group=1&ask=standings"
    shown.press("Share the result")
    day, headline, _, *places = result(shown).splitlines()
    assert day.endswith(f"{today().day} {today():%B %Y}")
    assert headline == "Mum, <b>Dad</b> share the win with 5 points!"
    assert places[:3] == ["1. Mum · 5 points", "1. <b>Dad</b> · 5 points", "3. Eva · 3 points"]
    picture = base64.b64decode(shown.find(".shared-result img")[0].get("src").split(",")[1])
    assert "<b>Dad</b>" in [each.text for each in ElementTree.fromstring(picture).iter()]


@pytest.mark.parametrize(
    ("answer", "first_game"),
    [("Yes: write Bea everywhere", "Bea"), ("No: Bea takes the seat", "Dad")],
)
def test_renaming_a_known_player_on_the_stage_asks(stage, store, answer, first_game):
    game_night(store, turns=[(0, 0, 1, 4)])
    shown = stage(game_night(store, end=False).id).tools("Players")
    shown.press("Dad · 0")
    shown.submit("Rename", name="Bea")
    assert "Is Bea the same person?" in shown.text
    shown.press(answer)
    assert "Bea · 0" in shown.buttons
    assert stage(1).heading.startswith(f"Mum, {first_game} share")
