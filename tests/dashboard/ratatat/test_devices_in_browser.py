"""Rat-a-Tat Cat on phones, with a second screen and the host's tab looking on."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.matches import THREE, store_dealt_match, store_match
from tests.support.room import let_in, listening_ports, open_room
from tests.support.stage_page import StagePage

pytestmark = pytest.mark.thorough

# Ana deals: Ben's hand, Chloé's and her own, the first discard, and then the pile.
DECK = (1, 2, 3, 4, 5, "peek", 7, 8, 9, 9, 9, 9, 0, "peek", "swap", "draw2", 8, 2, 6, 3)


def tap(phone, *names):
    for name in names:
        phone.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).click()


def expect_card(page, label):
    expect(page.get_by_label(label, exact=True)).to_be_visible()


def test_three_phones_play_a_round_that_lands_on_the_score_sheet(host, new_page, server, store):
    session, _ = store_dealt_match(store, DECK, ending=("rounds", 1))
    room = open_room(store, session)
    host.open(let_in(server.start(), room), "ratatat", session=session)
    second, runs = (
        StagePage(host.page.context.new_page()).open(server, session).page,
        host.runs_asked,
    )
    ana, ben, chloe = phones = [new_page(320, 568) for _ in THREE]
    for phone, name, first in zip(phones, THREE, (9, 1, 5), strict=True):
        phone.goto(room.link)
        tap(phone, name)
        expect(host.page.get_by_text(f"{name} on a new device?")).to_be_visible()
        host.stage.press("Allow")  # because the seat holds a secret
        expect_card(phone, f"{name}, card A: {first}")
        tap(phone, "Got it")
        expect_card(phone, f"{name}, card A: face down")

    tap(ben, "Pile", "Ben, card B")
    expect_card(ben, "Ben, card B: 2")
    expect_card(ana, "Ben, card B: face down")
    tap(ben, "Got it", "End my turn")

    tap(chloe, "Pile", "Chloé, card D", "Ana, card A", "End my turn")
    swap = "swapped place D with Ana’s place A"
    expect(second.get_by_text(swap)).to_be_visible()
    expect(ana.locator(".news")).to_have_text(f"Chloé: {swap}")

    tap(ana, "Pile", "Draw a card", "Discard and draw again")
    assert host.runs_asked == runs
    server.kill()
    expect(host.stage.news).to_contain_text("does not answer")
    server.start()
    expect(host.stage.news).to_be_empty()
    assert listening_ports(server) == {server.port}
    expect(ana.locator("#offline")).to_contain_text("Your place is kept")
    host.stage.press("Let devices back in")
    for phone in phones:
        expect(phone.locator("#offline")).to_be_empty()
    ana.reload()
    expect(ana.get_by_role("heading", level=1)).to_contain_text("You drew 2 and must keep it")
    expect(ana.locator(".choices button")).to_have_count(0)
    tap(ana, "Ana, card B", "Rat-a-tat cat!")
    tap(ben, "Pile", "Discard it")
    tap(chloe, "Discards: 6", "Chloé, card C")

    for page in (*phones, second, host.settle().page):
        won = page.get_by_text("Ben wins with 10 points!")  # a screen reader has a copy of its own
        expect(won.filter(visible=True)).not_to_have_count(0)
    expect(host.page.locator(".totals td")).to_have_text(["28", "10", "23"])

    host.click(host.stage.onward, delayed=True)
    tap(ana, "Deal the cards")
    expect(ben.get_by_role("button", name="Got it")).to_be_visible()


def test_one_phone_is_passed_round_and_the_host_skips_and_removes(host, new_page, server, store):
    session = store_match(store)
    room = open_room(store, session)
    host.open(let_in(server.start(), room), "ratatat", session=session)
    phone = new_page(320, 568)
    phone.goto(room.link)
    tap(phone, "We all share", "Deal the cards")
    expect(phone.get_by_role("heading", name="Pass it to Ben")).to_be_visible()
    host.stage.tools("game")
    skips = host.page.locator("[id^=skip-]")
    skips.first.dblclick(delay=60)  # by then, the next name has moved under the pointer
    host.stage.settle()
    expect(skips).to_have_text(["Skip Chloé", "Skip Ana"])
    for name in ("Chloé", "Ana"):
        expect(phone.get_by_role("heading", name=f"Pass it to {name}")).to_be_visible()
        expect(phone.locator(".place")).to_have_count(0)
        tap(phone, f"I am {name}", "Got it")

    tap(phone, "I am Ben", "Discards", "Ben, card A", "Rat-a-tat cat!")
    expect(phone.get_by_role("heading", name="Pass it to Chloé")).to_be_visible()
    host.menu("More", "Chloé leaves")
    host.stage.press("Skip Ana")
    expect(host.page.locator(".ranks td").last).to_have_text("3rd")
    expect(phone.locator(".turned-up .hand")).to_have_count(2)
