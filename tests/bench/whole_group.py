"""Review of a whole group: changing the question, and the memory that its xlsx export takes."""

import threading
import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from statistics import fmean

import psutil

from core.demo import add_made_up_group, add_played_session
from core.store.store import Store
from dashboard.review.charts.questions import QUESTIONS, TRENDS
from tests.bench.browser import chromium, click_to_paint, open_page, settle
from tests.bench.servers import product
from tests.support.streamlit_markup import CHART, IDLE

ONE, MANY = 1, 400
ROUND = (*QUESTIONS, "turn")  # it ends where the page opens


def measure_whole_group(scratch, results):
    with ExitStack() as stack:
        browser, servers, pages = stack.enter_context(chromium()), {}, {}
        for size in (ONE, MANY):
            server = servers[size] = stack.enter_context(product(group_of(size, scratch)))
            pages[size] = open_page(browser, server.link)
            pages[size].goto(f"{server.url}/review?group=1&ask={ROUND[-1]}")
            pages[size].locator(f".st-key-review_answer_{ROUND[-1]} {CHART}").first.wait_for()
        results.repeat(**{f"question_{n}": partial(_round, page, n) for n, page in pages.items()})
        pages[MANY].locator(".st-key-review_export button").first.click()
        export = ".st-key-review_download_xlsx_feeling"
        results.megabytes["xlsx_of_400"] = peak_megabytes(servers[MANY], pages[MANY], export)


def group_of(sessions, scratch):
    """Fill a folder with lessons of a class of 28, an hour apart, so that a term holds them all."""
    folder, random = scratch / f"group-{sessions}", Random(1)
    if folder.exists():
        return folder
    with closing(Store(folder)) as store, store.write() as db:
        group = add_made_up_group(db, "en")
        for hours in range(1, sessions + 1):
            add_played_session(db, group, time.time() - hours * 3600, random)
    return folder


def _round(page, sessions):
    """The mean time of a click, over the questions."""
    return fmean(_ask(page, each, sessions) for each in ROUND)


def _ask(page, question, sessions):
    """From the click until the script has finished and the chart is painted."""
    page.locator(IDLE).wait_for()
    has_chart = sessions > ONE or question not in (*TRENDS, "then_and_now")  # which need more days
    shown = f".st-key-review_answer_{question} " + (f"{CHART} .marks" if has_chart else "h2")
    return click_to_paint(page.locator(f".st-key-review_ask_{question} button").first, shown, IDLE)


def peak_megabytes(server, page, download):
    process, done, sizes = psutil.Process(server.process.pid), threading.Event(), []

    def watch():
        while not done.wait(0.01):
            sizes.append(process.memory_info().rss / 1e6)

    settle(page)
    threading.Thread(target=watch, daemon=True).start()
    try:
        with page.expect_download():
            page.locator(f"{download} :is(button, a)").first.click()
    finally:
        done.set()
    return max(sizes)
