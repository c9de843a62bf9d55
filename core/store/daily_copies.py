"""A copy of the database from each of the last seven days of use."""

import sqlite3
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path

from core.refusal import Refusal
from core.store.faults import database_faults, file_faults
from core.store.file import (
    COPIES,
    FILE_NAME,
    checked_format,
    new_copy_path,
    put_in_place,
    remove_database,
    scratch_file,
    untouched,
)
from core.store.migrations import FORMATS
from core.store.schema import metadata

DAYS = 7
_OCCASION = "daily"

# Everywhere that a name can stand: the columns that an erasing may have changed.
_TYPED = {
    "groups": ("name", "comment"),
    "players": ("name",),
    "table_groups": ("name",),
    "sessions": ("title",),
    "games": ("name",),
    "notes": ("text",),
    "own_cards": ("body", "picture"),
    "settings": ("value",),
}
_ERASED_LEAVE_NO_TRACE = """
UPDATE players SET position = NULL, given_words = NULL, card = NULL WHERE name IS NULL;
DELETE FROM kept_apart WHERE (SELECT count(name) FROM players WHERE id IN (one, other)) < 2;
DELETE FROM claims;
"""


def daily_copies(folder: Path) -> list[Path]:
    """List them, the latest first."""
    return sorted((folder / COPIES).glob(f"????-??-??-??????-{_OCCASION}*.sqlite3"), reverse=True)


def made_at(copy: Path) -> datetime:
    return datetime.strptime(copy.name[:17], "%Y-%m-%d-%H%M%S").astimezone()


def retire_daily_copies(folder: Path) -> None:
    """Make them ordinary kept copies, when the data that they were copies of is replaced."""
    with file_faults(folder):
        for copy in daily_copies(folder):
            copy.replace(copy.with_name(copy.name.replace(_OCCASION, "before-restore")))


class DailyCopies:
    """Writes a folder's daily copies, one change at a time, so that none misses an erasing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.lock = threading.Lock()

    def renew(self) -> None:
        """Copy the data as today's copy. Only a sound one takes the place of another."""
        with self.lock, file_faults(self._folder):
            target = new_copy_path(self._folder, _OCCASION)
            with scratch_file(target.parent) as scratch:
                with untouched(self._folder / FILE_NAME) as db:
                    db.execute("VACUUM INTO ?", [str(scratch)])
                checked_format(scratch)
                put_in_place(scratch, target)
            # Not by date: a clock that was once set too late must not push today's copy out.
            others = [copy for copy in daily_copies(self._folder) if copy != target]
            today = made_at(target).date()
            kept = [copy for copy in others if made_at(copy).date() != today][: DAYS - 1]
            for copy in set(others).difference(kept):
                remove_database(copy)

    def follow_erasing(self) -> None:
        """Leave no word in the copies that the data no longer has. One that resists is deleted."""
        with self.lock, file_faults(self._folder):
            for copy in daily_copies(self._folder):
                try:
                    self._follow(copy)
                except Refusal:
                    remove_database(copy)

    def _follow(self, copy: Path) -> None:
        if checked_format(copy) != FORMATS[-1]:
            raise Refusal("store.damaged", folder=copy.parent)
        with database_faults(copy.parent), closing(sqlite3.connect(copy)) as db:
            db.execute("ATTACH ? AS live", [str(self._folder / FILE_NAME)])
            changes = "".join(_following(table, columns) for table, columns in _TYPED.items())
            db.executescript(
                f"PRAGMA foreign_keys = ON; BEGIN; {changes} {_ERASED_LEAVE_NO_TRACE} COMMIT;"
                "DETACH live; VACUUM"
            )


def _following(table: str, columns: tuple[str, ...]) -> str:
    """Write SQL that deletes the rows that have gone, and gives the others their present words."""
    keys = (key.name for key in metadata.tables[table].primary_key)
    live_row = f"FROM live.{table} l WHERE " + " AND ".join(f"l.{k} = {table}.{k}" for k in keys)
    listed = ", ".join(columns)
    return (
        f"DELETE FROM main.{table} WHERE NOT EXISTS (SELECT 1 {live_row});"
        f"UPDATE main.{table} SET ({listed}) = (SELECT {listed} {live_row});"
    )
