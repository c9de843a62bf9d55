"""Camera dials with only numbers. `tests/core/camera` reads them."""

import pytest

from dashboard.camera.paper import camera_dials_html
from tests.support import markup
from tests.support.server import run_command


def sides(page):
    """What stands on each side of each octagon. The last group is the card's own label."""
    cards = markup.select(markup.parse(page), "section svg")
    return [side for card in cards for side in markup.select(card, "g")[:-1]]


def texts(page):
    return [markup.text_of(side) for side in sides(page)]


@pytest.mark.parametrize("last", [8, 16, 24])
def test_the_sides_have_only_their_numbers_and_6_and_9_are_underlined(last):
    page = camera_dials_html(last, "en", {1: ""})
    assert texts(page) == [str(number) for number in range(1, last + 1)]
    underlined = [markup.text_of(side) for side in sides(page) if markup.select(side, "rect")]
    assert underlined == (["6"] if last == 8 else ["6", "9"])


def test_the_library_offers_numbers_first(visit):
    screen = visit("library", view="print")

    def first_side():
        return texts(screen.download("Download", key="print_camera-dials").decode())[0]

    assert first_side() == "1"
    screen.choose("On the cards", "8 feelings")
    assert "happy" in first_side()


def test_the_command_prints_numbers_only_when_asked(store, tmp_path):
    def printed(*options):
        out = tmp_path / "cards.html"
        where = "--out", out, "--data-dir", store.folder
        assert (
            run_command("print", "camera-dials", "--count", "1", *options, *where).returncode == 0
        )
        return texts(out.read_text("utf-8"))

    assert printed("--numbers", "16") == [str(number) for number in range(1, 17)]
    assert "happy" in printed()[0]
