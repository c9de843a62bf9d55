"""The program is updated while pages are open."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.games import host_session, reach_the_dials
from tests.support.phone import Phone
from tests.support.room import let_in, open_room
from tests.support.server import ROOT
from tests.support.stage_page import StagePage

pytestmark = pytest.mark.thorough


def earlier_program(folder):
    for package in ("core", "dashboard", "data"):
        shutil.copytree(ROOT / package, folder / package)
    with (folder / "dashboard/room/device/link.js").open("a", encoding="utf-8") as script:
        script.write("document.body.classList.add('earlier');")
    return folder


def test_pages_from_before_reload_and_an_unsent_dial_counts(
    host, new_page, server, store, tmp_path
):
    reach_the_dials(store, host_session(store).session.games[0])
    room = open_room(store, 1)
    let_in(server.start(cwd=earlier_program(tmp_path / "earlier")), room)
    phone = Phone(new_page(390, 750)).join(room.link, "Ben")
    second = StagePage(new_page()).open(server, 1).page
    pages = (phone.page, second, host.open(server, session=1).page)
    for page in pages:
        expect(page.locator("body.earlier")).to_have_count(1)

    server.kill()
    expect(phone.offline).to_contain_text("No connection")
    phone.lock(4)
    let_in(server.start(), room)

    for page in pages:
        expect(page.locator("body:not(.earlier)")).to_have_count(1)
    phone.expect_locked(4)
    expect(phone.page.locator(".who")).to_have_text("Ben")
    for page in pages[1:]:
        expect(page.locator(".names .in")).to_have_count(1)
