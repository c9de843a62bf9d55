"""Tables in HTML or Excel's 2003 XML, which many school systems send out named `.xls`."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from core.files.limits import MAX_CELLS
from core.refusal import Refusal

_START = re.compile(r"\s*<(!doctype|!--|\?xml|html|head|meta|body|table|style|div)", re.IGNORECASE)
_WIDEST_SPAN = 200


def is_markup(text: str) -> bool:
    return _START.match(text) is not None


def markup_rows(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """The sheet's name, the number and the cells of each row."""
    parser = _Tables()
    try:
        parser.feed(text)
    except AssertionError:  # how HTMLParser reports a malformed declaration
        raise Refusal("table.damaged") from None
    if not parser.rows:
        raise Refusal("table.not_a_table")
    for sheet, number, cells in parser.rows:
        yield sheet, number, ["".join(pieces) for pieces in cells]


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, int, list[list[str]]]] = []
        self._sheet = ""
        self._number = 0
        self._size = 0
        self._cell: list[str] = []  # where text goes; outside a cell, a list that nobody reads
        self._covered_until: dict[int, int] = {}  # by column, the last row of a tall cell

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.removeprefix("ss:"): value or "" for name, value in attrs}

        def number(name: str, default: int) -> int:
            return int(given[name]) if re.fullmatch(r"\d{1,7}", given.get(name, "")) else default

        if tag in ("worksheet", "ss:worksheet"):
            self._sheet, self._number, self._covered_until = given.get("name", ""), 0, {}
        elif tag in ("tr", "row", "ss:row"):
            self._number = number("index", self._number + 1)
            self.rows.append((self._sheet, self._number, []))
            self._size += 1
        elif tag in ("td", "th", "cell", "ss:cell") and self.rows:
            across = number("colspan", 1 + number("mergeacross", 0))
            self._add_cell(number("index", 1) - 1, across, number("rowspan", 1))
        elif tag in ("br", "p", "div"):
            self._cell.append(" ")
        if self._size > MAX_CELLS:
            raise Refusal("table.too_many_cells")

    def _add_cell(self, column: int, across: int, down: int) -> None:
        cells = self.rows[-1][2]
        column = max(min(column, _WIDEST_SPAN), len(cells))
        while self._covered_until.get(column, 0) >= self._number > 0:
            column += 1
        end = column + min(max(across, 1), _WIDEST_SPAN)
        self._size += end - len(cells)
        cells += ([] for _ in range(len(cells), end))
        self._cell = cells[column]
        if down > 1:
            self._covered_until |= dict.fromkeys(range(column, end), self._number + down - 1)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table", "cell", "ss:cell", "data", "ss:data"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)
