"""Phones, a tablet, the projector and the dashboard, in one game."""

import re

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


def dials_stored(store, hosted):
    with store.read() as db:
        log = read_log(db, RULES, hosted.session.games[0])
    return [event.dials for _, event in log if type(event).__name__ == "DialsSet"]


def test_a_game_from_letting_devices_join_to_playing_again(host, store, server, new_page):
    hosted, port = host_session(store, [FIVE[:4]], Plan(ending=Ending(target=5))), free_port()
    with store.write() as db:
        ROOM_PORT.set(db, port)
    host.open(server.start(), host="localhost", session=hosted.session.id)

    # The projector needs no network.
    with host.page.expect_popup() as opened:
        host.page.get_by_role("link", name="Projector").click()
    projector = opened.value
    expect(projector.locator("#stage")).to_contain_text("Ben says which")
    assert listening_ports(server) == {server.port}

    host.press("Let devices join")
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
    tablet = Phone(new_page(1024, 700)).join(link, "We all share")
    expect(host.page.get_by_role("button", name="Devices 4/4")).to_be_visible()
    expect(invitation).to_be_visible()  # it stays open while they join
    host.press_key("Escape")

    def in_step(name):
        """The join code stays in view, and a reload changes nothing."""
        expect(projector.locator("[aria-current]")).to_have_text(name)
        expect(projector.get_by_text(code)).to_be_in_viewport(ratio=1)
        expect(ben.page.locator(".progress")).to_contain_text(name)
        before = ben.page.locator("body").inner_text()
        ben.page.reload()
        expect(ben.page.locator("body")).to_have_text(before, use_inner_text=True)

    # The dashboard follows, and what the host is typing stays.
    host.press("Players")
    typing = host.page.get_by_role("textbox", name="New player’s name")
    typing.press_sequentially("Ki")
    in_step("Who is who")
    ben.page.locator(".people button").last.click()
    expect(host.instruction).to_contain_text("Chloé says who")
    host.page.keyboard.type("m")
    expect(typing).to_have_value("Kim")
    host.press_key("Escape")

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
    expect(projector.locator(".seat.locked b")).to_have_text(["Ben"])
    ana.lock(2)
    expect(tablet.now).to_have_text("Pass it to Chloé")
    tablet.press("I am Chloé")
    tablet.lock(3)
    tablet.press("I am Dev")
    expect(tablet.page.locator(".dial")).to_be_visible()
    expect(tablet.page.locator('.dial [aria-pressed="true"]')).to_have_count(0)

    # Dev shows a paper dial instead.
    expect(host.form.get_by_text("in", exact=True)).to_have_count(3)
    host.reveal(4)
    expect(ben.page.locator(".own")).to_contain_text("+5")
    in_step("Reveal")
    expect(projector.locator(".gain")).to_have_text(["+5", "+5", "+3", "+1"])

    ana.press("Talk about it")
    question = projector.locator(".asked").inner_text()
    expect(host.page.locator(".asked")).to_have_text(question)
    expect(tablet.now).to_have_text(question)

    host.press("Blank projector")
    expect(projector.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(projector.get_by_text("Ana")).to_have_count(0)
    host.press("Show projector")

    ana.press("Finish the game")
    expect(ben.now).to_contain_text("share the win")
    expect(projector.locator(".podium .rank-1 b")).to_have_text(["Ana", "Ben"])
    expect(projector.get_by_text(code)).to_be_in_viewport(ratio=1)
    host.press("Stories to talk about")
    expect(projector.locator(".debrief-story")).to_be_visible()
    expect(projector.get_by_text(code)).to_be_in_viewport(ratio=1)
    host.press("Play again")
    expect(ben.now).to_contain_text("which of the two people Ben is")

    # Ana picks up another phone; the host says yes without opening anything.
    other = Phone(new_page(390, 750))
    other.page.goto(link)
    other.press("Ana")
    expect(other.now).to_contain_text("the host needs to say yes")
    host.press("Allow")
    expect(other.page.locator(".who")).to_have_text("Ana")
    expect(ana.now).to_have_text("Tap your name")

    host.press("Devices")
    host.click_on("Who is connected")
    host.choose("Free a seat, remove or let back in", "Ana")
    host.press("Remove from the game")
    expect(other.now).to_contain_text("sitting out")
    host.press("Let back in")
    expect(other.page.locator(".who")).to_have_text("Ana")

    host.click_on("Joining")
    host.click_on("Lock the room")
    expect(ana.now).to_contain_text("The room is locked")
    host.press("Close the room")
    expect(ben.now).to_contain_text("The room is closed")
    for _ in range(3):  # it still says so when nothing answers any more
        ben.page.wait_for_event("websocket")
    expect(ben.now).to_contain_text("The room is closed")
    assert listening_ports(server) == {server.port}
    host.press("Let devices back in")
    expect(ben.now).to_contain_text("which of the two people Ben is")
    assert not [error for phone in (ana, ben, tablet, other) for error in phone.errors]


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
    host.press("Let devices back in")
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
