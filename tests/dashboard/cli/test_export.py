import json

import openpyxl
import pytest
from click.testing import CliRunner

from dashboard.cli import cli
from tests.support.review import add_paper_match, eventful_game


@pytest.fixture
def run(store):
    eventful_game(store)
    add_paper_match(store)

    def export(out, *options, folder=store.folder):
        arguments = ["export", "--out", out, "--data-dir", folder, *options]
        return CliRunner().invoke(cli, list(map(str, arguments)))

    return export


def test_a_workbook_and_json_hold_both_games(run, tmp_path):
    assert run(tmp_path / "all.XLSX").exit_code == 0
    workbook = openpyxl.load_workbook(tmp_path / "all.XLSX")
    sizes = {sheet.title: sheet.max_row - 1 for sheet in workbook}
    assert sizes == {"dials": 8, "hands": 4, "results": 2}
    run(tmp_path / "all.json", "--anonymous", "--language", "ko")
    found = json.loads((tmp_path / "all.json").read_bytes())
    assert (found["dials"][0]["player"], found["dials"][0]["mood"]) == ("참가자 1", "행복해요")
    assert len(found["hands"]) == 4


def test_csv_holds_one_game_and_says_how_to_get_the_other(run, tmp_path):
    out = tmp_path / "one.csv"
    said = run(out).stderr
    assert "8 dials" in said
    assert "--game rat-a-tat-cat" in said
    assert "--game" not in run(out, "--game", "rat-a-tat-cat").stderr
    assert out.read_text(encoding="utf-8-sig").startswith("session,time,round,")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.pdf", ".csv, .xlsx or .json"),
        ("missing/out.csv", "could not be written"),
        ("folder.csv", "was left alone"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_and_leaves_nothing(run, tmp_path, name, cause):
    target = tmp_path / "target"
    (target / "folder.csv").mkdir(parents=True)
    result = run(target / name)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert [path.name for path in target.iterdir()] == ["folder.csv"]


def test_a_mistyped_data_folder_is_refused_and_an_earlier_export_stays(run, tmp_path):
    out = tmp_path / "out.csv"
    out.write_text("earlier", encoding="utf-8")
    result = run(out, folder=tmp_path / "typo")
    assert (result.exit_code, "No games are saved" in result.stderr) == (2, True)
    assert out.read_text(encoding="utf-8") == "earlier"
    assert not (tmp_path / "typo").exists()
