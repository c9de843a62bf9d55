"""Ordinary files that a reader who goes by words alone gets wrong."""

import csv
import json

import pytest
from click.testing import CliRunner

from dashboard.cli import cli
from tests.support.server import SAMPLES

FOLDER = SAMPLES / "awkward"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("sample", EXPECTED)
def test_each_gives_its_result_without_a_question(sample):
    kind, expected = EXPECTED[sample]["read_as"], EXPECTED[sample]["expect"]
    command = ["roster"] if kind == "roster" else ["score", "--game", kind]
    result = CliRunner().invoke(cli, [*command, str(FOLDER / sample)], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    lines = result.stdout.splitlines()
    if kind == "roster":
        assert lines == expected
    else:
        scores = [(row["player"], int(row["points"])) for row in csv.DictReader(lines)]
        assert scores == list(expected.items())
