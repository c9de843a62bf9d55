"""What a cell or a run of cells is, judged without knowing its language."""

import re
from collections.abc import Sequence
from itertools import pairwise

_DATE = re.compile(
    r"(?<!\d)(\d{1,4}[./-] ?\d\d?([./-] ?\d{1,4}|\.)|\d\d?/\d\d?(?!\d)|\d\d? ?[월月] ?\d"
    r"|(19|20)\d\d(?!\d))"
)


def has_date(cell: str) -> bool:
    return _DATE.search(cell) is not None


def number_in(cell: str) -> int | None:
    """The one number of a label such as 3, R3, 3rd or 3라운드."""
    found = re.fullmatch(r"\D{0,20}(\d{1,4})\D{0,20}", cell)
    return int(found[1]) if found else None


def counts(cells: Sequence[str]) -> bool:
    """Whether two or more cells count up by one."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    return len(numbers) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
