"""The process in which a workbook or a document is opened: its bytes in, one JSON line a row out.

A 5 kB workbook with a cell in the far corner asks for gigabytes, and a failed allocation aborts
Python. Here that costs only this process. It imports only what the kind of file needs.
"""

import importlib
import json
import os
import sys
import threading
import time

from core.files.file_rows import LockedError, TooLargeError, TooManyPagesError
from core.files.limits import MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE

MAX_MEMORY = 200 * MEGABYTE  # with the process that asked, within 300 MB
READY = "ready"  # the first line out: the libraries have loaded, so what fails now is the file
_TOO_LARGE, _LOCKED, _TOO_MANY_PAGES = 10, 11, 12  # exit statuses
CAUSES = {_TOO_LARGE: "too_many_cells", _LOCKED: "locked", _TOO_MANY_PAGES: "too_many_pages"}


def _watch_memory() -> None:
    """A thread works on every system, and the libraries release the GIL while they read."""
    import psutil

    process = psutil.Process()
    while process.memory_info().rss < MAX_MEMORY:
        time.sleep(0.005)
    os._exit(_TOO_LARGE)


def _main(kind: str) -> int:
    module = importlib.import_module(
        f"core.files.{'workbooks' if kind == 'workbook' else 'documents'}"
    )
    threading.Thread(target=_watch_memory, daemon=True).start()
    print(READY, flush=True)
    room, rows = MAX_UNPACKED_BYTES // 2, 0
    try:
        for row in getattr(module, f"{kind}_rows")(sys.stdin.buffer.read()):
            if any(cell.strip() for cell in row.cells):
                room, rows = room - sys.stdout.write(json.dumps(row) + "\n"), rows + 1
            if room < 0 or rows > MAX_ROWS:  # one row too many is enough for the caller to refuse
                break
    except LockedError:
        return _LOCKED
    except TooManyPagesError:
        return _TOO_MANY_PAGES
    except (MemoryError, TooLargeError):
        return _TOO_LARGE
    return _TOO_LARGE if room < 0 else 0


if __name__ == "__main__":
    status = _main(sys.argv[1])
    sys.stdout.flush()
    os._exit(status)  # an orderly shutdown would race with the watching thread
