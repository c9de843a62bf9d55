"""The file that `--out` names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from core.engine.refusal import Refusal


def check_out(out: Path) -> None:
    """Refuse a place where nothing can be written, or where a database lies."""
    from core.store.file import FILE_NAME, is_database

    try:
        is_taken = out.exists() and (not out.is_file() or is_database(out))
        is_writable = out.parent.is_dir() and os.access(out.parent, os.W_OK)
    except OSError as error:
        raise Refusal("export.cannot_write", file=out) from error
    if is_taken or out.name.startswith(FILE_NAME):
        raise Refusal("export.in_the_way", file=out)
    if not is_writable:
        raise Refusal("export.cannot_write", file=out)


@contextmanager
def writing(out: Path, data_folder: Path) -> Iterator[BinaryIO]:
    """Open a file that becomes `out` if the block succeeds. Until then an earlier one stays."""
    from core.store.scratch import put_in_place, scratch_file

    check_out(out)
    try:
        with scratch_file(out.parent, noted_in=data_folder) as scratch:
            with scratch.open("wb") as file:
                yield file
            put_in_place(scratch, out)
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, OSError):
            raise
        # Its own words are about the data folder.
        raise Refusal("export.cannot_write", file=out) from refusal


def write_out(out: Path, content: bytes, data_folder: Path) -> None:
    with writing(out, data_folder) as file:
        file.write(content)
