"""A sheet that has a row for each player in each round, set side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from core.files.grid import Grid, Row
from core.files.reading import Option, Question
from core.files.shapes import has_date, most, number_in
from core.files.sheet.cells import SheetRules, counts, is_label_word
from core.language.text import message

_MOST_PLAYERS = 8


def spread(grid: Grid, rules: SheetRules, chosen: str) -> tuple[Grid, Question | None] | None:
    """Give None for any other sheet. `chosen` is the scores' column, if the user has named it."""
    header, *body = [row for row in grid.rows if len(row.filled) > 1] or grid.rows[:1]
    naming = (
        at for at in header.filled if _takes_turns([it.cell(at) for it in body], header, rules)
    )
    if (who := next(naming, None)) is None:
        return None
    own: dict[str, list[Row]] = {}
    for name, row in zip(_filled_down([row.cell(who) for row in body]), body, strict=True):
        own.setdefault(name, []).append(row)

    def has_scores(at: int) -> bool:
        numbers = ([it.cell(at) for it in rows if number_in(it.cell(at))] for rows in own.values())
        is_label = is_label_word(header.cell(at)) or all(counts(it or ["1"]) for it in numbers)
        return not is_label and most(rules.is_score(row.cell(at)) for row in body)

    columns = list(filter(has_scores, header.filled))
    if not (columns := [at for at in columns if grid.letter(at) == chosen.upper()] or columns):
        return None
    labels, rows = [at for at in header.filled if at not in (who, *columns)], []
    for turn in zip_longest(*own.values(), fillvalue=Row(0, ())):
        label = next(filter(None, map(turn[0].cell, labels)), "")
        cells = (label, *(row.cell(columns[0]) for row in turn))
        rows.append(Row(max(row.number for row in turn), cells))
    # A hidden or struck cell puts its whole turn in doubt.
    unseen = frozenset(
        at._replace(
            row=next((row.number for row in rows if row.number >= (at.row or 0)), 0), column=1
        )
        for at in grid.unseen
        if at.column == columns[0]
    )
    result = replace(grid, rows=(Row(header.number, ("", *own)), *rows), unseen=unseen)
    if len(columns) == 1 and (chosen or len({*map(len, own.values())}) == 1):
        return result, None
    titles = {grid.letter(at): message("sheet.title", title=header.cell(at)) for at in columns}
    answers = (Option("column", letter, title) for letter, title in titles.items())
    as_is = Option("layout", "as-is", message("sheet.all_players"))
    return result, Question(message("sheet.ask_column"), (*answers, as_is))


def _takes_turns(cells: Sequence[str], header: Row, rules: SheetRules) -> bool:
    """Whether a column has the same few names again and again, and none of them heads a column."""
    names = Counter(_filled_down(cells))
    is_patchy = not all(cells) and sum(map(bool, cells)) > len(names)  # not filled, nor merged
    if is_patchy or not 1 < len(names) <= _MOST_PLAYERS:
        return False
    are_names = all(
        rules.is_text(it) and it not in header.cells and not has_date(it) for it in names
    )
    return are_names and min(names.values()) >= max(2, max(names.values()) - 1)


def _filled_down(cells: Sequence[str]) -> list[str]:
    """Give a merged cell's text to all its rows."""
    above = ""
    return [above := cell or above for cell in cells]
