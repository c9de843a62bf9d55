"""What a database holds, at a glance. Copies are ordered by that, as a clock can be wrong."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.engine.refusal import Refusal
from core.store.file import untouched
from core.store.migrations import FORMATS


@dataclass(frozen=True)
class Holdings:
    """Before format 0003, `line` is empty and `commits` is 0."""

    format: str
    line: str  # shared by a database and its daily copies, until it is replaced
    commits: int  # grows with every commit and restore in a data folder
    last_ids: dict[str, int]  # by table
    events: int
    sessions: int
    groups: tuple[str, ...]


def holdings_of(path: Path) -> Holdings | None:
    """Glance at a file of any known format. It is None for one that does not read."""
    with suppress(Refusal, OSError, sqlite3.Error, TypeError, ValueError), untouched(path) as db:
        [(found,)] = db.execute("SELECT version_num FROM alembic_version")
        if found in FORMATS:
            marks = "SELECT line, step FROM history_mark" if found >= "0003" else "SELECT '', 0"
            [(line, commits)] = db.execute(marks)
            [(events, sessions)] = db.execute(
                "SELECT coalesce(max(rowid), 0), (SELECT count(*) FROM sessions) FROM events"
            )
            ids = {name: int(last) for name, last in db.execute("SELECT * FROM sqlite_sequence")}
            groups = tuple(str(name) for (name,) in db.execute("SELECT name FROM groups"))
            return Holdings(found, line, int(commits), ids, events, sessions, groups)
    return None


def count_commit(db: sqlite3.Connection) -> None:
    db.execute("UPDATE history_mark SET step = step + 1")


def begin_line(db: sqlite3.Connection) -> None:
    db.execute("UPDATE history_mark SET line = ?", [secrets.token_hex(8)])


def go_on_from(db: sqlite3.Connection, others: Iterable[Holdings]) -> None:
    """Put a database ahead of all others in its folder.

    Ids are never used twice, or an old link, device or erasing would find somebody else.
    """
    for other in others:
        db.execute("UPDATE history_mark SET step = max(step, ? + 1)", [other.commits])
        for table, last in other.last_ids.items():
            values = {"table": table, "last": last}
            db.execute("DELETE FROM sqlite_sequence WHERE name = :table AND seq < :last", values)
            db.execute(
                "INSERT INTO sqlite_sequence SELECT :table, :last "
                "WHERE :table NOT IN (SELECT name FROM sqlite_sequence)",
                values,
            )
