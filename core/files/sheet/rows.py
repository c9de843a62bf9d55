"""What each row under a header is: a turn, or something that the table itself explains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from core.engine.rules import ranks
from core.files.shapes import number_in
from core.files.sheet.cells import Account, SheetRules, is_total_word, whole_numbers

_ODD = Account("odd", is_doubt=True)


class SheetRow(NamedTuple):
    number: int
    label: str
    cells: tuple[str, ...]  # one a player


def games(
    rows: Sequence[SheetRow], header: SheetRow, rules: SheetRules
) -> Iterator[list[SheetRow]]:
    """Cut the rows wherever another game may begin. Each part has its own header first.

    A header that comes again while the numbers go on is a new page, whose players may have moved.
    """
    part, order, last = [header], list(range(len(header.cells))), None
    step = -1 if _numbers(rows)[:1] > _numbers(rows)[1:2] > [] else 1
    for at, row in enumerate(rows):
        if _is_header(row, rules, header):
            following = _numbers(rows[at + 1 : at + 4])[:1]
            theirs, ours = ([cell.casefold() for cell in it.cells] for it in (row, part[0]))
            if sorted(theirs) == sorted(ours) and last is not None and following == [last + step]:
                order = (
                    order
                    if theirs == ours and len({*ours}) < len(ours)
                    else [theirs.index(name) for name in ours]
                )
                part.append(row._replace(label="", cells=("",) * len(order)))
                continue
            yield part
            part, order, last = [row], sorted(order), None
            continue
        number = number_in(row.label) if any(map(rules.is_score, row.cells)) else None
        if number == 1 and step == 1 and (last or 0) > 1:
            yield part
            part = [part[0]._replace(number=row.number)]
        last = last if number is None else number
        part.append(row._replace(cells=tuple(row.cells[seat] for seat in order)))
    yield part


@dataclass
class Ledger:
    """Goes down one game's rows, and keeps the sums that a row of totals would have to match."""

    rules: SheetRules
    players: Sequence[str]
    is_running: bool = False  # each cell is the total so far
    turns: list[SheetRow] = field(default_factory=list)
    accounts: dict[int, Account] = field(default_factory=dict)
    _sums: list[list[int]] = field(default_factory=list)  # after each turn
    _marks: list[list[int]] = field(default_factory=list)  # at each row of totals
    _final: int = 0  # the highest number of a row

    def read(self, rows: Sequence[SheetRow], taken: set[int]) -> None:
        played = [row for row in rows if any(row.cells) and not is_total_word(row.label)]
        are_numbered = len(_numbers(played)) >= min(3, max(1, len(played) / 2))
        self._final = max(_numbers(played), default=0)
        for row in _in_order(rows, are_numbered):
            if row.number not in taken and (account := self._account(row, are_numbered)):
                self.accounts[row.number] = account
            else:
                self._add(row)
        while self.turns and not any(self.turns[-1].cells):
            self.accounts[self.turns.pop().number] = Account("no_turn")

    def _add(self, row: SheetRow) -> None:
        points, before = self.rules.points(row.cells, len(self.turns)), self._totals
        if self.is_running:
            self._sums.append(
                [
                    now if cell else was
                    for now, cell, was in zip(points, row.cells, before, strict=True)
                ]
            )
        else:
            self._sums.append([was + now for was, now in zip(before, points, strict=True)])
        self.turns.append(row)

    @property
    def _totals(self) -> list[int]:
        return self._sums[-1] if self._sums else [0] * len(self.players)

    def _account(self, row: SheetRow, are_numbered: bool) -> Account | None:
        number = None if is_total_word(row.label.rstrip("0123456789 ")) else number_in(row.label)
        last = number_in(self.turns[-1].label) if self.turns else None
        is_counted, filled = are_numbered and number is not None, list(filter(None, row.cells))
        if not filled:
            is_void = self.rules.is_score(row.label) if number is None else number > (last or 0)
            return None if is_void and (is_counted or number is None) else Account("no_turn")
        if not is_counted and all(map(self.rules.is_text, filled)):
            is_a_remark = len(filled) == 1 and (are_numbered or " " in filled[0])
            return Account("no_turn") if is_a_remark or {*filled} <= {*self.players} else _ODD
        numbers = whole_numbers(filled) if len(filled) == len(row.cells) else None
        if is_counted:
            may_sum_up = number == self._final and len(self.turns) > 1 and not self.is_running
            if may_sum_up and numbers == self._totals and any(self._totals):
                return Account("counted_total", is_doubt=True)
            return _ODD if number == last else None
        is_named = is_total_word(row.label) or are_numbered
        if numbers and self.turns and (account := self._summing_up(numbers, is_named)):
            return account
        if is_total_word(row.label):
            return Account("wrong_total", True, self._totals) if self.turns else Account("no_turn")
        if are_numbered and numbers and not any(numbers) and not self.turns:
            return Account("no_turn")
        return _ODD if are_numbered else None

    def _summing_up(self, numbers: list[int], is_named: bool) -> Account | None:
        totals = self._totals
        since = (
            [now - then for now, then in zip(totals, mark, strict=True)]
            for mark in self._marks[-1:]
        )
        if numbers in (totals, *since):
            is_sure = is_named or (
                len(self.turns) > 1 and self.rules.rules_out_chance(len(numbers) + 1)
            )
            if self.is_running and not is_named:
                return None
            self._marks.append(totals)
            return Account("total" if is_sure else "counted_total", not is_sure)
        sign = 1 if self.rules.highest_hand else -1
        places = ranks({seat: (sign * total,) for seat, total in enumerate(totals)})
        if self._marks[-1:] == [totals] and numbers == [
            places[seat] for seat in range(len(totals))
        ]:
            return Account("summary" if is_named else "odd", not is_named)
        agreeing = sum(number == total for number, total in zip(numbers, totals, strict=True))
        is_near = 2 * agreeing >= len(totals) and len(self.turns) > 1 and not self.is_running
        if is_near and (is_named or self.rules.highest_hand or agreeing >= max(3, len(totals) - 1)):
            return Account("wrong_total", True, totals)
        return _ODD if self._marks[-1:] == [totals] and not is_named else None


def never_falls(turns: Sequence[SheetRow]) -> bool:
    """Whether each player's numbers only rise, as running totals do."""
    columns = [
        whole_numbers([*filter(None, cells)])
        for cells in zip(*(row.cells for row in turns), strict=True)
    ]
    rises = (each is not None and each == sorted(each) for each in columns)
    return len(turns) > 1 and all(rises) and turns[0].cells != turns[-1].cells


def steps_between(turns: Sequence[SheetRow]) -> list[SheetRow]:
    """Turn running totals into hands. What is no number stays, to be refused by name."""
    hands, so_far = [], dict[int, int]()
    for row in turns:
        cells = list(row.cells)
        for seat, cell in enumerate(cells):
            if total := whole_numbers([cell]):
                cells[seat], so_far[seat] = str(total[0] - so_far.get(seat, 0)), total[0]
        hands.append(row._replace(cells=tuple(cells)))
    return hands


def _in_order(rows: Sequence[SheetRow], are_numbered: bool) -> list[SheetRow]:
    """Put the first turn first, and totals that stand on top last."""
    numbers = _numbers(rows) if are_numbered else []
    if numbers != sorted(numbers) and all(b == a + 1 for a, b in pairwise(sorted(numbers))):
        numbered = {number: row for row in rows if (number := number_in(row.label)) in numbers}
        others = [row for row in rows if row not in numbered.values()]
        return [*(numbered[number] for number in sorted(numbers)), *others]
    on_top = [row for row in rows[:1] if is_total_word(row.label)]
    return [*rows[len(on_top) :], *on_top]


def _numbers(rows: Sequence[SheetRow]) -> list[int]:
    return [
        number for row in rows if any(row.cells) and (number := number_in(row.label)) is not None
    ]


def _is_header(row: SheetRow, rules: SheetRules, first: SheetRow) -> bool:
    words = list(filter(None, row.cells))
    is_numbered = number_in(row.label) is not None and row.label != first.label
    return (
        len({*words}) > 1
        and all(map(rules.is_text, words))
        and not is_numbered
        and (row.label.casefold() == first.label.casefold() or len(words) == len(row.cells))
    )
