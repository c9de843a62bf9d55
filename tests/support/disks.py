"""Things that happen to a data folder, and a way to see what is in one."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from core.store.file import FILE_NAME
from tests.support.server import COMMAND, ROOT

PAGE = 4096


def contents(path):
    """Every row of a database file, or of the one in a data folder."""
    path = path / FILE_NAME if path.is_dir() else path
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: db.execute(f'SELECT * FROM "{name}" ORDER BY 1').fetchall()
            for (name,) in tables
            if name != "sqlite_sequence"
        }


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
