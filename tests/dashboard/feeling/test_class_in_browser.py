"""A class, hosted from the Play tab."""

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
    host.press("Skip")  # 6
    expect(page.locator(".play-tile img[src*='/card/']")).to_have_count(6)

    host.menu("Time", "Start a timer")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    host.menu("Time", "Make this the last turn")
    expect(page.get_by_role("timer")).to_have_text("Last turn")
    host.press("Open Table 1")
    host.go_straight_to_dials()
    host.reveal(*range(host.form.locator(".name").count()))
    host.press("Finish the game")
    host.press("All tables")
    host.end_every_table()
    expect(page.locator(".ending .headline")).to_contain_text("Together you caught")
    host.press("Stories to talk about")
    expect(page.get_by_text("Why might one person feel")).to_be_visible()
    expect(page.locator(".st-key-stage")).not_to_contain_text(re.compile("|".join(CLASS)))


def test_a_whole_class_is_entered_by_picking_a_mood_and_tapping_names(host, page, server, store):
    names = [*CLASS, *(f"{name}s" for name in CLASS), "Ada", "Bo", "Cy", "Di", "Ed"]
    host_session(store, [names], preset_plan("classroom", "whole_class"), group="Year 4")
    store.send(RULES, 1, c.PickProtagonist(1, 1))
    reach_the_dials(store, 1)
    host.open(server.start(), session=1)
    for mood, showing in [(0, ["Bina", "Ada", "Bo"]), (1, ["Cy", "Di", "Di"])]:
        host.tap(mood)
        for name in showing:  # the second tap on Di takes the first back
            host.form.locator(f'[data-name="{name}"]').click()
    expect(host.form.locator(".reveal")).to_be_in_viewport(ratio=1)
    expect(host.form.locator(".filled .choice")).to_have_text(["✓"] * 4)
    host.form.locator(".reveal").click()
    host.click(host.form.locator(".anyway"), delayed=True)
    lines = ["Bina", "2 pupils", "1 pupil", "57 pupils"]
    expect(page.locator(".play-reasons strong")).to_have_text(lines)
    expect(page.locator(".play-shared b")).to_have_text("18")
    expect(page.locator(".play-scores")).to_have_count(0)
