"""A class, hosted from the Play tab."""

import time

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all, unseat
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.store.groups import create_group, keep_apart
from tests.support.forms import reveal
from tests.support.games import host_session, play_turn

CLASS = [f"{letter}{ending}" for letter in "BDFGHJK" for ending in ("ina", "olo", "ura", "eni")]
CLASSROOM = preset_plan("classroom")
STRAIGHT = "Go straight to the dials, every turn"


def add_class(store, names=CLASS):
    with store.write() as db:
        create_group(db, "4B", names)


def at_tables(screen):
    screen.unfold("More")
    screen.choose("Way to play", "Tables")
    return screen


def table_names(screen):
    return [
        each.get("value") or each.get("placeholder") for each in screen.find(".play-tables input")
    ]


@pytest.fixture
def six_tables(visit, store):
    """The overview of a lesson of 28 that has just begun."""
    add_class(store)
    screen = at_tables(visit(group=1))
    screen.press("Start the game")
    screen.press("Skip", commits=0)
    return screen


def test_a_saved_class_starts_in_two_clicks_without_those_who_are_absent(visit, store):
    add_class(store)
    screen = visit()
    screen.press("4B")
    screen.mark_absent("Bina")
    assert "27 are here" in screen.text
    screen.press("Start the game")
    game = store.game(RULES, 1)
    assert sorted(game.present) == [*range(2, 29)]
    assert (game.setup.whole_class, game.setup.scoring) == (True, "shared")


def test_all_tables_are_paused_and_a_latecomer_is_seated(six_tables):
    def tiles_with(words):
        return sum(words in tile for tile in six_tables.texts(".play-tile"))

    assert tiles_with("Waiting for") == 6
    six_tables.press("Pause all")
    assert tiles_with("paused") == 6
    six_tables.press("Go on")
    assert tiles_with("paused") == 0
    six_tables.unfold("Players")
    six_tables.type("New player’s name", "Latecomer")
    six_tables.press("Add")
    assert tiles_with("Latecomer") == 1


def test_a_timer_has_the_screen_redrawn_when_it_runs_out(visit, store):
    host_session(store)
    screen = visit(session=1)
    assert screen.data("live_updates")["seconds"] is None
    screen.unfold("Time")
    screen.press("Start a timer")
    assert 0 < screen.data("countdown")["seconds"] == screen.data("live_updates")["seconds"] <= 600
    screen.unfold("Time")
    screen.press("Pause")
    assert screen.data("live_updates")["seconds"] is None


def test_the_last_turn_ends_every_table_and_the_debrief_names_nobody(six_tables):
    six_tables.unfold("Time")
    six_tables.press("Make this the last turn")
    assert six_tables.data("countdown") == {"seconds": 0, "running": True, "atZero": "Last turn"}
    for number in range(1, 7):
        six_tables.press(f"Open Table {number}", commits=0)
        if number == 1:
            six_tables.press(STRAIGHT)
        reveal(six_tables, *range(len(six_tables.find(".dial-form .name"))))
        six_tables.press("Finish the game")
        assert six_tables.find(".ending")
        six_tables.press("All tables", commits=0)
    assert six_tables.texts(".ending .headline")[0].startswith("Together you caught")
    assert six_tables.texts(".ending .figures li")[0] == "6 stories told"
    six_tables.press("Stories to talk about")
    assert six_tables.text.count("Why might one person feel") == 3
    assert not [name for name in CLASS if name in six_tables.text]
    six_tables.press("Play again")
    assert sum("Turn 1" in tile for tile in six_tables.texts(".play-tile")) == 6


def test_an_unfinished_lesson_goes_on_next_week_with_others_absent(visit, store):
    last_week = time.time() - 7 * 24 * 3600
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: last_week)
        session = host_session(store, [CLASS[:4], CLASS[4:8]], CLASSROOM, group="4B").session
        play_turn(store, 1, [0, 0, 1, 4])
        store.run(unseat, session.id, 2)
        store.run(tell_all, session.id, c.SetTimer(5))
    screen = visit()
    screen.press("Resume", commits=0)
    screen.mark_absent("Deni")
    screen.press("Go on")
    assert screen.texts(".play-tile small") == ["Bina, Bolo, Bura, Beni", "Dina, Dolo, Dura"]
    screen.unfold("Time")
    assert "Start a timer" in screen.buttons
    assert screen.count("bidi_component") == 1  # the live updates, and no clock

    screen.unfold("Players")
    screen.choose("Rename, move or remove", "Beni")
    screen.choose("Move to", "Table 2")
    assert screen.texts(".play-tile small") == ["Bina, Bolo, Bura", "Dina, Dolo, Dura, Beni"]
    assert store.game(RULES, 1).totals[2] == 5


def test_teams_without_points(visit, store):
    add_class(store, CLASS[:8])
    screen, teams = visit(group=1), ["Team 1", "Team 2", "Team 3"]
    screen.choose("Who is playing?", "A small group")
    screen.unfold("More")
    screen.choose("Way to play", "Teams")
    assert table_names(screen) == teams
    screen.press("Start the game")
    screen.press("Skip", commits=0)
    screen.press(STRAIGHT)
    reveal(screen, 0, 0, 0)
    assert screen.texts(".play-reasons strong") == teams
    assert not any(map(screen.find, (".play-reasons b", ".play-scores")))


def test_the_set_up_stands_after_a_change_of_language(visit, store):
    add_class(store, CLASS[:9])
    screen = at_tables(visit(group=1))
    screen.choose("Dial", "16 feelings")
    screen.choose("Points", "No points")
    screen.press("한국어")
    assert table_names(screen)[0] == "1모둠"
    screen.press(screen.widget_label("start"), key="start")
    setup = store.game(RULES, 1).setup
    assert (len(setup.dial), setup.scoring) == (16, "none")


def test_marking_a_pupil_absent_moves_nobody_else(visit, store):
    add_class(store)
    screen = at_tables(visit(group=1))
    screen.type("Tables for 28", 4)
    before = screen.texts(".play-tables li")
    screen.mark_absent("Bina")
    assert screen.texts(".play-tables li") == [name for name in before if name != "Bina"]
    assert len(screen.find(".play-tables section")) == 4


def test_tables_are_made_again_for_a_new_pair_to_keep_apart(visit, store):
    add_class(store, CLASS[:10])
    screen = at_tables(visit(group=1))
    pair = screen.texts(".play-tables li")[:2]
    with store.write() as db:
        keep_apart(db, *(CLASS.index(name) + 1 for name in pair))
    screen.redraw()
    assert not [
        each for each in screen.texts(".play-tables section") if all(n in each for n in pair)
    ]


def test_ending_every_table_asks_first(six_tables, store):
    six_tables.unfold("Time")
    assert "End the game now" not in six_tables.buttons
    six_tables.unfold("End the game now")
    assert "This ends the game at 6 tables" in six_tables.text
    six_tables.press("Yes, end at every table")
    assert all(store.game(RULES, game).ended for game in range(1, 7))


def test_the_host_sees_who_is_in_which_team(visit, store):
    host_session(store, [CLASS[:2], CLASS[2:4], CLASS[4:6]], preset_plan("classroom", "teams"))
    screen, teams = visit(session=1), ["Bina, Bolo", "Bura, Beni", "Dina, Dolo"]
    assert screen.texts(".play-seats span") == teams
    screen.press(STRAIGHT)
    assert screen.texts(".dial-form .members") == teams


def test_a_class_keeps_its_own_named_tables_and_may_sit_at_random_for_a_day(visit, store):
    add_class(store, CLASS[:10])
    screen = at_tables(visit(group=1))
    screen.press("Keep as our tables")
    seated = screen.texts(".play-tables li")
    first, last = (CLASS.index(name) + 1 for name in (seated[0], seated[-1]))
    screen.answer("seating", "change", {"player": first, "other": last})
    screen.answer("seating", "change", {"table": 1, "name": " <b>Otters "})
    swapped = [seated[-1], *seated[1:-1], seated[0]]

    next_week = at_tables(visit(group=1))
    next_week.toggle("Random tables today")
    assert table_names(next_week) == ["Table 1", "Table 2"]
    next_week.toggle("Random tables today")
    assert next_week.texts(".play-tables li") == swapped
    next_week.press("Start the game")
    next_week.press("Skip", commits=0)
    assert next_week.texts(".play-tile strong") == ["Table 1", "<b>Otters"]


def test_those_left_at_a_table_by_absences_sit_with_others_for_the_day(visit, store):
    add_class(store, CLASS[:10])
    screen = at_tables(visit(group=1))
    screen.press("Keep as our tables")
    seated = screen.texts(".play-tables li")
    screen.mark_absent(*seated[:3])
    assert "just this once" in screen.text
    screen.press("Start the game")
    assert len(store.game(RULES, 1).present) == 7
    assert visit(group=1).texts(".play-tables li") == seated
