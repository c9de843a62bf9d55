from PIL import Image
from playwright.sync_api import expect

AWKWARD = "*Mia* <b>Kim</b> www.example.com"


def test_a_photo_becomes_a_card_and_the_rules_fit_the_screen(host, page, server, tmp_path):
    Image.new("RGB", (1600, 1000), "teal").save(tmp_path / "photo.jpg")
    host.open(server.start(), "library", theme="play", edit="new")
    host.type("Title", AWKWARD)
    host.upload(tmp_path / "photo.jpg")
    expect(page.locator("img.library-picture[src^='data:image/jpeg']")).to_be_visible()
    host.press("Save")
    expect(page.locator("summary").get_by_text(AWKWARD, exact=True)).to_be_visible()
    expect(page.get_by_alt_text(AWKWARD)).to_have_js_property("naturalWidth", 1280)

    host.click_on("How to play")
    for heading, switch in (("Then everyone", "한국어"), ("그다음에는 다 함께", "English")):
        expect(page.get_by_text(heading)).to_be_visible()
        expect(page.locator(".how-note")).to_be_in_viewport(ratio=1)
        host.press(switch)
