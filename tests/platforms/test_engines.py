"""A turn in Firefox and in WebKit, as host, phone and projector."""

from contextlib import ExitStack

import pytest

from core.language import translate
from tests.platforms.engines import firefox, webkit
from tests.support.games import host_session, reach_the_dials
from tests.support.room import let_in, open_room
from tests.support.streamlit_markup import CHART

SIZES = {"host": (1280, 800), "phone": (500, 850), "projector": (1280, 800)}


@pytest.mark.parametrize(("engine", "language"), [(firefox, "en"), (webkit, "ko")])
def test_a_turn_as_host_phone_and_projector(engine, language, store, server, tmp_path, screenshots):
    hosted = host_session(store, [["Ana", "Ben", "하람"]])
    room = open_room(store, hosted.session.id)
    reach_the_dials(store, hosted.session.games[0])
    let_in(server.start("--language", language), room)

    with ExitStack() as stack:
        windows = {}
        for role, size in SIZES.items():
            (tmp_path / role).mkdir()
            windows[role] = stack.enter_context(engine(tmp_path / role, *size))
        host, phone, projector = windows.values()

        def look(step):
            for role, window in windows.items():
                window.wait_for_pictures()
                window.save_screenshot(screenshots / f"{engine.__name__}-{step}-{role}.png")
                assert not window.spills_sideways(), role
                assert window.cut_labels() == [], role
                assert window.covered_words() == [], role

        host.driver.get(f"{server.link}&session={hosted.session.id}")
        projector.driver.get(server.link.replace("/?", f"/projector/{room.record.id}?"))
        host.find(".dial-form")
        phone.driver.get(f"{room.link}?language={language}")
        phone.click("button", "하람")
        phone.click('[data-mood="1"]')
        phone.click(".locking .primary")
        projector.find(".seat.locked", "하람")
        host.find(".dial-form [data-player]:disabled", "하람")
        look("dials")

        host.click('.dial-form [data-mood="0"]')
        host.click('.dial-form [data-mood="0"]')
        host.click(".dial-form .reveal")
        for window in windows.values():
            window.find(".dial-revealed")
        host.find("button", translate("play.next_turn", language, name="Ben"))
        phone.find(".own", "+3")
        look("reveal")
        host.click("button", translate("play.so_far", language))
        host.find(f"{CHART} .role-mark")
