"""Our own markup in the dashboard, and the printables. The room's pages have their own test."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from core.feeling.commands import End
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import preset_plan
from core.lessons.teaching import begin_lesson
from core.packs.built_in import built_in_course, built_in_dials
from core.store.rooms import ROOM_PORT
from dashboard.library import paper as kit
from dashboard.review.paper.report import report_html
from tests.support.axe import needs_axe, serious_faults
from tests.support.games import FIVE, host_session, play_turn
from tests.support.matches import store_match
from tests.support.review import history_of
from tests.support.server import free_port
from tests.support.stage_page import StagePage
from tests.support.streamlit_markup import OUR_HTML

pytestmark = [pytest.mark.thorough, needs_axe]


def test_the_dashboard(host, page, server, store):
    host_session(store, [FIVE, ["Fay", "Gus", "Hal"]], preset_plan("classroom"), group="4B")
    store_match(store, rounds=[(9, 0, 7)])
    with store.write() as db:
        ROOM_PORT.set(db, free_port())
    faults = {}

    def check(landmark):
        expect(page.locator(landmark).filter(visible=True)).not_to_have_count(0)
        faults[landmark] = serious_faults(page, OUR_HTML)

    host.open(server.start())
    check(".play-unfinished")
    host.press("Resume")
    stage = host.stage
    check(".tile")
    stage.type(1)
    check(".story")
    stage.reach_the_dials()
    stage.type(1, 0)
    check(".dial-form")
    stage.on()
    check(".stage-question")
    stage.key("Escape")
    stage.play_turn(2, 3, 5)
    check(".results")
    for section in ("turn", "game", "dials", "players", "devices", "screen"):
        stage.tools(section)
        page.locator(".stage-drawer details").evaluate_all("(all) => all.map((d) => d.open = true)")
        check(f"#stage-section-{section}")
    stage.tools("players")
    stage.click(page.locator("#seated-1"))
    check("#player-1")
    stage.tools("devices")
    stage.press("Let devices join")
    check(".invitation")
    stage.tools("devices")
    stage.click(page.locator("#place-1-None"))
    check("#stage-chosen")
    stage.tools("devices", "Close the room")
    stage.on()
    check(".talk")
    for slide, landmark in [("Feelings so far", ".mood-chart"), ("How to play", "#screen-learn-0")]:
        stage.tools("game")
        stage.press(slide)
        check(landmark)
        stage.key("PageUp")
    stage.tools("game", "Pause all")
    check(".paused")
    stage.key("b")
    check(".stage-blank")
    stage.key("b")
    stage.tools("game", "End the game now", "Yes, end at every table")
    check(".ending")
    stage.on(2)
    check(".stories")
    stage.on()
    check("#screen-last")
    host.click(page.get_by_role("link", name="See the charts"), delayed=True)
    host.press("What happened in this turn?")
    check(".st-key-review_turn table")
    host.open_tab("Library")
    check(".st-key-library_cards details")
    host.click_on("How to play")
    check(".how")
    host.open_tab("Rat-a-Tat Cat")
    host.click(page.locator(".st-key-match_resume_2 button"))
    check(".hands-form")
    host.press("Let devices join")
    stage.press("Go on")
    stage.press("Deal on the devices")
    stage.tools("game")
    check(".cat-hands")
    assert {landmark: found for landmark, found in faults.items() if found} == {}


def test_the_stage_of_a_lesson_and_of_a_game_nights_end(page, server, store):
    plan = replace(preset_plan("classroom", "whole_class"), dial_input="hands")
    store.run(
        begin_lesson,
        host_session(store, plan=plan).session.id,
        next(iter(built_in_course().values())),
    )
    play_turn(store, host_session(store).session.games[0], [0, 0, 1, 4, None])
    store.run(tell_all, 2, End())
    stage, faults = StagePage(page).open(server.start(), 1), {}

    def check(landmark):
        expect(page.locator(landmark).first).to_be_visible()
        faults[landmark] = serious_faults(page)

    stage.tools("lesson")
    check("#stage-section-lesson")
    stage.key("Escape")
    while stage.screen == "phase":
        stage.on()
    stage.reach_the_dials()
    stage.on()
    stage.type(1)
    check(".hands .numbers")
    stage.tools("dials", "Camera")
    check("#screen-cards")
    stage.type(1)
    stage.tools("dials")
    check(".dial-form")
    stage.open(server, 2)
    check(".podium")
    stage.on()
    check("#screen-awards-0")
    assert {landmark: found for landmark, found in faults.items() if found} == {}


def test_the_printables(page, store):
    play_turn(store, host_session(store).session.games[0], [0, 0, 1, 4, None])
    dial = built_in_dials()["8"]
    pages = {
        "cards": kit.cards_html(kit.PaperDeck(), "en", backs=True),
        "dials": kit.dials_html(dial, "ko", 2),
        "sheets": kit.sheets_html(dial, "en"),
        "rules": kit.rules_html("ko"),
        "report": report_html(history_of(store), "en", names=True),
    }
    faults = {}
    for name, html in pages.items():
        page.set_content(html)
        faults[name] = serious_faults(page)
    assert faults == {name: [] for name in pages}
