"""A log that is safe to hand to anyone: it says where in the code a fault arose, and its kind.

It never holds a message's text or a file's path, as either may hold a name.
"""

import logging
import platform
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.engine.refusal import Refusal

_MAX_BYTES = 1_000_000


def log_file() -> Path:
    """Find the log. It is not in the data folder, which may be what is wrong."""
    return Path(tempfile.gettempdir(), "catch-my-feeling.log")


def write_log(entry: str) -> None:
    with suppress(OSError):
        path = log_file()
        full = path.exists() and path.stat().st_size > _MAX_BYTES
        with path.open("w" if full else "a", encoding="utf-8") as log:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), entry.rstrip(), file=log)


def keep_log() -> None:
    """Log this process's warnings and uncaught errors from now on."""
    make_record = logging.getLogRecordFactory()

    # Not a handler: Streamlit and uvicorn each set up their own, and pass nothing on.
    def make_and_log(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = make_record(*arguments, **options)
        if record.levelno and record.levelno >= logging.WARNING:
            where = f"{record.name} ({record.module}, line {record.lineno})"
            error = record.exc_info[1] if record.exc_info else None
            write_log(f"{record.levelname} in {where}\n{describe(error)}")
        return record

    logging.setLogRecordFactory(make_and_log)
    sys.excepthook = lambda _kind, error, _frames: write_log(f"Uncaught\n{describe(error)}")
    threading.excepthook = lambda fault: write_log(f"Uncaught\n{describe(fault.exc_value)}")
    write_log(f"Starting, with Python {platform.python_version()} on {sys.platform}")


def describe(error: BaseException | None) -> str:
    """List the kind and the calls of an error, and of those that led to it."""
    lines, seen = [], set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        lines.append(f"  {type(error).__name__} {_code(error) or ''}".rstrip())
        lines += [
            f"    {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        error = error.__cause__ or error.__context__
    return "\n".join(lines)


def _code(error: BaseException) -> object:
    match error:
        case Refusal():
            return error.code
        case ImportError():
            return error.name
        case OSError():
            return getattr(error, "winerror", None) or error.errno
    return getattr(error, "sqlite_errorname", None)
