"""The file that `--out` names."""

from pathlib import Path

from core.refusal import Refusal


def write_out(out: Path, content: bytes) -> None:
    """Write the file. An earlier one stays whole until the new one is."""
    from core.store.file import put_in_place, scratch_file

    try:
        with scratch_file(out.parent) as scratch:
            scratch.write_bytes(content)
            put_in_place(scratch, out)
    except Refusal as refusal:  # its own words are about the data folder
        raise Refusal("export.cannot_write", file=out) from refusal
