"""A whole class with no devices. Chromium's fake camera shows the simulated classroom."""

from dataclasses import replace
from itertools import islice

import pytest
from msgspec.structs import replace as changed
from playwright.sync_api import expect

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.lesson.plan import preset_plan
from tests.support.chromium import launch
from tests.support.classroom import film, photograph, seat_class
from tests.support.games import forget_games, start_lesson
from tests.support.host import HostScreen

# A pupil's id is their card's number. A film cannot be asked to hold a card straighter.
PUPILS = [replace(pupil, off_true=0) for pupil in seat_class(1)]
MOODS = {pupil.card: pupil.mood for pupil in PUPILS}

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
    video = tmp_path_factory.mktemp("camera") / "class.mjpeg"
    video.write_bytes(b"".join(islice(film(PUPILS, 1), 2)))
    fakes = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with launch(playwright, *fakes, f"--use-file-for-fake-video-capture={video}") as chromium:
        yield chromium


@pytest.fixture
def host(page):
    page.add_init_script(_WATCH_THE_CAMERA)
    return HostScreen(page)


def open_class(host, store, server, size, entry):
    plan = changed(preset_plan("classroom", "whole_class"), entry=entry)
    start_lesson(store, [[f"Pupil {n:02}" for n in range(1, size + 1)]], plan, group="4B")
    store.send(RULES, 1, c.SetPace(True))
    host.open(server.start(), session=1)


def played(store):
    forget_games(store)
    return store.game(RULES, 1).turn


def test_one_button_reads_28_cards_and_reveals(host, store, server):
    open_class(host, store, server, 28, "camera")
    assert host.page.evaluate("streams.length") == 0
    host.click(host.page.get_by_role("button", name="Read the cards"), delayed=True)
    expect(host.page.locator(".play-reasons")).to_be_visible()
    assert played(store).dials == MOODS
    assert host.page.evaluate(CAMERA_IS_OFF)

    host.next_turn()
    for fault, words in [
        ("NotFoundError", "No camera was found"),
        ("NotAllowedError", "The camera is not allowed"),
        ("NotReadableError", "Another program may be using it"),
    ]:
        host.page.evaluate("(name) => window.cameraFault = name", fault)
        host.click(host.page.get_by_role("button", name="Read the cards"), delayed=True)
        expect(host.form.get_by_role("alert")).to_contain_text(words)
        host.click_on("Camera")


def test_photos_and_the_camera_add_up_and_the_form_takes_the_rest(host, store, server, tmp_path):
    open_class(host, store, server, 31, "camera")
    page, count = host.page, host.page.locator(".class-entry output")
    crooked = replace(PUPILS[2], off_true=22.5)
    (tmp_path / "a.jpg").write_bytes(photograph([*PUPILS[:2], crooked]))
    (tmp_path / "b.jpg").write_text("not a picture")
    host.upload([tmp_path / "a.jpg", tmp_path / "b.jpg"])
    expect(count).to_have_text("2 / 31")
    expect(page.locator("li.doubt")).to_contain_text(f"Pupil {crooked.card:02}Hold it straight")
    expect(page.locator(".camera .warning")).to_contain_text("b.jpg: ")

    page.get_by_role("button", name="Read the cards").click()
    expect(count).to_have_text("28 / 31")
    expect(page.locator("li.missing span")).to_have_text(["Card 29", "Card 30", "Card 31"])
    host.click(page.get_by_role("button", name="Enter the rest by name"))
    assert page.evaluate(CAMERA_IS_OFF)
    expect(host.form.locator("[data-player]:enabled")).to_have_count(3)

    host.click_on("Camera")
    page.get_by_role("button", name="Read the cards").click()
    page.wait_for_function("streams.length === 2 && streams[1].active")
    host.click_on("Hands")
    page.wait_for_function(CAMERA_IS_OFF)


def test_a_show_of_hands_takes_a_tap_a_mood_and_survives_a_reload(host, store, server):
    open_class(host, store, server, 28, "hands")
    page, hands = host.page, (9, 0, 4, 1, 2, 3, 5, 2)

    def tap(count):
        page.locator(".numbers").get_by_role("button", name=str(count), exact=True).dblclick()

    for count in hands[:3]:
        tap(count)
    host.reload()
    for count in hands[3:]:
        tap(count)
    expect(page.locator(".hands output")).to_have_text("26 / 27")
    host.click(page.locator('.hands [data-mood="0"]'))
    turn = played(store)
    assert (turn.hands, turn.mood) == (hands, 0)
    expect(page.locator(".play-shared b")).to_have_text(str(5 + 9 * 5 + 4 + 5 + 2 * 3))
