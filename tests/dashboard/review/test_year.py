"""A class's year: what is next, the files to hand in, and closing it."""

import shutil
import subprocess
from random import Random

import pypdfium2
import pytest

from core.demo import add_made_up_group, add_played_session, add_year
from core.lessons.year import read_year
from core.packs.built_in import YEAR, built_in_course
from core.review.class_record import read_class_record
from core.store.groups import create_group, list_groups
from dashboard.review.paper.record_files import plan_file, record_file
from tests.support.disks import files_with
from tests.support.review import NOON
from tests.support.server import run_command

LESSONS = list(built_in_course(YEAR).values())


@pytest.fixture
def willow(store):
    """A class that has had two lessons, and left a game unfinished."""
    with store.write() as db:
        group = add_made_up_group(db, "en", "other_class")
        for lesson in LESSONS[:2]:
            add_played_session(db, group, NOON + lesson.number, Random(0), lesson=lesson)
        add_played_session(db, group, NOON + 9, Random(0), stop_after=1)
    return "Willow class (made up)"


def test_play_opens_on_what_is_next_with_what_to_print(willow, visit):
    [link] = visit().find(".next-lesson a")
    assert link.get("href") == "/lessons/year/3/paper/all?language=en"
    assert "Next: 3. One story, different feelings" in visit().text
    assert "Start lesson 3" in visit(group=1).buttons


def test_a_closed_class_is_out_of_the_way_and_a_new_one_of_its_name_begins_afresh(
    willow, visit, store
):
    screen = visit("review", year=1)
    assert "2 of 17 lessons taught" in screen.text
    screen.press("Close this school year…", commits=0)
    assert screen.download("The record (Word)")[:2] == b"PK"
    screen.press("Keep it under “Earlier years”")
    assert "Willow" not in visit().text + visit("groups").text + visit("ratatat").text
    with store.write() as db:
        new = create_group(db, willow, ["Ada", "Bruno", "Cora"])
        [old, _] = list_groups(db)
    assert (old.name[: len(willow) + 2], old.is_closed) == (f"{willow} (", True)
    assert "Start lesson 1" in visit(group=new).buttons
    visit("review", year=1).press("Open this class again")
    assert old.name in visit().buttons


def test_closing_can_erase_the_names_instead(willow, visit, store):
    screen = visit("review", year=1, close=1)
    screen.press("Erase group", commits=0)
    screen.press("Yes, erase for good")
    assert files_with(store.folder, "Farah") + files_with(store.folder, "Willow") == []


def test_the_plan_is_written_by_a_command_too(willow, store, tmp_path):
    def report(name):
        saving = ("--out", tmp_path / name, "--data-dir", store.folder)
        return run_command("report", "--plan", "--group", willow, *saving).returncode

    assert (report("plan.html"), report("plan.docx")) == (2, 0)
    assert (tmp_path / "plan.docx").read_bytes()[:2] == b"PK"


@pytest.mark.skipif(not shutil.which("soffice"), reason="no LibreOffice on PATH")
def test_a_years_record_and_plan_open_in_libreoffice(store, tmp_path):
    with store.write() as db:
        add_year(db, add_made_up_group(db, "ko", "other_class"), NOON, Random(0))
        year, record = read_year(db, 1), read_class_record(db, 1)
    files = {f"plan-{language}": plan_file(year, language) for language in ("en", "ko")}
    files["record-ko"] = record_file(record, "docx", "ko", names=False)
    for name, content in files.items():
        (tmp_path / f"{name}.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    converting = ["soffice", profile, "--headless", "--convert-to", "pdf"]
    subprocess.run([*converting, *(f"{name}.docx" for name in files)], cwd=tmp_path, check=True)
    for name in files:
        with pypdfium2.PdfDocument(tmp_path / f"{name}.pdf") as pdf:
            pages = ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]
        assert len(pages) <= (1 if name.startswith("plan") else 3), name
        wanted = [lesson.title[name[-2:]].replace(" ", "") for lesson in LESSONS]
        assert [each for each in wanted if each not in "".join(pages)] == []
        assert f"{len(year.mornings)}{'회' if 'ko' in name else 'mornings'}" in "".join(pages)
