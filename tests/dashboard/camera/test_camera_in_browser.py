"""A whole class with no devices. Chromium's fake camera shows the simulated classroom."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from core.feeling.hosting.camera_cards import NUMBERS, cards_show
from core.feeling.rules import RULES
from tests.support.classroom import HD, Camera, photograph
from tests.support.fake_camera import MOODS, PUPILS, launch_with_camera
from tests.support.games import forget_games
from tests.support.stage_play import class_at_the_dials

pytestmark = pytest.mark.thorough

# A canvas that nothing is drawn on makes a stream with no frames.
_WATCH_THE_CAMERA = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (window.cameraFault) throw new DOMException("", cameraFault);
  const blank = document.createElement("canvas");
  streams.push(window.silent ? blank.captureStream(0) : await open(wanted));
  return streams.at(-1);
};
"""
CAMERA_IS_ON = "() => streams.some((stream) => stream.active)"
CAMERA_IS_OFF = """() => streams.length
  && streams.flatMap((each) => each.getTracks()).every((each) => each.readyState === "ended")"""


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    with launch_with_camera(playwright, tmp_path_factory.mktemp("camera")) as chromium:
        yield chromium


@pytest.fixture
def started(host, store, server):
    class_at_the_dials(store, "camera", [[f"Pupil {card:02}" for card in sorted(MOODS)]])
    with store.write() as db:
        cards_show(1).set(db, NUMBERS)
    host.page.add_init_script(_WATCH_THE_CAMERA)
    return server.start()


def test_a_lesson_by_camera_photos_and_a_show_of_hands(host, store, started, tmp_path):
    stage = host.open(started, session=1).stage
    stage.expect_screen("form")
    assert host.page.evaluate("streams.length") == 0
    stage.on()
    stage.expect_screen("reveal")
    assert played(store).dials == MOODS
    host.page.wait_for_function(CAMERA_IS_OFF)

    stage.on(2)
    each_fault_leads_to_the_form(stage)
    in_photo = [pupil for pupil in PUPILS if pupil.card != played(store).protagonist][:3]
    photos_give_two_and_doubt_the_third(stage, in_photo, tmp_path)
    in_photo[0] = replace(in_photo[0], mood=(in_photo[0].mood + 3) % 8)
    a_later_photo_changes_a_feeling(stage, in_photo[0], tmp_path)
    hands = (9, 0, 4, 1, 2, 3, 4, 1)
    count_hands(stage, hands, of=25)
    stage.on()
    stage.click(host.page.locator('.hands [data-mood="0"]'))
    turn = played(store)
    assert (turn.hands, turn.mood) == (hands, 0)
    assert turn.dials == {turn.protagonist: 0} | {each.card: each.mood for each in in_photo[:2]}


def test_the_camera_goes_off_with_its_screen_and_when_it_sends_no_frames(host, page, started):
    page.clock.install()
    page.route("**/read-dials?*", lambda route: route.fulfill(json=[]))  # nobody is ready
    stage = host.open(started, session=1).stage
    stage.expect_screen("form")

    def switch_on(key):
        stage.key(key)
        page.wait_for_function(CAMERA_IS_ON)

    with page.expect_request("**/read-dials?*"):
        switch_on("PageDown")
    stage.tools("dials", "Hands")
    stage.on()
    page.wait_for_function(CAMERA_IS_OFF)

    stage.tools("dials", "Camera")
    page.evaluate("window.silent = true")
    switch_on("PageDown")
    page.locator(".preview option").first.wait_for(state="attached")
    page.clock.fast_forward(6000)
    expect(page.locator(".dial-form").get_by_role("alert")).to_contain_text("sends no picture")
    page.wait_for_function(CAMERA_IS_OFF)

    switch_on("PageUp")
    stage.tools("turn")
    stage.press("Home")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    page.wait_for_function(CAMERA_IS_OFF)


def played(store):
    forget_games(store)
    return store.game(RULES, 1).turn


def each_fault_leads_to_the_form(stage):
    for fault, button, words in [
        ("NotFoundError", "Read the cards", "No camera was found"),
        ("NotAllowedError", "Read again", "The camera is not allowed"),
        ("NotReadableError", "Read again", "Another program may be using it"),
    ]:
        stage.page.evaluate("(name) => window.cameraFault = name", fault)
        stage.page.get_by_role("button", name=button).press("Enter")
        expect(stage.page.locator(".dial-form").get_by_role("alert")).to_contain_text(words)
    stage.page.evaluate("delete window.cameraFault")


def upload(stage, *photos):
    stage.tools("dials")
    stage.page.wait_for_function("() => document.querySelector('input[type=file]').onchange")
    stage.page.locator("input[type=file]").set_input_files(photos)


def photos_give_two_and_doubt_the_third(stage, pupils, folder):
    *straight, crooked = pupils
    held = [*straight, replace(crooked, askew=22.5, lean=(0, 0))]
    (folder / "a.jpg").write_bytes(photograph(held, 0, Camera(HD)))
    (folder / "b.jpg").write_text("not a picture")
    upload(stage, folder / "a.jpg", folder / "b.jpg")
    expect(stage.news).to_contain_text("b.jpg: ")
    expect(stage.page.locator(".dial-form output")).to_have_text("2/28")
    expect(stage.page.locator(".asking")).to_have_text(f"Hold it straight: Pupil {crooked.card:02}")


def a_later_photo_changes_a_feeling(stage, pupil, folder):
    (folder / "c.jpg").write_bytes(photograph([pupil], 0, Camera(HD)))
    with stage.page.expect_response("**/read-dials?*"):
        upload(stage, folder / "c.jpg")
    expect(stage.news).to_be_empty()


def count_hands(stage, hands, of):
    stage.tools("dials", "Hands")
    stage.on()
    for mood, count in enumerate(hands):
        if count:
            stage.type(mood + 1, count)
    expect(stage.page.locator(".hands output")).to_have_text(f"{sum(hands)}/{of}")
