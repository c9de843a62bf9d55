"""Putting a backup or a copy in the place of the present data, which is kept."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from core.backup.damage import damage_in, set_damaged_games_aside
from core.engine.refusal import Refusal
from core.groups.erasing import unseat_the_erased
from core.language import Text
from core.store.copies import Copies, daily_copies, holdings_in, new_copy_path
from core.store.faults import database_faults, file_faults
from core.store.file import (
    FILE_NAME,
    UNUSABLE,
    checked_format,
    in_todays_format,
    is_database,
    keeps_a_log,
    size_of,
    snapshot,
    transaction,
    untouched,
    write_snapshot,
)
from core.store.folder_lock import FolderLock
from core.store.holdings import begin_line, go_on_from, holdings_of
from core.store.scratch import SIDE_FILES, beside, put_in_place, scratch_file
from core.store.store import Store


@dataclass(frozen=True)
class Backup:
    """One that has been checked, open in today's format."""

    path: Path
    db: sqlite3.Connection
    damage: Text | None  # names its damaged games


@contextmanager
def checked_backup(path: Path) -> Iterator[Backup]:
    """Open a backup, a copy, or another data folder's database with all that its log holds."""
    try:
        is_ours = is_database(path)
    except OSError as error:
        raise Refusal("backup.unreadable", file=path) from error
    with ExitStack() as stack:
        with _as_a_backups_fault():
            if not is_ours or _has_no_tables(path):
                raise Refusal("backup.not_a_backup")
            connection = stack.enter_context(in_todays_format(path))
            with database_faults(path.parent), transaction(connection) as db:
                damage = damage_in(db, path.parent)
        yield Backup(path, connection, damage)


def restore(folder: Path, source: Path) -> tuple[Path | None, Text | None]:
    """Restore into a folder that no server has open.

    Returns the copy of what was there, and names the backup's damaged games.
    """
    with ExitStack() as held:
        with checked_backup(source) as backup:  # first, as the lock makes the folder
            held.enter_context(FolderLock(folder))
            kept = _replace(folder, backup)
        _copy_at_once(Copies(folder))
    return kept, backup.damage


def restore_while_open(store: Store, source: Path) -> Path | None:
    # Checked with the copies held still, so that no erasing changes it meanwhile.
    with store.copies.lock, checked_backup(source) as backup, store.file_released():
        kept = _replace(store.folder, backup)
        take_up(store)
    _copy_at_once(store.copies)
    return kept


def restore_upload(store: Store, upload: BinaryIO) -> Path | None:
    with scratch_file(store.folder) as scratch:
        with scratch.open("wb") as file:
            shutil.copyfileobj(upload, file)
        if is_database(scratch) and keeps_a_log(scratch):
            raise Refusal("backup.without_its_log")
        return restore_while_open(store, scratch)


def begin_afresh(folder: Path) -> None:
    """Put empty data in the place of a database that will not open."""
    with FolderLock(folder), scratch_file(folder) as nothing, in_todays_format(nothing) as db:
        _replace(folder, Backup(nothing, db, None))


def take_up(store: Store) -> Text | None:
    """Get data ready for play, at a start or after a restore. Names its damaged games."""
    damage = set_damaged_games_aside(store)
    with suppress(Refusal):  # a full disk need not stop the start
        store.run(unseat_the_erased)
    return damage


@contextmanager
def _as_a_backups_fault() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code in UNUSABLE:
            raise Refusal(refusal.code.replace("store.", "backup.")) from refusal
        raise


def _has_no_tables(path: Path) -> bool:
    return holdings_of(path) is None and checked_format(path) is None


def _replace(folder: Path, backup: Backup) -> Path | None:
    goes_back = backup.path.resolve() in (copy.path for copy in daily_copies(folder.resolve()))
    with ExitStack() as stack:
        with _as_a_backups_fault():
            scratch = stack.enter_context(snapshot(backup.db, folder))
            checked_format(scratch)
        with database_faults(folder), closing(sqlite3.connect(scratch)) as restored, restored:
            go_on_from(restored, holdings_in(folder))
            if not goes_back:
                begin_line(restored)
            restored.execute("UPDATE rooms SET open = false")  # until the host says so
        return _swap(folder, scratch)


def _copy_at_once(copies: Copies) -> None:
    """Copy the restored data, or the latest copy would be of what it replaced."""
    with suppress(Refusal):  # the restore stands, and the next start tries again
        copies.renew()


def _swap(folder: Path, scratch: Path) -> Path | None:
    path = folder / FILE_NAME
    if not _opens(path):
        unusable = _keep_unusable(path)
        put_in_place(scratch, path)
        return unusable
    kept = new_copy_path(folder, "before-restore")
    with untouched(path) as present:
        write_snapshot(present, kept)
    try:
        # One transaction, so a notebook that has the file open sees the old data or the new.
        with (
            database_faults(folder),
            closing(sqlite3.connect(scratch)) as restored,
            closing(sqlite3.connect(path)) as present,
        ):
            restored.backup(present, progress=partial(_give_up_if_held, folder))
    except Refusal:
        kept.unlink()
        raise
    return kept


def _opens(path: Path) -> bool:
    try:
        return checked_format(path) is not None
    except Refusal as refusal:
        if refusal.code not in UNUSABLE:
            raise
        return False


def _keep_unusable(path: Path) -> Path | None:
    """Put a database that will not open among the copies, byte for byte and with its log.

    An expert, or a newer version, may get more out of it.
    """
    kept = None
    with file_faults(path.parent):
        if size_of(path) or size_of(beside(path, "-wal")):
            kept = new_copy_path(path.parent, "before-restore-unreadable")
            path.touch()
            for suffix in ("", "-wal"):
                if beside(path, suffix).exists():
                    with scratch_file(kept.parent) as scratch:
                        shutil.copyfile(beside(path, suffix), scratch)
                        put_in_place(scratch, beside(kept, suffix))
        for suffix in SIDE_FILES:  # or SQLite would apply them to a new file
            beside(path, suffix).unlink(missing_ok=True)
    return kept


def _give_up_if_held(folder: Path, status: int, _remaining: int, _total: int) -> None:
    """Stop a restore while another program holds the file. Python would try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal("store.busy", folder=folder)
