"""Plain text to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import chardet

from core.engine.refusal import Refusal

_SEPARATORS = ("\t", ";", "|", ",")  # on a tie the first wins: commas also occur inside cells
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
# How programs keep a spreadsheet from taking text for a formula or a number.
_DISARMED = re.compile(r"""^'(?=[=+\-@])|^="(.*)"$""")
_RULE = re.compile(r"([ :]*[-=_]{3,}+[ :]*)+")  # a line drawn under a header
_SAMPLE_CHARACTERS = 50_000
_END = "\0end"


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Give the text, and the name of its encoding."""
    web = chardet.EncodingEra.MODERN_WEB
    found = encoding or chardet.detect(content, encoding_era=web, prefer_superset=True)["encoding"]
    if found is None:
        raise Refusal("table.not_a_table")
    try:
        return content.decode(found).lstrip("\ufeff"), found
    except (LookupError, ValueError):
        raise Refusal("table.wrong_encoding", encoding=found) from None


def split(text: str) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """Give the separator, and each row with the number that a spreadsheet would show beside it.

    The separator is ", " where somebody typed the commas, as in a pasted list.
    """
    text = _LINE_END.sub("\n", text)
    if declared := _DECLARED.match(text):
        return declared[1], _rows(text[declared.end() :], declared[1])
    sample = re.sub(r'"[^"]*"', "x", text[:_SAMPLE_CHARACTERS])
    are_typed = 2 * sample.count(", ") >= sample.replace(",\n", "").count(",")
    weights = dict.fromkeys(_SEPARATORS, 1.0) | {",": 0.75 if are_typed else 1.0}
    separator = max(weights, key=lambda each: weights[each] * _evidence(each, sample))
    return ", " if separator == "," and are_typed else separator, _rows(text, separator)


def _evidence(separator: str, sample: str) -> int:
    """A true separator is on many lines, and equally often on each.

    CleverCSV would do this, but has no wheels for Python 3.15, which then could not install.
    """
    counts = Counter(line.count(separator) for line in sample.split("\n") if separator in line)
    return counts.total() + max(counts.values(), default=0)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = chain(io.StringIO(text), [_END])
    number = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
            number += 1
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal("table.open_quote", row=number)
            if any(cells) and not _RULE.fullmatch("".join(cells)):
                yield number, [_as_typed(cell) for cell in cells]
    except csv.Error:
        raise Refusal("table.long_cell", row=number + 1) from None


def _as_typed(cell: str) -> str:
    return _DISARMED.sub(r"\1", cell) if cell.startswith(("'", "=")) else cell
