import re

import pytest
from markupsafe import escape

from core.packs import library
from core.packs.built_in import built_in_deck, built_in_dials
from core.packs.deck import THEMES
from dashboard.lessons.paper import course_html
from dashboard.library.paper import PARTS, PaperDeck
from tests.support.packs import draft_of
from tests.support.server import run_command


@pytest.fixture
def out(tmp_path):
    return tmp_path / "kit.html"


def printed(out, *arguments):
    result = run_command("print", *arguments, "--out", out)
    assert result.returncode == 0, result.stderr
    return out.read_text(encoding="utf-8")


def unit_without(store, cards, language):
    with store.write() as db:
        library.LEFT_OUT_CARDS.set(db, frozenset(cards))
        return course_html(db, "unit", language)


@pytest.mark.parametrize("part", PARTS)
def test_each_part_stands_alone_and_makes_no_data_folder(part, out):
    page = printed(out, part, "--language", "ko", "--data-dir", out.parent / "none")
    assert '<html lang="ko">' in page
    assert set(re.findall(r'(?:src="|href="|url\()(.{5})', page)) == {"data:"}
    assert not (out.parent / "none").exists()


def test_the_cards_are_the_deck_as_the_library_has_it(store, out):
    with store.write() as db:
        library.use_shelf(db, "home", False)
        library.save_card(db, draft_of("play", "<b>Tag</b>"), b"photo")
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
    assert page.count('<article class="card"') == 8
    assert "The test comes back" not in page
    assert "Be the protagonist with the first of today’s cards" in page
    assert "have not been tried with children" in page


@pytest.mark.parametrize("language", ["en", "ko"])
def test_cards_that_are_left_out_are_on_no_page_and_others_take_their_places(store, language):
    deck, picture = built_in_deck(), PaperDeck().picture
    left_out = {card for card in deck if deck[card].shelf == "play"}
    left_out |= {"roller-coaster", "two-on-the-seesaw", "dropped-tray"}
    page = unit_without(store, left_out, language)
    for card in map(deck.get, left_out):
        traces = (card.title[language], card.alt[language], picture(card))
        assert not any(escape(trace) in page for trace in traces), card.id
    assert not re.search(
        "diving|coaster|ride\\.|the bench|lunch fell|다이빙|롤러코스터|식판을 떨", page
    )
    assert (page.count('<article class="card"'), page.count('class="scene"')) == (6 * 8, 3)


def test_the_unit_prints_without_pictures_when_every_card_is_left_out(store):
    page = unit_without(store, built_in_deck(), "en")
    assert (page.count("unit worksheet"), 'class="scene"' in page) == (6, False)


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        (["rules"], "kit.pdf", "must end in .html"),
        (["rules"], "missing/kit.html", "Check that its folder exists"),
        (["dials", "--dial", "9"], "kit.html", "Choose one of: 8, 12, 16, making-up"),
        (["unit", "--pack", "real_life"], "kit.html", "has no lessons"),
        (["unit", "--lesson", "7"], "kit.html", "no lesson 7: this course has 6"),
        (["camera-dials", "--count", "62"], "kit.html", "numbered from 1 to 61"),
        (["cards"], "kit.html", "Every card is left out"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(store, tmp_path, arguments, name, cause):
    with store.write() as db:
        for theme in THEMES:
            library.use_shelf(db, theme, False)
    result = run_command("print", *arguments, "--out", tmp_path / name, "--data-dir", store.folder)
    assert result.returncode == 2
    assert cause in result.stderr
    assert not (tmp_path / name).exists()
