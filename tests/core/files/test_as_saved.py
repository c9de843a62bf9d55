"""How a file was saved, and what stands round its table, does not change the result."""

import csv
import io
import json

import pytest

from core.files.grid import read_grids
from core.files.reading import Choices, Question
from tests.core.files.answers import read_class, read_game, read_match
from tests.support.server import SAMPLES

AWKWARD = json.loads((SAMPLES / "awkward" / "expected.json").read_text(encoding="utf-8"))
READERS = {"roster": read_class, "rat-a-tat-cat": read_match, "feeling": read_game}
FILES = {f"awkward/{name}": READERS[each["read_as"]] for name, each in AWKWARD.items()}
FILES |= {f"rosters/{path.name}": read_class for path in SAMPLES.glob("rosters/*.csv")}
FILES |= {f"sheets/{path.name}": read_game for path in SAMPLES.glob("sheets/feeling*")}
FILES["sheets/rat-a-tat-cat.csv"] = read_match


def saved(rows, separator=",", line_end="\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def padded(rows):
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]


WAYS = {
    "semicolons": lambda rows: saved(padded(rows), ";", "\r\n"),
    "tabs in UTF-16": lambda rows: saved(rows, "\t", "\r\n", "utf-16"),
    "bars, with a mark": lambda rows: saved(rows, "|", "\r", "utf-8-sig"),
    "capitals": lambda rows: saved([[cell.upper() for cell in row] for row in rows]),
    "small letters": lambda rows: saved([[cell.lower() for cell in row] for row in rows]),
    "an empty row after each": lambda rows: saved([it for row in rows for it in (row, [])]),
    "empty rows round it": lambda rows: saved(padded([[], [], *rows, [], []])),
    "an empty row in it": lambda rows: saved([*rows[:-2], [], *rows[-2:]]),
    "a title": lambda rows: saved([["Friday 3 October 2026"], *rows]),
    "a title apart": lambda rows: saved(padded([["Kingfishers, room 12"], [], *rows])),
    "a Korean title": lambda rows: saved(padded([["2026학년도 4학년 2반"], [], *rows])),
}


def outcome(read, content):
    result = read(read_grids(content, "file"), Choices())
    return "a question" if isinstance(result, Question) else str(result).casefold()


@pytest.mark.parametrize("file", sorted(file for file in FILES if file.endswith(".csv")))
def test_every_way_of_saving_gives_the_same(file):
    content, read = (SAMPLES / file).read_bytes(), FILES[file]
    (grid,) = read_grids(content, file)
    by_number = {row.number: row.cells for row in grid.rows}
    rows = [by_number.get(number, ()) for number in range(1, grid.rows[-1].number + 1)]
    found = {way: outcome(read, save(rows)) for way, save in WAYS.items()}
    assert found == dict.fromkeys(WAYS, outcome(read, content))
