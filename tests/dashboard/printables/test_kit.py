import re

import pytest

from core import library
from core.feeling.deck import THEMES
from core.feeling.dial import built_in_dials
from core.feeling.homemade import CardDraft
from dashboard.printables.kit import PARTS
from dashboard.printables.unit import unit_html
from tests.support.server import run_command


@pytest.fixture
def out(tmp_path):
    return tmp_path / "kit.html"


def printed(out, *arguments):
    result = run_command("print", *arguments, "--out", out)
    assert result.returncode == 0, result.stderr
    return out.read_text(encoding="utf-8")


@pytest.mark.parametrize("part", PARTS)
def test_each_part_stands_alone_and_makes_no_data_folder(part, out):
    page = printed(out, part, "--language", "ko", "--data-dir", out.parent / "none")
    assert '<html lang="ko">' in page
    assert set(re.findall(r'(?:src="|href="|url\()(.{5})', page)) == {"data:"}
    assert not (out.parent / "none").exists()


def test_the_cards_are_the_deck_as_the_library_has_it(store, out):
    with store.write() as db:
        library.use_theme(db, "home", False)
        library.save_card(db, CardDraft("play", "<b>Tag</b>"), b"photo")
    page = printed(out, "cards", "--data-dir", store.folder)
    assert page.count("<article") == 64 - 10 + 1
    assert "&lt;b&gt;Tag&lt;/b&gt;" in page
    assert "<b>Tag" not in page
    assert "data:image/jpeg;base64,cGhvdG8=" in page


def test_an_own_dial_is_printed_by_its_name_as_often_as_asked(store, out):
    with store.write() as db:
        library.save_dial(db, "Class 3B", built_in_dials()["16"].moods[:7])
    page = printed(out, "dials", "--dial", "class 3b", "--count", 5, "--data-dir", store.folder)
    assert page.count('class="dial"') == 5
    assert page.count('class="dial-mood"') == 5 * 7


def test_the_pack_is_printed_when_asked_for_without_what_is_left_out(store, out):
    with store.write() as db:
        library.use_card(db, "moving-day", False)
    page = printed(out, "cards", "--pack", "real_life", "--data-dir", store.folder)
    assert page.count("<article") == 23
    assert ("The group chat" in page, "Moving day" in page) == (True, False)


def test_one_lesson_is_printed_after_the_teachers_pages_without_what_is_left_out(store, out):
    with store.write() as db:
        library.use_card(db, "test-back", False)
    page = printed(out, "unit", "--lesson", 3, "--data-dir", store.folder)
    assert re.findall(r'class="page unit (\w+)', page) == [
        "overview",
        "care",
        "plan",
        "lesson_cards",
        "worksheet",
        "letters",
    ]
    assert page.count('<article class="card"') == 7
    assert "The test comes back (left out)" in page
    assert "show the game with another" in page
    assert "has not been tried with children" in page


def test_a_plan_warns_of_a_worksheet_that_shows_a_card_left_out():
    warning = "The worksheet shows a card that you have left out"
    assert warning not in unit_html("en", only=2, allowed=["diving-board"])
    assert warning in unit_html("en", only=2, allowed=["roller-coaster"])


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        (["rules"], "kit.pdf", "must end in .html"),
        (["rules"], "missing/kit.html", "Check that its folder exists"),
        (["dials", "--dial", "9"], "kit.html", "Choose one of: 8, 12, 16, making-up."),
        (["unit", "--lesson", "7"], "kit.html", "1<=x<=6"),
        (["camera-dials", "--count", "62"], "kit.html", "numbered from 1 to 61"),
        (["cards"], "kit.html", "Every card is left out"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(store, tmp_path, arguments, name, cause):
    with store.write() as db:
        for theme in THEMES:
            library.use_theme(db, theme, False)
    result = run_command("print", *arguments, "--out", tmp_path / name, "--data-dir", store.folder)
    assert result.returncode == 2
    assert cause in result.stderr
    assert not (tmp_path / name).exists()
