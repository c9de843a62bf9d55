"""Backing up and restoring. A backup is the database itself, as one SQLite file."""

import os
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from core.language import Text
from core.records.backup_check import UNUSABLE, checked_copy
from core.records.damage import damage_in, set_damaged_games_aside
from core.refusal import Refusal
from core.store import migrations
from core.store.daily_copies import daily_copies, retire_daily_copies
from core.store.faults import database_faults, file_faults
from core.store.file import (
    COPIES,
    FILE_NAME,
    beside,
    checked_format,
    new_copy_path,
    put_in_place,
    remove_database,
    scratch_file,
    untouched,
    write_snapshot,
)
from core.store.store import Store

_LOG_MARK = slice(18, 20)  # in the header; it tells a backup from a database in use
_WITHOUT_LOG = b"\1\1"


def back_up(folder: Path, target: Path) -> Text | None:
    """Write a backup to a file, and name the damaged games, which it holds as they are.

    An earlier backup at `target` is replaced, once the new one is whole. Nothing else is.
    """
    damage = _check_restorable(folder)
    if not os.path.isdir(target.parent):  # noqa: PTH112 (never raises, whatever the name)
        raise Refusal("backup.no_folder", folder=target.parent)
    if not _may_replace(target):
        raise Refusal("backup.in_the_way", file=target)
    try:
        write_snapshot(folder / FILE_NAME, target)
    except Refusal as refusal:
        raise Refusal("backup.not_written", file=target) from refusal
    return damage


def backup_bytes(folder: Path) -> bytes:
    """Make a backup in memory, as a full disk is just when one is wanted."""
    _check_restorable(folder)
    in_memory = f"file:/{uuid4().hex}?vfs=memdb"
    with untouched(folder / FILE_NAME) as db, closing(sqlite3.connect(in_memory, uri=True)) as copy:
        db.execute("VACUUM INTO ?", [f"{in_memory}&mode=rwc"])
        return copy.serialize()


def restore(folder: Path, backup: BinaryIO) -> Path | None:
    """Restore into a folder that no server has open. Returns the copy of what was there."""
    with checked_copy(folder, backup) as checked:
        return _replace(folder, checked, backup)


def restore_while_open(store: Store, backup: BinaryIO) -> Path | None:
    with checked_copy(store.folder, backup) as checked, store.file_released():
        kept = _replace(store.folder, checked, backup)
        set_damaged_games_aside(store)
    return kept


def keep_unusable(path: Path) -> Path:
    """Put a database that will not open among the kept copies, byte for byte and with its log.

    An expert, or a newer version, may get more out of it.
    """
    kept = new_copy_path(path.parent, "before-restore-unreadable")
    with file_faults(path.parent):
        for suffix in ("", "-wal"):
            if beside(path, suffix).exists():
                with scratch_file(kept.parent) as scratch:
                    shutil.copyfile(beside(path, suffix), scratch)
                    put_in_place(scratch, beside(kept, suffix))
        for suffix in ("-wal", "-shm", "-journal"):  # or SQLite would apply them to a new file
            beside(path, suffix).unlink(missing_ok=True)
    return kept


def kept_copies(folder: Path) -> list[Path]:
    """List the daily copies, and those that migrations and restores have kept, latest first."""
    return sorted((folder / COPIES).glob("*.sqlite3"), reverse=True)


def delete_copies(folder: Path) -> None:
    with file_faults(folder):
        for copy in kept_copies(folder):
            remove_database(copy)


def _check_restorable(folder: Path) -> Text | None:
    """Refuse data that could not be restored, while there is time to act."""
    found = checked_format(folder / FILE_NAME)
    if found is None:
        raise Refusal("backup.nothing_saved", folder=folder)
    return damage_in(folder / FILE_NAME) if found == migrations.FORMATS[-1] else None


def _may_replace(path: Path) -> bool:
    try:
        if not path.is_file():
            return not path.exists()
        with path.open("rb") as file:
            header = file.read(_LOG_MARK.stop)
        return not header or (header[_LOG_MARK] == _WITHOUT_LOG and bool(checked_format(path)))
    except (Refusal, OSError):
        return False


def _replace(folder: Path, checked: Path, backup: BinaryIO) -> Path | None:
    source = Path(str(getattr(backup, "name", ""))).resolve()
    kept = _swap(folder, checked)
    if source not in daily_copies(folder.resolve()):
        retire_daily_copies(folder)
    return kept


def _swap(folder: Path, checked: Path) -> Path | None:
    path = folder / FILE_NAME
    try:
        in_use = checked_format(path) is not None
    except Refusal as refusal:
        if refusal.code not in UNUSABLE:
            raise
        unusable = keep_unusable(path)
        put_in_place(checked, path)
        return unusable
    kept = new_copy_path(folder, "before-restore") if in_use else None
    with database_faults(folder), closing(sqlite3.connect(checked)) as restored:
        if kept is not None:
            write_snapshot(path, kept)
            _keep_counting(path, restored)
        # One transaction, so a notebook that has the file open sees the old data or the new.
        with closing(sqlite3.connect(path)) as present:
            restored.backup(present, progress=partial(_give_up_if_held, folder))
    return kept


def _give_up_if_held(folder: Path, status: int, _remaining: int, _total: int) -> None:
    """Stop a restore while another program holds the file. Python would try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal("store.busy", folder=folder)


def _keep_counting(path: Path, restored: sqlite3.Connection) -> None:
    """Carry the id counters over.

    Ids are never used twice, or an old link or device would open somebody else's game.
    """
    with untouched(path) as present:
        reached = present.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    with restored:
        for table, last in reached:
            restored.execute(
                "DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", [table, last]
            )
            restored.execute(
                "INSERT INTO sqlite_sequence SELECT :table, :last "
                "WHERE :table NOT IN (SELECT name FROM sqlite_sequence)",
                {"table": table, "last": last},
            )
