import re
import subprocess
import sys

import pytest

from core.engine.refusal import Refusal
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.packs.homemade import read_moods, with_faces
from core.packs.library import save_card, save_dial
from core.review.class_record import read_class_record
from core.review.exports import export, export_rows
from core.review.history import History
from core.review.nameless import without_own_words
from core.review.rows import dial_rows
from core.store.groups import create_group
from core.store.players import rename_player
from dashboard.review.charts import static_process
from dashboard.review.paper.record_files import record_file
from dashboard.review.paper.report import report_html
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import add_note, add_sheets, give_title, history_of, random_sheet
from tests.support.server import ROOT

PRIVATE = ["Quillon", "Xanthe", "&lt;b&gt;Kim&lt;/b&gt;", "Vesper &lt;i&gt;", "Ulric"]


@pytest.fixture
def history(store):
    session = host_session(store, [["Quillon", "Xanthe", "<b>Kim</b>"]], group="Oak").session
    play_turn(store, session.games[0], (0, 1, 4))
    add_note(store, session.games[0], 1, "Vesper <i>")
    give_title(store, session.id, "Ulric")
    return history_of(store)


def test_the_report_stands_alone_and_has_no_names(history):
    page = report_html(history, "en")
    assert "<h1>Oak</h1>" in page
    assert page.count("<svg") == 2
    assert "<script" not in page
    assert set(re.findall(r'(?:src|href)="(\w*)', page)) == {"data"}
    assert [word for word in PRIVATE if word in page] == []


def test_names_and_notes_come_when_asked_for_and_stay_text(history):
    page = report_html(history, "ko", names=True)
    assert [word for word in PRIVATE if word in page] == PRIVATE
    assert "<b>" not in page


def test_a_report_on_nothing_says_so():
    assert "No turn has been revealed" in report_html(History(), "en")


def test_charts_that_cannot_be_drawn_are_refused_in_words(history, monkeypatch, tmp_path):
    monkeypatch.setattr(static_process, "__file__", str(tmp_path / "missing.py"))
    with pytest.raises(Refusal, match="could not be drawn"):
        report_html(history, "en")


def test_the_converter_stays_out_of_the_process_that_asks(history, store):
    script = (
        "import sys, pathlib; from core.review.loading import read_folder;"
        "from dashboard.review.paper.report import report_html;"
        "page = report_html(read_folder(pathlib.Path(sys.argv[1])), 'en');"
        "print('<svg' in page, 'vl_convert' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, store.folder], cwd=ROOT)
    assert printed.split() == [b"True", b"False"]


def test_nothing_that_the_host_typed_brings_a_name_into_a_file_without_names(store):
    words = "Mia’s grump: as Mia is on Mondays\ncosy: like Mia\nsad\nangry\ncalm\nbored"
    moods = with_faces(read_moods(words), {"mia’s grump": "angry", "cosy": "calm"})
    about_mia = draft_of("home", "Mia’s dog", ("Mia", "Mia’s mum"), ("Mia runs.",), "Why, Mia?")
    with store.write() as db:
        group = create_group(db, "Mia and friends", ["Mia Roth", "Ben", "Cy"])
        card, dial = save_card(db, about_mia, None), save_dial(db, "For Mia", moods)
        for plan in (Plan(dial=dial.key), Plan(way="teams")):
            tables = [[1], [2], [3]] if plan.way == "teams" else [[1, 2, 3]]
            names = ["Team Mia"] * len(tables)
            start_session(db, plan, tables, group_id=group, table_names=names, cards=[card.id])
    for game in (1, 2):
        play_turn(store, game, (0, 1, 3))
        add_note(store, game, 1, "Mia laughed")
        give_title(store, game, "Mia’s birthday")
    history = history_of(store)
    first = history.of_sessions(history.sessions[:1])
    for page in (report_html(history, "en"), report_html(first, "en", trend=history)):
        words_only = re.sub('"data:[^"]*"', "", page).casefold()
        assert "mia" not in words_only
        assert ("cosy" in page, "Feeling 1" in page, "Own dial" in page) == (True, True, True)
    rows = dial_rows(without_own_words(history, "en"), "en", anonymous=True)
    assert "mia" not in str([*rows.values]).casefold()
    with store.read() as db:
        record = read_class_record(db, group)
    for names in (False, True):
        assert ("grump" in record_file(record, "html", "en", names=names).decode()) == names
    assert "Why, Mia?" in report_html(history, "en", names=True)


def test_one_sessions_report_says_that_earlier_sessions_count_in_its_trends(store):
    add_sheets(store, *[random_sheet(6)] * 3)
    history = history_of(store)
    page = report_html(history.of_sessions(history.sessions[-1:]), "en", trend=history)
    assert page.count("This session and the group’s 2 before it.") == 2


def test_a_feeling_that_is_named_after_a_pupil_stays_hidden_when_they_are_renamed(store):
    moods = read_moods("like Noah, sad, calm, angry, scared, bored")
    with store.write() as db:
        dial = save_dial(db, "Ours", with_faces(moods, {"like noah": "happy"}))
    host_session(store, [["Noah", "Ben", "Cy"]], Plan(dial=dial.key), "4B")
    play_turn(store, 1, [0, 0, 1])
    with store.write() as db:
        rename_player(db, 1, "Nathan")
    csv = export(export_rows(history_of(store), ["feeling"], "en", anonymous=True), "csv")
    assert (b"Feeling 1" in csv, b"Noah" in csv) == (True, False)
