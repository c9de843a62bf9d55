from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from core.feeling.rules import RULES
from core.store.groups import list_groups

pytestmark = pytest.mark.thorough


def test_the_demo_opens_beside_the_users_data_and_quit_stops_both(host, page, store, server):
    host.open(server.start())
    expect(page.get_by_role("heading", name="Play now")).to_be_visible()
    expect(page.get_by_role("link", name="Import a class list")).to_be_visible()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the demo").click()
    opened.value.wait_for_url("**/review*", wait_until="commit", timeout=180_000)
    assert urlsplit(opened.value.url).port != server.port
    # It stays open: Chromium can lose a request to close a page that is still arriving.
    with store.read() as db:
        assert list_groups(db) == []
    [demo] = psutil.Process(server.process.pid).children()

    host.quit()
    expect(page.get_by_role("heading")).to_have_text("Catch My Feeling has stopped")
    assert server.process.wait(60) == 0
    assert ends(demo)


def ends(process):
    """A process whose parent has gone may be left as a zombie, which `wait` would wait for."""
    for _ in range(600):
        try:
            gone, _ = psutil.wait_procs([process], timeout=0.1)
            if gone or process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
    return False


def test_choices_that_are_folded_away_outlast_a_change_of_language(host, server, store):
    host.open(server.start())
    host.type("Their names", "Ana\nBen\nDev")
    host.press("More")
    host.choose("Dial", "16 feelings")
    host.press_key("Escape")
    host.press("한국어")
    host.press("게임 시작")
    assert store.game(RULES, 1).setup.dial.key == "16"
