"""What a disk or a database file can do wrong, as refusals."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal

_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: "store.disk_full",
    sqlite3.SQLITE_IOERR: "store.disk_fault",
    sqlite3.SQLITE_READONLY: "store.read_only",
    sqlite3.SQLITE_CANTOPEN: "store.read_only",
    sqlite3.SQLITE_CORRUPT: "store.damaged",
    sqlite3.SQLITE_NOTADB: "store.damaged",
    sqlite3.SQLITE_BUSY: "store.busy",
}
_SYSTEM_FAULTS = {
    errno.ENOSPC: "store.disk_full",
    errno.EDQUOT: "store.disk_full",
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST), "store.read_only"
    ),
}
_AS_GOOD_AS_FULL = 2**20


@contextmanager
def database_faults(folder: Path) -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError as error:  # SQLite cannot see damage within a stored value
        raise Refusal("store.damaged", folder=folder) from error
    except (sa.exc.DBAPIError, sqlite3.Error, UnicodeDecodeError) as error:
        code = _meaning(error.orig if isinstance(error, sa.exc.DBAPIError) else error)
        if code is None:
            raise
        if code in ("store.disk_fault", "store.read_only") and is_full(folder):
            code = "store.disk_full"  # as SQLite reports a side file that it cannot make
        raise Refusal(code, folder=folder) from error


@contextmanager
def file_faults(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = _SYSTEM_FAULTS.get(error.errno or 0, "store.disk_fault")
        raise Refusal(code, folder=folder) from error


def _meaning(error: BaseException | None) -> str | None:
    # Damaged text has no code, and neither has SQLite's own message when it quotes such text.
    if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode"):
        return "store.damaged"
    return _SQLITE_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _AS_GOOD_AS_FULL
    return False
