"""What a start loads. The layers are in `pyproject.toml`, and `lint-imports` checks them."""

import ast
import subprocess
import sys

import pytest

from tests.support.server import ROOT, SAMPLES

HEAVY = {"streamlit", "starlette", "altair", "pandas", "numpy", "cv2", "alembic"}


def imported_by(path):
    """Imports inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_run_py_needs_the_standard_library_alone():
    assert set(imported_by(ROOT / "run.py")) <= sys.stdlib_module_names


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["score", SAMPLES / "sheets" / "feeling-five-players.csv"],
        ["score", SAMPLES / "sheets" / "rat-a-tat-cat.csv", "--game", "rat-a-tat-cat"],
    ],
    ids=["help", "score", "score rat-a-tat-cat"],
)
def test_quick_commands_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "dashboard", *arguments]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert loaded & HEAVY == set()


@pytest.mark.parametrize("file", ["core.py", "dashboard.py", "core/__init__.py"])
def test_a_users_file_that_hides_one_of_our_packages_is_named_and_not_run(tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("raise SystemExit('it was run')")
    script = f"import sys; sys.path.append({str(ROOT)!r}); import catch_my_feeling"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert f"ImportError: {tmp_path.resolve() / file} hides the package" in result.stderr
