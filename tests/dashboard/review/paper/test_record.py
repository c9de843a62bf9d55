import io
import re
from datetime import date

import docx
import pytest
from click.testing import CliRunner

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.groups.comments import set_comment
from core.groups.erasing import erase_players
from core.lessons.teaching import begin_lesson, finish_lesson
from core.packs.built_in import built_in_course
from core.packs.library import save_card
from core.review.class_record import read_class_record
from dashboard.cli import cli
from dashboard.review.paper.record import record_charts, record_text
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import NOON, add_note, add_sheets

PUPILS = ["Quillon", "Xanthe", "Zebedee", "Tamsin"]
FIRST = built_in_course()["naming"]


@pytest.fixture
def group(store):
    """Lesson 1 on paper long ago, and today a game with a built-in card and one of the host's."""
    group = host_session(store, [PUPILS], preset_plan("classroom"), "Oak <3>").session.group_id
    with store.write() as db:
        own = save_card(db, draft_of("home", "Wystan’s party"), None)
        set_comment(db, group, "We <b>listened</b>.\nNext: making up.")
    for card in ("blanket-fort", own.id):
        store.send(RULES, 1, c.UseDeck((card,)))
        play_turn(store, 1, (0, 0, 4, 5))
    add_note(store, 1, 1, "Vesper cried")
    add_sheets(store, [(0, 0, 1)], start=NOON - 400 * 86400, group_id=group, lesson=FIRST.id)
    return group


def record_of(store, group, **dates):
    with store.read() as db:
        return read_class_record(db, group, **dates)


def report(store, out, *options, group="oak <3>"):
    arguments = ["report", "--group", group, "--out", out, "--data-dir", store.folder, *options]
    return CliRunner().invoke(cli, list(map(str, arguments)))


def test_each_lesson_has_its_goal_its_attendance_and_its_stories(store, group):
    paper, game = record_text(record_of(store, group), "en").lines
    assert (paper.title, paper.goal) == ("1. Naming feelings", FIRST.goal["en"])
    assert (paper.present, paper.told, paper.stories) == ("3", "1 story", "Played with paper cards")
    assert (game.present, game.told) == ("4", "2 stories")
    assert game.stories.endswith(" · cards of our own")
    assert len(record_of(store, group, since=date(2025, 6, 1)).meetings) == 1


def test_names_and_the_titles_of_own_cards_come_only_when_asked_for(store, group):
    def private(**options):
        text = str(record_text(record_of(store, group), "en", **options))
        return [word for word in (*PUPILS, "Wystan", "Vesper") if word in text]

    assert private() == []
    assert private(names=True) == [*PUPILS, "Wystan"]


def test_the_two_charts_hold_plain_counts(store, group):
    feelings, words = record_charts(record_of(store, group), "en")
    assert feelings.rows[0] == {"mood": "happy", "count": 3}  # and three guesses
    assert words.sentence == "We used 2 words in the first lesson, and 4 in all."


def test_a_lesson_is_begun_until_it_is_finished_and_then_counts_without_a_turn(store):
    session = host_session(store, [PUPILS], preset_plan("classroom"), "Elm").session
    store.run(begin_lesson, session.id, FIRST)
    begun = record_text(record_of(store, session.group_id), "en")
    assert begun.period.startswith("1 lesson only begun, ")
    assert begun.lines[0].title == "1. Naming feelings (begun, not finished)"
    store.run(finish_lesson, session.id)
    record = record_of(store, session.group_id)
    [line] = record_text(record, "en").lines
    assert line.title == "1. Naming feelings"
    assert (line.present, line.told) == ("4", "No stories were entered")
    assert record_charts(record, "en") == []


def test_a_counsellors_guess_is_not_called_a_childs_feeling(store):
    session = host_session(store, [["Xanthe", "Ms Ruiz"]], preset_plan("pair"), "Tuesdays").session
    play_turn(store, session.games[0], (0, 4))
    record = record_of(store, session.group_id)
    charts = record_charts(record, "en")
    assert [row for row in charts[0].rows if row["count"]] == [{"mood": "happy", "count": 1}]
    words = [record_text(record, "en").about, *(each.sentence + each.basis for each in charts)]
    assert "child" not in str(words)


def test_the_page_stands_alone_and_what_was_typed_stays_text(store, group, tmp_path):
    assert "record of 2 lessons" in report(store, tmp_path / "record.HTML").stderr
    page = (tmp_path / "record.HTML").read_text(encoding="utf-8")
    assert "Oak &lt;3&gt;" in page
    assert "We &lt;b&gt;listened" in page
    assert (page.count("<svg"), "<script" in page, "Quillon" in page) == (2, False, False)
    assert set(re.findall(r'(?:src|href)="(\w*)', page)) == {"data"}


def test_the_word_file_has_the_lessons_two_charts_and_the_comment(store, group, tmp_path):
    report(store, tmp_path / "record.docx", "--names", "--language", "ko")
    document = docx.Document(io.BytesIO((tmp_path / "record.docx").read_bytes()))
    rows = [[cell.text for cell in row.cells] for row in document.tables[0].rows]
    assert FIRST.goal["ko"] in rows[1][1]
    assert (rows[1][2], "Quillon" in rows[-1][0]) == ("3명", True)
    assert len(document.inline_shapes) == 2
    assert [p.text for p in document.paragraphs[-2:]] == ["We <b>listened</b>.", "Next: making up."]


@pytest.mark.parametrize(
    ("file", "options", "said"),
    [
        ("record.pdf", [], "End its name in .html or .docx"),
        ("record.html", ["--group", "Elm"], "The groups are: Oak <3>"),
        ("record.html", ["--until", "2020-01-01"], "no lesson to record"),
        ("record.html", ["--since", "June"], "June"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(store, group, tmp_path, file, options, said):
    result = report(store, tmp_path / file, *options)
    assert (result.exit_code, said in result.stderr) == (2, True)
    assert not (tmp_path / file).exists()


def test_a_name_in_the_comment_needs_asking_for_and_is_erased_with_its_pupil(
    store, group, tmp_path
):
    with store.write() as db:
        set_comment(db, group, "Quillon led the way.\nWell done.")
    assert "“…” stands in the record" in report(store, tmp_path / "plain.html").stderr
    report(store, tmp_path / "named.html", "--names")
    assert "… led the way." in (tmp_path / "plain.html").read_text("utf-8")
    assert "Quillon led the way." in (tmp_path / "named.html").read_text("utf-8")
    store.run(erase_players, [1])
    assert record_of(store, group).comment == "… led the way.\nWell done."
