"""Older browsers, imitated in Chromium by taking away what they lack."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from core.demo import add_made_up_group, add_term
from core.packs.built_in import built_in_dials
from dashboard.directors import DIRECTORS
from dashboard.drawing.render import styles
from dashboard.library import paper as kit
from dashboard.review.paper.report import report_html
from tests.support.games import host_session
from tests.support.review import NOON, history_of
from tests.support.room import let_in, open_room

pytestmark = pytest.mark.thorough


def test_an_older_browser_is_helped_and_one_that_is_too_old_is_told(host, new_page, store, server):
    room = open_room(store, host_session(store).session.id)
    host.page.add_init_script("delete Iterator.prototype.toArray; delete window.Iterator")
    host.open(let_in(server.start(), room))
    expect(host.page.get_by_role("link", name="Review")).to_be_visible()
    expect(host.page.get_by_text("too old").first).to_be_hidden()

    page = new_page()
    page.clock.install()
    page.route("**/static/js/*.js", lambda route: route.fulfill(body="syntax of the future"))
    page.goto(server.link)
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("too old.*브라우저", re.DOTALL))

    page.add_init_script("delete Element.prototype.replaceChildren")
    page.goto(room.link)
    expect(page.get_by_role("heading")).to_contain_text("too old for the game")
    page.goto(f"{server.url}/stage?session=1")
    expect(page.get_by_role("heading")).to_contain_text("too old")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_pages_fit_inside_the_margins_that_safari_keeps(page, paper):
    for document, sheets in [
        (kit.dials_html(built_in_dials()["16"], "en", 2), 2),
        (kit.rules_html("en"), 1),
    ]:
        assert sheets_in_safari(page, document, paper) == sheets


def test_the_report_fits_inside_them_too(page, store):
    with store.write() as db:
        add_term(db, add_made_up_group(db, "en"), 1, NOON, Random(0))
    assert sheets_in_safari(page, report_html(history_of(store), "en", names=True), "Letter") == 1


def sheets_in_safari(page, document, paper):
    document = re.sub(r"@supports \(font: -apple[^{]*", "@supports (margin: 0)", document)
    page.set_content(re.sub(r"@page \{.*?\}", "@page { margin: 1in }", document, flags=re.DOTALL))
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_no_selector_that_ios_15_lacks_takes_another_down_with_it():
    """A browser drops a whole rule for one selector that it does not know."""
    sheets = [f"{each}/device" for each in ("room", "feeling", "ratatat")]
    sheets += ["room/room", "drawing/dial", "feeling/debrief"]
    sheets += ["stage/stage", "stage/drawer", "stage/dial"]
    sheets += [sheet for director in DIRECTORS.values() for sheet in director.styles]
    source = re.sub(r"(?s)/\*.*?\*/", "", str(styles(*sheets)))
    newer = re.compile(r":focus-visible|:has\(|:fullscreen")
    lists = [selectors.split(",\n") for selectors in re.findall(r"([^{}]+)\{", source)]
    assert [each for each in lists if len({bool(newer.search(one)) for one in each}) > 1] == []
