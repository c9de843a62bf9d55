import re
import shutil
import subprocess

import cv2
import numpy as np
import pytest

from core.feeling.score_sheet import read_feeling_sheet
from core.language import LANGUAGES
from core.packs import homemade
from core.packs.built_in import built_in_deck, built_in_dials, built_in_packs
from core.ratatat.score_sheet import read_match
from dashboard.camera.paper import camera_dials_html
from dashboard.lessons.paper import stored_course_html
from dashboard.library import paper as kit
from tests.support.accuracy import read
from tests.support.packs import draft_of

DIALS = built_in_dials()

# A page hides what does not fit, so the number of pages alone would miss it.
SPILLING = """() => [...document.querySelectorAll('.page, .card, .paper-dial, .beside, .letter')]
    .filter(box => [...box.children].some(child => {
        const outer = box.getBoundingClientRect(), inner = child.getBoundingClientRect();
        const margin = box.matches('.page') ? 30 : -1;
        return inner.top < outer.top + margin || inner.bottom > outer.bottom - margin
            || inner.right > outer.right - margin;
    })).map(box => box.className + ': ' + box.innerText.slice(0, 30))"""


def longest(limit, language, start=""):
    return (start + {"en": "Many more words ", "ko": "가나다라마 "}[language] * limit)[:limit]


def wordiest_dial(count, language):
    definition = longest(homemade.MAX_DEFINITION, language)
    words = [longest(homemade.MAX_WORD, language, f"{number}") for number in range(count)]
    moods = homemade.read_moods("\n".join(f"{word}: {definition}" for word in words))
    faced = homemade.with_faces(moods, {mood.key: "calm" for mood in moods})
    return homemade.make_dial("own", "Ours", faced)


def wordiest_card(language):
    title, text = longest(homemade.MAX_TITLE, language), longest(140, language)
    return draft_of("home", title, ("", ""), (text,) * 2, text).as_card("own")


def sheets_of_paper(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize(("language", "paper"), [("en", "Letter"), ("ko", "A4")])
def test_every_page_fits_its_paper(page, language, paper):
    few = kit.PaperDeck([*list(built_in_deck().values())[:6], wordiest_card(language)])
    page.emulate_media(media="print")
    for document, expected in [
        (kit.cards_html(few, language, backs=True), 4),
        (kit.dials_html(DIALS["12"], language, 3), 2),
        (kit.dials_html(DIALS["4"], language, 2), 1),
        (camera_dials_html(DIALS["4"], language, {1: ""}), 1),
        (kit.dials_html(DIALS["16"], language, 2), 2),
        (kit.dials_html(DIALS["making-up"], language, 2), 1),
        (camera_dials_html(wordiest_dial(24, language), language, {61: "Ana " * 15}), 3),
        (camera_dials_html(24, language, {61: "Ana " * 15}), 3),
        (kit.sheets_html(DIALS["8"], language), 2),
        (kit.blank_cards_html(language), 1),
        (kit.rules_html(language), 1),
    ]:
        page.set_content(document)
        assert page.evaluate(SPILLING) == []
        assert sheets_of_paper(page, paper) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_deck_and_the_longest_own_words_stay_on_the_paper(page, language):
    page.emulate_media(media="print")
    for document in [
        kit.cards_html(kit.PaperDeck([*built_in_deck().values()]), language, backs=True),
        kit.sheets_html(wordiest_dial(24, language), language),
        *(kit.dials_html(wordiest_dial(n, language), language, 2) for n in (6, 7, 11, 24)),
    ]:
        page.set_content(document)
        assert page.evaluate(SPILLING) == []


@pytest.mark.parametrize(("language", "paper"), [("en", "Letter"), ("ko", "A4")])
@pytest.mark.parametrize("course", [key for key, pack in built_in_packs().items() if pack.order])
@pytest.mark.thorough
def test_every_page_of_a_course_is_one_sheet(page, store, course, language, paper):
    page.emulate_media(media="print")
    page.set_content(stored_course_html(store, course, language))
    heights = page.evaluate("[...document.querySelectorAll('.page')].map(it => it.offsetHeight)")
    assert (set(heights), page.evaluate(SPILLING)) == ({1043}, [])  # 276 mm
    assert sheets_of_paper(page, paper) == len(heights)


def test_each_back_lies_behind_its_own_front(page):
    cards = list(built_in_deck().values())[:3]
    page.emulate_media(media="print")
    page.set_content(kit.cards_html(kit.PaperDeck(cards), "en", backs=True))
    for card in cards:
        front, back = (
            each.bounding_box()
            for each in page.get_by_role("article").filter(has_text=card.title["en"]).all()
        )
        turned_over = page.viewport_size["width"] - back["x"] - back["width"]
        assert turned_over == pytest.approx(front["x"], abs=1)
        assert back["y"] - front["y"] == pytest.approx(
            page.locator(".page").first.bounding_box()["height"], abs=1
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_printed_sheet_typed_up_as_it_stands_is_read(page, language):
    page.set_content(kit.sheets_html(DIALS["8"], language))

    def typed_up(table, entries, totals):
        rows = page.locator("table").nth(table).locator("tr").all_inner_texts()
        cells = [row.split("\t") for row in rows]
        for row, written in zip(cells, [["Ana", "Ben", "하람"], *entries], strict=False):
            row[1:4] = written
        cells[-1][1:4] = totals
        return "\n".join(",".join(row) for row in cells).encode()

    feeling = read_feeling_sheet(
        typed_up(0, [["1", "happy", "신나요"]], ["5", "5", "3"]), "a.csv", DIALS["8"]
    )
    assert (feeling.players, feeling.turns) == (("Ana", "Ben", "하람"), ((0, 0, 1),))
    match = read_match(
        typed_up(1, [["0 3 9 2", "0", "7"], ["1", "2", "3"]], ["15", "2", "10"]), "a.csv"
    )
    assert match.sheet.totals == {0: 15, 1: 2, 2: 10}


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="no pdftoppm on PATH")
def test_a_camera_dial_on_paper_has_the_permanent_format_and_is_read(page, tmp_path):
    page.set_content(camera_dials_html(DIALS["12"], "ko", {7: "<하람>"}))
    assert page.locator("h1").first.inner_text().count("<하람>") == 1
    page.pdf(path=tmp_path / "cards.pdf", format="A4")
    a_pixel_a_millimetre = ["pdftoppm", "-gray", "-png", "-r", "25.4", "cards.pdf", "page"]
    subprocess.run(a_pixel_a_millimetre, cwd=tmp_path, check=True)
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_250))
    for file, marker, mood in [("page-1.png", 7, 0), ("page-2.png", 71, 8)]:
        [corners], found, _ = detector.detectMarkers(cv2.imread(tmp_path / file))
        right, down = np.diff(corners.reshape(4, 2), axis=0)[0]
        assert found.ravel().tolist() == [marker]
        assert np.hypot(right, down) >= 100
        assert np.degrees(np.arctan2(-down, right)) == pytest.approx(22.5, abs=1)
        assert read([(tmp_path / file).read_bytes()], dial=12) == {7: mood}
