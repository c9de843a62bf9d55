"""What grows with the years: opening Review, and a command."""

import shutil
import time
from contextlib import ExitStack, closing
from functools import partial
from random import Random

from core.demo import add_made_up_group, add_played_session
from core.store.store import Store
from tests.bench.browser import chromium, click_to_paint, open_page, settle
from tests.bench.classes import Classes
from tests.bench.crowd import Crowd
from tests.bench.servers import open_session, product
from tests.support.streamlit_markup import CHART

SIZES = (1, 200, 2000)


def filled(scratch, size):
    """A folder with that many lessons of one class of 28, an hour apart."""
    if not (scratch / "lessons").exists():
        store, random, made = Store(scratch / "lessons"), Random(1), 0
        with store.write() as db:
            group = add_made_up_group(db, "en")
        for each in SIZES:
            with store.write() as db:
                for hours in range(made, each):
                    add_played_session(db, group, time.time() - (hours + 1) * 3600, random)
            made = each
            store.close()
            shutil.copytree(store.folder, scratch / f"lessons-{each}")
    return scratch / f"lessons-{size}"


def measure_review(scratch, results):
    """Each visit lists every session, and shows the latest."""
    with ExitStack() as stack:
        servers = {size: stack.enter_context(product(filled(scratch, size))) for size in SIZES}
        browser = stack.enter_context(chromium())
        pages = {size: open_page(browser, server.link) for size, server in servers.items()}
        results.repeat(**{f"review_{size}": partial(open_review, pages[size]) for size in SIZES})


def open_review(page, question="moods"):
    """From a click on the tab until its first chart is painted."""
    page.get_by_role("link", name="Groups").click()
    page.locator(".st-key-review_bar").wait_for(state="detached")
    settle(page)
    chart = f".st-key-review_answer_{question} {CHART} .marks"
    seconds = click_to_paint(page.get_by_role("link", name="Review"), chart)
    settle(page)
    return seconds


def measure_command(scratch, results):
    """One device locks its dial, until the acknowledgement."""
    folders = {
        "command_empty": scratch / "empty",
        "command_full": shutil.copytree(filled(scratch, SIZES[-1]), scratch / "full"),
    }
    with ExitStack() as stack:
        crowd, timed = stack.enter_context(closing(Crowd())), {}
        for name, folder in folders.items():
            hosted = open_session(folder, tables=1)
            stack.enter_context(product(folder, hosted))
            classes = Classes(crowd)
            classes.join(hosted)
            timed[name] = partial(classes.burst, classes.devices[:1])
        results.repeat(**timed)
