"""A whole lesson from a clicker, with camera cards. Chromium's fake camera shows the class."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from core.feeling.hosting.plan import last_plan, preset_plan
from core.feeling.rules import RULES
from core.store.groups import add_group, add_pupils
from core.store.sessions import update_session
from tests.support.fake_camera import MOODS, launch_with_camera
from tests.support.layout import layout_faults
from tests.support.stage_page import StagePage


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    with launch_with_camera(playwright, tmp_path_factory.mktemp("camera")) as chromium:
        yield chromium


def test_a_lesson_is_taught_by_keys_alone(host, page, new_page, server, store):
    with store.write() as db:
        group = add_group(db, "4B")
        add_pupils(db, group, [f"Pupil{card}" for card in sorted(MOODS)])
        plan = preset_plan("classroom", "whole_class")
        last_plan(group).set(db, replace(plan, dial_input="camera", gear="camera"))
    host.open(server.start(), group=group)
    host.press("Start lesson 1")
    stage, runs, shown = host.stage, host.runs_asked, []
    television = StagePage(new_page(1920, 1080)).open(server, 1)

    def on_to(*screens):
        for screen in screens:
            stage.on()
            for window in (stage, television):
                window.expect_screen(screen)
                assert layout_faults(window.page, **window.page.viewport_size) == []
            shown.append(stage.root.inner_text())

    stage.expect_screen("cards")
    on_to("phase warm_up")
    stage.key(".")
    expect(television.heading).to_be_hidden()
    stage.key("PageDown")  # it only brings the picture back
    expect(television.heading).to_contain_text("Here are eight feelings")
    on_to("phase show", "story", "story", "story", "form")
    card = page.locator(".situation img").get_attribute("src")
    on_to("reveal", "question")
    assert store.game(RULES, 1).turn.dials == MOODS
    expect(page.locator(".situation > img")).to_have_attribute("src", card)
    stage.key("PageUp", "PageUp")
    assert stage.screen == "reveal"

    with store.write() as db:
        update_session(db, 1, phase_began=0)
    on_to("question")
    expect(stage.onward).to_have_text("Next: Talk")
    on_to("phase talk", "phase worksheet", "phase closing", "last")
    on_to("last")  # one press too many
    links = ["The record", "The letter home", "Print lesson 2"]
    expect(page.locator(".choices a")).to_have_text(links)
    assert not [text for text in shown if "point" in text.lower() or "+" in text]
    assert host.runs_asked == runs
