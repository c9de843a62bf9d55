"""The built wheel, installed with no network where it cannot see the checkout."""

import os
import subprocess
import sys
import sysconfig
import tomllib
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

from dashboard.drawing.pictures import face_url
from tests.support.dashboard_socket import first_screen, host_cookie
from tests.support.server import ROOT, SAMPLES, direct

pytestmark = pytest.mark.thorough

AWAY = {"PYTHONPATH": ""}


def run(*command, cwd):
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | AWAY, capture_output=True, timeout=180
    )
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout.decode()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    [built] = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    """The `bin` folder of a new environment that borrows this one's libraries."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    pip = [sys.executable, "-m", "pip", "--isolated", "--python", folder]
    run(*pip, "install", "--no-index", "--no-deps", "--no-compile", wheel, cwd=folder)
    # A borrowed folder's own .pth files are not read, so the checkout stays off the path.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return Path(paths["scripts"])


def test_the_wheel_holds_every_source_and_data_file_and_no_stray_package(wheel):
    def files(folder):
        found = (path for path in (ROOT / folder).rglob("*") if path.is_file())
        return {p.relative_to(ROOT).as_posix() for p in found if "__pycache__" not in p.parts}

    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    bundled = {f"core/bundled/{name}" for name in files("data")}
    assert packed == files("core") | files("dashboard") | bundled | {"catch_my_feeling.py"}


def test_the_installed_command_and_module_work_from_any_folder(scripts, tmp_path):
    sheet = SAMPLES / "sheets" / "feeling-five-players.csv"
    scores = run(scripts / "catch-my-feeling", "score", sheet, "--save", cwd=tmp_path)
    assert scores.splitlines()[:2] == ["player,points,rank", "Ana,18,1"]
    where = "import catch_my_feeling, core.resources; print(core.resources.DATA)"
    assert Path(run(scripts / "python", "-c", where, cwd=tmp_path)).is_relative_to(scripts.parent)


def test_the_installed_server_has_its_theme_its_art_and_every_tab(scripts, server, tmp_path):
    options = ["--no-browser", "--port", server.port, "--data-dir", server.folder]
    server.start(command=[scripts / "catch-my-feeling", *options], env=AWAY, cwd=tmp_path)
    theme = tomllib.loads((ROOT / "dashboard/.streamlit/config.toml").read_text("utf-8"))["theme"]
    for tab in ("", "review", "ratatat", "groups", "library"):
        screen = first_screen(server, tab)
        assert (screen.primary_colour, screen.errors) == (theme["primaryColor"], [])
    face = urllib.request.Request(server.url + face_url("happy"), headers=host_cookie(server))
    assert direct.open(face).read().startswith(b"<svg")
