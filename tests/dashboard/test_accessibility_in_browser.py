"""Our own markup in the dashboard, and the printables. The room's pages have their own test."""

from playwright.sync_api import expect

from core.feeling.hosting.plan import preset_plan
from core.packs.dial import built_in_dials
from dashboard.library import paper as kit
from dashboard.review.paper.report import report_html
from tests.support.axe import needs_axe, serious_faults
from tests.support.games import FIVE, host_session, play_turn
from tests.support.matches import store_match
from tests.support.review import history_of
from tests.support.streamlit_markup import OUR_HTML

pytestmark = needs_axe


def test_the_dashboard(host, page, server, store):
    host_session(store, [FIVE, ["Fay", "Gus", "Hal"]], preset_plan("classroom"), group="4B")
    store_match(store, rounds=[(9, 0, 7)])
    faults = {}

    def check(landmark):
        expect(page.locator(landmark).filter(visible=True)).not_to_have_count(0)
        faults[landmark] = serious_faults(page, OUR_HTML)

    host.open(server.start())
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
    host.press("Talk about it")
    check(".question")
    host.end_every_table()
    check(".ending .headline")
    host.press("All tables")
    host.press("Stories to talk about")
    check(".debrief")
    host.press("See the charts")
    host.press("What happened in this turn?")
    check(".st-key-review_turn table")
    host.open_tab("Library")
    check(".st-key-library_cards details")
    host.click_on("How to play")
    check(".how")
    host.open_tab("Rat-a-Tat Cat")
    host.click(page.locator(".st-key-match_resume_2 button"))
    check(".hands-form")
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
