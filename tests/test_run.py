"""run.py with real venv and pip, on a tiny stand-in project so that no network is needed."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.support.server import ROOT

pytestmark = pytest.mark.thorough

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, pathlib, signal, zipfile

def build_editable(directory, config_settings=None, metadata_directory=None):
    if pathlib.Path("cut-power").exists():
        os.killpg(0, signal.SIGKILL)
    name = "stand_in-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(directory, name), "w") as wheel:
        wheel.writestr("stand_in-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: stand-in\\n"
            "Version: 1\\nProvides-Extra: notebook\\nRequires-Dist: absent; extra == 'notebook'\\n")
        wheel.writestr("stand_in-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("stand_in-1.dist-info/RECORD", "")
        wheel.writestr("library.py", "")
        wheel.writestr("_catch_my_feeling.pth", os.getcwd())
    return name
"""
DASHBOARD = """
import json, os, sys, library
print(json.dumps({"arguments": sys.argv[1:], "cwd": os.getcwd(), "file": __file__}))
sys.exit(2 if "bad" in sys.argv else 0)
"""


@pytest.fixture(scope="module")
def run():
    """Runs a project's run.py. Its package index is a port of ours that takes no connections."""
    with socket.socket() as no_network:
        no_network.bind(("127.0.0.1", 0))
        env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        env |= {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://127.0.0.1:{no_network.getsockname()[1]}",
            "PIP_RETRIES": "1",
            "no_proxy": "*",
            "LANG": "C.UTF-8",
            "PYTHONPATH": "",
        }

        def run_project(project, *arguments, cwd=None, **more_env):
            return subprocess.run(
                [sys.executable, project / "run.py", *arguments],
                cwd=cwd or project,
                env=env | more_env,
                capture_output=True,
                encoding="utf-8",
                timeout=300,
                start_new_session=True,  # so that the stand-in's power cut reaches nothing else
            )

        yield run_project


def new_project(folder):
    shutil.copytree(ROOT / "data" / "languages", folder / "data" / "languages")
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "dashboard.py").write_text(DASHBOARD)
    return folder


@pytest.fixture(scope="module")
def first_start(run, tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("run") / "내 folder")
    return project, run(project, "score", "a b.csv")


@pytest.fixture
def moved(first_start, tmp_path):
    return shutil.copytree(first_start[0], tmp_path / "moved", symlinks=True)


def test_the_first_start_says_what_it_does_and_keeps_that_out_of_the_output(first_start):
    _, result = first_start
    assert result.returncode == 0, result.stderr
    assert "Making a Python environment" in result.stderr
    assert "Installing" in result.stderr
    assert json.loads(result.stdout)["arguments"] == ["score", "a b.csv"]


def test_the_environment_names_a_korean_folder_in_ascii_which_any_code_page_reads(first_start):
    project, _ = first_start
    [paths] = (project / ".venv").glob("[Ll]ib/**/*catch_my_feeling.pth")
    assert project.samefile(paths.parent / paths.read_text("ascii"))


def test_later_starts_are_silent_and_keep_the_callers_folder_and_status(run, first_start, tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('a file of the caller was imported')")
    result = run(first_start[0], "bad", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (2, "")
    assert tmp_path.samefile(json.loads(result.stdout)["cwd"])


def test_a_moved_folder_runs_its_own_code_without_installing_again(run, moved):
    result = run(moved)
    assert result.stderr == ""
    assert (moved / "dashboard.py").samefile(json.loads(result.stdout)["file"])


@pytest.mark.skipif(os.name == "nt", reason="the stand-in cuts the power with a POSIX signal")
def test_a_changed_project_is_installed_again_even_after_an_install_was_cut_off(run, moved):
    (moved / "pyproject.toml").write_text(PYPROJECT + "# changed\n")
    (moved / "cut-power").touch()
    assert run(moved).returncode < 0
    (moved / "cut-power").unlink()
    next((moved / ".venv").rglob("library.py")).unlink()
    result = run(moved)
    assert (result.returncode, "Installed." in result.stderr) == (0, True)
    assert run(moved).stderr == ""


def test_with_no_network_a_missing_extra_is_explained_and_the_dashboard_still_starts(run, moved):
    result = run(moved, "notebook")
    assert result.returncode == 1
    assert "Connect to the internet" in result.stderr.splitlines()[-1]
    assert run(moved).returncode == 0


def test_a_library_with_no_wheel_for_this_system_is_explained_and_not_compiled(run, moved):
    (moved / "absent-1.tar.gz").touch()
    result = run(moved, "notebook", PIP_NO_INDEX="1", PIP_FIND_LINKS=moved.as_uri())
    assert result.returncode == 1
    assert "is not made for this system (Python 3." in result.stderr
    assert "delete" not in result.stderr


def test_with_no_network_an_update_waits_and_the_lesson_goes_ahead(run, moved):
    (moved / "pyproject.toml").write_text(PYPROJECT.replace("[]", '["absent"]'))
    result = run(moved, "--language", "ko")
    assert result.returncode == 0
    assert "전에 설치한 것으로 시작해요" in result.stderr


def test_an_environment_whose_python_has_gone_is_made_anew(run, moved):
    for python in (moved / ".venv").glob("*/python*"):
        if not python.is_dir():
            python.unlink()
    result = run(moved)
    assert (result.returncode, "Making" in result.stderr) == (0, True)


def run_altered(run, project, alteration):
    """With a Python that is altered as it starts."""
    (project / "sitecustomize.py").write_text(f"import sys\n{alteration}")
    return run(project, PYTHONPATH=str(project))


def test_an_old_python_can_read_the_file_and_is_told_what_is_needed(run, tmp_path):
    ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 6))
    old = "sys.version_info = (3, 9); sys.modules['tomllib'] = None"
    result = run_altered(run, new_project(tmp_path), old)
    assert result.returncode == 1
    assert result.stderr.startswith("Catch My Feeling needs Python 3.11 or newer")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows always has venv")
def test_a_python_without_venv_is_told_which_package_to_install(run, tmp_path):
    debian = tmp_path / "python"
    debian.write_text("#!/bin/sh\necho 'ensurepip is not available.'\nexit 1\n")
    debian.chmod(0o755)
    result = run_altered(run, new_project(tmp_path), f"sys.executable = {str(debian)!r}")
    assert result.returncode == 1
    assert "sudo apt install python3-venv" in result.stderr
