"""What a game tells the sheet reader, and the words that explain a row or a column."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from core.files.shapes import number_in
from core.language import in_every_language

_LABEL = re.compile(
    r"((turn|round|hand|game)s?|턴|라운드|판|게임)? ?(no\.?|nr\.?|number|#|번호)?|차례|회차"
)
_TOTAL = re.compile(
    r"((grand |sub|final )?(totals?|score)|sum|[합소] ?계|총점|총계)( points| score)? ?:?"
)
_ASIDE = re.compile(
    r"(notes?|comments?|remarks?|card|date|비고|메모|날짜|(상황 ?)?카드)( ?(no\.?|#|번호))?"
)


@dataclass(frozen=True)
class SheetRules:
    is_score: Callable[[str], bool]  # whether a cell is a mood, or a hand
    points: Callable[[Sequence[str], int], Sequence[int]]  # of a row, after so many others
    highest_hand: int | None = None  # where a cell is itself the points
    role_words: Collection[str] = ()  # that head a column of players' names, which the game reads

    def is_text(self, cell: str) -> bool:
        return not self.is_score(cell) and bool(re.search(r"\w", cell)) and not cell.isdecimal()

    def rules_out_chance(self, cells: int) -> bool:
        """Whether so many scores could not fall into a given pattern but once in ten thousand."""
        return cells >= (3 if self.highest_hand else 5)


class Account(NamedTuple):
    """Why a row or column is left out, or with `is_doubt` why it is asked about."""

    reason: str  # the end of a message's key
    is_doubt: bool = False
    points: Sequence[int] = ()  # what a row of totals should hold


def plain(cell: str) -> str:
    """Strip what keyboards and number formats add: full-width digits, or the .0 of 7.0."""
    if len(cell) < 3 and cell.isascii() and not cell.startswith("'"):
        return cell
    return re.sub(r"^'?(\d+)([.,]0+)?$", r"\1", unicodedata.normalize("NFKC", cell[:200]))


def whole_numbers(cells: Sequence[str]) -> list[int] | None:
    return (
        [int(cell) for cell in cells]
        if all(re.fullmatch("[0-9]{1,6}", cell) for cell in cells)
        else None
    )


def counts(cells: Sequence[str]) -> bool:
    """Whether cells number some rounds, as 1, 2, 3 or R3, R2, R1 do. They may begin again."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    if not numbers or len(numbers) < len(cells):
        return False
    upward = numbers if numbers[0] <= 1 else numbers[::-1]
    steps = [later == earlier + 1 for earlier, later in pairwise(upward) if later != 1]
    return upward[0] <= 1 and all(steps) and 2 * len(steps) >= len(upward) - 1


def is_label_word(cell: str) -> bool:
    return bool(cell) and _says(cell, _LABEL, "print.turn", "print.round")


def is_total_word(cell: str) -> bool:
    return _says(cell, _TOTAL, "print.total")


def is_aside_word(cell: str) -> bool:
    return _says(cell, _ASIDE)


def _says(cell: str, words: re.Pattern[str], *printed: str) -> bool:
    """Whether a cell is one of the words, or a word of the printed sheets in any language."""
    said = cell.casefold()
    return bool(words.fullmatch(said)) or any(
        said == word.casefold() for key in printed for word in in_every_language(key)
    )
