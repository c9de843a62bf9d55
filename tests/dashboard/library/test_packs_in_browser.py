"""A lesson with a card of her own goes from one teacher's computer to another's class."""

from contextlib import closing

from playwright.sync_api import expect

from core.review.class_record import read_class_record
from core.store.groups import create_group
from core.store.store import Store
from dashboard.review.paper.record import record_text
from tests.support.packs import png
from tests.support.server import Server

CLASS = [f"{letter}{ending}" for letter in "BDFGH" for ending in ("ina", "olo")]


def test_a_lesson_with_her_own_card_is_taught_and_recorded_by_a_colleague(
    host, page, server, store, tmp_path
):
    with store.write() as db:
        create_group(db, "3A", ["Quillon", "Brannoch"])
    (tmp_path / "drawing.png").write_bytes(png())
    host.open(server.start(), "library", edit="new")
    host.type("Title (the rest is optional)", "Quillon’s kite")
    host.upload(tmp_path / "drawing.png")
    host.press("Save")

    host.open(server, "library", view="packs", pack="unit", lesson=2)
    host.press("Copy and edit")
    host.type("Title", "Our stories")
    host.click(page.locator(".st-key-lesson_cards button").first)
    host.click_on("Add cards")
    host.click(page.locator(".st-key-card_tiles button").first)
    page.keyboard.press("Escape")
    host.click_on("Talk · 5")
    host.type("Questions: one a line, up to 6", "Whose kite was it?")
    expect(page.frame_locator("iframe").locator("ol").last).to_have_text("Whose kite was it?")
    host.press("Back")
    host.press("Save as a file")
    expect(page.get_by_text("In “Quillon’s kite”")).to_be_visible()
    file = host.download("Download it with these names")

    with closing(Store(tmp_path / "theirs")) as theirs, Server(theirs.folder) as colleague:
        with theirs.write() as db:
            create_group(db, "4B", CLASS)
        host.open(colleague.start(), "library", view="packs")
        host.press("Open a pack")
        host.upload(file)
        expect(page.locator(".pack-contents")).to_contain_text("1. Our stories")
        host.press("Add to my Library")
        host.open(colleague, group=1)
        host.choose("Course", "A colleague’s lessons")
        host.press("Start lesson 1")
        stage = host.stage
        stage.on()
        stage.on()
        stage.tools("turn")
        page.get_by_label("Choose a card").first.select_option(label="Quillon’s kite")
        stage.click(page.locator("#pick-card button"))
        expect(page.locator(".situation img")).to_have_js_property("naturalWidth", 1280)
        stage.reach_the_dials()
        stage.on()
        stage.type(1, 9, 1)
        stage.tools("lesson", "Next: Talk")
        expect(page.locator(".phase li").first).to_have_text("Whose kite was it?")
        with theirs.read() as db:
            [line] = record_text(read_class_record(db, 1), "ko", names=True).lines
    assert (line.title, line.stories) == ("1차시 Our stories", "Quillon’s kite")
