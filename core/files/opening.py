"""What kind of file some bytes are, and the rows of any that is not plain text."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import filetype

from core.engine.refusal import Refusal
from core.files.file_rows import FileRow
from core.files.limits import MAX_UNPACKED_BYTES, MEGABYTE
from core.files.opening_process import CAUSES, READY

_MAX_SECONDS = 30
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# An archive is known by its members. `filetype` looks only at the first, and knows no HWPX.
_MEMBERS = {
    "word/document": "word",
    "Contents/section": "hangul",
    "xl/workbook": "workbook",
    "Index/": "numbers",
    "ppt/": "ppt",
}
_NOT_READ = {"numbers": "numbers"} | dict.fromkeys(
    ("doc", "rtf", "odt", "odp", "ppt"), "other_document"
)


def kind_of(content: bytes) -> str:
    """Name the reader for a file, or refuse it by what it is."""
    if filetype.is_image(content):
        raise Refusal("table.picture")
    kind = filetype.guess_extension(content)
    if content.startswith(b"PK\x03\x04"):
        kind = _kind_of_archive(content) or kind
    elif content.startswith(_COMPOUND_FILE) and b"HWP Document File" in content:
        kind = "hangul"
    if kind in _NOT_READ:
        raise Refusal(f"table.{_NOT_READ[kind]}")
    if kind in ("word", "hangul", "pdf"):
        return str(kind)
    return "workbook" if content.startswith((b"PK\x03\x04", _COMPOUND_FILE)) else "text"


def opened_rows(content: bytes, kind: str) -> Iterator[FileRow]:
    """Have a process of its own read each filled row of a file."""
    try:
        reader = subprocess.run(
            [sys.executable, "-m", "core.files.opening_process", kind],
            cwd=Path(__file__).parents[2],  # so that it finds this very copy of the product
            input=content,
            capture_output=True,
            timeout=_MAX_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("workbook.too_slow", seconds=_MAX_SECONDS) from None
    except OSError as error:
        raise Refusal("workbook.no_reader", reason=error.strerror) from None
    ready, *lines = reader.stdout.decode("ascii", "replace").splitlines() or [""]
    if ready != READY:
        complaint = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal("workbook.no_reader", reason=complaint or reader.returncode)
    if reader.returncode:
        cause = "too_many_cells" if b"memory allocation" in reader.stderr else "damaged"
        raise Refusal(f"table.{CAUSES.get(reader.returncode, cause)}")
    return (FileRow(*json.loads(line)) for line in lines)


def _kind_of_archive(content: bytes) -> str | None:
    """Also refuse one that unpacks to too much. If it lies, it meets the process's limits."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal("table.damaged") from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise Refusal("table.too_large_unpacked", limit=MAX_UNPACKED_BYTES // MEGABYTE)
    names = [member.filename for member in members]
    found = (kind for start, kind in _MEMBERS.items() if any(n.startswith(start) for n in names))
    return next(found, None)
