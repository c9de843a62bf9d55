"""What a cell or a run of cells is, judged without knowing its language."""

import re
from collections.abc import Iterable

_DATE = re.compile(
    r"(?<!\d)(\d{1,4}[./-] ?\d\d?([./-] ?\d{1,4}|\.)|\d\d?/\d\d?(?!\d)|\d\d? ?[월月] ?\d"
    r"|(19|20)\d\d(?!\d))"
)


def has_date(cell: str) -> bool:
    return _DATE.search(cell) is not None


def has_digit(cell: str) -> bool:
    """Whether a cell is a number, a code or an address."""
    return re.search(r"[\d@]", cell) is not None


def number_in(cell: str) -> int | None:
    """The one number of a label such as 3, R3, 3rd or 3라운드."""
    found = re.fullmatch(r"\D{0,20}(\d{1,4})\D{0,20}", cell)
    return int(found[1]) if found else None


def most(facts: Iterable[bool]) -> bool:
    """Whether more than half are true."""
    every = list(facts)
    return 2 * sum(every) > len(every)
