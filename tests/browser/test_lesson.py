"""A class, hosted from the Play tab."""

import re
import time

import pytest
from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.lesson.actions import tell_all, unseat
from core.lesson.lesson import Lesson
from core.lesson.plan import preset_plan
from tests.support.games import forget_games, play_turn, start_lesson
from tests.support.host import HostScreen

CLASS = [f"{letter}{ending}" for letter in "BDFGHJK" for ending in ("ina", "olo", "ura", "eni")]
CLASSROOM = preset_plan("classroom")


def as_stored(store, session_id=1):
    forget_games(store)
    return Lesson(store, session_id)


def test_a_lesson_of_28_from_the_roster_file_to_its_end(page, server, store, tmp_path):
    roster = tmp_path / "4B.csv"
    rows = [f"{n};Tester;{name};2017-03-{n + 1:02}" for n, name in enumerate(CLASS)]
    roster.write_text("\n".join(["Nr.;Name;Vorname;Geburtstag", *rows]), encoding="cp1252")
    page.goto(server.start().link)
    host = HostScreen(page)
    tiles = page.locator(".play-tile")

    page.get_by_role("link", name="Import a class list").click()  # click 1
    page.locator(".st-key-roster_file input[type=file]").set_input_files(roster)  # 2 and 3
    host.press("Save and play")  # 4
    expect(page.locator(".play-tables li")).to_have_count(28)
    host.press("Start the game")  # 5
    expect(tiles.locator("img[src*='/card/']")).to_have_count(6)
    expect(tiles.first).to_contain_text("Waiting for")

    host.press("Pause all")
    expect(tiles.filter(has_text="paused")).to_have_count(6)
    host.press("Go on")
    expect(tiles.filter(has_text="paused")).to_have_count(0)
    host.press("Players")
    page.get_by_label("New player’s name").fill("Latecomer")
    host.press("Add")
    expect(tiles.filter(has_text="Latecomer")).to_have_count(1)
    host.menu("Time", "Start a timer")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    host.menu("Time", "Make this the last turn")
    expect(page.get_by_role("timer")).to_have_text("Last turn")

    for number, game in enumerate(as_stored(store).tables().values(), start=1):
        host.press(f"Open Table {number}")
        if number == 1:
            host.go_straight_to_dials()
        host.reveal(*range(len(game.turn.players)))
        host.press("Finish the game")
        expect(page.locator(".play-winner")).to_be_visible()
        host.press("All tables")
    expect(page.locator(".play-winner")).to_have_text("Thank you for sharing your stories!")
    host.press("Stories to talk about")
    expect(page.get_by_text("Why might one person feel")).to_have_count(3)
    expect(page.locator(".st-key-stage")).not_to_contain_text(re.compile("|".join(CLASS)))

    page.goto(server.url)  # next week
    host.press("4B")  # click 1
    page.locator(".st-key-attendance button", has_text="Bina").click()
    expect(page.locator(".play-tables li")).to_have_count(27)
    host.press("Start the game")  # 2
    expect(tiles).to_have_count(6)


def test_an_unfinished_lesson_goes_on_next_week_with_others_absent(page, server, store):
    last_week = time.time() - 7 * 24 * 3600
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: last_week)
        lesson = start_lesson(store, [CLASS[:4], CLASS[4:8]], CLASSROOM, group="4B")
        play_turn(store, 1, [0, 0, 1, 4])
        store.run(unseat, lesson.session.id, 2)
        store.run(tell_all, lesson.session.id, c.SetTimer(5))
    page.goto(server.start().link)
    host = HostScreen(page)
    host.press("Resume")
    page.locator(".st-key-attendance button", has_text="Deni").click()
    host.press("Go on")
    expect(page.locator(".play-tile small")).to_have_text(
        ["Bina, Bolo, Bura, Beni", "Dina, Dolo, Dura"]
    )
    expect(page.get_by_role("timer")).to_have_count(0)

    host.press("Players")
    host.choose("Rename, move or remove", "Beni")
    host.choose("Move to", "Table 2")
    expect(page.locator(".play-tile small").last).to_have_text("Dina, Dolo, Dura, Beni")
    assert as_stored(store).tables()[1].totals[2] == 5


def test_a_whole_class_is_entered_by_picking_a_mood_and_tapping_names(page, server, store):
    names = [*CLASS, *(f"{name}s" for name in CLASS), "Ada", "Bo", "Cy", "Di", "Ed"]
    start_lesson(store, [names], preset_plan("classroom", "whole_class"), group="Year 4")
    store.send(RULES, 1, c.PickProtagonist(1, 1))
    page.goto(f"{server.start().link}&session=1")
    host = HostScreen(page)
    host.go_straight_to_dials()
    for mood, showing in [(0, ["Bina", "Ada", "Bo"]), (1, ["Cy", "Di", "Di"])]:
        host.tap(mood)
        for name in showing:  # the second tap on Di takes the first back
            host.form.locator(f'[data-name="{name}"]').click()
    expect(host.form.locator(".reveal")).to_be_in_viewport(ratio=1)
    host.reveal()
    lines = ["Bina", "2 pupils", "1 pupil", "57 pupils"]
    expect(page.locator(".play-reasons strong")).to_have_text(lines)
    expect(page.locator(".play-shared b")).to_have_text("18")
    expect(page.locator(".play-scores")).to_have_count(0)


def test_teams_without_points(page, server, store):
    start_lesson(store, [CLASS[:8]], group="4B")
    page.goto(f"{server.start().link}&group=1")
    host = HostScreen(page)
    page.get_by_text("Circle", exact=True).click()
    page.get_by_text("Teams", exact=True).click()
    expect(page.locator(".play-tables strong")).to_have_text(["Team 1", "Team 2", "Team 3"])
    host.press("Start the game")
    host.go_straight_to_dials()
    host.reveal(0, 0, 0)
    expect(page.locator(".play-reasons strong")).to_have_text(["Team 1", "Team 2", "Team 3"])
    expect(page.locator(".play-reasons b, .dial-zone, .play-scores")).to_have_count(0)
