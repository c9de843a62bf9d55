import re
import subprocess
import sys

import pytest

from core.refusal import Refusal
from core.review.history import History
from dashboard.charts import static_process
from dashboard.printables.report import report_html
from tests.support.games import play_turn, start_lesson
from tests.support.review import add_note, give_title, history_of
from tests.support.server import ROOT

PRIVATE = ["Quillon", "Xanthe", "&lt;b&gt;Kim&lt;/b&gt;", "Vesper &lt;i&gt;", "Ulric"]


@pytest.fixture
def history(store):
    session = start_lesson(store, [["Quillon", "Xanthe", "<b>Kim</b>"]], group="Oak").session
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
        "import sys, pathlib; from core.records.reading import read_folder;"
        "from dashboard.printables.report import report_html;"
        "page = report_html(read_folder(pathlib.Path(sys.argv[1])), 'en');"
        "print('<svg' in page, 'vl_convert' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, store.folder], cwd=ROOT)
    assert printed.split() == [b"True", b"False"]
