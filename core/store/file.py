"""The database as a file: checking, reading and copying it, without changing a byte of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.store.faults import database_faults, is_full
from core.store.migrations import FORMATS, schema_checksum, upgrade
from core.store.schema import events, metadata
from core.store.scratch import beside, put_in_place, scratch_file

FILE_NAME = "catch-my-feeling.sqlite3"
OLDEST_SQLITE = (3, 36)
UNUSABLE = ("store.damaged", "store.newer")  # the refusals of a file that this version cannot use

_SQLITE = b"SQLite format 3\0"
_LOG_MARK = slice(18, 20)  # in the header; it tells a backup from a database in use
_WITH_LOG = b"\2\2"
_STORED_AS: dict[type, str] = {
    sa.Date: "text",
    sa.Integer: "integer",
    sa.Boolean: "integer",
    sa.Double: "real",
    sa.Text: "text",
    sa.LargeBinary: "blob",
}


def is_database(path: Path) -> bool:
    return _header(path).startswith(_SQLITE)


def keeps_a_log(path: Path) -> bool:
    """Whether a database is a data folder's own, whose latest commits may lie in a second file."""
    return _header(path)[_LOG_MARK] == _WITH_LOG


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LOG_MARK.stop)


def legible(stored: bytes) -> str:
    """Decode stored text. A damaged letter in a name or a note spoils only itself."""
    return stored.decode(errors="replace")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal("store.old_sqlite", found=sqlite3.sqlite_version, needed=needed)


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect without changing the file.

    An ordinary connection would fold the log into the file on closing, damaged or not.
    """
    mode = _gentlest_mode(path)
    # `as_uri` would take a Windows share's server for the authority, which SQLite refuses.
    address = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{address if address.startswith('/') else '//' + address}?{mode}"
    with database_faults(path.parent), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.text_factory = legible
        written_at = path.stat().st_mtime_ns
        try:
            yield connection
        finally:
            if mode == "immutable=1" and path.exists() and path.stat().st_mtime_ns != written_at:
                raise Refusal("store.busy", folder=path.parent)  # opened and written meanwhile


def _gentlest_mode(path: Path) -> str:
    if not size_of(path):
        return "immutable=1"  # or SQLite would delete the log of an emptied file
    if beside(path, "-journal").exists():
        return "mode=rw"  # killed while it was being made, which SQLite must first take back
    log = beside(path, "-wal")
    has_room = os.access(path.parent, os.W_OK) and not is_full(path.parent)
    if size_of(log) or (log.exists() and has_room):
        return "mode=ro"
    return "immutable=1"  # nobody has it open, and this makes no side files


def checked_format(path: Path) -> str | None:
    """The format of a sound database, or None if there is none yet. Anything else is refused."""
    check_sqlite()
    if not path.exists():
        return None
    with untouched(path) as db:
        # SQLite takes a wrong mark for a file to read only. Not looked at while this process may
        # have the file open, as closing it again would let go of SQLite's locks.
        if not beside(path, "-wal").exists() and _header(path)[_LOG_MARK] > _WITH_LOG:
            raise Refusal("store.damaged", folder=path.parent)
        return _checked_format(db, path.parent)


def _checked_format(db: sqlite3.Connection, folder: Path) -> str | None:
    damaged = Refusal("store.damaged", folder=folder)
    try:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        found = str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
        if found.isdigit() and found > FORMATS[-1]:
            raise Refusal("store.newer", folder=folder)
        is_sound = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        is_sound = is_sound and (found != FORMATS[-1] or _keeps_to_its_schema(db))
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # no such table
            raise damaged from error
        raise
    if found not in FORMATS or not is_sound:
        raise damaged
    return found


def _keeps_to_its_schema(db: sqlite3.Connection) -> bool:
    """Check what SQLite's own check does not: the tables' definitions, types and references."""
    if db.execute("PRAGMA user_version").fetchone() != (schema_checksum(db),):
        return False
    for table in metadata.tables.values():
        # Events have checksums, so damage to their other columns stays within their game.
        columns = table.primary_key if table is events else table.columns
        odd = (f"typeof({c.name}) NOT IN ('null', '{_STORED_AS[type(c.type)]}')" for c in columns)
        if db.execute(f"SELECT 1 FROM {table.name} WHERE {' OR '.join(odd)}").fetchone():
            return False
    return db.execute("PRAGMA foreign_key_check").fetchone() is None


def bring_up_to_date(connection: sqlite3.Connection, folder: Path) -> None:
    """Migrate wholly or not at all. Format 0001 had no checksums, so damage shows here."""
    try:
        with database_faults(folder), transaction(connection, "BEGIN IMMEDIATE") as db:
            upgrade(db)
            _checked_format(connection, folder)
    except (sa.exc.SQLAlchemyError, LookupError, TypeError, ValueError) as error:
        raise Refusal("store.damaged", folder=folder) from error


@contextmanager
def transaction(connection: sqlite3.Connection, begin: str = "BEGIN") -> Iterator[sa.Connection]:
    """Use a plain connection through SQLAlchemy, and commit unless the block raises."""
    connection.isolation_level = None
    engine = sa.create_engine("sqlite://", creator=lambda: connection, poolclass=sa.StaticPool)
    with engine.begin() as db:
        db.exec_driver_sql(begin)
        yield db


def plain(db: sa.Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, db.connection.driver_connection)


@contextmanager
def in_todays_format(path: Path, *, to_change: bool = False) -> Iterator[sqlite3.Connection]:
    """Check a database and open it, leaving its file as it is. A missing one reads as empty.

    An older one, or one `to_change`, is a temporary copy, which even a kill does not leave behind.
    """
    found = checked_format(path)
    if found == FORMATS[-1] and not to_change:
        with untouched(path) as connection:
            yield connection
        return
    with database_faults(path.parent), closing(sqlite3.connect("")) as temporary:
        temporary.text_factory = legible
        if found is not None:
            with untouched(path) as connection:
                connection.backup(temporary)
        if found != FORMATS[-1]:
            bring_up_to_date(temporary, path.parent)
        temporary.execute("PRAGMA foreign_keys = ON")
        yield temporary


@contextmanager
def snapshot(db: sqlite3.Connection, folder: Path, noted_in: Path | None = None) -> Iterator[Path]:
    """Copy one consistent moment to a scratch file, with no deleted bytes. Play goes on."""
    with scratch_file(folder, noted_in) as scratch:
        with database_faults(folder):
            db.execute("VACUUM INTO ?", [str(scratch)])
        yield scratch


def write_snapshot(
    db: sqlite3.Connection, target: Path, noted_in: Path | None = None, *, only_sound: bool = False
) -> None:
    with snapshot(db, target.parent, noted_in) as scratch:
        if only_sound:
            checked_format(scratch)
        put_in_place(scratch, target)
