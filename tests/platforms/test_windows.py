"""The installer and what it installs, under Wine. The tests share one installation, in order.

`SETUP` in the environment names an installer to try in place of a fresh, uncompressed one.
"""

import io
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import urlsplit

import docx
import psutil
import pytest
from playwright.sync_api import expect

from core.language import translate
from core.packs.built_in import built_in_course
from core.store.copies import daily_copies
from dashboard.room.network.addresses import PRETEND, networks
from dashboard.server.launch import answers
from tests.platforms.screen import PATIENCE, virtual_screen, wait_for
from tests.platforms.wine import Wine, windows_path
from tests.support.fake_camera import launch_with_camera
from tests.support.host import HostScreen
from tests.support.phone import Phone
from tests.support.server import ROOT, SAMPLES, direct
from tests.support.streamlit_markup import CHART
from tests.test_imports import imported_by

TITLE = "캐치마이필링"
NAMES = ["다온", "도담", "이솔"]
GIVEN_NAMES = ("하은", "도윤", "서준", "지우", "민서", "예준", "시아")
FIREWALL_RULES = r"HKLM\SOFTWARE\Policies\Microsoft\WindowsFirewall\FirewallRules"


def korean(key, **values):
    return translate(key, "ko", **values)


class Computer:
    def __init__(self, wine, screen, setup):
        self.wine, self.screen, self.setup = wine, screen, setup
        local = wine.home / "AppData" / "Local"
        self.program = local / "Programs" / "catch-my-feeling"
        self.data = local / "catch-my-feeling"
        [self.temporary] = [each for each in (wine.home / "Temp", local / "Temp") if each.exists()]
        self.shortcuts = [
            wine.home / "Desktop" / f"{TITLE}.lnk",
            wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{TITLE}.lnk",
        ]

    def start(self, shortcut=0, meanwhile=lambda: None):
        """Double-click, and return the server that the browser is sent to."""
        before = len(self.wine.opened_links())
        self.wine.double_click(self.shortcuts[shortcut])
        meanwhile()
        [link] = wait_for(lambda: self.wine.opened_links()[before:], "the browser")
        wait_for(lambda: TITLE not in self.wine.windows(), "the dialogue to close")
        return SimpleNamespace(link=link, port=urlsplit(link).port)

    def python(self, *arguments):
        return self.wine.output(self.program / "runtime/python.exe", *arguments)

    def command(self, *arguments):
        return self.python("-m", "dashboard", *arguments)

    def saved_names(self):
        out = self.wine.drive / "export.csv"
        self.command("export", "--out", windows_path(out))
        return {name for name in NAMES if name in out.read_text("utf-8-sig")}

    def is_running(self):
        commands = (
            " ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])
        )
        return any(re.search("pythonw.exe.* dashboard.desktop", each) for each in commands)

    def log(self):
        return (self.temporary / "catch-my-feeling.log").read_text("utf-8")


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    if not (setup := os.environ.get("SETUP")):
        build = [sys.executable, "-m", "installer", "--uncompressed", "--out", folder]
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


def test_its_command_reads_a_korean_workbook(pc):
    roster = SAMPLES / "rosters" / "neis-title-rows.xlsx"
    expected = json.loads((roster.parent / "expected.json").read_bytes())[roster.name]
    (pc.wine.drive / "program").symlink_to(pc.program)  # Wine's cmd misreads a % in its own path
    command = ["cmd", "/c", r"C:\program\catch-my-feeling.cmd", "roster", windows_path(roster)]
    assert pc.wine.output(*command).splitlines() == expected


def test_every_library_that_the_source_imports_still_loads_after_pruning(pc):
    sources = [*ROOT.glob("core/**/*.py"), *ROOT.glob("dashboard/**/*.py")]
    libraries = {name for path in sources for name in imported_by(path)} - sys.stdlib_module_names
    assert {"cv2", "vl_convert"} <= libraries
    pc.python("-c", f"import {', '.join(sorted(libraries))}")


def test_windows_is_asked_for_its_networks_and_its_firewalls_profiles(pc, monkeypatch):
    script = f"""
import os
from dashboard.room.network import addresses, firewall_profiles
del os.environ["{PRETEND}"]
print(*(each.address for each in addresses.networks()))
print(*firewall_profiles.profiles_in_force())
"""
    addresses, profiles = pc.python("-c", script).splitlines()
    monkeypatch.delenv(PRETEND)  # they are only listed
    assert set(addresses.split()) >= {each.address for each in networks()}
    assert "Public" in profiles


def test_every_library_has_its_licence(pc):
    licences = {path.name.split("-")[0]: path for path in (pc.program / "licences").iterdir()}
    libraries = (pc.program / "runtime/Lib/site-packages").glob("*.dist-info")
    assert {path.name.split("-")[0] for path in libraries} | {"python"} <= licences.keys()
    assert "Apache License" in licences["streamlit"].read_text("utf-8")


def test_the_first_start_leads_to_the_demo_which_ends_with_the_dashboard(pc, new_page, screenshots):
    def says_that_it_is_starting():
        wait_for(lambda: TITLE in pc.wine.windows(), "the dialogue")

    server = pc.start(meanwhile=says_that_it_is_starting)
    host = HostScreen(new_page(locale="en-US")).open(server)  # Korean is the system's
    host.page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    host.page.screenshot(path=screenshots / "wine-first-start.png")
    with host.page.expect_popup() as opened:
        host.page.get_by_role("link", name=korean("first_start.open_demo")).click()
    demo = opened.value
    demo.wait_for_url("**/review*", timeout=PATIENCE * 1000)
    expect(demo.locator(CHART).first).to_be_visible(timeout=PATIENCE * 1000)

    def left_over():
        """What a server removes as its last acts: the database's log, and the demo's folder."""
        return [*pc.data.glob("*-wal"), *pc.temporary.glob("catch-my-feeling-demo-*")]

    assert len(left_over()) == 2
    host.quit()
    expect(host.page.get_by_role("heading")).to_have_text(korean("desktop.stopped"))
    wait_for(lambda: not left_over(), "both servers to tidy up")
    assert not answers(server.link)
    assert not answers(demo.url)


def test_from_the_shortcut_a_game_with_devices_goes_through_to_the_review(
    pc, new_page, screenshots
):
    server = pc.start()
    host = HostScreen(new_page()).open(server)
    host.press("English")  # which the driver's short ways speak
    host.start_game(NAMES)
    stage = host.stage
    stage.reach_the_dials()
    stage.tools("screen", "한국어")

    [program] = json.loads(pc.python("-c", "import json, sys; print(json.dumps([sys.prefix]))"))
    block = rf"v2.30|Action=Block|Active=TRUE|Dir=In|Protocol=6|App={program.lower()}\pythonw.exe|"
    pc.wine.run("reg", "add", FIREWALL_RULES, "/v", "ours", "/d", block, "/f")
    stage.tools("devices")
    stage.press(korean("room_host.let_in"))
    expect(host.page.locator(".invitation .warning")).to_contain_text(
        korean("trouble.cause_blocked")
    )
    host.page.screenshot(path=screenshots / "wine-firewall.png")
    link = host.page.locator(".invitation").get_attribute("data-link")
    link = link.replace("192.0.2.10", "127.0.0.1")
    stage.tools("devices")
    stage.press(korean("room_host.trouble"))
    host.page.screenshot(path=screenshots / "wine-no-devices.png")
    with host.page.expect_download() as download:
        stage.press(korean("trouble.save_note"))
    note = download.value.path().read_text("utf-8-sig")
    assert rf'program="{program}\pythonw.exe" action=allow' in note
    assert f"localport={urlsplit(link).port}-" in note
    stage.key("Escape")

    for port in (server.port, urlsplit(link).port):
        reset_connections(port)
    phones = [Phone(new_page(390, 750)).join(link, name) for name in NAMES]
    for phone, mood in zip(phones, (0, 0, 1), strict=True):
        phone.lock(mood)
    expect(phones[2].page.locator(".own")).to_contain_text("+3")
    host.reload()
    assert stage.totals() == dict(zip(NAMES, (5, 5, 3), strict=True))
    stage.tools("game")
    stage.press(korean("play.end_now"))
    stage.tools("game")
    host.click(host.page.get_by_role("link", name=korean("play.review")), delayed=True)
    expect(host.page.locator(CHART).first).to_be_visible()
    host.settle().page.screenshot(path=screenshots / "wine-review.png")
    host.press(korean("review.report"))
    assert "<svg" in host.download(korean("review.without_names")).read_text("utf-8")
    assert "ERROR" not in pc.log()


def test_lesson_1_is_taught_from_a_class_list_to_its_record_with_camera_cards(
    pc, playwright, tmp_path, screenshots
):
    roster = tmp_path / "4학년 2반.csv"
    names = [f"{family}{given}" for family in "김이박최" for given in GIVEN_NAMES]
    rows = [f"{number},{name}" for number, name in enumerate(names, start=1)]
    roster.write_text("\n".join(["번호,성명", *rows]), encoding="cp949")
    lesson = next(iter(built_in_course().values()))
    with launch_with_camera(playwright, tmp_path) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        host = HostScreen(page).open(pc.start())
        host.click(page.get_by_role("link", name=korean("setup.import_roster")))
        host.upload(roster)
        host.press(korean("groups.save_and_play"))
        host.click_on(korean("setup.gear_camera"))
        printed = host.download(korean("teach.print", number=1))
        assert lesson.goal["ko"] in printed.read_text("utf-8")
        host.press(korean("teach.start", number=1))
        stage = host.stage
        if stage.screen == "cards":  # unless the printing has settled what they show
            stage.type(1)
        for phase, following in pairwise(lesson.activities):
            if phase.kind == "play":
                stage.reach_the_dials()
                stage.press(korean("camera.read"))
                expect(page.locator(".reveal")).to_be_visible(timeout=PATIENCE * 1000)
                badges = page.locator(".dial-badge").all_text_contents()
                assert sum(map(int, badges)) == 27
                page.screenshot(path=screenshots / "wine-camera-reveal.png")
            stage.tools("lesson", korean("teach.on_to", phase=following.title))
        stage.press(korean("teach.finish"))
        host.click(page.get_by_role("link", name=korean("stage.to_record")), delayed=True)
        page.screenshot(path=screenshots / "wine-record.png")
        word_file = host.download(korean("record.download_docx")).read_bytes()
    [lessons, *_] = docx.Document(io.BytesIO(word_file)).tables
    assert lesson.goal["ko"] in "".join(cell.text for cell in lessons.rows[1].cells)
    assert "ERROR" not in pc.log()


def reset_connections(port):
    """Connect and reset at once, so often that some are reset before they are accepted."""
    for _ in range(300):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    direct.open(f"http://127.0.0.1:{port}/join", timeout=120).close()


def test_a_second_start_opens_the_running_one_and_an_elevated_update_stops_it_for_good(pc):
    running = pc.start()
    assert pc.start(shortcut=1) == running
    left_over = pc.program / "runtime" / "Lib" / "of_the_older_version.py"
    left_over.touch()
    assert pc.is_running()
    pc.wine.click_through(pc.setup)  # as an administrator, which every user of Wine is
    assert not pc.is_running()
    assert not answers(running.link)
    assert not left_over.exists()
    assert pc.saved_names() == set(NAMES)


def test_a_backup_brings_back_what_was_deleted(pc):
    backup = windows_path(pc.wine.drive / "백업.sqlite3")
    pc.command("backup", backup)
    for file in pc.data.glob("catch-my-feeling.sqlite3*"):
        file.unlink()
    pc.command("restore", backup)
    assert pc.saved_names() == set(NAMES)


def test_damaged_data_is_explained_and_the_days_copy_brings_it_back(pc, screenshots):
    pc.start()
    wait_for(lambda: daily_copies(pc.data), "the day's copy")
    pc.wine.run(pc.setup, "/S")  # which stops it
    for file in pc.data.glob("catch-my-feeling.sqlite3*"):
        file.write_bytes(b"no database " * 1000)

    def accept_the_offer():
        progress = wait_for(lambda: pc.wine.window_of(TITLE), "the dialogue")
        wait_for(lambda: "store.damaged" in pc.log(), "the log")
        wait_for(lambda: pc.wine.window_of(TITLE) not in (None, progress), "the question")
        pc.screen.picture().save(screenshots / "wine-damaged.png")
        pc.wine.press_enter(TITLE)

    pc.start(meanwhile=accept_the_offer)
    assert "홍길동" not in pc.log()
    assert pc.saved_names() == set(NAMES)


def test_an_uninstaller_that_cannot_remove_the_program_says_so_by_its_status(pc):
    folder = pc.wine.drive / "stuck"
    (folder / "runtime" / "pythonw.exe").mkdir(parents=True)  # which cannot be deleted as a file
    for name in ("uninstall.exe", "catch-my-feeling.ico"):
        shutil.copy(pc.program / name, folder)
    pc.wine.run(folder / "uninstall.exe", "/S", status=2)
    assert (folder / "uninstall.exe").exists()


def test_uninstalling_removes_the_program_and_keeps_the_data(pc):
    database = (pc.data / "catch-my-feeling.sqlite3").read_bytes()
    pc.wine.run(pc.program / "uninstall.exe", "/S")
    assert not any(path.exists() for path in (pc.program / "runtime", *pc.shortcuts))
    wait_for(lambda: not pc.program.exists(), "the uninstaller itself to go")
    assert (pc.data / "catch-my-feeling.sqlite3").read_bytes() == database


def test_a_folder_of_another_program_is_left_alone(pc):
    theirs = pc.wine.drive / "tools" / "runtime" / "theirs.txt"
    theirs.parent.mkdir(parents=True)
    theirs.touch()
    pc.wine.run(pc.setup, "/S", r"/D=C:\tools", status=2)
    assert list(theirs.parents[1].rglob("*")) == [theirs.parent, theirs]
