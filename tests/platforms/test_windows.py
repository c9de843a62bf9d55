"""The installer and what it installs, under Wine. The tests share one installation, in order."""

import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from core.language import translate
from dashboard.room.network import PRETEND
from tests.platforms.screen import virtual_screen, wait_for
from tests.platforms.wine import Wine, windows_path
from tests.support.server import ROOT, SAMPLES

TITLE = "캐치마이필링"
NAMES = ["다온", "도담", "이솔"]
FIREWALL_RULES = r"HKLM\SOFTWARE\Policies\Microsoft\WindowsFirewall\FirewallRules"


def korean(key, **values):
    return translate(key, "ko", **values)


class Computer:
    def __init__(self, wine, screen, setup):
        self.wine, self.screen, self.setup = wine, screen, setup
        local = wine.home / "AppData" / "Local"
        self.program = local / "Programs" / "catch-my-feeling"
        self.data = local / "catch-my-feeling"
        self.shortcuts = [
            wine.home / "Desktop" / f"{TITLE}.lnk",
            wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{TITLE}.lnk",
        ]

    def start(self, shortcut=0):
        """Double-click, and return the server that the browser is sent to."""
        before = len(self.wine.opened_links())
        self.wine.double_click(self.shortcuts[shortcut])
        [link] = wait_for(lambda: self.wine.opened_links()[before:], "the browser")
        wait_for(lambda: TITLE not in self.wine.windows(), "the dialogue to close")
        return SimpleNamespace(link=link, port=urlsplit(link).port)

    def python(self, *arguments, status=0):
        return self.wine.output(self.program / "runtime/python.exe", *arguments, status=status)

    def command(self, *arguments, status=0):
        return self.python("-m", "dashboard", *arguments, status=status)

    def log(self):
        [log] = self.wine.home.glob("**/Temp/catch-my-feeling.log")
        return log.read_text("utf-8")


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    build = [sys.executable, "run.py", "package", "--uncompressed", "--out", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    [setup] = folder.glob("catch-my-feeling-*-setup.exe")
    with virtual_screen(folder) as screen:
        wine = Wine(folder, screen)
        wine.env[PRETEND] = "Wi-Fi=192.0.2.10"
        try:
            wine.set_up()
            wine.run(setup, "/S")
            yield Computer(wine, screen, setup)
        finally:
            wine.shut_down()


def test_it_reads_a_korean_workbook_and_has_its_licences_and_every_library(pc):
    roster = SAMPLES / "rosters" / "neis-title-rows.xlsx"
    expected = json.loads((roster.parent / "expected.json").read_bytes())[roster.name]
    assert pc.command("roster", windows_path(roster)).splitlines() == expected
    licences = {path.name.split("-")[0]: path for path in (pc.program / "licences").iterdir()}
    libraries = (pc.program / "runtime/Lib/site-packages").glob("*.dist-info")
    assert {path.name.split("-")[0] for path in libraries} | {"python"} <= licences.keys()
    assert "Apache License" in licences["streamlit"].read_text("utf-8")
