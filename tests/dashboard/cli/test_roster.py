import json

import pytest
from click.testing import CliRunner

from dashboard.cli import cli
from tests.core.files.workbooks import xlsx
from tests.support.server import SAMPLES, run_command

ROSTERS = SAMPLES / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))


def roster(*arguments):
    return CliRunner().invoke(cli, ["roster", *map(str, arguments)])


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_output_is_the_names_alone(sample):
    result = roster(ROSTERS / sample)
    assert (result.exit_code, result.stdout.splitlines()) == (0, EXPECTED[sample])


def test_what_was_assumed_goes_to_standard_error_in_the_chosen_language():
    result = run_command("roster", ROSTERS / "neis-cp949.csv", "--language", "ko")
    assert result.stdout.splitlines() == EXPECTED["neis-cp949.csv"]
    assert "CP949 인코딩" in result.stderr
    assert "D (성명)열" in result.stderr


def test_two_equal_readings_name_the_option_that_settles_them(tmp_path):
    file = tmp_path / "year.xlsx"
    file.write_bytes(xlsx(Oak=[["Name"], ["Mia"], ["Noah"]], Elm=[["Name"], ["Leo"], ["Ava"]]))
    result = roster(file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert '--sheet "Elm"  Elm: 2 names (Leo, Ava)' in result.stderr
    assert roster(file, "--sheet", "Elm").stdout == "Leo\nAva\n"


def test_column_class_and_encoding_can_be_chosen(tmp_path):
    file = tmp_path / "year.csv"
    file.write_bytes("Name;Buddy;Class\nMia;Līga;4A\nLeo;Ava;4B".encode("cp1257"))
    result = roster(file, "--column", "Buddy", "--class", "4a", "--encoding", "cp1257")
    assert result.stdout == "Līga\n"


@pytest.mark.parametrize(("content", "said"), [(b"1,2\n3,4", "--column"), (b"", "is empty")])
def test_a_file_without_names_exits_with_2_and_says_why(tmp_path, content, said):
    file = tmp_path / "list.csv"
    file.write_bytes(content)
    result = roster(file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
