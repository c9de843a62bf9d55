"""A whole class with no devices. Chromium's fake camera shows the simulated classroom."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as changed
from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from tests.support.classroom import HD, Camera, photograph
from tests.support.fake_camera import MOODS, PUPILS, launch_with_camera
from tests.support.games import forget_games, host_session

_WATCH_THE_CAMERA = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (window.cameraFault) throw new DOMException("", cameraFault);
  streams.push(await open(wanted));
  return streams.at(-1);
};
"""
CAMERA_IS_OFF = "streams.length && streams.every((stream) => !stream.active)"


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    with launch_with_camera(playwright, tmp_path_factory.mktemp("camera")) as chromium:
        yield chromium


def test_a_lesson_by_camera_photos_and_a_show_of_hands(host, store, server, tmp_path):
    plan = changed(preset_plan("classroom", "whole_class"), dial_input="camera")
    host_session(store, [[f"Pupil {card:02}" for card in sorted(MOODS)]], plan, group="4B")
    store.send(RULES, 1, c.SetPace(True))
    host.page.add_init_script(_WATCH_THE_CAMERA)
    host.open(server.start(), session=1)

    assert host.page.evaluate("streams.length") == 0
    host.click(host.page.locator(".read"), delayed=True)
    assert played(store).dials == MOODS
    assert host.page.evaluate(CAMERA_IS_OFF)

    host.next_turn()
    each_fault_leads_to_the_form(host)
    in_photo = [pupil for pupil in PUPILS if pupil.card != played(store).protagonist][:3]
    photos_give_two_and_doubt_the_third(host, in_photo, tmp_path)
    leaving_switches_the_camera_off(host)
    hands = (9, 0, 4, 1, 2, 3, 4, 1)
    count_hands(host, hands, of=25)
    host.click(host.page.locator('.hands [data-mood="0"]'))
    turn = played(store)
    assert (turn.hands, turn.mood) == (hands, 0)
    assert turn.dials == {turn.protagonist: 0} | {each.card: each.mood for each in in_photo[:2]}


def played(store):
    forget_games(store)
    return store.game(RULES, 1).turn


def each_fault_leads_to_the_form(host):
    for fault, words in [
        ("NotFoundError", "No camera was found"),
        ("NotAllowedError", "The camera is not allowed"),
        ("NotReadableError", "Another program may be using it"),
    ]:
        host.page.evaluate("(name) => window.cameraFault = name", fault)
        host.click(host.page.locator(".read"), delayed=True)
        expect(host.form.get_by_role("alert")).to_contain_text(words)
        host.click_on("Camera")
    host.page.evaluate("delete window.cameraFault")


def photos_give_two_and_doubt_the_third(host, pupils, folder):
    *straight, crooked = pupils
    held = [*straight, replace(crooked, askew=22.5, lean=(0, 0))]
    (folder / "a.jpg").write_bytes(photograph(held, 0, Camera(HD)))
    (folder / "b.jpg").write_text("not a picture")
    host.upload([folder / "a.jpg", folder / "b.jpg"])
    expect(host.page.locator(".camera output")).to_have_text("2 / 28")
    expect(host.page.locator("li.doubt")).to_have_text(f"Pupil {crooked.card:02}Hold it straight")
    expect(host.page.locator(".camera .warning")).to_contain_text("b.jpg: ")


def leaving_switches_the_camera_off(host):
    host.page.route("**/read-dials?*", lambda route: route.fulfill(json=[]))  # nobody is ready
    with host.page.expect_request("**/read-dials?*"):
        host.page.locator(".read").click()
    assert not host.page.evaluate(CAMERA_IS_OFF)
    host.click_on("Hands")
    host.page.wait_for_function(CAMERA_IS_OFF)


def count_hands(host, hands, of):
    for mood, count in enumerate(hands):
        if mood == 3:  # the counts so far outlive the component
            host.click_on("Names")
            host.click_on("Hands")
        host.page.locator(".numbers button").nth(count).click()
    expect(host.page.locator(".hands output")).to_have_text(f"{sum(hands)} / {of}")
