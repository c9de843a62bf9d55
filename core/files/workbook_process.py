"""The process in which a workbook or a document is opened: its bytes in, one JSON line a row out.

Calamine lays every sheet out as a full rectangle, so a 5 kB file with a cell in the far corner
asks for gigabytes, and a failed allocation aborts Python. Here that costs only this process.
It is run as a script, and imports only what the kind of file needs, to start quickly.
"""

import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MAX_MEMORY = 200 * 2**20  # with the process that asked, within 300 MB
TOO_LARGE, LOCKED, DAMAGED = 10, 11, 12  # exit statuses
READY = "ready"  # the first line out: the libraries have loaded, so what fails now is the file


def _watch_memory(used: Callable[[], int]) -> None:
    """End this process if it takes too much memory.

    A thread works on every system, and calamine releases the GIL while it reads.
    """
    while used() < MAX_MEMORY:
        time.sleep(0.005)
    os._exit(TOO_LARGE)


def _as_shown(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _rows(workbook: "CalamineWorkbook") -> Iterator[tuple[str, int, list[str]]]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.start is None:
            continue
        margin = [""] * sheet.start[1]  # calamine keeps the empty rows above, not these columns
        for number, values in enumerate(sheet.iter_rows(), start=1):
            if values.count("") < len(values):
                while values[-1] == "":
                    values.pop()
                yield about.name, number, margin + [_as_shown(value) for value in values]


def _document_rows(content: bytes, kind: str) -> Iterator[tuple[str, int, list[str]]]:
    sys.path.append(str(Path(__file__).parents[2]))
    if kind == "pdf":
        from core.files.pdf import pdf_rows as read
    elif kind == "word":
        from core.files.documents import word_rows as read
    else:
        from core.files.documents import hwpx_rows as read
    return (("", number, cells) for number, cells in enumerate(read(content), 1) if any(cells))


def _main(max_rows: int, max_characters: int, kind: str) -> int:
    import psutil
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    process = psutil.Process()
    threading.Thread(
        target=_watch_memory, args=[lambda: process.memory_info().rss], daemon=True
    ).start()
    print(READY, flush=True)
    try:
        content = sys.stdin.buffer.read()
        for sheet, number, cells in (
            _rows(CalamineWorkbook.from_filelike(io.BytesIO(content)))
            if kind == "workbook"
            else _document_rows(content, kind)
        ):
            max_characters -= sys.stdout.write(json.dumps([sheet, number, cells]) + "\n")
            max_rows -= any(cell.strip() for cell in cells)
            if max_characters < 0:
                return TOO_LARGE
            if max_rows < 0:
                break  # one row more than the limit is enough for the caller to refuse
    except (PasswordError, PermissionError):
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else DAMAGED
    return 0


if __name__ == "__main__":
    status = _main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
    sys.stdout.flush()
    os._exit(status)  # an orderly shutdown would race with the watching thread
