"""The server's resident memory with 240 devices playing and the dashboard open."""

import math
from contextlib import closing

import psutil

from tests.bench.browser import chromium, open_page
from tests.bench.classes import Classes
from tests.bench.crowd import Crowd
from tests.bench.room import TABLES
from tests.bench.servers import open_session, product

TURNS = 1000


def measure_memory(scratch, results):
    folder = scratch / "memory"
    hosted = open_session(folder, TABLES)
    with product(folder, hosted) as server, chromium() as browser, closing(Crowd()) as crowd:

        def megabytes():
            return psutil.Process(server.process.pid).memory_info().rss / 1e6

        classes = Classes(crowd)
        classes.join(hosted)
        page = open_page(browser, f"{server.link}&session={hosted.id}")
        _answer_pings_until(crowd, page.locator(".overview"))

        results.repeat(reveal_with_dashboard=classes.reveal)  # which also fills every cache
        sizes = [megabytes()]
        for _ in range(math.ceil(TURNS / TABLES)):
            classes.burst()
            sizes.append(megabytes())
        results.megabytes["playing"] = max(sizes)
        results.megabytes["growth_over_1000_turns"] = sizes[-1] - sizes[0]


def _answer_pings_until(crowd, locator):
    for _ in range(300):
        if locator.count():
            return
        crowd.rest(0.2)
    raise TimeoutError(f"never saw {locator}")
