"""Backing up and restoring. A backup is the database itself, as one SQLite file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import sqlalchemy as sa

from core.feeling.rules import RULES as FEELING
from core.ratatat.match import RULES as RAT_A_TAT_CAT
from core.refusal import Refusal
from core.rules import Rules
from core.store import migrations
from core.store.database import make_folder
from core.store.faults import database_faults, file_faults
from core.store.file import (
    COPIES,
    FILE_NAME,
    beside,
    checked_format,
    new_copy_path,
    put_in_place,
    scratch_file,
    untouched,
    write_snapshot,
)
from core.store.log import replay_games
from core.store.schema import games, metadata, sessions
from core.store.store import Store

_SQLITE = b"SQLite format 3\0"
_LOG_MARK = slice(18, 20)  # in the header; it tells a backup from a database in use
_WITHOUT_LOG = b"\1\1"
_UNUSABLE = ("store.damaged", "store.newer")
_GAMES: tuple[Rules[Any, Any, Any], ...] = (FEELING, RAT_A_TAT_CAT)
_GAMES_AT_ONCE = 200


def back_up(folder: Path, target: Path) -> None:
    """An earlier backup at `target` is replaced, once the new one is whole. Nothing else is."""
    if checked_format(folder / FILE_NAME) is None:
        raise Refusal("backup.nothing_saved", folder=folder)
    if not os.path.isdir(target.parent):  # noqa: PTH112 (never raises, whatever the name)
        raise Refusal("backup.no_folder", folder=target.parent)
    if not _may_replace(target):
        raise Refusal("backup.in_the_way", file=target)
    try:
        write_snapshot(folder / FILE_NAME, target)
    except Refusal as refusal:
        raise Refusal("backup.not_written", file=target) from refusal


def backup_bytes(folder: Path) -> bytes:
    """Made in memory, as a full disk is just when a backup is wanted."""
    with untouched(folder / FILE_NAME) as db, closing(sqlite3.connect(":memory:")) as copy:
        db.backup(copy)
        copy.execute("VACUUM")
        content = bytearray(copy.serialize())
    content[_LOG_MARK] = _WITHOUT_LOG
    return bytes(content)


def restore(folder: Path, backup: BinaryIO) -> Path | None:
    """Into a folder that no server has open. Returns the copy of what was replaced, if any."""
    with _checked(folder, backup) as checked:
        return _replace(folder, checked)


def restore_while_open(store: Store, backup: BinaryIO) -> Path | None:
    with _checked(store.folder, backup) as checked, store.write_lock:
        store.close()
        kept = _replace(store.folder, checked)
        store.door.forget()
    store.announce()
    return kept


def kept_copies(folder: Path) -> list[Path]:
    """The latest first."""
    return sorted((folder / COPIES).glob("*.sqlite3"), reverse=True)


def delete_copies(folder: Path) -> None:
    with file_faults(folder):
        for copy in kept_copies(folder):
            for suffix in ("-wal", "-shm", ""):
                beside(copy, suffix).unlink(missing_ok=True)


def _may_replace(path: Path) -> bool:
    try:
        if not path.is_file():
            return not path.exists()
        with path.open("rb") as file:
            header = file.read(_LOG_MARK.stop)
        return not header or (header[_LOG_MARK] == _WITHOUT_LOG and bool(checked_format(path)))
    except (Refusal, OSError):
        return False


@contextmanager
def _checked(folder: Path, backup: BinaryIO) -> Iterator[Path]:
    """A copy of the backup in today's format, every game of which replays."""
    if backup.read(len(_SQLITE)) != _SQLITE:
        raise Refusal("backup.not_a_backup")
    make_folder(folder)
    with scratch_file(folder) as scratch:
        with scratch.open("wb") as file:
            file.write(_SQLITE)
            shutil.copyfileobj(backup, file)
        try:
            with database_faults(folder):
                _check(scratch)
        except Refusal as refusal:
            if refusal.code not in _UNUSABLE:
                raise
            newer = refusal.code == "store.newer"
            raise Refusal("backup.newer" if newer else "backup.damaged") from refusal
        yield scratch


def _check(path: Path) -> None:
    found = checked_format(path)
    if found is None:
        raise Refusal("backup.not_a_backup")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")  # so that all of it is in the one file
    if found != migrations.FORMATS[-1]:
        migrations.upgrade(path)
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), poolclass=sa.NullPool)
    with engine.connect() as db:
        try:
            if db.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal("backup.damaged")
            _read_everything(db)
        except (sa.exc.OperationalError, LookupError, ValueError, TypeError) as error:
            raise Refusal("backup.damaged") from error


def _read_everything(db: sa.Connection) -> None:
    for table in metadata.tables.values():
        for _row in db.execute(table.select()):
            pass
    for rules in _GAMES:
        of_kind = sa.select(games.c.id).join(sessions).where(sessions.c.kind == rules.kind)
        game_ids = db.scalars(of_kind).all()
        for start in range(0, len(game_ids), _GAMES_AT_ONCE):
            replay_games(db, rules, game_ids[start : start + _GAMES_AT_ONCE])


def _replace(folder: Path, checked: Path) -> Path | None:
    path = folder / FILE_NAME
    try:
        in_use = checked_format(path) is not None
    except Refusal as refusal:
        if refusal.code not in _UNUSABLE:
            raise
        return _replace_unusable(path, checked)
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
    """Python would go on trying for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal("store.busy", folder=folder)


def _keep_counting(path: Path, restored: sqlite3.Connection) -> None:
    """Ids are never used twice, or an old link or device would open somebody else's game."""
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


def _replace_unusable(path: Path, checked: Path) -> Path:
    """Kept byte for byte, log included: an expert or a newer version may get more out of it."""
    kept = new_copy_path(path.parent, "before-restore-unreadable")
    for suffix in ("", "-wal"):
        if beside(path, suffix).exists():
            with scratch_file(kept.parent) as scratch:
                shutil.copyfile(beside(path, suffix), scratch)
                put_in_place(scratch, beside(kept, suffix))
    for suffix in ("-wal", "-shm", "-journal"):  # or SQLite would apply them to the new file
        beside(path, suffix).unlink(missing_ok=True)
    put_in_place(checked, path)
    return kept
