"""What is checked before a backup may take the place of the present data."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from core.records.damage import damage_in
from core.refusal import Refusal
from core.store import migrations
from core.store.faults import database_faults
from core.store.file import bring_up_to_date, checked_format, scratch_file
from core.store.folder import make_folder

# The refusals of a file that this version cannot use, each with its words for a backup.
UNUSABLE = {"store.damaged": "backup.damaged", "store.newer": "backup.newer"}

_SQLITE = b"SQLite format 3\0"


@contextmanager
def checked_copy(folder: Path, backup: BinaryIO) -> Iterator[Path]:
    """A scratch copy of the backup, in today's format and ready to take the present one's place."""
    if backup.read(len(_SQLITE)) != _SQLITE:
        raise Refusal("backup.not_a_backup")
    make_folder(folder)
    with scratch_file(folder) as copy:
        with copy.open("wb") as file:
            file.write(_SQLITE)
            shutil.copyfileobj(backup, file)
        try:
            _bring_up_to_date(copy)
            damage_in(copy)
            _close_rooms(copy)
        except Refusal as refusal:
            if refusal.code == "store.read_only":  # we have just written it: its header is wrong
                raise Refusal("backup.damaged") from refusal
            if refusal.code in UNUSABLE:
                raise Refusal(UNUSABLE[refusal.code]) from refusal
            raise
        yield copy


def _bring_up_to_date(path: Path) -> None:
    found = checked_format(path)
    if found is None:
        raise Refusal("backup.not_a_backup")
    with database_faults(path.parent), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")  # all of it in the one file
    if found != migrations.FORMATS[-1]:
        bring_up_to_date(path)


def _close_rooms(path: Path) -> None:
    """Close a backup's rooms: nothing listens on the network until the host says so."""
    with database_faults(path.parent), closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE rooms SET open = false")
