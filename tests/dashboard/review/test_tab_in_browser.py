import re
from random import Random

import docx
import pytest
from playwright.sync_api import expect

from core.demo import add_made_up_group, add_term
from core.feeling.hosting.plan import preset_plan
from core.language import translate
from dashboard.review.charts.questions import QUESTIONS
from dashboard.review.paper.report import report_html
from tests.support.games import FIVE, host_session, play_turn
from tests.support.review import NOON, add_note, history_of
from tests.support.server import COMMAND
from tests.support.streamlit_markup import CHART, DATE_INPUT

ENGLISH_NAMES = {"English", "Logo"}


def test_the_demo_opens_on_a_term_and_answers_each_question_in_one_click(
    host, page, server, tmp_path
):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    demo = [*COMMAND, "demo", "--no-browser", "--port", server.port]
    server.start(command=demo, env=dict.fromkeys(("TMPDIR", "TEMP"), str(scratch)))
    faults = []
    page.on("pageerror", faults.append)
    page.goto(server.link)
    host.settle()
    expect(page.get_by_text("these pupils and sessions are made up")).to_be_visible()
    expect(page.get_by_text(re.compile(r"dials in \d{3} turns"))).to_be_visible()
    for question in ("turn", *QUESTIONS):
        title = translate(f"chart.question_{question}", "en")
        host.press(title)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        answer = page.locator(f".st-key-review_answer_{question}")
        expect(answer.locator(".vega-embed .role-mark")).not_to_have_count(0)
    host.click_on("The data as a table")
    expect(page.locator(".review-figures")).to_be_visible()

    host.press("Which do we mix up?")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator(CHART).bounding_box()["width"] > 700
    page.set_viewport_size({"width": 1280, "height": 720})
    host.press("한국어")
    host.reload()
    page.locator(DATE_INPUT).get_by_role("spinbutton").first.click()
    expect(page.get_by_role("grid", name=re.compile(r"달력, \d+년 \d+월"))).to_be_visible()
    said = " ".join(
        re.findall(r'^ *- \w+ "(.*?)"', page.locator("body").aria_snapshot(), re.MULTILINE)
    )
    assert set(re.findall("[A-Za-z]{3,}", said)) - ENGLISH_NAMES == set()
    assert faults == []
    assert not (tmp_path / "default-data").exists()
    assert len(list(scratch.glob("catch-my-feeling-demo-*"))) == 1


@pytest.mark.thorough
def test_a_host_debriefs_notes_and_takes_a_report_away(host, page, store, server):
    host_session(store, [FIVE[:3]], preset_plan("classroom"), group="Oak")
    for moods in [(0, 0, 4), (0, 0, 4), (5, 0, 5)]:
        play_turn(store, 1, moods)
    host.open(server.start(), "review")
    host.press("Debrief")
    expect(page.locator(".debrief-questions")).to_have_count(3)
    for questions in page.locator(".debrief-questions").all():
        expect(questions).to_be_in_viewport(ratio=1)

    host.press("Charts")
    host.press("What happened in this turn?")
    host.press("Next →")
    host.press("Next →")
    page.get_by_role("textbox", name="Your note").fill("*Ask* www.example.com")
    host.press_key("Enter")
    expect(page.get_by_text("Note saved.")).to_be_visible()
    host.click_on("The data as a table")  # any redraw must stay on the noted turn
    expect(page.locator(".review-figures")).to_be_visible()
    expect(page.get_by_text("The protagonist chose sad")).to_be_visible()
    host.press("Report")
    report = host.download("Without names").read_text(encoding="utf-8")
    assert ("Which do we mix up?" in report, "Chloé" in report) == (True, False)


def test_a_comment_just_written_is_in_the_word_file(host, page, store, server):
    host_session(store, [FIVE[:3]], preset_plan("classroom"), group="Oak")
    play_turn(store, 1, (0, 0, 4))
    host.open(server.start(), "review", group=1, ask="record")
    host.press("Write a comment")
    page.get_by_role("textbox", name="Your comment").fill("We listened well.")
    host.press("Save the comment")
    assert docx.Document(host.download("Word file")).paragraphs[-1].text == "We listened well."


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_full_report_prints_on_one_page(page, store, paper):
    with store.write() as db:
        add_term(db, add_made_up_group(db, "en"), 6, NOON, Random(0))
    for game in range(1, 7):
        add_note(store, game, 1, "a long note " * 16)
    history = history_of(store)
    page.set_content(report_html(history, "en", names=True, trend=history))
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    overflows = "parts => parts.filter(part => part.scrollHeight > part.clientHeight + 2).length"
    assert page.locator("main, .row").evaluate_all(overflows) == 0
