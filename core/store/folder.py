"""The data folder: where it is when nobody says, and making it."""

import os
from pathlib import Path

from core.refusal import Refusal
from core.store.faults import file_faults

ENVIRONMENT_VARIABLE = "CATCH_MY_FEELING_DATA_DIR"


def data_folder(chosen: str | Path | None = None) -> Path:
    from platformdirs import user_data_path

    chosen = chosen or os.environ.get(ENVIRONMENT_VARIABLE)
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("catch-my-feeling", appauthor=False)


def make_folder(folder: Path) -> None:
    """Make a data folder for this user alone, or refuse one that cannot be written."""
    with file_faults(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise Refusal("store.read_only", folder=folder)
