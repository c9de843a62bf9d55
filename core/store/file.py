"""The database as a file: checking it and copying it, without changing a byte of it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from core.refusal import Refusal
from core.store.faults import database_faults, file_faults, is_full
from core.store.migrations import FORMATS, schema_checksum, upgrade
from core.store.schema import events, metadata

FILE_NAME = "catch-my-feeling.sqlite3"
COPIES = "copies"  # the folder for daily copies, and for what a migration or a restore replaced
_SCRATCH = "catch-my-feeling-unfinished-"
_STORED_AS: dict[type, str] = {
    sa.Integer: "integer",
    sa.Boolean: "integer",
    sa.Double: "real",
    sa.Text: "text",
    sa.LargeBinary: "blob",
}


def beside(path: Path, suffix: str) -> Path:
    """One of SQLite's side files. The latest commits may stand in `-wal` alone."""
    return path.with_name(path.name + suffix)


def legible(stored: bytes) -> str:
    """Decode stored text. A damaged letter in a name or a note spoils only itself."""
    return stored.decode(errors="replace")


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect without changing the file.

    An ordinary connection would fold the log into the file on closing, damaged or not.
    """
    log = beside(path, "-wal")
    if beside(path, "-journal").exists():
        mode = "mode=rw"  # killed while it was being made, which SQLite must first take back
    elif _has_room_beside(path) or (log.exists() and log.stat().st_size):
        mode = "mode=ro"
    else:
        mode = "immutable=1"  # needs no side files, so a full disk can still be backed up
    # `as_uri` would take a Windows share's server for the authority, which SQLite refuses.
    address = path.absolute().as_uri().removeprefix("file://")
    uri = f"file://{address if address.startswith('/') else '//' + address}?{mode}"
    with database_faults(path.parent), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.text_factory = legible
        yield connection


def _has_room_beside(path: Path) -> bool:
    return os.access(path.parent, os.W_OK) and not is_full(path.parent)


def checked_format(path: Path) -> str | None:
    """The format of a sound database, or None if there is none yet. Anything else is refused."""
    if not path.exists():
        return None
    damaged = Refusal("store.damaged", folder=path.parent)
    with untouched(path) as db:
        try:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            found = str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
            if found.isdigit() and found > FORMATS[-1]:
                raise Refusal("store.newer", folder=path.parent)
            is_sound = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            is_sound = is_sound and (found != FORMATS[-1] or _keeps_to_its_schema(db))
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:  # no such table
                raise damaged from error
            raise
    if found not in FORMATS or not is_sound:
        raise damaged
    return found


def bring_up_to_date(path: Path) -> None:
    """Migrate a file, wholly or not at all. Format 0001 had no checksums, so damage shows here."""
    try:
        with database_faults(path.parent):
            upgrade(path)
    except (sa.exc.SQLAlchemyError, LookupError, TypeError, ValueError) as error:
        raise Refusal("store.damaged", folder=path.parent) from error
    checked_format(path)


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


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file for this user alone. Unless it is moved, it goes when the block ends."""
    with file_faults(folder):
        # Not `tempfile`, which on Windows tries names for ever in a folder that refuses them.
        path = folder / f"{_SCRATCH}{secrets.token_hex(8)}"
        path.touch(mode=0o600, exist_ok=False)
        try:
            yield path
        finally:
            remove_database(path)


def remove_database(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        beside(path, suffix).unlink(missing_ok=True)


def remove_scratch_files(folder: Path) -> None:
    """Delete the scratch files that a killed process left behind. They hold names."""
    with file_faults(folder):
        for path in (*folder.glob(f"{_SCRATCH}*"), *folder.glob(f"{COPIES}/{_SCRATCH}*")):
            path.unlink()


def put_in_place(scratch: Path, target: Path) -> None:
    """Move a finished file to its place.

    Whenever the power goes, `target` is the old file or the whole new one.
    """
    with scratch.open("rb+") as file:
        os.fsync(file.fileno())
    scratch.replace(target)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_snapshot(path: Path, target: Path) -> None:
    """Copy one consistent moment to one file, with no deleted bytes. Play goes on."""
    with (
        scratch_file(target.parent) as scratch,
        untouched(path) as db,
        database_faults(target.parent),
    ):
        db.execute("VACUUM INTO ?", [str(scratch)])
        put_in_place(scratch, target)


def new_copy_path(folder: Path, occasion: str) -> Path:
    copies = folder / COPIES
    with file_faults(folder):
        copies.mkdir(exist_ok=True)
    stem = f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-{occasion}"
    path, number = copies / f"{stem}.sqlite3", 1
    while path.exists():
        number += 1
        path = copies / f"{stem}-{number}.sqlite3"
    return path
