"""Bringing a sheet into the usual shape: one table, with a column for each player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from core.files.grid import Grid, Row, column_letter
from core.files.reading import Choices, Option, Question
from core.files.roster.cells import share_of_given_names
from core.files.shapes import counts
from core.files.sheet.header import WIDEST, count_entries, find_header
from core.files.sheet.model import SheetRules, is_total_word, plain
from core.language import Text
from core.language.text import Typed, message


def reshaped(
    grid: Grid, scoring: SheetRules, choices: Choices
) -> tuple[Grid, Text | Question | None]:
    """Reshape a grid, and say or ask what was done."""
    grid = _with_labels_apart(grid, scoring)
    if choices.layout == "as-is" or grid.width > WIDEST:
        return grid, None
    if edge := _side_table(grid.rows[:60], grid.width, scoring):
        rows = (Row(row.number, row.cells[:edge]) for row in grid.rows if any(row.cells[:edge]))
        note = message("sheet.assumed_side_table", column=column_letter(edge))
        return replace(grid, rows=tuple(rows)), note
    return _spread(grid, scoring, choices.column) or (grid, None)


def _with_labels_apart(grid: Grid, scoring: SheetRules) -> Grid:
    """Part the label from the first entry in typed lines such as `Ana: 7, 15, 2`."""
    if grid.separator != ", ":
        return grid
    rows = (
        Row(row.number, (label, first, *row.cells[1:])) if scoring.is_score(first) else row
        for row in grid.rows
        for label, _, first in [row.cells[0].partition(": ")]
    )
    return replace(grid, rows=tuple(rows))


def _side_table(rows: Sequence[Row], width: int, scoring: SheetRules) -> int | None:
    """Find where a table of results begins, which names the players again beside the scores."""
    columns = [{row.cell(at) for row in rows} - {""} for at in range(width)]
    scored = [at for at, it in enumerate(columns) if any(map(scoring.is_score, map(plain, it)))]
    words = [{c for c in each if c[0].isalpha() and not scoring.is_score(c)} for each in columns]
    for at in range(min(scored[1:], default=width) + 1, width):
        again = words[at] & set().union(*words[:at]) - set().union(*words[at + 1 :])
        gaps = [gap for gap in range(at - 2, at) if gap > scored[1] and not columns[gap]]
        if len(again) > max(1, len(words[at]) / 2) and (gaps or scored[-1] > at):
            return gaps[-1] + 1 if gaps else at
    return None


def _spread(grid: Grid, scoring: SheetRules, chosen: str) -> tuple[Grid, Text | Question] | None:
    """Set the players side by side, where each of them has a row in every round."""
    if (header := find_header(grid, scoring)) is None:
        return None
    below = (row for row in grid.rows if row.number > header.number and count_entries(row, scoring))
    body = [row for row in below if not any(map(is_total_word, row.cells[:2]))]
    columns = {at: [plain(row.cell(at)) for row in body] for at in header.filled}
    # A name or a round's label may stand only in the first of its rows.
    labels = {at: _filled_down(cells) for at, cells in columns.items()}
    who = next((at for at, cells in labels.items() if _are_players(cells, header, scoring)), None)
    if who is None or len(set(columns[who])) > WIDEST:
        return None
    names = labels.pop(who)
    found = ((at, cells) for at, cells in labels.items() if _are_rounds(cells, names))
    when, rounds = next(found, (-1, None))
    rounds = rounds or [str(names[: at + 1].count(name)) for at, name in enumerate(names)]
    values = [
        at
        for at, cells in columns.items()
        if at > max(who, when) and 2 * sum(map(scoring.is_score, cells)) > len(cells)
    ]
    are_seats = share_of_given_names([header.cells[at] for at in values]) > 0
    if not values or are_seats or (when < 0 and len(values) > 2):
        return None
    value = next((at for at in values if column_letter(at) == chosen.upper()), values[0])
    players = list(dict.fromkeys(names))
    rows = {"": Row(header.number, ("", *players))}
    for row, label, name in zip(body, rounds, names, strict=True):
        own = rows.get(label) or Row(row.number, (label * (when >= 0), *[""] * len(players)))
        at = players.index(name) + 1
        rows[label] = Row(own.number, (*own.cells[:at], row.cell(value), *own.cells[at + 1 :]))
    grid = replace(grid, rows=tuple(rows.values()), separator="")
    if len(values) == 1 or column_letter(value) == chosen.upper():
        return grid, message("sheet.assumed_spread", title=header.cells[value])
    answers = [Option("column", column_letter(at), Typed(header.cells[at])) for at in values]
    answers.append(Option("layout", "as-is", message("sheet.all_players")))
    return grid, Question(message("sheet.ask_column"), tuple(answers))


def _filled_down(cells: list[str]) -> list[str]:
    return list(accumulate(cells, lambda above, cell: cell or above, initial=""))[1:]


def _are_players(cells: Sequence[str], header: Row, scoring: SheetRules) -> bool:
    """Whether a few names come again and again. A dealer's would also be in the header."""
    rows = Counter(cells)
    are_even = 1 < len(rows) < len(cells) - 1 and 2 * min(rows.values()) >= max(rows.values())
    are_names = all(it[:1].isalpha() and not scoring.is_score(it) for it in rows)
    are_rounds = counts(list(rows)) and cells[0] == cells[1]
    return are_even and are_names and not are_rounds and rows.keys().isdisjoint(header.cells)


def _are_rounds(labels: Sequence[str], names: Sequence[str]) -> bool:
    """Whether labels count up, and give each player one row."""
    different = list(dict.fromkeys(labels))
    is_full = len(different) * len(set(names)) <= 1.5 * len(names)
    return counts(different) and is_full and len(set(zip(labels, names, strict=True))) == len(names)
