import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from core.demo import add_made_up_group, add_term
from core.language import translate
from core.lesson.plan import preset_plan
from dashboard.charts.questions import QUESTIONS
from dashboard.printables.report import report_html
from tests.support.games import play_turn, start_lesson
from tests.support.review import NOON, add_note, add_sheets, eventful_game, history_of, random_sheet
from tests.support.server import COMMAND


def open_review(page, server, query=""):
    page.goto(server.link)
    page.goto(f"{server.url}/review{query}")


def button(page, name):
    return page.get_by_role("button", name=name)


def settled(page):
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()


def choose(page, box, option):
    settled(page)
    field = page.get_by_role("combobox", name=box)
    field.hover()  # scroll there first: scrolling closes an open list
    field.click()
    page.get_by_role("option", name=option).click()


def downloaded(page, name):
    settled(page)
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_the_demo_opens_on_a_term_and_answers_each_question_in_one_click(page, server, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    demo = [*COMMAND, "demo", "--no-browser", "--port", server.port]
    server.start(command=demo, env=dict.fromkeys(("TMPDIR", "TEMP"), str(scratch)))
    faults = []
    page.on("pageerror", faults.append)
    page.goto(server.link)
    expect(page.get_by_text("these pupils and sessions are made up")).to_be_visible()
    expect(page.get_by_text(re.compile(r"dials in 3\d\d turns"))).to_be_visible()
    for question in ("turn", *QUESTIONS):
        title = translate(f"chart.question_{question}", "en")
        button(page, title).click()
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        answer = page.locator(f".st-key-review_answer_{question}")
        expect(answer.locator(".vega-embed .role-mark").first).to_be_attached()
    page.get_by_text("The data as a table").click()
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()
    assert faults == []
    assert not (tmp_path / "default-data").exists()
    assert len(list(scratch.glob("catch-my-feeling-demo-*"))) == 1


def test_a_host_replays_notes_exports_renames_and_deletes_a_game_night(page, store, server):
    eventful_game(store)
    open_review(page, server.start(), "?ask=turn")
    expect(page.get_by_text("The protagonist chose happy, with 2 guesses")).to_be_visible()
    expect(page.get_by_role("heading", name="The race to 20")).to_be_visible()
    expect(page.get_by_text("Dev guessed excited and Chloé chose sad")).to_be_visible()
    button(page, "Next").click()
    expect(page.get_by_text("This turn went by without dials.")).to_be_visible()
    settled(page)
    button(page, "Next").click()
    expect(page.get_by_text("The protagonist chose sad")).to_be_visible()
    expect(button(page, "Next")).to_be_disabled()  # turn 4 is not revealed

    settled(page)
    page.get_by_role("textbox", name="Your note").fill("*Ask* www.example.com")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Note saved.")).to_be_visible()
    settled(page)
    page.get_by_text("The data as a table").click()  # any redraw must stay on the noted turn
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()
    expect(page.get_by_text("The protagonist chose sad")).to_be_visible()
    choose(page, "Turn", "Turn 1")
    expect(page.get_by_text("The protagonist chose happy")).to_be_visible()
    choose(page, "Turn", "✎")
    expect(page.get_by_role("textbox", name="Your note")).to_have_value("*Ask* www.example.com")
    button(page, "Export").click()
    assert json.loads(downloaded(page, "JSON"))["dials"][-1]["note"] == "*Ask* www.example.com"
    page.keyboard.press("Escape")
    button(page, "Report").click()
    report = downloaded(page, "Download the report")
    assert ("Which do we mix up?" in report, "Chloé" in report) == (True, False)
    page.keyboard.press("Escape")

    button(page, "Edit").click()
    page.get_by_label("This session’s title").fill("Rainy day")
    button(page, "Rename").click()
    expect(page.get_by_role("combobox", name="Session or group")).to_have_value(
        re.compile("Rainy day")
    )
    page.get_by_text("Delete this session…").click()
    expect(page.get_by_text("Backups and exports made earlier still hold")).to_be_visible()
    assert len(history_of(store).sessions) == 1
    button(page, "Delete for good").click()
    expect(page.get_by_text("Nothing to look back on yet")).to_be_visible()
    assert history_of(store).sessions == ()


def test_a_lesson_is_narrowed_and_debriefed_without_singling_anyone_out(page, store, server):
    add_sheets(store, random_sheet(1))
    tables = [["Quillon", "Xanthe", "Zebedee"], ["Tamsin", "Sorrel", "Vesper"]]
    lesson = start_lesson(store, tables, preset_plan("classroom"), group="Oak")
    for table in (*lesson.session.games, lesson.session.games[0]):
        play_turn(store, table, (0, 0, 4))
    open_review(page, server.start(), "?session=1")
    expect(page.get_by_text("5 dials in 1 turn")).to_be_visible()
    choose(page, "Session or group", "Oak · unfinished")
    expect(page.get_by_text("9 dials in 3 turns")).to_be_visible()

    button(page, "Debrief").click()
    expect(page.get_by_text("Why might one person feel happy here").first).to_be_in_viewport()
    expect(page.locator(".debrief-questions").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".debrief")).not_to_contain_text(
        re.compile("|".join(tables[0] + tables[1]))
    )

    button(page, "Charts").click()
    expect(page.get_by_text("9 dials in 3 turns")).to_be_visible()
    choose(page, "Table", "Table 2")
    expect(page.get_by_text("3 dials in 1 turn")).to_be_visible()
    button(page, "What happened in this turn?").click()
    expect(page.get_by_role("rowheader", name="Tamsin")).to_be_visible()
    expect(page.get_by_role("heading", name="Points so far")).to_be_visible()
    settled(page)
    expect(page.locator(".review-highlights")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_full_report_prints_on_one_page(page, store, paper):
    with store.write() as db:
        add_term(db, add_made_up_group(db, "en"), 4, NOON, Random(0))
    for game in range(1, 7):
        add_note(store, game, 1, "a long note " * 16)
    page.set_content(report_html(history_of(store), "en", names=True))
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    overflows = "parts => parts.filter(part => part.scrollHeight > part.clientHeight + 2).length"
    assert page.locator("main, .row").evaluate_all(overflows) == 0
