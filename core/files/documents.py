"""Word and HWPX documents to rows of cells. It runs in the reading process.

Both formats nest the same things under the same names: paragraphs, tables, rows and cells. Their
libraries open the packages; one walk then finds the text, also in text boxes and tracked changes.
"""

import io
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from core.files.roster.cells import are_whole_names

Element = Any  # of lxml, which has no types

_WIDEST = 200
_GONE = ("del", "moveFrom", "Fallback", "header", "footer", "footNote", "endNote", "pPr")
_SPACES = {"tab": "\t", "br": "\n", "cr": "\n", "lineBreak": "\n", "noBreakHyphen": "-"}
_SPACES |= {"nbSpace": " ", "fwSpace": " ", "hyphen": "-"}


def word_rows(content: bytes) -> Iterator[list[str]]:
    import docx

    return _rows(docx.Document(io.BytesIO(content)).element.body)


def hwpx_rows(content: bytes) -> Iterator[list[str]]:
    from hwpx import HwpxDocument

    for section in HwpxDocument.open(content).sections:
        yield from _rows(section.element)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _nearest(element: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names within one."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in _GONE:
            yield from _nearest(child, *names)


def _rows(element: Element) -> Iterator[list[str]]:
    for block in _nearest(element, "p", "tbl"):
        if _name(block) == "tbl":
            for row in _nearest(block, "tr"):
                yield from _table_row(row)
            yield []
            continue
        text, has_inner = _text(block), any(True for _ in _nearest(block, "p"))
        if text.strip() or not has_inner:
            yield from (line.split("\t") for line in text.split("\n"))
        yield from _rows(block)  # HWPX keeps a table, and Word a text box, inside a paragraph


def _text(paragraph: Element) -> str:
    pieces = []
    for piece in _nearest(paragraph, "t", "p", *_SPACES):
        pieces.append(_SPACES.get(_name(piece), ""))
        if _name(piece) == "t":
            pieces.append(piece.text or "")
            pieces += (_SPACES.get(_name(inner), "") + (inner.tail or "") for inner in piece)
    return "".join(pieces)


def _table_row(row: Element) -> Iterator[list[str]]:
    cells: list[list[list[str]]] = [[]] * _number(row, "trPr", "gridBefore", 0)
    for cell in _nearest(row, "tc"):
        address: Element = next((it for it in cell if _name(it) == "cellAddr"), {})
        cells += [[]] * (min(int(address.get("colAddr", 0)), _WIDEST) - len(cells))
        cells.append([line for line in _rows(cell) if "".join(line).strip()])
        cells += [[]] * (_number(cell, "tcPr", "gridSpan", 1) - 1)
    columns = [_as_column(lines) for lines in cells]
    for lines in zip_longest(*columns):
        widths = (max(map(len, column), default=1) for column in columns)
        yield [
            text
            for line, width in zip(lines, widths, strict=True)
            for text in [*(line or ()), *[""] * width][:width]
        ]


def _as_column(lines: list[list[str]]) -> list[list[str]]:
    """Join a cell's lines, unless they are a list or a table of their own."""
    texts = [" ".join(line).strip() for line in lines]
    is_table = len(lines) > 1 and all(len(line) > 1 for line in lines)
    is_list = len(lines) > 3 or (len(lines) > 1 and all(are_whole_names([it]) for it in texts))
    return lines if is_table else [[it] for it in texts] if is_list else [[" ".join(texts)]]


def _number(element: Element, group: str, setting: str, default: int) -> int:
    """Read one of Word's settings of a row or a cell."""
    groups: Iterable[Element] = (it for it in element if _name(it) == group)
    values = (it.values()[0] for each in groups for it in each if _name(it) == setting)
    return min(int(next(values, default)), _WIDEST)
