"""Known classes and games, under made-up words or with ordinary oddities, are never misread.

A question is allowed, and one of its answers must lead to the right result. `FILES` in the
environment lengthens the test.
"""

import csv
import io
import os
from itertools import accumulate, zip_longest
from random import Random

import pytest

from core.feeling.paper_game import play_sheet
from core.files.grid import read_grids
from core.files.reading import Choices
from tests.core.files.answers import DIAL, read_class, read_game, read_match, results
from tests.core.files.odd_lists import odd_list
from tests.core.files.odd_sheets import odd_game, odd_match

FILES = int(os.environ.get("FILES", "150"))
ONCE_MISREAD = (259, 2202, 3489, 8033, 9158, 9554)  # seeds that a long run found


def word(chance, syllables=3):
    sounds = (chance.choice("bdfgklmprstvz") + chance.choice("aeiou") for _ in range(syllables))
    return "".join(sounds).title()


def korean_name(chance):
    return chance.choice("김이박최정강조윤장임") + "".join(
        chance.sample("가온새봄하람도윤슬솔결", 2)
    )


def as_file(chance, rows):
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",;\t")).writerows(rows)
    return text.getvalue()


def on_its_side(rows):
    return list(zip_longest(*rows, fillvalue=""))


def some_class(chance):
    """A class, and a file of it."""
    size, is_korean = chance.randint(4, 28), chance.random() < 0.4
    names = [
        korean_name(chance) if is_korean else f"{word(chance, 2)} {word(chance)}"
        for _ in range(size)
    ]
    sexes = "남여" if is_korean else chance.choice(["MF", "mw", (word(chance), word(chance))])
    facts = [
        [sexes[number % 2] for number in chance.sample(range(size), size)],
        [f"{chance.randint(1, 28):02}.{chance.randint(1, 12):02}.2016" for _ in names],
        [f"p{number}@school.example" for number in range(size)],
    ]
    columns = [range(1, size + 1), names, *chance.sample(facts, chance.randint(0, 3))]
    header, rows = (
        [word(chance) for _ in columns],
        [list(row) for row in zip(*columns, strict=True)],
    )
    layout = chance.choice([_table, _turned, _cell_a_line, _spaced, _grid, _folded, _two_rows])
    return names, layout(chance, header, rows)


def _table(chance, header, rows):
    if chance.random() < 0.3:
        rows = [[number, f"{name} ({word(chance, 2)})", *rest] for number, name, *rest in rows]
    under_header = [["", word(chance, 4)]] * chance.randint(0, 1)
    title = [[f"{word(chance)} {word(chance)} 2026"], []] * chance.randint(0, 1)
    footer = [[], ["", word(chance, 4), len(rows)]] * chance.randint(0, 1)
    return as_file(chance, [*title, header, *under_header, *rows, *footer])


def _turned(chance, header, rows):
    return as_file(chance, on_its_side([header, *rows]))


def _cell_a_line(chance, header, rows):
    cells = (str(cell) for row in [header] * chance.randint(0, 1) + rows for cell in row)
    return chance.choice(["\n", "\n\n"]).join(cells)


def _spaced(chance, header, rows):
    footer = [[word(chance), "1/1"]] * chance.randint(0, 1)
    return "\n".join(" ".join(map(str, row)) for row in [[word(chance)], header, *rows, *footer])


def _grid(chance, _header, rows):
    cells, width = [f"{number}. {name}" for number, name, *_ in rows], chance.randint(2, 6)
    lines = (cells[at : at + width] for at in range(0, len(cells), width))
    return as_file(chance, [[word(chance)], *lines])


def _folded(chance, header, rows):
    half = (len(rows) + 1) // 2
    pairs = zip_longest([header, *rows[:half]], [header, *rows[half:]], fillvalue=[])
    return as_file(chance, [[*left, *right] for left, right in pairs])


def _two_rows(chance, header, rows):
    second = [["", f"{chance.randint(1, 99)} {word(chance)} {word(chance, 2)}"] for _ in rows]
    body = [row for pair in zip(rows, second, strict=True) for row in pair]
    return as_file(chance, [header, ["", word(chance)], *body])


def some_sheet(chance, players, rows, totals):
    """A file of a game, with rows and columns that are neither turns nor players."""
    header, rows = list(players), [list(row) for row in rows]
    labels = chance.choice([None, "{}", "{}.", word(chance) + " {}"])
    below = [totals] * chance.randint(0, 1)
    if below and labels and chance.random() < 0.4:
        below.append([1 + sum(other < total for other in totals) for total in totals])
    if chance.random() < 0.3:
        header.append(word(chance))
        rows = [[*row, chance.choice(players)] for row in rows]
    if labels:
        header.insert(0, word(chance))
        rows = [[labels.format(number), *row] for number, row in enumerate(rows, start=1)]
        below = [[word(chance), *row] for row in below]
    table = [header, *rows, *below]
    return as_file(chance, on_its_side(table) if labels and chance.random() < 0.3 else table)


def some_match(chance):
    players = [word(chance) for _ in range(chance.randint(2, 6))]
    rows = [[chance.randint(0, 28) for _ in players] for _ in range(chance.randint(3, 8))]
    totals = [sum(hands) for hands in zip(*rows, strict=True)]
    if chance.random() < 0.2:
        rows = on_its_side(map(accumulate, on_its_side(rows)))
    return list(zip(players, totals, strict=True)), some_sheet(chance, players, rows, totals)


def some_game(chance):
    players = [word(chance) for _ in range(chance.randint(3, 8))]
    turns = tuple(tuple(chance.randrange(8) for _ in players) for _ in range(chance.randint(3, 8)))
    totals = list(play_sheet(DIAL, range(len(players)), turns, now=0)[0].totals.values())
    written = chance.choice(
        [range(1, 9), *([it.word[code] for it in DIAL.moods] for code in ("en", "ko"))]
    )
    rows = [[written[mood] for mood in turn] for turn in turns]
    return (tuple(players), turns), some_sheet(chance, players, rows, totals)


def written(make):
    def write(chance):
        known, rows = make(chance)
        return known, as_file(chance, rows)

    return write


@pytest.mark.parametrize(
    ("write", "read", "least_unasked"),
    [
        (some_class, read_class, 0.6),
        (some_match, read_match, 0.9),
        (some_game, read_game, 0.7),
        (written(odd_list), read_class, 0.9),
        # A second game and a column without feelings, which must be asked about, are common here.
        (written(odd_match), read_match, 0.65),
        (written(odd_game), read_game, 0.5),
    ],
    ids=["class", "match", "game", "odd class", "odd match", "odd game"],
)
def test_a_file_gives_the_right_result_or_a_question_that_leads_to_it(write, read, least_unasked):
    unasked = 0
    for seed in sorted({*range(FILES), *ONCE_MISREAD}):
        known, text = write(Random(seed))
        tables = read_grids(text.encode(), "file.csv")
        assert known in results(read, tables, Choices()), f"seed {seed}:\n{text}"
        unasked += read(tables, Choices()) == known
    assert unasked >= least_unasked * FILES
