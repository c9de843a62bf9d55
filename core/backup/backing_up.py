"""Backing up. A backup is the database itself, as one SQLite file."""

import io
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from core.backup.damage import damage_in
from core.engine.refusal import Refusal
from core.language import Text
from core.store.copies import COPIES
from core.store.file import (
    FILE_NAME,
    checked_format,
    in_todays_format,
    keeps_a_log,
    size_of,
    snapshot,
    transaction,
    write_snapshot,
)
from core.store.saved import database_at, is_empty


def back_up(folder: Path, target: Path) -> Text | None:
    """Write a backup to a file, and name the damaged games, which it holds as they are.

    An earlier backup at `target` is replaced, once the new one is whole. Nothing else is.
    """
    if not os.path.isdir(target.parent):  # noqa: PTH112 (never raises, whatever the name)
        raise Refusal("backup.no_folder", folder=target.parent)
    with _restorable(folder) as (db, damage):
        if not _may_replace(target):
            raise Refusal("backup.in_the_way", file=target)
        try:
            write_snapshot(db, target, noted_in=folder)
        except Refusal as refusal:
            raise Refusal("backup.not_written", file=target) from refusal
    return damage


@contextmanager
def backup_file(folder: Path) -> Iterator[BinaryIO]:
    """Make a backup to read from, however large the data is."""
    with ExitStack() as stack:
        with _restorable(folder) as (db, _):
            try:
                scratch = stack.enter_context(snapshot(db, folder))
                file: BinaryIO = stack.enter_context(scratch.open("rb"))
            except Refusal:  # a full disk is just when a backup is wanted
                file = io.BytesIO(_in_memory(db))
        yield file


def _in_memory(db: sqlite3.Connection) -> bytes:
    address = f"file:/{uuid4().hex}?vfs=memdb"
    with closing(sqlite3.connect(address, uri=True)) as copy:
        db.execute("VACUUM INTO ?", [f"{address}&mode=rwc"])
        return copy.serialize()


@contextmanager
def _restorable(folder: Path) -> Iterator[tuple[sqlite3.Connection, Text | None]]:
    """Open the data. What could not be restored is refused, while there is time to act."""
    with in_todays_format(database_at(folder)) as connection:
        with transaction(connection) as db:
            if is_empty(db):
                raise Refusal("backup.nothing_saved", folder=folder)
            damage = damage_in(db, folder)
        yield connection, damage


def _may_replace(path: Path) -> bool:
    try:
        if path.name.startswith(FILE_NAME) and (path.parent / FILE_NAME).exists():
            return False
        if not path.is_file():
            return not path.exists()
        if path.parent.name == COPIES and (path.parent.parent / FILE_NAME).exists():
            return False
        return not size_of(path) or (not keeps_a_log(path) and bool(checked_format(path)))
    except (Refusal, OSError):
        return False
