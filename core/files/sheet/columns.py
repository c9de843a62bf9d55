"""Which columns are players', and which label the rows or stand beside the scores."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from core.files.grid import Row
from core.files.roster.cells import share_of_given_names
from core.files.shapes import counts, has_date
from core.files.sheet.header import WIDEST, count_entries
from core.files.sheet.model import (
    LineVerdict,
    SheetRules,
    is_aside_word,
    is_label_word,
    is_total_word,
    plain,
)

LABEL, ASIDE, SUMS = LineVerdict("label"), LineVerdict("aside"), LineVerdict("sums")
_MAY_COUNT, _UNLIKE = LineVerdict("counts", is_doubt=True), LineVerdict("unlike", is_doubt=True)
_SAMPLE_ROWS = 60


class Columns:
    """The columns under a header, each judged by its cells and by those beside it."""

    def __init__(self, header: Row, body: Sequence[Row], scoring: SheetRules) -> None:
        self._header, self._scoring = header, scoring
        rows = [row for row in body[:_SAMPLE_ROWS] if len(row.filled) > 1]
        self._rows = [row for row in rows if count_entries(row, scoring) > 1] or rows
        filled = {at for row in (header, *rows) for at in row.filled if at < WIDEST}
        self._cells = {at: [plain(row.cell(at)) for row in self._rows] for at in sorted(filled)}
        self._all_rows = body[:_SAMPLE_ROWS]

    def verdicts(self) -> dict[int, LineVerdict | None]:
        """Judge each column. A player's has no verdict."""
        verdicts = {at: self._by_header(at) for at in self._cells}
        labels = (self._by_words, self._by_count, self._by_words)  # one may stand behind another
        for judge in (*labels, self._by_entries, self._by_sums):
            for at in self._cells:
                seats = [each for each, verdict in verdicts.items() if verdict is None]
                if at in seats and len(seats) > self._scoring.fewest_players:
                    verdicts[at] = judge(at, [each for each in seats if each != at])
        for at, beside in pairwise(self._cells):
            if verdicts[beside] == LABEL and len(set(self._cells[at])) == 1:  # a title, a table
                verdicts[at] = ASIDE
        return verdicts

    def _by_header(self, at: int) -> LineVerdict | None:
        title, named = self._header.cell(at), self._header.filled
        if at < min(named) or is_label_word(title):
            return LABEL
        if is_total_word(title):
            return SUMS
        is_apart = any(left not in self._cells for left in range(min(named), at))
        if is_apart and (not title or title in self._header.cells[:at]):
            return _UNLIKE if self._entries(at) else ASIDE
        return ASIDE if is_aside_word(title) else None

    def _entries(self, at: int) -> list[str]:
        return [cell for cell in self._cells[at] if self._scoring.is_score(cell)]

    def _has_given_name(self, at: int) -> bool:
        return share_of_given_names([self._header.cell(at)]) > 0

    def _numbers(self, at: int) -> list[str]:
        """A column's numbers, also in rows that hold nothing else."""
        cells = (plain(row.cell(at)).rstrip(".") for row in self._all_rows)
        return [cell for cell in cells if cell.isdecimal()]

    def _by_count(self, at: int, others: Sequence[int]) -> LineVerdict | None:
        """A column that counts 1, 2, 3 is a label. A player may score 1 and then 2."""
        numbers = self._numbers(at)
        steps = [int(b) == int(a) + 1 or (b == "1" and int(a) > 2) for a, b in pairwise(numbers)]
        is_first = at < others[0]
        if not steps or any(self._numbers(other) == numbers for other in others):
            return None
        if not all(steps):
            is_nearly = numbers[0] == "1" and sum(steps) >= max(2, 0.6 * len(steps))
            is_nearly |= len(numbers) > 2 and counts(sorted(numbers, key=int)) and "1" in numbers
            is_nearly &= not any(counts(self._numbers(left)) for left in range(at))
            return _MAY_COUNT if is_first and is_nearly and not self._has_given_name(at) else None
        labels = (row.cell(at) for row in self._all_rows if len(row.filled) > 2)
        has_word = any(cell[:1].isalpha() and not self._scoring.is_score(cell) for cell in labels)
        if is_first and has_word and numbers[0] == "1" and not self._has_given_name(at):
            return LABEL  # a word such as "Result" stands where a player's total would
        strength = len(numbers) + (numbers[0] == "1") + is_first - 2 * self._has_given_name(at)
        if strength > 4:
            return LABEL
        return _MAY_COUNT if strength == 4 else None

    def _are_words(self, columns: Sequence[int]) -> bool:
        """Whether most of these columns, and so the players', have their moods written out."""
        wordy = [at for at in columns if any(not cell[0].isdigit() for cell in self._entries(at))]
        return len(wordy) >= max(self._scoring.fewest_players, len(columns) / 2)

    def _written(self, at: int) -> list[str]:
        return [cell for cell in self._cells[at] if re.search(r"\w", cell)]

    def _by_words(self, at: int, others: Sequence[int]) -> LineVerdict | None:
        """A column of names, dates or remarks is no player's."""
        cells, is_outside = self._written(at), not others[0] < at < others[-1]
        if self._has_given_name(at) or self._entries(at) or any(map(str.isdigit, cells)):
            return None
        if not cells:
            is_unused = len(self._rows) > 2 and is_outside and not any(self._cells[at])
            return ASIDE if not self._header.cell(at) else _UNLIKE if is_unused else None
        names = {self._header.cell(other).casefold() for other in others}
        if all(names & {cell.casefold(), *re.split(r"\W+", cell.casefold())} for cell in cells):
            return ASIDE
        return self._by_strange_cells(at, cells, others) if is_outside else None

    def _by_entries(self, at: int, others: Sequence[int]) -> LineVerdict | None:
        """A column of numbers among words may be the cards', or a player's points."""
        cells = self._written(at)
        if at > others[-1] and any(re.fullmatch(r"\d+[.,]\d+", it) for it in cells):  # a mean
            return _UNLIKE
        if self._has_given_name(at) or not cells or not all(map(str.isdigit, cells)):
            return None
        if len(cells) > len(self._entries(at)) + 1 and self._scoring.highest_hand is None:
            return ASIDE
        return _UNLIKE if (len(cells) > 1 or len(others) > 2) and self._are_words(others) else None

    def _by_strange_cells(
        self, at: int, cells: Sequence[str], others: Sequence[int]
    ) -> LineVerdict | None:
        """Judge an outer column with no entry in it, which may be a player's, badly typed."""
        verdict = LABEL if at < others[0] else ASIDE
        if all(has_date(cell) or re.fullmatch(r"\d\d?:\d\d.*|\D+\d+", cell) for cell in cells):
            return verdict
        if at < others[0] and counts(cells[:2]) and not cells[0].isdigit():
            return LABEL
        if len(self._rows) < 2:
            return None
        if self._scoring.highest_hand is not None:
            return _UNLIKE if any(cell[0].isdigit() for cell in cells) else verdict
        return verdict if 2 * sum(" " in cell for cell in cells) >= len(cells) else _UNLIKE

    def _by_sums(self, at: int, others: Sequence[int]) -> LineVerdict | None:
        """A column that follows from the others is their sum, their best, or a running total."""
        if self._scoring.highest_hand is None or len(self._rows) < 2:
            return None
        own, points = self._points(at), {other: self._points(other) for other in others}
        title = self._header.cell(at)
        is_unnamed = not title or self._header.cells.count(title) > 1
        if len(own) > 1 and own == list(accumulate(points.get(at - 1, ())))[: len(own)]:
            return SUMS if is_unnamed or len(own) > 2 else _UNLIKE
        if self._has_given_name(at) or others[0] < at < others[-1]:
            return None
        if _follows_from(own, points):
            return SUMS if len(own) > 2 else _UNLIKE
        if self._lacks_total(at, others):
            return ASIDE
        return _UNLIKE if len(own) > 3 and len(set(own)) == 1 else None

    def _points(self, at: int) -> list[int]:
        """A column's points, down to its first empty cell."""
        cells = [*self._cells[at], ""]
        cells = cells[: cells.index("")]
        return [int(c) if c.isdecimal() else self._scoring.points([c], 0)[0] for c in cells]

    def _lacks_total(self, at: int, others: Sequence[int]) -> bool:
        """Whether the sheet adds up every column but this one."""
        columns = [self._points(other) for other in others]
        are_summed = all(len(each) > 2 and each[-1] == sum(each[:-1]) for each in columns)
        return are_summed and not self._cells[at][-1]


def _follows_from(own: Sequence[int], others: Mapping[int, Sequence[int]]) -> bool:
    """Whether each row has the others' sum, least or most. A last row of totals need not."""
    rows = list(zip(*others.values(), strict=False))
    checked = len(own) - (len(own) > 3)
    results = ([combine(row) for row in rows[:checked]] for combine in (sum, min, max))
    return len(set(own)) > 1 and any(own[:checked] == result for result in results)
