"""Phones, a tablet, a second screen and the dashboard, in one game."""

import re

import pytest
from playwright.sync_api import expect

from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.store.log import read_log
from core.store.rooms import ROOM_PORT
from tests.support.games import FIVE, host_session, next_turn, play_turn, reach_the_dials
from tests.support.phone import Phone
from tests.support.room import let_in, listening_ports, open_room
from tests.support.server import free_port
from tests.support.stage_page import StagePage


def dials_stored(store, hosted):
    with store.read() as db:
        log = read_log(db, RULES, hosted.session.games[0])
    return [event.dials for _, event in log if type(event).__name__ == "DialsSet"]


def test_a_game_from_letting_devices_join_to_playing_again(host, store, server, new_page):
    hosted, port = host_session(store, [FIVE[:4]], Plan(ending=Ending(target=5))), free_port()
    with store.write() as db:
        ROOM_PORT.set(db, port)
    host.open(server.start(), host="localhost", session=hosted.session.id)

    stage, runs = host.stage, host.runs_asked

    # The second screen needs no network.
    stage.tools("screen")
    with host.page.expect_popup() as opened:
        host.page.get_by_role("link", name="Second screen").click()
    second = opened.value
    expect(StagePage(second).heading).to_contain_text("Ben says which")
    assert listening_ports(server) == {server.port}

    stage.tools("devices")
    stage.press("Let devices join")
    invitation = host.page.locator(".invitation")
    expect(invitation).to_have_attribute(
        "data-link", re.compile(f"^http://192.0.2.10:{port}/join/")
    )
    link = invitation.get_attribute("data-link").replace("192.0.2.10", "127.0.0.1")
    code = invitation.locator(".invitation-code").inner_text()

    ana = Phone(new_page(320, 568)).join(link, "Ana")
    ben = Phone(new_page(390, 750))
    ben.page.goto(f"http://127.0.0.1:{port}")
    ben.page.get_by_role("textbox").fill(code)
    ben.press("Join")
    ben.press("Ben")
    expect(invitation).to_contain_text("2 of 4 have joined")  # it stays up while they join
    tablet = Phone(new_page(1024, 700)).join(link, "We all share")
    expect(invitation).to_have_count(0)

    def in_step(name):
        """The join code stays in view, and a reload changes nothing."""
        expect(second.locator("[aria-current]")).to_have_text(name)
        expect(second.get_by_text(code)).to_be_in_viewport(ratio=1)
        expect(ben.page.locator(".progress")).to_contain_text(name)
        before = ben.page.locator("body").inner_text()
        ben.page.reload()
        expect(ben.page.locator("body")).to_have_text(before, use_inner_text=True)

    # The stage follows, and what the host is typing stays.
    stage.tools("players")
    typing = host.page.get_by_role("textbox", name="New player’s name")
    typing.press_sequentially("Ki")
    in_step("Who is who")
    ben.page.locator(".people button").last.click()
    expect(stage.heading).to_contain_text("Chloé says who")
    host.page.keyboard.type("m")
    expect(typing).to_have_value("Kim")
    stage.key("Escape")

    in_step("The other")
    tablet.press("Done")
    in_step("Story")
    tablet.press("I have asked")

    ben.choose(2)
    ben.button("Lock it in").click(click_count=5)
    ben.expect_locked(2)
    in_step("Dials")
    ben.expect_locked(2)
    assert len(dials_stored(store, hosted)) == 1
    expect(second.locator(".names .in")).to_have_text(["Ben in"])
    ana.lock(2)
    expect(tablet.now).to_have_text("Pass it to Chloé")
    tablet.press("I am Chloé")
    tablet.lock(3)
    tablet.press("I am Dev")
    expect(tablet.page.locator(".dial")).to_be_visible()
    expect(tablet.page.locator('.dial [aria-pressed="true"]')).to_have_count(0)

    # Dev shows a paper dial instead.
    expect(stage.root.locator(".names .in")).to_have_count(3)
    stage.play_turn(5)
    expect(ben.page.locator(".own")).to_contain_text("+5")
    in_step("Reveal")
    expect(second.locator(".gain")).to_have_text(["+5", "+3", "+1", "+5"])  # Ana’s comes last

    ana.press("Talk about it")
    stage.expect_screen("question")
    question = stage.heading.inner_text()
    expect(StagePage(second).heading).to_have_text(question)
    expect(tablet.now).to_have_text(question)

    stage.key("b")
    blank = second.locator(".stage-blank")
    expect(blank).to_have_css("background-color", "rgb(0, 0, 0)")
    assert blank.bounding_box() == second.locator("body").bounding_box()
    stage.key("b")
    expect(blank).to_have_count(0)

    ana.press("Finish the game")
    expect(ben.now).to_contain_text("share the win")
    expect(second.locator(".podium .rank-1 b")).to_have_text(["Ana", "Ben"])
    expect(second.get_by_text(code)).to_be_in_viewport(ratio=1)
    stage.tools("game")
    stage.press("Stories to talk about")
    expect(second.locator(".debrief-story")).to_be_visible()
    expect(second.get_by_text(code)).to_be_in_viewport(ratio=1)
    assert host.runs_asked == runs
    stage.tools("game")
    stage.press("Play again")
    expect(ben.now).to_contain_text("which of the two people Ben is")
    expect(second).to_have_url(re.compile("session=2$"))

    # Ana picks up another phone; the host says yes without opening anything.
    other = Phone(new_page(390, 750))
    other.page.goto(link)
    other.press("Ana")
    expect(other.now).to_contain_text("the host needs to say yes")
    stage.press("Allow")
    expect(other.page.locator(".who")).to_have_text("Ana")
    expect(ana.now).to_have_text("Tap your name")

    stage.tools("devices")
    stage.click(host.page.locator("#place-1-None"))
    stage.press("Remove from the game")
    expect(other.now).to_contain_text("sitting out")
    stage.press("Let back in")
    expect(other.page.locator(".who")).to_have_text("Ana")

    stage.press("Lock the room")
    expect(ana.now).to_contain_text("The room is locked")
    stage.press("Close the room")
    expect(ben.now).to_contain_text("The room is closed")
    for _ in range(3):  # it still says so when nothing answers any more
        ben.page.wait_for_event("websocket")
    expect(ben.now).to_contain_text("The room is closed")
    assert listening_ports(server) == {server.port}
    stage.press("Let devices back in")
    expect(ben.now).to_contain_text("which of the two people Ben is")
    assert not [error for phone in (ana, ben, tablet, other) for error in phone.errors]


@pytest.mark.thorough
def test_a_phone_keeps_its_seat_points_and_dial_whatever_happens(host, store, server, new_page):
    hosted = host_session(store)
    table, ben = hosted.session.games[0], hosted.tables()[hosted.session.games[0]].present[1]
    game = play_turn(store, table, [1, 2, 3, 4, 5])
    store.send(RULES, table, next_turn(game))
    reach_the_dials(store, table)
    room = open_room(store, hosted.session.id)
    let_in(server.start(), room)
    page = new_page(390, 750)
    page.clock.install()
    phone = Phone(page).join(room.link, "Ben")

    def is_back(mood):
        phone.expect_locked(mood)
        expect(phone.offline).to_be_empty()
        expect(phone.page.locator(".who")).to_have_text("Ben")
        expect(phone.page.locator(".total")).to_have_text("You have 3 points")

    # Three minutes with no Wi-Fi, and a dial that is locked meanwhile.
    page.context.set_offline(True)
    for _ in range(18):
        page.clock.fast_forward(10_000)
    expect(phone.offline).to_contain_text("No connection")
    phone.lock(4)
    expect(phone.button("Sending")).to_be_visible()
    page.context.set_offline(False)
    is_back(4)

    server.kill()
    expect(phone.offline).to_contain_text("No connection")
    phone.lock(6)
    host.open(server.start())
    host.press("Resume")
    assert listening_ports(server) == {server.port}
    host.stage.press("Let devices back in")
    is_back(6)

    # The tab is closed with a dial unsent, and the code is scanned again.
    page.context.set_offline(True)
    for _ in range(3):
        page.clock.fast_forward(10_000)
    expect(phone.offline).to_contain_text("No connection")
    phone.lock(7)
    page.close()
    page.context.set_offline(False)
    phone = Phone(page.context.new_page())
    phone.page.goto(room.link)
    is_back(7)
    assert dials_stored(store, hosted) == [{ben: 4}, {ben: 6}, {ben: 7}]
