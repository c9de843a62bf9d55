"""Which rows are turns or rounds. A row that follows from those above it is neither."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import add, sub

from core.files.shapes import number_in
from core.files.sheet.model import LineVerdict, SheetRules, is_total_word

TOTAL, SUMMARY, NO_TURN = LineVerdict("total"), LineVerdict("summary"), LineVerdict("no_turn")
_FIGURE = re.compile(r"=?(\d{1,6}([.,]\d+)?) ?[^\W\d]{0,6}\.?")  # 14, 7.5, 14점, 2nd


@dataclass(frozen=True)
class SheetRow:
    number: int  # in the grid that is being read
    label: str
    cells: tuple[str, ...]  # one a player, "" where empty

    @property
    def figures(self) -> list[float | None]:
        found = map(_FIGURE.fullmatch, self.cells)
        return [float(each[1].replace(",", ".")) if each else None for each in found]


class RunningSums:
    """Goes down a sheet, adding up the rows that count and holding the others against the sums."""

    def __init__(
        self, rows: Sequence[SheetRow], players: Sequence[str], scoring: SheetRules
    ) -> None:
        self._rows, self._players, self._scoring = rows, players, scoring
        self._counted = _counted(rows)
        self._last_counted = max(self._counted, default=0)
        self._totals = self._at_last_total = [0] * len(players)
        self._scored: list[SheetRow] = []
        self._follows_total = False

    def verdicts(self, picks: Mapping[int, bool | None]) -> dict[int, LineVerdict | None]:
        """Judge each row, by its number. One that is scored has no verdict."""
        verdicts: dict[int, LineVerdict | None] = {}
        for row in self._rows:
            picked = picks[row.number]
            verdict = (
                self._judge(row) if picked is None else None if picked else LineVerdict("picked")
            )
            verdicts[row.number] = verdict
            if verdict is None:
                points = self._scoring.points(row.cells, len(self._scored))
                self._totals = list(map(add, self._totals, points))
                self._scored.append(row)
                self._follows_total = False
            elif verdict.reason in ("total", "wrong_total"):
                self._at_last_total, self._follows_total = self._totals, True
        return verdicts

    def _judge(self, row: SheetRow) -> LineVerdict | None:
        is_last = row is self._rows[-1]
        if row.number in self._counted:
            is_suspect = is_last and len(self._scored) > 2 and row.figures == self._totals
            return LineVerdict("counted_total", is_doubt=True) if is_suspect else None
        is_called_total = is_total_word(row.label) or is_total_word(row.cells[0])
        stands_out = is_called_total or bool(self._counted)
        if row is self._rows[0] and self._underlines_header(row):
            return NO_TURN
        if not any(row.cells[is_total_word(row.cells[0]) :]):
            return NO_TURN if is_called_total or self._is_interlude(row) else None
        if self._is_total(row, stands_out):
            return TOTAL
        if is_called_total or self._is_nearly_total(row):
            return LineVerdict("wrong_total", is_doubt=True, points=self._totals)
        return self._judge_other(row)

    def _judge_other(self, row: SheetRow) -> LineVerdict | None:
        filled = [cell for cell in row.cells if re.search(r"\w", cell)]
        has_entries = any(map(self._scoring.is_score, filled))
        is_below = self._follows_total and row.number > self._last_counted
        is_named_apart = bool(self._counted) and bool(re.search(r"[^\W\d]", row.label))
        if (is_below or is_named_apart) and self._is_summary(row):
            return SUMMARY
        if filled and not has_entries:
            repeats = len(filled) - len(set(filled))  # "Hand, Sum, Hand, Sum" under the names
            is_subheading = not self._scored and repeats > (0 if self._counted else 1)
            is_remark = set(filled) <= set(self._players) or (is_subheading and not row.label)
            return NO_TURN if is_below or is_named_apart or is_remark else None
        if is_below and row.label and self._counted:
            return SUMMARY
        is_odd = is_named_apart or is_below or self._is_odd_one_out(row)
        return LineVerdict("odd", is_doubt=True) if is_odd else None

    def _is_total(self, row: SheetRow, stands_out: bool) -> bool:
        figures = row.figures
        if not self._scored:  # some sheets keep their totals on top
            return (stands_out or len(self._rows) > 3) and figures == self._sums_below(row)
        if not stands_out and (len(self._scored) < 2 or not any(self._totals)):
            return False
        since = list(map(sub, self._totals, self._at_last_total))
        is_partial = stands_out and None in figures
        return any(
            _agreeing(figures, sums) == len(figures) - is_partial * figures.count(None) > 0
            for sums in ([self._totals, since] if stands_out else [self._totals])
        )

    def _sums_below(self, top: SheetRow) -> list[int] | None:
        if top is not self._rows[0] or None in top.figures:
            return None
        below = [row for row in self._rows[1:] if any(row.cells)]
        points = [self._scoring.points(row.cells, at) for at, row in enumerate(below)]
        return [sum(column) for column in zip(*points, strict=True)]

    def _is_nearly_total(self, row: SheetRow) -> bool:
        """Whether a row is the totals with a slip in them."""
        is_at_end = row is self._rows[-1] or (self._counted and row.label)
        if len(self._scored) < 2 or not is_at_end:
            return False
        telling = [total or None for total in self._totals]  # zeros agree by chance
        agreeing = _agreeing(row.figures, telling)
        return agreeing >= max(len(telling) / 2, 1 if self._counted else 2)

    def _is_summary(self, row: SheetRow) -> bool:
        """Whether a row holds the ranks or the averages."""
        figures, totals = row.figures, self._totals
        if not self._scored or None in figures:
            return False
        ranks = (
            [1 + sum(sign * other < sign * total for other in among) for total in totals]
            for sign in (1, -1)
            for among in (totals, set(totals))
        )
        errors = (
            abs((figure or 0) - total / len(self._scored))
            for figure, total in zip(figures, totals, strict=True)
        )
        return any(figures == each for each in ranks) or (
            len(self._scored) > 1 and max(errors) <= 0.5
        )

    def _is_odd_one_out(self, row: SheetRow) -> bool:
        """Whether the last row has only numbers, where all before it have words."""
        if row is not self._rows[-1] or len(self._scored) < 2 or None in row.figures:
            return False
        is_wordy = not any(cell[:1].isdigit() for each in self._scored for cell in each.cells)
        return is_wordy and self._scoring.highest_hand is None

    def _underlines_header(self, row: SheetRow) -> bool:
        """Whether a row of dashes or zeros is a ruled line, or stands before turn 1."""
        cells = (row.label, *row.cells)
        is_before_first = number_in(next(iter(self._counted.values()), "")) == 1
        is_ruled = all("---" in cell for cell in row.cells)
        return (is_ruled or is_before_first) and (
            not re.search(r"\w", "".join(cells)) or set(row.cells) == {"0"}
        )

    def _is_interlude(self, row: SheetRow) -> bool:
        """Whether a row such as "Break" stands where the count leaves no room for a void turn."""
        if not (self._counted and re.search(r"\w", row.label)):
            return False
        after = next((label for at, label in self._counted.items() if at > row.number), "")
        before = number_in(self._scored[-1].label) if self._scored else 0
        return before is not None and number_in(after) in (1, before + 1)


def _agreeing(figures: Sequence[float | None], sums: Sequence[int | None]) -> int:
    return sum(a is not None and a == b for a, b in zip(figures, sums, strict=True))


def _counted(rows: Sequence[SheetRow]) -> dict[int, str]:
    """The labels that go on counting, by row: 1, 2, 3 or 1st, 2nd, but not "After 2"."""
    counted: dict[int, str] = {}
    pattern, highest = "", 0
    for row in rows:
        if re.search(r"\d", row.label):
            own, number = re.sub(r"\d+", "0", row.label), number_in(row.label) or 0
            pattern = pattern or own
            if own == pattern or number == highest + 1:
                counted[row.number], highest = row.label, number
    return counted


def keeps_running_totals(rows: Sequence[SheetRow], scoring: SheetRules) -> bool | None:
    """Whether each cell is the total so far, and not a hand. None if it could be either."""
    counted = _counted(rows)
    filled = [row for row in rows if any(row.cells)]
    rounds = [row for row in filled if row.number in counted] or [
        row for row in filled if not is_total_word(row.label)
    ]
    below = [row.figures for row in filled if rounds and row.number > rounds[-1].number]
    if scoring.highest_hand is None or len(rounds) < 2:
        return False
    if not all(cell.isdecimal() or not re.search(r"\d", cell) for r in rounds for cell in r.cells):
        return False
    by_player = zip(*(row.figures for row in rounds), strict=True)
    columns = [[figure for figure in each if figure is not None] for each in by_player]
    steps = [b - a for column in columns for a, b in pairwise([0, *column])]
    if not all(columns) or not all(0 <= step <= scoring.highest_hand for step in steps):
        return False
    sums = [sum(column) for column in columns]
    if sums in below or (len(rounds) > 2 and not counted and sums == _twice(rounds[-1])):
        return False
    if [column[-1] for column in columns] in below:
        return True
    if len(rounds) < 3 or 2 * sum(column[0] < column[-1] for column in columns) <= len(columns):
        return False
    too_high = sum(figure > scoring.highest_hand for column in columns for figure in column)
    is_repeated = not counted and rounds[-1].cells == rounds[-2].cells
    return True if too_high > 1 and not is_repeated else None


def _twice(row: SheetRow) -> list[float]:
    """What the columns add up to if this row is the sum of the others."""
    return [2 * (figure or 0) for figure in row.figures]


def as_hands(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Turn running totals into hands. Rows that repeat the last totals stay, to be checked."""
    counted, hands = _counted(rows), []
    so_far = dict.fromkeys(range(len(rows[0].cells)), 0)
    for row in rows:
        is_repeated = row.figures == list(so_far.values())
        is_round = row.number in counted if counted else not (is_repeated and row is rows[-1])
        cells = list(row.cells)
        for seat, cell in enumerate(row.cells):
            if is_round and cell.isdecimal() and not is_total_word(row.label):
                cells[seat], so_far[seat] = str(int(cell) - so_far[seat]), int(cell)
        hands.append(SheetRow(row.number, row.label, tuple(cells)))
    return hands
