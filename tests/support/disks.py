"""Things that happen to a data folder, and a way to see what is in one."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import datetime
from unittest import mock

import pytest

from core.backup.backing_up import backup_file
from core.store.file import FILE_NAME
from tests.support.server import COMMAND, ROOT

PAGE = 4096


def reading(path):
    return closing(sqlite3.connect(path))


def contents(path):
    """Every row of a database file, or of the one in a data folder, but for its counters."""
    path = path / FILE_NAME if path.is_dir() else path
    with reading(path) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: db.execute(f'SELECT * FROM "{name}" ORDER BY 1').fetchall()
            for (name,) in tables
            if name not in ("sqlite_sequence", "history_mark")
        }


def backup_bytes(store):
    with backup_file(store.folder) as file:
        return file.read()


def data_bytes(folder):
    """The database and its log. An empty log and SQLite's index to it hold no data."""
    files = (folder / FILE_NAME, folder / f"{FILE_NAME}-wal")
    return [path.read_bytes() if path.exists() else b"" for path in files]


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def overwrite(path, offset, content):
    with path.open("rb+") as file:
        file.seek(offset)
        file.write(content)


def wipe_page_of(path, name):
    with closing(sqlite3.connect(path)) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    overwrite(path, (page - 1) * PAGE, b"\xa5" * PAGE)


DAMAGE = {
    "header": lambda path: overwrite(path, 0, b"\xa5" * 100),
    "the header's log mark": lambda path: overwrite(path, 18, b"\3"),
    "list of tables": lambda path: overwrite(path, 100, b"\xa5" * (PAGE - 100)),
    "a table in the middle": lambda path: wipe_page_of(path, "events"),
    "an index": lambda path: wipe_page_of(path, "ix_games_over"),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "another program's": lambda path: execute(path, "DROP TABLE alembic_version"),
}


def make_newer(path):
    execute(path, "UPDATE alembic_version SET version_num = '9999'")


def run_unprivileged(*arguments):
    """Run `catch-my-feeling` bound by file permissions, which root is not."""
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("permissions cannot be enforced here")
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*bound, *COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=180)


def files_with(folder, word):
    """The files anywhere under a folder whose bytes hold a word, in any letter case."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if word.lower().encode() in path.read_bytes().lower()]


def every_file(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def copy_on(store, day):
    """Make the daily copy, with the clock at noon of that day."""

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return cls.fromisoformat(f"{day}T12:00")

    with mock.patch("core.store.copies.datetime", Clock):
        store.copies.renew()
    [copy] = (store.folder / "copies").glob(f"{day}-*-daily*.sqlite3")
    return copy
