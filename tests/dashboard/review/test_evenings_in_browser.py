"""A family's three evenings from typed names, and the standings that they come to."""

from datetime import timedelta

from PIL import Image
from playwright.sync_api import expect

from core.store.session_edits import redate_session, today
from tests.support.evenings import FAMILY
from tests.support.streamlit_markup import CHART


def type_round(host, *hands):
    for hand in hands:
        host.page.keyboard.type(str(hand))
        host.press_key("Enter")


def test_three_evenings_add_up(host, page, server, store):
    page.context.grant_permissions(["clipboard-read"])
    host.open(server.start()).start_game(FAMILY)
    stage = host.stage
    # Eva catches everyone, and Mum catches Eva: Eva 20, Mum 10, Dad 5, Tom 5.
    for dials in [(1, 5, 1, 5), (1, 1, 5, 5), (1, 5, 1, 5), (1, 5, 5, 1)]:
        stage.play_turn(*dials)
        stage.on(2)
    stage.on(2)
    stage.press("Share the result")
    with page.expect_download() as download:
        stage.press("Save the picture")
    picture = Image.open(download.value.path())
    assert (picture.format, picture.width, picture.getpixel((5, 5))[:3]) == (
        "PNG",
        1080,
        (29, 106, 107),
    )
    stage.press("Copy as text")
    assert "1. Eva · 20 points\n2. Mum · 10 points" in page.evaluate(
        "navigator.clipboard.readText()"
    )
    stage.on()
    stage.press("Keep us as a group")

    # Tom goes to bed with the lowest sum: Mum 15, Dad 15, Eva 18, Joe 29, Tom last.
    host.open(server, "ratatat").type("names in seat order", "mum, dad, eva, tom, Joe")
    host.press("Start the match")
    expect(page.get_by_role("textbox", name="mum")).to_be_focused()
    type_round(host, 10, 8, 12, 1, 9)
    expect(host.button("Undo round 1")).to_be_visible()
    host.menu("More", "Tom leaves")
    page.get_by_role("textbox", name="Mum").click()
    type_round(host, 5, 7, 6, 20)
    expect(host.button("Undo round 2")).to_be_visible()
    host.menu("More", "End the match now")

    # Tom catches Mum, and Dad is one step off: Mum 5, Tom 5, Dad 3, Eva 0.
    host.open_tab("Play")
    host.click_on("Mum, Dad, Eva, Tom")
    host.press("Start the game")
    stage.play_turn(1, 2, 5, 1)
    stage.tools("game", "End the game now")

    with store.write() as db:
        for session, days in ((1, 60), (2, 30)):
            redate_session(db, session, today() - timedelta(days))
    host.open(server, "review")
    assert rows(page, ".standings") == [
        "1 Mum 2 3 won 1 of 2 best: 10 points won 1 of 1 best: 15 in 2 rounds",
        "2 Dad 1 3 won 0 of 2 best: 5 points won 1 of 1 best: 15 in 2 rounds",
        "2 Eva 1 3 won 1 of 2 best: 20 points won 0 of 1 best: 18 in 2 rounds",
        "2 Tom 1 3 won 1 of 2 best: 5 points won 0 of 1",
        "5 Joe 0 1 – won 0 of 1 best: 29 in 2 rounds",
    ]
    expect(page.locator(f"{CHART} .marks")).to_be_visible()
    host.click_on("Hide one-time guests")
    assert rows(page, ".pairs") == [
        "Mum 2–0 2–1 2–0",
        "Dad 0–2 2–1 1–1",
        "Eva 1–2 1–2 2–1",
        "Tom 0–2 1–1 1–2",
    ]
    host.press("Who reads whom?")
    expect(page.locator(".review-answer")).to_contain_text("too early to say")
    assert rows(page, ".pairs")[2] == "Eva 1/2 1/1 1/1"


def rows(page, table):
    return [" ".join(row.split()) for row in page.locator(f"{table} tbody tr").all_inner_texts()]
