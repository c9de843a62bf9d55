"""A class, hosted from the stage in the Play tab."""

import re

from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from tests.support.games import host_session, reach_the_dials

CLASS = [f"{letter}{ending}" for letter in "BDFGHJK" for ending in ("ina", "olo", "ura", "eni")]


def test_a_lesson_of_28_from_the_roster_file_to_its_end(host, page, server, tmp_path):
    roster = tmp_path / "4B.csv"
    rows = [f"{n};Tester;{name};2017-03-{n + 1:02}" for n, name in enumerate(CLASS)]
    roster.write_text("\n".join(["Nr.;Name;Vorname;Geburtstag", *rows]), encoding="cp1252")
    host.open(server.start())

    host.click(page.get_by_role("link", name="Import a class list"))  # click 1
    host.upload(roster)  # 2 and 3
    host.press("Save and play")  # 4
    expect(page).to_have_url(f"{server.url}/?group=1")
    host.press("More")  # not among the six: as one class, they would play at once
    host.choose("Way to play", "Tables")
    host.press_key("Escape")
    names = page.locator(".play-tables li")
    before = names.all_inner_texts()
    names.first.click()
    host.click(names.last)
    expect(names).to_have_text([before[-1], *before[1:-1], before[0]])
    host.press("Start the game")  # 5
    stage = host.stage
    stage.press("Skip")  # 6
    expect(page.locator(".tile img[src*='/card/']")).to_have_count(6)

    stage.tools("game", "Start a timer")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    stage.press("Make this the last turn")
    expect(page.get_by_role("timer")).to_have_text("Last turn")
    stage.press("Table 1")
    host.reload()
    stage.reach_the_dials()
    stage.play_turn(*range(1, 1 + page.locator("[id^=seat-]").count()))
    stage.on(3)
    assert stage.screen == "overview"
    stage.on()
    stage.confirm()
    expect(stage.heading).to_contain_text("Together you caught")
    stage.press("Stories to talk about")
    expect(page.get_by_text("Why might one person feel")).to_be_visible()
    expect(stage.root).not_to_contain_text(re.compile("|".join(CLASS)))
    stage.on()
    with host.acting(delayed=True):
        stage.press("The record")
    expect(page).to_have_url(f"{server.url}/review?group=1&ask=record")


def test_a_whole_class_is_entered_by_picking_a_mood_and_tapping_names(host, page, server, store):
    names = [*CLASS, *(f"{name}s" for name in CLASS), "Ada", "Bo", "Cy", "Di", "Ed"]
    host_session(store, [names], preset_plan("classroom", "whole_class"), group="Year 4")
    store.send(RULES, 1, c.PickProtagonist(1, 1))
    reach_the_dials(store, 1)
    stage = host.open(server.start(), session=1).stage
    for mood, showing in [(0, ["★ Bina"]), (0, ["Ada", "Bo", "Cy"]), (1, ["Cy"])]:
        stage.click(page.locator(f'[data-mood="{mood}"]'))
        for name in showing:  # the second feeling for Cy replaces the first
            stage.click(page.get_by_role("button", name=re.compile(f"^{name}( in)?$")))
    expect(page.locator(".names .in")).to_have_count(4)
    stage.on()
    expect(page.locator(".stage-question p")).to_contain_text("57 players")
    stage.confirm()
    rows = ["2 ×the same feeling+5 each", "1 ×1 step away+3", "★as the best guess+5"]
    expect(page.locator(".results tr")).to_have_text(rows)
    expect(page.locator(".shared b")).to_have_text("18")
