"""What the readers of workbooks and documents give. They run in a process of their own."""

from collections.abc import Sequence
from typing import NamedTuple


class FileRow(NamedTuple):
    sheet: str
    number: int
    cells: list[str]
    unseen: Sequence[int] = ()  # the columns of those that are hidden or struck out


class LockedError(Exception):
    pass


class TooLargeError(Exception):
    pass


class TooManyPagesError(Exception):
    pass
