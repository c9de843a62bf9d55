"""Lines of text that were a table's rows, as when a list is copied out of a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from core.files.grid import Grid, Row
from core.files.roster import cells
from core.files.roster.words import column_kind, is_cjk, is_one_of

_SPELLED_DATE = re.compile(
    r"(?<= )(\d\d?\.? (de )?[^\W\d]+\.?( de)?|[A-Z][a-z]{2,8}\.? \d\d?,) \d{4}\b"
)
_HALVES = re.compile(r"([^\d:&]{2,60}?)( [-–&/]|:) ([^\d:&]{2,60})")
_LONGEST_LINE = 300
_SAMPLE_LINES = 100
_MOST_TAGS = 3  # columns of a few repeated words after the name


def with_whole_lines(grid: Grid) -> Grid:
    """Undo the split at commas, where they stand inside each line's one name."""
    split = [row.cells for row in grid.rows if len(row.filled) > 1]
    if grid.separator != ", " or not split or any(map(column_kind, split[0][:9])):
        return grid
    lines = tuple(Row(row.number, (", ".join(row.filled.values()),)) for row in grid.rows)
    parts = [[cell for cell in row if cell and not cells.is_suffix(cell)] for row in split]
    if all(len(row) == 1 for row in parts):  # Sam King, Jr.
        return replace(grid, rows=lines, separator="")
    pairs = [row for row in parts if len(row) == 2]
    if 2 * len(pairs) <= max(2, len(split)) or max(map(len, split)) > 4:
        return grid
    if any(cells.is_value(cells.bare(cell, coded=True)) for row in pairs for cell in row):
        return grid
    has_values = all(re.search(r"\d", " ".join(row)) for row in pairs[len(pairs) > 2 :])
    is_pairs = len(pairs) == len(split) and parts == list(map(list, split))
    left, right = ([cells.bare(row[at], coded=True) for row in pairs] for at in (0, 1))
    are_two_pupils = any(cells.is_numbered(row[1]) for row in pairs) or (
        not has_values
        and (cells.share_of_given_names(left) > 0.6 or cells.are_whole_names(left + right))
    )
    if are_two_pupils or (is_pairs and not has_values and 2 * len(split) > len(grid.rows)):
        return grid
    return replace(grid, rows=lines, separator="")


def in_halves(grid: Grid) -> Grid:
    """Split lines such as `Mia Roth & Leo Ho` or `Mia Roth: flute`, if most are like that."""
    found = [_HALVES.fullmatch(row.cells[0]) if len(row.cells) == 1 else None for row in grid.rows]
    pairs = [(it[1], it[3]) for it in found if it and cells.are_whole_names([it[1]])]
    left, right = ({pair[at] for pair in pairs} for at in (0, 1))
    is_remark = any(it and it[2] != ":" for it in found) and not cells.are_whole_names([*right])
    if is_remark or len(left) < max(3, 0.7 * len(found)):
        return grid
    rows = (
        Row(row.number, (it[1], it[3])) if it else row
        for row, it in zip(grid.rows, found, strict=True)
    )
    return replace(grid, rows=tuple(rows), separator="")


def in_columns(grid: Grid) -> Grid | None:
    """Split a list's lines into cells, if most hold more than a list number and a name."""
    lines = {row.number: _words(row.cells[-1]) for row in grid.rows}
    listed = [words for words in lines.values() if not cells.is_title(" ".join(words[:5]))]
    with_values = [words for words in listed if any(map(_is_field, words))]
    tags = tags_in(with_values if 2 * len(with_values) >= len(listed) else listed)
    split = {number: _cells(words, tags) for number, words in lines.items()}
    kinds = {number: _start(line) for number, line in split.items()}
    usual, count = Counter(kinds.values()).most_common(1)[0]
    alike = [split[number] for number, kind in kinds.items() if kind == usual]
    if count < 2 or 3 * count < len(lines) or not _are_records(alike):
        return None
    rows = [
        Row(row.number, tuple(split[row.number]))
        if kinds[row.number] == usual and _is_record(row, split[row.number], alike)
        else row
        for row in grid.rows
    ]
    return replace(grid, rows=tuple(_with_header(rows, alike[-1])), separator="")


def _words(line: str) -> list[str]:
    """Split a line at its spaces, but keep together 3 Feb 2016, and what stands in brackets."""
    line = cells.spaced(line[:_LONGEST_LINE])
    line = _SPELLED_DATE.sub(lambda date: date[0].replace(" ", "-"), line)
    return re.findall(r"(?:\([^()]*\)|\S)+", line)


def _is_field(word: str) -> bool:
    return bool(re.search(r"[\d@]", word.partition("(")[0]))


def _cells(words: Sequence[str], tags: set[str]) -> list[str]:
    """Make a cell of each value or tag, and one of each run of other words."""
    found: list[str] = []
    for is_alone, grouped in groupby(words, lambda word: _is_field(word) or word in tags):
        run = list(grouped)
        found += run if is_alone else [" ".join(run).strip("-–/|: ")]
    return [cell for cell in found if cell]


def _start(line: Sequence[str]) -> tuple[int, bool]:
    """How many values a line begins with, and whether it has words after them."""
    first_word = next((at for at, cell in enumerate(line) if not _is_field(cell)), len(line))
    return first_word, first_word < len(line) and len(line) > 1


def _are_records(lines: Sequence[Sequence[str]]) -> bool:
    """Whether lines hold a name and more. `1. Mia`, `Sam 2` and `Pupil 101` are names."""
    if 2 * sum(len(line) > 2 or not _is_short(line) for line in lines) <= len(lines):
        return False
    words = Counter(cell for line in lines for cell in set(line) if cells.shape(cell) == "words")
    return sum(count == 1 for count in words.values()) >= len(lines) / 2


def _is_short(line: Sequence[str]) -> bool:
    return len(line) < 2 or cells.shape(line[0]) == "number" or bool(re.fullmatch(r"\d", line[1]))


def _is_record(row: Row, line: Sequence[str], alike: Sequence[Sequence[str]]) -> bool:
    """Whether a line is one of the list's, and not a title that happens to begin like them."""
    is_usual = list(map(_is_field, line)) == list(map(_is_field, alike[len(alike) // 2]))
    return is_usual or not cells.is_caption(row.cells[-1])


def tags_in(lines: Sequence[Sequence[str]]) -> set[str]:
    """Find the words that stand for a column of a few values, such as M and F."""
    long = [words for words in lines[:_SAMPLE_LINES] if len(words) > 1]
    marks = [{word for word in words[1:] if cells.is_mark(word)} for words in long]
    tags: set[str] = set().union(*marks)
    is_varied = len({tag for tag in tags if len(tag) == 1}) > 2  # initials: Mia K, Leo T, Sam R
    if is_varied or sum(map(bool, marks)) <= max(1, len(lines[:_SAMPLE_LINES]) / 2):
        tags = set()
    for _ in range(_MOST_TAGS):
        runs = [run for words in long if (run := _first_run(words, tags))]
        last = Counter(run[-1] for run in runs if _is_whole_without_last(run))
        common = dict(last.most_common(3 if len(runs) > 8 else 2))
        has_values = all(_is_field(words[-1]) for words in long)
        least = 3 if has_values or all(len(it) < 3 and "." not in it for it in common) else 4
        if sum(common.values()) < max(least, len(last) + 1, 0.7 * len(runs), last.total() - 2):
            break
        tags |= common.keys()
    return tags


def _first_run(words: Sequence[str], tags: set[str]) -> list[str]:
    runs = (cell for cell in _cells(words, tags) if not _is_field(cell) and cell not in tags)
    return next(runs, "").split()


def _is_whole_without_last(run: Sequence[str]) -> bool:
    return len(run) > 2 or (len(run) == 2 and is_cjk(run[0]) and len(run[0]) > 2)


def _with_header(rows: list[Row], record: Sequence[str]) -> list[Row]:
    """Put the line above the records over their cells, if it has a word for each."""
    first = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    line = rows[first - 1].cells[-1] if first else ""
    words = line.split()[:30]
    known = sum(column_kind(word) is not None for word in words)
    if _is_family_first(words):
        name = next((at for at, cell in enumerate(record) if not _is_field(cell)), 0)
        rows[first:] = (_with_comma(row, name) for row in rows[first:])
    elif len(words) == len(record) and not re.search(r"\d", line) and known > 1:
        rows[first - 1] = Row(rows[first - 1].number, tuple(words))
    return rows


def _is_family_first(header: Sequence[str]) -> bool:
    kinds = [column_kind(word) for word in header if not is_one_of("fillers", word)]
    return "given" in kinds and bool({"family", "name"} & set(kinds[: kinds.index("given")]))


def _with_comma(row: Row, column: int) -> Row:
    """Mark where the given name begins. In three words or more that is a guess, and says so."""
    name = row.cell(column)
    if len(row.filled) < 2 or "," in name or is_cjk(name[:1]) or cells.capitals_last(name) != name:
        return row
    *family, given = name.split() or [""]
    is_sure = sum(not is_one_of("particles", word) for word in family) < 2
    marked = f"{' '.join(family)}, {given}" if is_sure else ", ".join([*family, given])
    return Row(row.number, (*row.cells[:column], marked.strip(", "), *row.cells[column + 1 :]))
