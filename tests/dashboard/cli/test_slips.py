"""No slip on the command line or in a notebook loses data, and reading changes no file."""

import shutil
import socket
import sqlite3
import sys

import pytest

import catch_my_feeling
from core.backup.backing_up import back_up
from core.engine.refusal import Refusal
from core.store.file import FILE_NAME
from core.store.folder import make_folder
from core.store.store import Store
from tests.support.disks import every_file, run_unprivileged
from tests.support.games import host_session, play_turn
from tests.support.server import SAMPLES, run_command

SHEET = SAMPLES / "sheets" / "feeling-five-players.csv"


@pytest.fixture
def saved(store):
    host_session(store, group="4B")
    play_turn(store, 1, [0, 0, 1, 2, 4])
    store.close()
    return store.folder


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(SAMPLES / "formats" / "0002.sqlite3", tmp_path / "old" / FILE_NAME)
    return tmp_path / "old"


@pytest.mark.parametrize(
    ("command", "out"),
    [
        (["score", SHEET], f"data/{FILE_NAME}"),
        (["score", SHEET], f"data/{FILE_NAME}-wal"),
        (["score", SHEET], "backup"),
        (["score", SHEET], "backup.csv"),
        (["score", SHEET], "result.xlsx"),
        (["export"], "backup.csv"),
        (["print", "rules"], "backup.html"),
        (["report", "--group", "4B"], "backup.docx"),
    ],
)
def test_out_spares_every_database_and_refuses_a_wrong_suffix(saved, tmp_path, command, out):
    if out.startswith("backup"):
        back_up(saved, tmp_path / out)
    before = every_file(tmp_path)
    refused = run_command(*command, "--out", tmp_path / out, "--data-dir", saved)
    assert (refused.returncode, out in refused.stderr.replace("\\", "/")) == (2, True)
    assert every_file(tmp_path) == before


@pytest.mark.parametrize("folder", ["mistyped", "old"])
@pytest.mark.parametrize(
    "command",
    [
        ["score", SHEET, "--save", "--group", "No such group"],
        ["score", SHEET, "--save", "--out", "no such folder/result.csv"],
        ["restore", SHEET],
        ["report", "--group", "No such group", "--out", "record.html"],
    ],
)
def test_a_refusal_leaves_nothing_behind(old, tmp_path, command, folder):
    before = every_file(tmp_path)
    assert run_command(*command, "--data-dir", tmp_path / folder).returncode == 2
    assert every_file(tmp_path) == before


def test_a_first_start_on_a_port_that_is_taken_makes_no_folder(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run_command("--port", taken.getsockname()[1], "--data-dir", tmp_path / "new")
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("which", ["saved", "old"])
def test_reading_changes_no_file_and_makes_none(request, tmp_path, which):
    folder = request.getfixturevalue(which)
    before, review = every_file(folder), catch_my_feeling.load(folder)
    group = review.sessions["group"].dropna().iloc[0]
    for command in (
        ["export", "--out", tmp_path / "dials.csv"],
        ["print", "cards", "--out", tmp_path / "cards.html"],
        ["report", "--group", group, "--out", tmp_path / "record.html"],
        ["backup", tmp_path / "backup"],
    ):
        assert run_command(*command, "--data-dir", folder).returncode == 0
    assert every_file(folder) == before
    assert catch_my_feeling.load(tmp_path / "backup").dials.equals(review.dials)
    assert len(review.dials) >= 5


def test_older_data_in_a_read_only_folder_is_exported(old, tmp_path):
    (old / FILE_NAME).chmod(0o400)
    old.chmod(0o500)
    done = run_unprivileged("export", "--out", tmp_path / "dials.csv", "--data-dir", old)
    old.chmod(0o700)
    assert (done.returncode, done.stderr[:5]) == (0, "Wrote")


@pytest.mark.parametrize("place", ["mistyped", "documents", "documents/essay.txt"])
def test_load_refuses_a_place_that_holds_no_data_of_ours(tmp_path, place):
    (tmp_path / "documents").mkdir()
    assert len(catch_my_feeling.load(tmp_path / "documents").sessions) == 0
    (tmp_path / "documents" / "essay.txt").write_text("mine")
    with pytest.raises(Refusal, match="a backup"):
        catch_my_feeling.load(tmp_path / place)


def test_an_old_sqlite_is_refused_by_its_version(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 5))
    with pytest.raises(Refusal, match=r"needs 3\.36"):
        Store(tmp_path / "new")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("platform", "private"), [("win32", False), ("linux", True)])
def test_windows_gives_the_folder_its_users_own_rights(tmp_path, monkeypatch, platform, private):
    modes = []
    monkeypatch.setattr(type(tmp_path), "mkdir", lambda _, mode, **__: modes.append(mode))
    monkeypatch.setattr(sys, "platform", platform)
    make_folder(tmp_path)
    assert (modes == [0o700]) == private
