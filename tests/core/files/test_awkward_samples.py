"""Ordinary files that a reader who goes by words alone gets wrong."""

import csv
import json

import pytest
from click.testing import CliRunner

from dashboard.cli import cli
from tests.core.files.answers import is_asked_and_settled, read_class, read_match
from tests.support.server import SAMPLES

FOLDER = SAMPLES / "awkward"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
ASKED = [
    "game-name-column-refused.csv",
    "group-names-as-headers.docx",
    "second-table-added-to-first.csv",
    "three-part-comma-name.xlsx",
    "totals-newest-first.csv",
    "two-games-summed.csv",
    "unknown-adult-role.csv",
]


@pytest.mark.parametrize("sample", [sample for sample in EXPECTED if sample not in ASKED])
def test_most_give_their_result_without_a_question(sample):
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


@pytest.mark.parametrize("sample", ASKED)
def test_the_others_ask_and_offer_the_right_answer(sample):
    expected, content = EXPECTED[sample]["expect"], (FOLDER / sample).read_bytes()
    if EXPECTED[sample]["read_as"] == "roster":
        assert is_asked_and_settled(read_class, content, expected)
    else:
        assert is_asked_and_settled(read_match, content, list(expected.items()))
