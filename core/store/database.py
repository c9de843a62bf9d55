"""The SQLite file: opening it, transactions, and word of each change."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.refusal import Refusal
from core.store import migrations

FILE_NAME = "catch-my-feeling.sqlite3"

# The games that changed, or None when it was anything else, such as a name.
Listener = Callable[[Collection[int] | None], None]

_PRAGMAS = (
    "journal_mode = WAL",  # a notebook can read while a class plays
    "synchronous = FULL",
    "fullfsync = ON",  # macOS does not reach the disk without it
    "foreign_keys = ON",
    "secure_delete = ON",
)

_FAULTS = {
    sqlite3.SQLITE_FULL: "store.disk_full",
    sqlite3.SQLITE_IOERR: "store.disk_fault",
    sqlite3.SQLITE_READONLY: "store.read_only",
    sqlite3.SQLITE_CANTOPEN: "store.read_only",
    sqlite3.SQLITE_CORRUPT: "store.damaged",
    sqlite3.SQLITE_NOTADB: "store.damaged",
    sqlite3.SQLITE_BUSY: "store.busy",
}


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.write_lock = threading.RLock()
        self.revision = 0  # goes up with every change, so screens can tell when to redraw
        self.listeners: list[Listener] = []
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal("store.read_only", folder=folder) from error
        self.engine = sa.create_engine(sa.URL.create("sqlite", database=str(self.path)))
        sa.event.listen(self.engine, "connect", _configure)
        self._migrate()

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
        with self.write_lock, self._faults_as_refusals(), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise Refusal("store.not_scrubbed")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with self._faults_as_refusals(), self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def _faults_as_refusals(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.DBAPIError as error:
            primary_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            if primary_code not in _FAULTS:
                raise
            raise Refusal(_FAULTS[primary_code], folder=self.folder) from error

    def _migrate(self) -> None:
        with self.read() as connection:
            found = migrations.stored_format(connection)
        if found == migrations.FORMATS[-1]:
            return
        if found is not None and found not in migrations.FORMATS:
            raise Refusal("store.newer", folder=self.folder)
        with self.write() as connection:
            migrations.upgrade(connection)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves, so they cover DDL too
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
