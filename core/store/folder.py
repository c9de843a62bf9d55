"""The data folder: where it is when nobody says, and making it."""

import os
import re
import sys
from pathlib import Path

from core.engine.refusal import Refusal
from core.store.faults import file_faults
from core.store.file import FILE_NAME

ENVIRONMENT_VARIABLE = "CATCH_MY_FEELING_DATA_DIR"

_STORE_PACKAGES = "PythonSoftwareFoundation.Python.*"
_STORE_PREFIX = re.compile(r"(PythonSoftwareFoundation\.Python\.[\d.]+)_[^\\/]*_([a-z0-9]+)")


def data_folder(chosen: str | Path | None = None) -> Path:
    from platformdirs import user_data_path

    chosen = chosen or os.environ.get(ENVIRONMENT_VARIABLE)
    if chosen:
        return Path(chosen).expanduser().resolve()
    usual = user_data_path("catch-my-feeling", appauthor=False)
    return real_windows_folder(usual, sys.base_prefix) if sys.platform == "win32" else usual


def real_windows_folder(usual: Path, python_prefix: str) -> Path:
    """Find where the data really is, or will be.

    Windows diverts what a Python from the Microsoft Store writes under %LOCALAPPDATA% into that
    Python's own package, where no other Python would look.
    """

    def diverted(package: Path) -> Path:
        return package / "LocalCache" / "Local" / usual.name

    packages = usual.parent / "Packages"
    if (usual / FILE_NAME).exists():
        return (usual / FILE_NAME).resolve().parent  # which follows a diversion
    databases = [diverted(package) / FILE_NAME for package in packages.glob(_STORE_PACKAGES)]
    if found := [database for database in databases if database.exists()]:
        return max(found, key=lambda database: database.stat().st_mtime).parent
    from_store = _STORE_PREFIX.search(python_prefix)
    return diverted(packages / "_".join(from_store.groups())) if from_store else usual


def make_folder(folder: Path) -> None:
    """Make a data folder for this user alone, or refuse one that cannot be written."""
    # On Windows it inherits the user's rights. With 0o700, one that an elevated process made
    # would open for administrators alone.
    mode = 0o777 if sys.platform == "win32" else 0o700
    with file_faults(folder):
        folder.mkdir(mode=mode, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise Refusal("store.read_only", folder=folder)
