"""The SQLite file: opening it, transactions, and word of each change."""

import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.refusal import Refusal
from core.store import migrations
from core.store.faults import database_faults, file_faults
from core.store.file import FILE_NAME, checked_format, new_copy_path, write_snapshot

SCRUB_DUE = "scrub-due"  # this file is there until a scrub has succeeded

# The games that changed, or None when it was anything else, such as a name.
Listener = Callable[[Collection[int] | None], None]

_PRAGMAS = (
    "journal_mode = WAL",  # a notebook can read while a class plays
    "synchronous = FULL",
    "fullfsync = ON",  # macOS does not reach the disk without it
    "foreign_keys = ON",
    "secure_delete = ON",
)


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.write_lock = threading.RLock()
        self.revision = 0  # goes up with every change, so screens can tell when to redraw
        self.listeners: list[Listener] = []
        make_folder(folder)
        if self.path.exists() and not os.access(self.path, os.R_OK | os.W_OK):
            raise Refusal("store.read_only", folder=folder)
        self._migrate(checked_format(self.path))
        self.engine = sa.create_engine(sa.URL.create("sqlite", database=str(self.path)))
        sa.event.listen(self.engine, "connect", _configure)
        with self.read():  # changing over to WAL needs the file to itself, so do it now
            pass

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent snapshot."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """Durable once the block is left. An exception inside undoes all of it."""
        with self.write_unannounced() as connection:
            yield connection
        self.announce()

    @contextmanager
    def write_unannounced(self) -> Iterator[sa.Connection]:
        with self.write_lock, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def announce(self, game_ids: Collection[int] | None = None) -> None:
        self.revision += 1
        for listener in tuple(self.listeners):
            listener(game_ids)

    def scrub(self) -> None:
        """After erasing: rewrite the file and empty its log, so that no deleted bytes remain."""
        due = self.folder / SCRUB_DUE
        with self.write_lock:
            try:
                with file_faults(self.folder), database_faults(self.folder):
                    due.touch()
                    with self.engine.connect() as db:
                        db.exec_driver_sql("VACUUM")
                        if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                            raise Refusal("store.busy", folder=self.folder)
                    due.unlink()
            except Refusal as refusal:  # its own words would say that nothing was saved
                raise Refusal("store.not_scrubbed") from refusal

    def scrub_if_due(self) -> None:
        if (self.folder / SCRUB_DUE).exists():
            self.scrub()

    def close(self) -> None:
        """Let go of the file. The next transaction opens it again."""
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with database_faults(self.folder), self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    def _migrate(self, found: str | None) -> None:
        if found == migrations.FORMATS[-1]:
            return
        if found is not None:
            write_snapshot(self.path, new_copy_path(self.folder, f"before-update-from-{found}"))
        with database_faults(self.folder):
            migrations.upgrade(self.path)


def make_folder(folder: Path) -> None:
    with file_faults(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise Refusal("store.read_only", folder=folder)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves, so they cover DDL too
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
