"""The data folder on Windows, where a Python from the Microsoft Store has its writes diverted."""

import pytest

from core.store.file import FILE_NAME
from core.store.folder import real_windows_folder

FROM_STORE = (
    r"C:\Program Files\WindowsApps"
    r"\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
)
INSTALLED = r"C:\Users\a\AppData\Local\Programs\catch-my-feeling\runtime"
USUAL = "catch-my-feeling"


def diverted(version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return f"Packages/{package}/LocalCache/Local/{USUAL}"


@pytest.mark.parametrize(
    ("python", "with_data", "chosen"),
    [
        (INSTALLED, [], USUAL),
        (FROM_STORE, [], diverted("3.12")),
        (INSTALLED, [diverted("3.12")], diverted("3.12")),
        (FROM_STORE, [diverted("3.11")], diverted("3.11")),
        (FROM_STORE, [USUAL], USUAL),
        (INSTALLED, [USUAL, diverted("3.12")], USUAL),
    ],
)
def test_every_python_finds_the_same_data(tmp_path, python, with_data, chosen):
    for folder in with_data:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / FILE_NAME).touch()
    assert real_windows_folder(tmp_path / USUAL, python) == tmp_path / chosen
