"""The SQLite file: opening it, bringing it up to date, and its transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.store import migrations
from core.store.copies import check_nothing_is_lost, holdings_in, new_copy_path
from core.store.faults import database_faults
from core.store.file import (
    FILE_NAME,
    bring_up_to_date,
    check_sqlite,
    checked_format,
    legible,
    untouched,
    write_snapshot,
)
from core.store.folder import make_folder
from core.store.folder_lock import FolderInUse, FolderLock
from core.store.holdings import go_on_from

_PRAGMAS = (
    "journal_mode = WAL",  # a notebook can read while a class plays
    "synchronous = FULL",
    "fullfsync = ON",  # macOS does not reach the disk without it
    "foreign_keys = ON",
    "secure_delete = ON",
)


class Database:
    """The file behind a `Store`, which is the only one to use it."""

    def __init__(self, folder: Path, lock: FolderLock | None) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        check_sqlite()
        make_folder(folder)
        if self.path.exists() and not os.access(self.path, os.R_OK | os.W_OK):
            raise Refusal("store.read_only", folder=folder)
        found = checked_format(self.path)
        check_nothing_is_lost(folder)
        self.was_updated = found not in (None, migrations.FORMATS[-1])
        self._migrate(found, lock)
        self._engine = sa.create_engine(sa.URL.create("sqlite", database=str(self.path)))
        sa.event.listen(self._engine, "connect", _configure)
        with self.transaction("BEGIN"):  # changing over to WAL needs the file to itself
            pass

    @contextmanager
    def transaction(self, begin: str) -> Iterator[sa.Connection]:
        """Begin with this statement, and commit unless the block raises."""
        with database_faults(self.folder), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def scrub(self) -> None:
        """Rewrite the file and empty its log, so that no deleted bytes remain."""
        with database_faults(self.folder), self._engine.connect() as db:
            db.exec_driver_sql("VACUUM")
            if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise Refusal("store.busy", folder=self.folder)

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self, found: str | None, lock: FolderLock | None) -> None:
        if found == migrations.FORMATS[-1]:
            return
        if found is not None:
            if lock is None:
                self._check_no_server()
            with untouched(self.path) as db:
                write_snapshot(db, new_copy_path(self.folder, "before-update"))
        others = holdings_in(self.folder)
        with database_faults(self.folder), closing(sqlite3.connect(self.path)) as db:
            bring_up_to_date(db, self.folder)
            go_on_from(db, others)

    def _check_no_server(self) -> None:
        """Refuse to migrate under an older server, which would go on writing its own format."""
        try:
            FolderLock(self.folder).release()
        except FolderInUse as refusal:
            raise Refusal("store.older_running", folder=self.folder) from refusal


def rows_written(db: sa.Connection) -> int:
    """Count the rows that a connection has inserted, changed or deleted since it was opened."""
    count: int = db.connection.total_changes
    return count


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves, so they cover DDL too
    connection.text_factory = legible
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
