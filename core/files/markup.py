"""Tables in HTML or Excel's 2003 XML, which many school systems send out named `.xls`."""

import html
import re
from collections.abc import Iterator

from core.engine.refusal import Refusal
from core.files.limits import MAX_CELLS

_START = re.compile(r"\s*<(!doctype|!--|\?xml|html|head|meta|body|table|style|div)", re.IGNORECASE)
# Python's HTML parser needs a gigabyte for one long tag. These scan the text once, and no further.
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(style|script)\b.*?(?:</\1 *>|\Z)", re.I | re.S)
_TABLE_TAG = re.compile(
    r"<(/?)(?:ss:)?(worksheet|table|tr|row|td|th|cell|data)(?![\w:])([^<>]*+)>", re.IGNORECASE
)
_BREAK = re.compile(r"<(?:br|p|div)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"<[/!?a-zA-Z][^<>]*+>")
_ATTRIBUTE = re.compile(
    r"""\b(name|index|colspan|rowspan|mergeacross) *= *(?:"([^"]*)"|'([^']*)'|(\w+))""", re.I
)
_WIDEST_SPAN = 200
_LONGEST_TAG = 2_000
_LONGEST_CELL = 100_000


def is_markup(text: str) -> bool:
    return _START.match(text) is not None


def markup_rows(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """The sheet's name, the number and the cells of each row."""
    text, tables, position = _UNSEEN.sub("", text), _Tables(), 0
    for count, tag in enumerate(_TABLE_TAG.finditer(text)):
        if tag.start() > position:
            tables.add_text(text[position : tag.start()])
        position = tag.end()
        if not tag[1]:
            tables.start(tag[2].lower(), tag[3][:_LONGEST_TAG])
        else:
            tables.is_in_cell = False
        if tables.size > MAX_CELLS or count > 2 * MAX_CELLS:
            raise Refusal("table.too_many_cells")
    tables.add_text(text[position:])
    if not tables.rows:
        raise Refusal("table.not_a_table")
    return iter(tables.rows)


class _Tables:
    def __init__(self) -> None:
        self.rows: list[tuple[str, int, list[str]]] = []
        self.size = 0
        self.is_in_cell = False
        self._sheet = ""
        self._number = self._column = 0
        self._covered_until: dict[int, int] = {}  # by column, the last row of a tall cell

    def start(self, tag: str, attributes: str) -> None:
        found = _ATTRIBUTE.findall(attributes) if attributes else ()
        given = {name.lower(): "".join(value) for name, *value in found}
        numbers = {name: int(it) for name, it in given.items() if it.isdecimal() and len(it) < 8}
        if tag == "worksheet":
            self._sheet, self._number = html.unescape(given.get("name", "")), 0
            self._covered_until, self.is_in_cell = {}, False
        elif tag in ("tr", "row"):
            self._number = max(numbers.get("index", 0), self._number + 1)
            self.rows.append((self._sheet, self._number, []))
            self.size += 4  # an empty row takes the memory of several cells
            self.is_in_cell = False
        elif tag in ("td", "th", "cell") and self.rows:
            across = numbers.get("colspan", 1 + numbers.get("mergeacross", 0))
            self._add_cell(numbers.get("index", 1) - 1, across, numbers.get("rowspan", 1))

    def _add_cell(self, column: int, across: int, down: int) -> None:
        cells = self.rows[-1][2]
        column = max(min(column, _WIDEST_SPAN), len(cells))
        while self._covered_until.get(column, 0) >= self._number:
            column += 1
        end = column + min(max(across, 1), _WIDEST_SPAN)
        self.size += end - len(cells)
        cells += [""] * (end - len(cells))
        self._column, self.is_in_cell = column, True
        if down > 1:
            self._covered_until |= dict.fromkeys(range(column, end), self._number + down - 1)

    def add_text(self, markup: str) -> None:
        if self.is_in_cell:
            cells = self.rows[-1][2]
            text = _TAG.sub("", _BREAK.sub(" ", markup)) if "<" in markup else markup
            if len(cells[self._column]) + len(text) > _LONGEST_CELL:
                raise Refusal("table.long_cell", row=self._number)
            cells[self._column] += (
                html.unescape(re.sub(r"&#\d{9,}", "", text)) if "&" in text else text
            )
