"""The usual clicks off the stage, each until the page is complete, against a one-button page."""

import time
from contextlib import closing
from random import Random

from msgspec.structs import replace

from core.demo import add_made_up_group, add_played_session
from core.feeling.hosting.plan import last_plan, preset_plan
from core.store.store import Store
from tests.bench.browser import chromium, click_until_complete, open_page
from tests.bench.presses import measure_one_button
from tests.bench.servers import product
from tests.support.host import HostScreen

TABS = ("Review", "Rat-a-Tat Cat", "Groups", "Library", "Play")


def measure_any_click(scratch, results):
    with closing(Store(scratch / "any_click")) as store, store.write() as db:
        group = add_made_up_group(db, "en")
        add_played_session(db, group, time.time() - 3600, Random(1))
        last_plan(group.id).set(db, replace(preset_plan("classroom"), gear="nothing"))
    with chromium() as browser:
        measure_one_button(browser, results, "one_button_beside_any")
        with product(scratch / "any_click") as server, open_page(browser, "about:blank") as page:
            results.repeat(**_clicks(HostScreen(page).open(server), page))


def _clicks(host, page):
    """A class of 28 at six tables. Each click leads to where the next is."""

    def timed(selector, before=lambda: None):
        def click():
            before()
            host.settle()
            return click_until_complete(page, page.locator(selector).first)

        return click

    def set_up():
        host.click(page.locator(".st-key-saved_groups button").first)

    def tab(name):
        return timed(f"role=link[name='{name}']")

    return {
        "click_start": timed(".st-key-start button", set_up),
        "click_home": timed(".stage-drawer a", lambda: host.stage.key("t")),
    } | {f"click_tab_{name.split('-')[0].lower()}": tab(name) for name in TABS}
