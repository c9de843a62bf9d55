"""Text to rows of cells, whatever stands between the cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from core.engine.refusal import Refusal

_SEPARATORS = ("\t", ";", "|", ",")  # on a tie the first wins: commas also occur inside cells
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_QUOTED = re.compile(r'(?<![^\n\t;|, ])"[^"]*(?:""[^"]*)*"')
# How programs keep a spreadsheet from taking text for a formula or a number.
_DISARMED = re.compile(r"""^'(?=[=+\-@])|^="(.*)"$""")
_GAP = re.compile(r"(?<=\S) {2,}")
_SAMPLE_CHARACTERS = 50_000
_LONGEST_REMARK = 100
_END = "\0end"


def split(text: str) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """The separator, and each row with the number that a spreadsheet would show beside it.

    The separator is ", " where somebody typed the commas, as in a pasted list.
    """
    text = _LINE_END.sub("\n", text)
    if declared := _DECLARED.match(text):
        return declared[1], _rows(text[declared.end() :], declared[1])
    sample = _QUOTED.sub("x", text[:_SAMPLE_CHARACTERS])
    separator = _separator(sample)
    if separator not in sample and _is_lined_up(sample):
        return "\t", _rows(_GAP.sub("\t", text), "\t")
    is_typed = separator == "," and sample.count(", ") > len(re.findall(r",\S", sample))
    if is_typed:
        return ", ", ((number, _with_whole_brackets(it)) for number, it in _rows(text, separator))
    return separator, _rows(text, separator)


def _with_whole_brackets(cells: list[str]) -> list[str]:
    """Undo the split at a typed comma in brackets, as in `Mia (F, 9)`."""
    whole = cells[:1]
    for cell in cells[1:]:
        if len(whole[-1]) < _LONGEST_REMARK and whole[-1].rfind("(") > whole[-1].rfind(")"):
            whole[-1] += f", {cell}"
        else:
            whole.append(cell)
    return whole if len(whole) == len(cells) or ")" in "".join(cells) else cells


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
            if any(cells):
                yield number, [_as_typed(cell) for cell in cells]
    except csv.Error:
        raise Refusal("table.long_cell", row=number + 1) from None


def _as_typed(cell: str) -> str:
    return _DISARMED.sub(r"\1", cell) if cell.startswith(("'", "=")) else cell


def _is_lined_up(sample: str) -> bool:
    """Whether columns are made with spaces, as in a table copied from a PDF or an e-mail."""
    lines = [line.strip() for line in sample.split("\n") if line.strip()]
    with_gaps = [line for line in lines if "  " in line]
    is_wide = any("   " in line for line in with_gaps)
    return is_wide and len(with_gaps) > max(1, 0.7 * len(lines))


def _separator(sample: str) -> str:
    lines = [line.rstrip() for line in sample.split("\n")]

    def evidence(separator: str) -> float:
        """Rate a separator. A true one is on many lines, and equally often on each."""
        counts = Counter(line.count(separator) for line in lines if separator in line)
        found = counts.total() + max(counts.values(), default=0)
        only_in_prose_or_numbers = separator == "," and not any(
            re.search(r"(?<!\d),(?! )|,(?![\d ])", line) for line in lines
        )
        return found * (0.6 if only_in_prose_or_numbers else 1)

    return max(_SEPARATORS, key=evidence)
