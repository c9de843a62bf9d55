"""The host's form against a one-button Streamlit page."""

from contextlib import closing
from itertools import count
from random import Random

from core.store.store import Store
from tests.bench.browser import chromium, click_to_paint, open_page, settle
from tests.bench.servers import ENDLESS, product, yardstick
from tests.support.games import FIVE, host_session
from tests.support.host import HostScreen

REVEAL_AND_POINTS = (".play-reasons", ".play-ring", ".play-scores")


def measure_click(scratch, results):
    """One after the other: an open dashboard would slow the other page, and flatter the ratio."""
    with chromium() as browser:
        measure_one_button(browser, results, "one_button")
        _hosts_form(browser, scratch / "click", results)


def measure_one_button(browser, results, name):
    with yardstick("one_button") as port, open_page(browser, f"http://127.0.0.1:{port}") as page:
        clicks = count(1)

        def click():
            settle(page)
            button = page.locator(".st-key-button button")
            return click_to_paint(button, text=f"Count {next(clicks)}")

        results.repeat(**{name: click})


def _hosts_form(browser, folder, results):
    with closing(Store(folder)) as store:
        session = host_session(store, [FIVE], ENDLESS).session
    with product(folder) as server, open_page(browser, "about:blank") as page:
        host, random = HostScreen(page).open(server, session=session.id), Random(1)
        host.go_straight_to_dials()

        def turn():
            host.tap(*(random.randrange(8) for _ in FIVE))
            settle(page)
            seconds = click_to_paint(host.form.locator(".reveal"), *REVEAL_AND_POINTS)
            settle(page)
            host.next_turn()
            return seconds

        results.repeat(click=turn)
