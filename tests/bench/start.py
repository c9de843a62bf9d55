"""From the command to the first page that takes a click, against a one-button Streamlit page."""

import time

from tests.bench.browser import chromium, open_page
from tests.bench.servers import product, yardstick
from tests.bench.whole_group import group_of
from tests.support.streamlit_markup import IDLE

A_YEAR = 40  # lessons
STARTS = 5
LOCAL = "http://127.0.0.1:{}"


def measure_start(scratch, results):
    with chromium() as browser:

        def until_usable(server, address, button):
            started = time.perf_counter()
            with server as running, open_page(browser, address(running)) as page:
                page.locator(f"{IDLE} {button} button").first.wait_for()
                return time.perf_counter() - started

        folder = group_of(A_YEAR, scratch)
        for _ in range(STARTS):
            ours = until_usable(product(folder), lambda server: server.link, ".st-key-saved_groups")
            least = until_usable(
                yardstick("one_button"), "http://127.0.0.1:{}".format, ".st-key-button"
            )
            results.seconds.setdefault("start", []).append(ours)
            results.seconds.setdefault("one_button_start", []).append(least)
