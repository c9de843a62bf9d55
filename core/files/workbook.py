"""Workbooks and documents to rows of cells, by way of a process of their own."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator

from core.engine.refusal import Refusal
from core.files import workbook_process
from core.files.kinds import ZIP, FileKind
from core.files.limits import MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE

_MAX_SECONDS = 30


def workbook_rows(content: bytes, kind: FileKind) -> Iterator[tuple[str, int, list[str]]]:
    """The sheet's name, the number and the cells of each filled row of the visible sheets."""
    if content.startswith(ZIP):
        _check_unpacked_size(content)
    reader = _run_reader(content, kind)
    lines = reader.stdout.decode("ascii", "replace").splitlines()
    if lines[:1] != [workbook_process.READY]:
        complaint = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal("workbook.no_reader", reason=complaint or reader.returncode)
    if reader.returncode == workbook_process.LOCKED:
        raise Refusal("table.locked")
    if reader.returncode == workbook_process.TOO_LARGE or b"memory allocation" in reader.stderr:
        raise Refusal("table.too_many_cells")
    if reader.returncode:
        raise Refusal("table.damaged")
    for line in lines[1:]:
        sheet, number, cells = json.loads(line)
        yield sheet, number, cells


def _run_reader(content: bytes, kind: FileKind) -> subprocess.CompletedProcess[bytes]:
    limits = [str(MAX_ROWS), str(MAX_UNPACKED_BYTES // 2), kind]
    try:
        return subprocess.run(
            [sys.executable, "-P", workbook_process.__file__, *limits],
            input=content,
            capture_output=True,
            timeout=_MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("workbook.too_slow", seconds=_MAX_SECONDS) from None
    except OSError as error:
        raise Refusal("workbook.no_reader", reason=error.strerror) from None


def _check_unpacked_size(content: bytes) -> None:
    """Refuse an archive that says it unpacks to too much.

    An archive that understates its size runs into the reading process's limits instead.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal("table.damaged") from None
    if unpacked > MAX_UNPACKED_BYTES:
        raise Refusal("table.too_large_unpacked", limit=MAX_UNPACKED_BYTES // MEGABYTE)
