import io

from PIL import Image
from playwright.sync_api import expect

from core import library
from core.feeling.deck import built_in_deck

AWKWARD = "*Mia* <b>Kim</b> www.example.com"


def open_library(page, server, query=""):
    page.goto(server.link)
    page.goto(f"{server.url}/library{query}")


def press(page, name):
    page.get_by_role("button", name=name).click()


def choose(page, name):
    page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).click()


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_what_is_left_out_is_remembered_and_not_printed(page, server):
    open_library(page, server.start())
    page.get_by_text("In the deck").first.click()
    expect(page.get_by_text("use 63 of the 64 cards")).to_be_visible()
    choose(page, "Fantasy")
    expect(page.get_by_text(built_in_deck()["moon-flag"].title["en"])).to_be_visible()
    page.get_by_text("Use this theme").click()
    expect(page.get_by_text("use 53 of the 64 cards")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Fantasy (left out)")).to_be_visible()
    expect(page.locator(".left-out")).to_have_count(10)
    choose(page, "Print")
    with page.expect_download() as download:
        page.locator(".st-key-print_cards").get_by_role("button").click()
    assert download.value.path().read_text(encoding="utf-8").count("<article") == 53

    choose(page, "How to play")
    for heading, switch in (("Then everyone", "한국어"), ("그다음에는 다 함께", "English")):
        expect(page.get_by_text(heading)).to_be_visible()
        expect(page.locator(".how-note")).to_be_in_viewport(ratio=1)
        press(page, switch)


def test_a_card_of_ones_own_is_added_edited_and_deleted(page, server, store):
    photo = io.BytesIO()
    Image.new("RGB", (3000, 2000), "teal").save(photo, "WEBP")
    open_library(page, server.start(), "?theme=play")
    press(page, "Add a card")
    press(page, "Save")
    expect(page.get_by_text("Give the card a title.")).to_be_visible()
    page.get_by_label("Title").fill(AWKWARD)
    upload(page, "notes.png", b"not a picture")
    expect(page.get_by_text("This file is not a PNG, JPEG or WebP picture.")).to_be_visible()
    upload(page, "photo.webp", photo.getvalue())
    expect(page.locator("img.library-picture[src^='data:image/jpeg']")).to_be_visible()
    press(page, "Save")
    expect(page.locator("summary").first).to_have_text(AWKWARD)

    press(page, "Edit")
    page.get_by_label("Title").fill("Sports day")
    press(page, "Save")
    expect(page.get_by_alt_text("Sports day")).to_have_js_property("naturalWidth", 1280)

    press(page, "Edit")
    press(page, "Delete")
    press(page, "Yes, delete it")
    expect(page.get_by_text("use 64 of the 64 cards")).to_be_visible()
    with store.read() as db:
        assert library.all_cards(db, retired_too=True) == built_in_deck()


def test_a_dial_of_ones_own_is_made_edited_and_deleted(page, server, store):
    words = ["calm", "*wiggly*", "sad", "angry", "proud", "happy"]
    open_library(page, server.start(), "?view=dials")
    press(page, "Make your own from this")
    page.get_by_label("Name of the dial").fill("Class 3B")
    page.get_by_label("one a line").fill("\n".join(words))
    page.get_by_label("one a line").blur()
    expect(page.locator(".dial-word")).to_have_text(words)
    press(page, "Save")
    expect(page.get_by_text("Choose a face for “*wiggly*”.")).to_be_visible()
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="excited").click()
    expect(page.locator(".dial img[src$='excited.svg']")).to_be_visible()
    press(page, "Save")

    press(page, "Edit")
    page.get_by_label("one a line").fill("\n".join(reversed(words)))
    press(page, "Save")
    expect(page.locator(".definitions b")).to_have_text(words[::-1])
    with store.read() as db:
        (dial,) = library.OWN_DIALS.get(db)
    assert (dial.name, dial.moods[4].face) == ("Class 3B", "excited")

    press(page, "Edit")
    press(page, "Delete")
    press(page, "Yes, delete it")
    expect(page.locator(".definitions b")).to_have_count(8)
    expect(page.get_by_text("Class 3B")).to_have_count(0)
