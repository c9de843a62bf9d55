"""`catch-my-feeling pack`."""

import csv
import io
import zipfile

from core.packs import library
from core.store.groups import create_group
from tests.support.packs import draft_of, pets, png, zipped
from tests.support.server import run_command


def listed():
    return {
        row["id"]: row for row in csv.DictReader(io.StringIO(run_command("pack", "list").stdout))
    }


def test_a_pack_is_added_listed_printed_and_removed(tmp_path):
    file, page = tmp_path / "pets.zip", tmp_path / "page.html"
    file.write_bytes(zipped(pets(title="=Pets")))
    assert run_command("pack", "add", file).stderr == "Added “=Pets” as pets.\n"
    assert [*listed()["pets"].values()] == ["pets", "'=Pets", "added", "1", "1", "2", "1"]
    run_command("print", "cards", "--pack", "pets", "--out", page)
    assert page.read_text("utf-8").count("<article") == 3
    run_command("print", "unit", "--pack", "pets", "--lesson", 1, "--out", page)
    assert "Taking care" in page.read_text("utf-8")
    assert run_command("pack", "remove", "pets").returncode == 0
    assert "There is no pack pets" in run_command("pack", "remove", "pets").stderr


def test_a_broken_pack_makes_no_data_folder(tmp_path):
    (tmp_path / "pets.zip").write_bytes(zipped(pets(), {"a.svg": "<svg/>"}))
    result = run_command("pack", "add", tmp_path / "pets.zip", "--data-dir", tmp_path / "none")
    assert (result.returncode, result.stderr[:6], (tmp_path / "none").exists()) == (
        2,
        "a.svg:",
        False,
    )


def test_her_cards_are_saved_without_her_class_and_a_name_in_them_is_shown_first(store, tmp_path):
    with store.write() as db:
        create_group(db, "Sunflowers", ["Quillon", "Brannoch"])
        library.save_card(db, draft_of("home", "Our trip", question="Why, Quillon?"), png())
    saving = (
        "pack",
        "save",
        "own",
        "--out",
        out := tmp_path / "own.zip",
        "--data-dir",
        store.folder,
    )
    result = run_command(*saving)
    assert (result.returncode, out.exists()) == (2, False)
    assert result.stderr.startswith("In “Our trip”: Why, Quillon?")
    assert "It holds 1 photo" in run_command(*saving, "--with-names").stderr
    with zipfile.ZipFile(out) as archive:
        assert archive.namelist() == ["pack.toml", "pictures/card-00001.jpg"]
        assert not any(each in archive.read("pack.toml") for each in (b"Sunflowers", b"Brannoch"))
    run_command("pack", "add", out)
    assert [row["cards"] for row in listed().values() if row["source"] == "added"] == ["1"]
