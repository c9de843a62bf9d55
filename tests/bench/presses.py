"""The presses of a whole turn on the stage, each until painted, against a one-button page."""

from contextlib import closing
from itertools import count
from random import Random

from msgspec.structs import replace

from core.feeling.hosting.plan import preset_plan
from core.store.store import Store
from tests.bench.browser import chromium, click_to_paint, open_page, press_to_paint, settle
from tests.bench.servers import ENDLESS, product, yardstick
from tests.support.games import FIVE, host_session
from tests.support.host import HostScreen

CLASS = [f"Pupil{number}" for number in range(28)]
_MISSING = "[id^=seat-]:not(.in)"


def measure_presses(scratch, results):
    """One after the other: an open dashboard would slow the other page, and flatter the ratio."""
    whole_class = replace(preset_plan("classroom", "whole_class"), dial="16")
    with closing(Store(scratch / "presses")) as store:
        five = host_session(store, [FIVE], ENDLESS).session.id
        by_name = host_session(store, [CLASS], whole_class, "4A").session.id
        by_hands = host_session(store, [CLASS], replace(whole_class, dial_input="hands")).session.id
        tables = host_session(store, [CLASS[first::6] for first in range(6)], ENDLESS).session.id
    with chromium() as browser:
        measure_one_button(browser, results, "one_button")
        with product(scratch / "presses") as server, open_page(browser, "about:blank") as page:
            host = HostScreen(page)
            for session, presses in (
                (five, _at_a_table),
                (by_name, _by_name),
                (by_hands, _by_hands),
                (tables, _among_tables),
            ):
                results.repeat(**presses(host.open(server, session=session).stage))


def measure_one_button(browser, results, name):
    with yardstick("one_button") as port, open_page(browser, f"http://127.0.0.1:{port}") as page:
        clicks = count(1)

        def click():
            settle(page)
            button = page.locator(".st-key-button button")
            return click_to_paint(button, text=f"Count {next(clicks)}")

        results.repeat(**{name: click})


def _timed(stage, selector, before=lambda: None):
    def press():
        before()
        return press_to_paint(stage.page, stage.page.locator(selector).first)

    return press


def _at_a_table(stage):
    """Each press leads to where the next is."""
    random = Random(1)

    def fill():
        stage.key("Escape")
        stage.reach_the_dials()
        stage.type(*(random.randint(1, 8) for _ in FIVE))

    return {
        "press_next": _timed(stage, "#stage-on"),
        "press_tools": _timed(stage, "#stage-tools"),
        "press_undo": _timed(stage, "#stage-undo"),
        "press_reveal": _timed(stage, "#stage-on", fill),
        "press_talk": _timed(stage, "#stage-on"),
        "press_new_turn": _timed(stage, "#stage-on"),
    }


def _by_name(stage):
    random = Random(1)

    def reach_the_story():
        stage.on(2)

    def fill():
        stage.type(*(random.randint(1, 16) for _ in range(stage.page.locator(_MISSING).count())))

    def reveal_and_go_on():
        seconds = _timed(stage, "#stage-on", fill)()
        stage.on(2)
        return seconds

    return {
        "press_to_dials_of_28": _timed(stage, "#stage-on", reach_the_story),
        "press_name_of_28": _timed(stage, _MISSING, lambda: stage.press("proud")),
        "press_reveal_of_28": reveal_and_go_on,
    }


def _by_hands(stage):
    def reveal_and_go_on():
        seconds = _timed(stage, '[data-mood="2"]', stage.on)()
        stage.on(2)
        return seconds

    return {
        "press_feeling": _timed(stage, '[data-mood="3"]', stage.reach_the_dials),
        "press_count": _timed(stage, '.numbers [data-number="17"]'),
        "press_reveal_of_hands": reveal_and_go_on,
    }


def _among_tables(stage):
    return {
        "press_table": _timed(stage, ".tile"),
        "press_all_tables": _timed(stage, "#stage-back"),
    }
