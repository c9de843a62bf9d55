"""A class, set up on the Play tab and handed to the stage."""

import time

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all, unseat
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.store.groups import create_group, keep_apart
from tests.support.games import host_session, play_turn
from tests.support.stage_play import CLASS, reveal

CLASSROOM = preset_plan("classroom")


def add_class(store, names=CLASS):
    with store.write() as db:
        create_group(db, "4B", names)


def at_tables(screen):
    screen.unfold("More")
    screen.choose("Way to play", "Tables")
    return screen


def seating(stage):
    return [names.replace("★", "") for names in stage.texts(".tile .who")]


def table_names(screen):
    return [
        each.get("value") or each.get("placeholder") for each in screen.find(".play-tables input")
    ]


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


def test_an_unfinished_lesson_goes_on_next_week_with_others_absent(visit, stage, store):
    last_week = time.time() - 7 * 24 * 3600
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: last_week)
        session = host_session(store, [CLASS[:4], CLASS[4:8]], CLASSROOM, group="4B").session
        play_turn(store, 1, [0, 0, 1, 4])
        store.run(unseat, session.id, 2)
        store.run(tell_all, session.id, c.SetTimer(5))
    shown = stage(1)
    assert (shown.heading, shown.control("Go on").get("href")) == ("Welcome back", "/?session=1")
    screen = visit()
    screen.press("Resume", commits=0)
    screen.mark_absent("Deni")
    screen.press("Go on")
    assert screen.data("stage")["session"] == 1
    assert seating(shown) == ["Bina Bolo Bura Beni", "Dina Dolo Dura"]
    assert "Start a timer" in shown.tools("Game").buttons
    assert not shown.find("time")

    shown.tools("Players").press("Beni")
    shown.press("Table 2")
    assert seating(shown) == ["Bina Bolo Bura", "Dina Dolo Dura Beni"]
    assert store.game(RULES, 1).totals[2] == 5


def test_teams_without_points(visit, stage, store):
    add_class(store, CLASS[:8])
    screen, teams = visit(group=1), ["Team 1", "Team 2", "Team 3"]
    screen.choose("Who is playing?", "A small group")
    screen.unfold("More")
    screen.choose("Way to play", "Teams")
    assert table_names(screen) == teams
    screen.press("Start the game")
    shown = stage(1)
    reveal(shown, 0, 0, 0)
    assert [team for team in teams if team in shown.text] == teams
    assert not any(map(shown.find, (".gain", ".total", ".shared")))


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


def test_a_class_keeps_its_own_named_tables_and_may_sit_at_random_for_a_day(visit, stage, store):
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
    assert stage(1).texts(".tile-head b") == ["Table 1", "<b>Otters"]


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


def test_a_class_of_28_starts_at_six_tables(visit, stage, store):
    add_class(store)
    at_tables(visit(group=1)).press("Start the game")
    tables = seating(stage(1))
    assert (len(tables), sorted(" ".join(tables).split())) == (6, sorted(CLASS))
