"""What the shortcut starts, but for Windows' dialogues, which `tests/platforms` sees."""

import subprocess
import sys
import tempfile
import webbrowser

import pytest

from core.store.file import FILE_NAME
from dashboard.desktop.log import log_file
from dashboard.desktop.starter import open_dashboard
from tests.support.server import ROOT


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """The links that the browser was given."""
    links = []
    monkeypatch.setattr(webbrowser, "open", lambda link: links.append(link) or True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("CATCH_MY_FEELING_DATA_DIR", str(tmp_path / "data"))
    return links


def test_a_second_start_opens_the_running_one(server, opened):
    server.start()
    assert open_dashboard("en").problem is None
    assert opened == [server.link]


def test_a_refused_start_says_why_and_where_the_log_is(tmp_path, opened):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(b"no database " * 1000)
    _, problem, offer = open_dashboard("en")
    assert "no good copy" in offer
    assert "is damaged" in problem
    assert problem.endswith(str(log_file()))
    assert "store.damaged" in log_file().read_text("utf-8")
    assert opened == []


def test_a_library_that_does_not_load_is_named_in_the_log(tmp_path, monkeypatch):
    (tmp_path / "sqlalchemy.py").write_text("import missing_part")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "다시 설치해 주세요" in open_dashboard("ko").problem
    assert "ModuleNotFoundError missing_part" in log_file().read_text("utf-8")


FAULTS = """
import logging, threading
from core.engine.refusal import Refusal
from dashboard.desktop.log import keep_log

def fail():
    try:
        open("C:/Users/Haram/list.csv")
    except OSError:
        raise Refusal("table.damaged", file="Haram")

keep_log()
logging.getLogger("uvicorn").warning("Haram and %s", "Haram", exc_info=KeyError("Haram"))
thread = threading.Thread(target=fail, name="Haram")
thread.start()
thread.join()
int("Haram")
"""


def test_the_log_tells_where_each_fault_arose_and_holds_no_names():
    subprocess.run([sys.executable, "-c", FAULTS], cwd=ROOT, capture_output=True)
    log = log_file().read_text("utf-8")
    for fault in ("KeyError", "Refusal table.damaged", "FileNotFoundError 2", "ValueError"):
        assert fault in log
    assert "__main__, line 8, in fail" in log
    assert "Haram" not in log
    assert str(ROOT) not in log
