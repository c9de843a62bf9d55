"""Telling a name from whatever else is in a class list, and writing it the usual way."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from core.files.roster.words import column_kind, is_cjk, is_one_of, mentions, vocabulary, words_of
from core.files.shapes import has_date

Shape = Literal["", "number", "date", "address", "code", "other", "mark", "caption", "words"]

_LONGEST_NAME = 80  # more than a name may have, so that the preview can offer to shorten it
_BULLET = re.compile(r"^([-–—*>] |[•·▪◦●○■□☐☑✓①-⑳] ?|\[[ x]?\] )+")
_LIST_NUMBER = re.compile(r"^[(#]?\d{1,3}([번番号] ?| ?[.):] ?| [-–] | )(?=[^\W\d])")
_GLUED_CODE = re.compile(
    r"^(\d++(학년|[반번年組番号班]|[-_.)/:]))++(?=[^\W\d_]{2})"
    r"|^\d{2,}+(?=[가-힣]{3}$|(?!年)[一-龥]\D+$|[^\W\d_a-z가-힣一-龥][a-zß-ž])"
)
_CODES_BEFORE = re.compile(r"^((No\.? |Nr\.? )?[^\s(]*\d\S* ([-–] )?)+(?=[^\W\d])")
_CODES_AFTER = re.compile(r"(?<=[^\W\d]|\.)[ ,/]+(\S*\d\d|\d\S).*")
_ADDRESS = re.compile(r" ?<\S+@\S+>$| \(?\S+@\S+$")
_NOTE = re.compile(
    r"(?<=\w|\.)( ?[(（\[【][^(（\[【]*[)）\]】])+$|(?<=\w) ?([*†]+|[※←-⯿].*)$|/[남여男女MF]$"
)
_DASH = re.compile(r" [-–—] ")
_FULL_STOP = re.compile(r"(?<=\w{4})\.$")
_SUFFIX = re.compile(r"[JS]n?r\.?|I{2,3}|IV")


def is_numbered(cell: str) -> bool:
    return _LIST_NUMBER.match(cell) is not None


def is_suffix(cell: str) -> bool:
    return _SUFFIX.fullmatch(cell) is not None


def spaced(cell: str) -> str:
    """Part a name from a code that runs into it, as in 3학년1반2번강새론."""
    return _GLUED_CODE.sub(r"\g<0> ", cell)


@lru_cache(maxsize=4096)
def bare(cell: str, numbered: bool = True, coded: bool = False) -> str:
    """Strip list marks, a remark after a dash or in brackets, and an e-mail address.

    In a `coded` list, any numbers and dates before or after the name go too.
    """
    if len(cell) > 2 * _LONGEST_NAME:
        return cell
    cell = _BULLET.sub("", cell)
    if coded:
        cell = _CODES_BEFORE.sub("", spaced(cell))
    if numbered:
        cell = _LIST_NUMBER.sub("", cell)
    cell = _ADDRESS.sub("", cell)
    if not cell.startswith("*"):
        cell = _NOTE.sub("", cell)
    name, *remark = _DASH.split(cell, maxsplit=1)
    if any(not word[0].isupper() or word[-1].isdigit() for word in "".join(remark).split()):
        cell = name
    if cell.count(",") == 2 and _small_words(last := cell.rpartition(",")[2]) == last.split():
        cell = cell.rpartition(",")[0]  # Roth, Mia, new
    return (_NOTE.sub("", _CODES_AFTER.sub("", cell)) if coded else cell).strip(",;/| ")


def are_coded(cells: Sequence[str]) -> bool:
    """Whether most cells hold a number or a date beside a name of their own. Pupil 101 has none."""
    names = [bare(cell, coded=True) for cell in cells]
    changed = {name for name, cell in zip(names, cells, strict=True) if name != bare(cell, False)}
    return 2 * len(changed) > len(changed | set(filter(is_name, names))) > 0


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date, a code such as 4B, an address or a ruled line."""
    return bool(re.search(r"^[\d#]|^(?!=)[\W\d_]*$|\w@\w|://", cell[:200]))


def is_mark(cell: str) -> bool:
    """Whether a cell is a value such as F or present, which many pupils share."""
    if len(cell) == 1:
        return cell in "남여녀男女" or (cell.isalpha() and not is_cjk(cell))
    return len(cell) < 12 and is_one_of("categories", cell)


def is_header_word(cell: str) -> bool:
    return column_kind(cell) not in (None, "adult") and not is_one_of("also_names", cell)


def is_title(cell: str) -> bool:
    """Whether a cell is built as no name is: a sentence, a label with a colon, or Page 2."""
    if len(cell) > _LONGEST_NAME or re.search(r"[:：]( |$)|^※| .* [^\W\d]{4,}[.!]$", cell):
        return True
    if re.search(r"\d", cell) and (mentions("counted", cell) or mentions("captions", cell)):
        return True
    return cell[:1].isupper() and len(_small_words(cell)) > 2


@lru_cache(maxsize=4096)
def is_caption(cell: str) -> bool:
    """Whether a cell reads like a title, a total or a footer."""
    return is_title(cell) or mentions("captions", cell) or mentions("honorifics", cell)


def _small_words(cell: str) -> list[str]:
    return [word for word in cell.split() if word.islower() and word not in vocabulary("particles")]


@lru_cache(maxsize=4096)
def is_name(cell: str) -> bool:
    """Whether a cell is plainly a name. A namesake's number may follow, but no year or 4B."""
    return not (is_value(cell) or is_caption(cell) or re.search(r"\d{3}| \d+[^\d)]", cell))


@lru_cache(maxsize=4096)
def shape(cell: str) -> Shape:
    if not cell or len(cell) > _LONGEST_NAME:
        return "caption" if cell else ""
    if re.fullmatch(r"[#(]?\d{1,3}[번番号.)]?", cell):
        return "number"
    if re.search(r"\w@\w", cell) and " " not in cell:
        return "address"
    if has_date(cell) and is_value(cell) and not cell.isdigit() and not is_caption(cell):
        return "date" if len(re.findall(r"[^\W\d]{3,}", cell)) < 3 else "other"
    if " " not in cell and cell.isascii() and len(re.findall(r"\d", cell)) > 1:
        return "code"
    if is_mark(cell):
        return "mark"
    return "words" if is_name(cell) else "caption" if is_caption(cell) else "other"


@lru_cache(maxsize=4096)
def form(name: str) -> tuple[str, bool, bool]:
    """How a name is built: its script, whether it is a whole name, and whether it is a phrase."""
    letters = name.replace(" ", "") or "?"
    script = unicodedata.name(letters[0], "?").split()[0]
    if is_cjk(letters):
        return (
            script,
            True,
            len(letters) > (4 if script == "HANGUL" else 8)
            or (script == "HANGUL" and " " in name and len(name.split()[0]) > 1),
        )
    return script, " " in name, name[:1].isupper() and bool(_small_words(name))


def are_whole_names(cells: Sequence[str]) -> bool:
    """Whether most cells hold a given and a family name."""
    whole = sum(" " in cell or (is_cjk(cell) and len(cell) > 2) for cell in cells)
    return whole > 0.7 * len(cells)


def share_of_given_names(cells: Sequence[str]) -> float:
    known = sum(is_one_of("given_names", "".join(words_of(cell[:40])[:1])) for cell in cells)
    return known / max(len(cells), 1)


def share_of_korean_names(cells: Sequence[str]) -> float:
    named = sum(len(cell) == 3 and is_one_of("korean_surnames", cell[0]) for cell in cells)
    return named / max(len(cells), 1)


def joined(parts: Sequence[str]) -> str:
    """A name from its parts, which come given name first."""
    parts = [_FULL_STOP.sub("", part) if len(parts) > 1 else part for part in parts if part]
    return "".join(reversed(parts)) if all(map(is_cjk, parts)) else " ".join(parts)


def given_words(parts: Sequence[str]) -> int:
    """Count the words of the given name, where it has a column to itself or follows a comma."""
    given = parts[0] if len(parts) > 1 else parts[0].partition(",")[2].partition(",")[0]
    return max(1, len(given.split()))


def given_name_first(name: str) -> str:
    """Turn `Ashgrove, Liam` into Liam Ashgrove, and `King, Jr., Sam` into Sam King Jr."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    family, *given = [part for part in parts if part not in suffixes] or [name]
    return joined([*given, family, *suffixes]) if len(given) < 2 else name


def capitals_last(name: str) -> str:
    """Turn `DUPONT Marie`, as French schools write it, into Marie DUPONT."""
    words = name.split()
    family = next((index for index, word in enumerate(words) if not word.isupper()), 0)
    is_initials = len("".join(words[:family])) < 3 or "." in name
    return name if is_initials else " ".join(words[family:] + words[:family])
