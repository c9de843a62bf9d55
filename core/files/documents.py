"""Word, Hangul, HTML and PDF documents to rows of cells. What is struck out or hidden is not read.

Word and Hangul nest the same things under the same names: paragraphs, tables, rows and cells.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from lxml import etree, html

from core.files.file_rows import FileRow, LockedError, TooManyPagesError
from core.files.limits import MAX_LETTERS, MAX_PAGES
from core.files.names import is_whole

Element = Any  # of lxml, which has no types

_WIDEST = 200
_GONE = (
    "del",
    "moveFrom",
    "Fallback",
    "header",
    "footer",
    "footNote",
    "endNote",
    "pPr",
    "rt",
    "subText",
)
_SPACES = {"tab": "\t", "br": "\n", "cr": "\n", "lineBreak": "\n", "noBreakHyphen": "-"}
_SPACES |= {"nbSpace": " ", "fwSpace": " ", "hyphen": "-"}
_UNSEEN_IN_HTML = (
    "//script | //style | //s | //strike | //del | //rt | //*[contains(@style, 'line-through')"
    " or contains(translate(@style, ' ', ''), 'display:none')]"
)


def word_rows(content: bytes) -> Iterator[FileRow]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        name = next(each for each in archive.namelist() if each.startswith("word/document"))
        root = etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
    for mark in list(root.iter("{*}strike", "{*}dstrike", "{*}vanish")):
        run = mark.getparent().getparent()
        if run is not None and _name(run) == "r" and {"0", "false"}.isdisjoint(mark.values()):
            run.clear()
    return _numbered(_rows(root))


def hangul_rows(content: bytes) -> Iterator[FileRow]:
    from hwpx import HwpxDocument
    from hwpx.errors import Hwp5Error

    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            manifests = (each for each in archive.namelist() if each == "META-INF/manifest.xml")
            if any(b"encryption-data" in archive.read(each) for each in manifests):
                raise LockedError
    try:
        sections = HwpxDocument.open(content).sections
    except Hwp5Error as error:
        is_locked = error.code in ("hwp5-password", "hwp5-distribution", "hwp5-drm")
        raise LockedError if is_locked else error from None
    return _numbered(row for section in sections for row in _rows(section.element))


def pdf_rows(content: bytes) -> Iterator[FileRow]:
    """Give each line of text as one cell, since a PDF knows no tables."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        raise LockedError if "password" in str(error).lower() else error from None
    if len(document) > MAX_PAGES:
        raise TooManyPagesError
    text = "\n".join(page.get_textpage().get_text_bounded() for page in document)
    if len(text) > MAX_LETTERS:
        raise TooManyPagesError
    return _numbered([line] for line in text.splitlines())


def html_rows(content: bytes) -> Iterator[FileRow]:
    """Read HTML or Excel's 2003 XML, which many school systems send out named `.xls`."""
    root = html.document_fromstring(content, html.HTMLParser(encoding="utf-8"))
    for unseen in root.xpath(_UNSEEN_IN_HTML):
        for each in unseen.iter():
            each.text, each.tail = "", each.tail if each is unseen else ""
    for gap in root.iter("br", "p", "div"):
        gap.tail = f" {gap.tail or ''}"
    for sheet in list(_nearest(root, "worksheet")) or [root]:
        number, covered_until = 0, dict[int, int]()  # by column, the last row of a tall cell
        for row in (each for each in sheet.iter(etree.Element) if _name(each) in ("tr", "row")):
            number, cells = max(number + 1, _count(row, "ss:index", 0, 2**21)), list[str]()
            for cell in _nearest(row, "td", "th", "cell"):
                cells += [""] * (_count(cell, "ss:index", 1) - 1 - len(cells))
                while covered_until.get(len(cells), 0) >= number:
                    cells.append("")
                across = _count(cell, "colspan", 1) + _count(cell, "ss:mergeacross", 0)
                below = number + _count(cell, "rowspan", 1) - 1
                covered_until |= dict.fromkeys(range(len(cells), len(cells) + across), below)
                has_table = cell.find(".//table") is not None  # whose rows come by themselves
                cells += ["" if has_table else cell.text_content(), *[""] * (across - 1)]
            yield FileRow(sheet.get("ss:name", ""), number, cells)


def _numbered(rows: Iterable[list[str]]) -> Iterator[FileRow]:
    return (FileRow("", number, cells) for number, cells in enumerate(rows, start=1))


def _count(element: Element, attribute: str, default: int, most: int = _WIDEST) -> int:
    found = re.fullmatch(r"\d{1,7}", element.get(attribute, ""))
    return min(int(found[0]), most) if found else default


def _name(element: Element) -> str:
    return re.split("[}:]", str(element.tag))[-1]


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
    for piece in _nearest(paragraph, "t", "mainText", "p", *_SPACES):
        pieces.append(_SPACES.get(_name(piece), ""))
        if _name(piece) in ("t", "mainText"):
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
    is_list = len(lines) > 2 or (len(lines) > 1 and all(map(is_whole, texts)))
    return lines if is_table else [[it] for it in texts] if is_list else [[" ".join(texts)]]


def _number(element: Element, group: str, setting: str, default: int) -> int:
    """Read one of Word's settings of a row or a cell."""
    groups: Iterable[Element] = (it for it in element if _name(it) == group)
    values = (it.values()[0] for each in groups for it in each if _name(it) == setting)
    return min(int(next(values, default)), _WIDEST)
