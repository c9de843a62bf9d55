"""Our own markup in the dashboard, and the printables. The room's pages have their own test."""

from playwright.sync_api import expect

from core.feeling.dial import built_in_dials
from core.lesson.plan import preset_plan
from dashboard.printables import kit
from dashboard.printables.report import report_html
from tests.support.axe import needs_axe, serious_faults
from tests.support.games import FIVE, play_turn, start_lesson
from tests.support.host import HostScreen
from tests.support.matches import store_match
from tests.support.review import history_of

pytestmark = needs_axe
OURS = ".stHtml, .stBidiComponent"


def test_the_dashboard(page, server, store):
    start_lesson(store, [FIVE, ["Fay", "Gus", "Hal"]], preset_plan("classroom"), group="4B")
    match = store_match(store, rounds=[(9, 0, 7)])
    host, faults = HostScreen(page), {}

    def check(landmark):
        expect(page.locator(landmark).first).to_be_visible()
        page.locator('[data-test-script-state="notRunning"]').wait_for()
        expect(page.locator('[data-stale="true"]')).to_have_count(0)
        faults[landmark] = serious_faults(page, OURS)

    page.goto(server.start().link)
    check(".play-unfinished")
    host.press("Resume")
    check(".play-tile")
    host.press("Open Table 1")
    check(".play-prompt")
    host.go_straight_to_dials()
    host.tap(0, None)
    check(".dial-form")
    host.reveal(1, 2, 4)
    check(".play-reasons")
    host.menu("Time", "End the game now")
    check(".play-winner")
    host.press("All tables")
    host.press("Stories to talk about")
    check(".debrief")
    page.goto(f"{server.url}/review?session=1&ask=turn")
    check(".stHtml table")
    page.goto(f"{server.url}/library")
    check(".stHtml details")
    page.get_by_text("How to play", exact=True).click()
    check(".how")
    page.goto(f"{server.url}/ratatat?session={match}")
    check(".stBidiComponent form")
    assert {landmark: found for landmark, found in faults.items() if found} == {}


def test_the_printables(page, store):
    play_turn(store, start_lesson(store).session.games[0], [0, 0, 1, 4, None])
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
