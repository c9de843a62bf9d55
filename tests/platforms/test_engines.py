"""A turn in Firefox and in WebKit, as host, phone and second screen."""

from contextlib import ExitStack

import pytest

from core.language import translate
from tests.platforms.engines import firefox, webkit
from tests.support.games import host_session, reach_the_dials
from tests.support.room import let_in, open_room
from tests.support.streamlit_markup import CHART

SIZES = {"host": (1280, 800), "phone": (500, 850), "second": (1280, 800)}


@pytest.mark.parametrize(("engine", "language"), [(firefox, "en"), (webkit, "ko")])
def test_a_turn_as_host_phone_and_second_screen(
    engine, language, store, server, tmp_path, screenshots
):
    hosted = host_session(store, [["Ana", "Ben", "하람"]])
    room = open_room(store, hosted.session.id)
    reach_the_dials(store, hosted.session.games[0])
    let_in(server.start("--language", language), room)

    with ExitStack() as stack:
        windows = {}
        for role, size in SIZES.items():
            (tmp_path / role).mkdir()
            windows[role] = stack.enter_context(engine(tmp_path / role, *size))
        host, phone, second = windows.values()

        def look(step):
            for role, window in windows.items():
                window.wait_for_pictures()
                window.save_screenshot(screenshots / f"{engine.__name__}-{step}-{role}.png")
                assert not window.spills_sideways(), role
                assert window.cut_labels() == [], role
                assert window.covered_words() == [], role

        host.driver.get(f"{server.link}&session={hosted.session.id}")
        second.driver.get(server.link.replace("/?", f"/stage?session={hosted.session.id}&"))
        host.find(".dial-form")
        phone.driver.get(f"{room.link}?language={language}")
        phone.click("button", "하람")
        phone.click('[data-mood="1"]')
        phone.click(".locking .primary")
        for window in (host, second):
            window.find(".names .in", "하람")
        look("dials")

        for name in ("Ana", "Ben"):
            host.click('.dial-form [data-number="1"]')
            host.find(".names .in", name)
        host.click("#stage-on")
        for window in windows.values():
            window.find(".dial-revealed")
        host.find("#stage-on", translate("play.page_question", language))
        phone.find(".own", "+3")
        look("reveal")
        host.click("#stage-tools")
        host.click("#stage-to-game")
        host.click("button", translate("play.so_far", language))
        second.find(".mood-chart")
        look("chart")
        host.click("#stage-tools")
        host.click("#stage-to-game")
        host.click("a", translate("play.review", language))
        host.find(f"{CHART} .role-mark")
