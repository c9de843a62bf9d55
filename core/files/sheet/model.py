"""What a game tells the sheet reader, and what the reader makes of a row or a column."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.language import in_every_language

_LABEL = re.compile(
    r"((turn|round|hand|game)s?|턴|라운드|판)? ?(no\.?|nr\.?|number|#|번호)?|차례|회차"
)
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|[합소] ?계|총점|총계)( points| score)? ?:?")
_ASIDE = re.compile(r"(notes?|comments?|remarks?|card|비고|메모|(상황 ?)?카드)( ?(no\.?|#|번호))?")


@dataclass(frozen=True)
class SheetRules:
    is_score: Callable[[str], bool]  # whether a cell is a mood, or a hand
    points: Callable[[Sequence[str], int], Sequence[int]]  # of a row, after so many others
    fewest_players: int
    highest_hand: int | None = None  # where a cell is itself the points


class LineVerdict(NamedTuple):
    """Why a row or column is left out, or with `is_doubt` why it is asked about."""

    reason: str  # the end of a message's key
    is_doubt: bool = False
    points: Sequence[int] = ()  # what a row of totals should hold


def plain(cell: str) -> str:
    """Strip what keyboards and number formats add: full-width digits, or the .0 of 7.0."""
    if len(cell) < 3 and cell.isascii() and not cell.startswith("'"):
        return cell
    return re.sub(r"^'?(\d+)([.,]0+)?$", r"\1", unicodedata.normalize("NFKC", cell[:200]))


# Known words settle what a short sheet's shape leaves open. Nothing else depends on them.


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
