"""Telling a name from whatever else is in a class list, and writing it the usual way."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.files.roster.words import is_cjk, is_one_of, mentions, vocabulary, words_of

_LONGEST_NAME = 80  # more than a name may have, so that the preview can offer to shorten it
_BULLET = re.compile(r"^([-–—*>] |[•·▪◦●○■□☐☑✓①-⑳] ?|\[[ x]?\] )+")
_LIST_NUMBER = re.compile(r"^[(#]?\d{1,3}(번 ?| ?[.):] ?| [-–] | )(?=[^\W\d])")
_ADDRESS = re.compile(r" ?<\S+@\S+>$| \(?\S+@\S+$")
_TAG = re.compile(r" ?\((guest|external|unverified|ipad|iphone|게스트|\w+/\w+)\)$", re.I)
_REMARK = re.compile(r" [-–] ([a-z]|\D*\d).*")
_SUFFIX = re.compile(r"[JS]r\.?|I{2,3}|IV")


def is_numbered(cell: str) -> bool:
    return _LIST_NUMBER.match(cell) is not None


def bare(cell: str, numbered: bool = True) -> str:
    """Strip list marks, a remark after a dash, an e-mail address, or a video call's tag."""
    if len(cell) > 2 * _LONGEST_NAME:
        return cell
    cell = _BULLET.sub("", cell)
    if numbered:
        cell = _LIST_NUMBER.sub("", cell)
    return _TAG.sub("", _ADDRESS.sub("", _REMARK.sub("", cell))).strip(",; ")


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date, a code such as 4B, an address or a ruled line."""
    return bool(re.search(r"^[\d#]|^(?!=)[\W\d_]*$|\w@\w|://", cell))


def is_caption(cell: str) -> bool:
    """Whether a cell is a title, a total or a footer."""
    if len(cell) > _LONGEST_NAME or re.search(r":( |$)|^※| .* [^\W\d]{4,}[.!]$", cell):
        return True
    if mentions("captions", cell) or (re.search(r"\d", cell) and mentions("counted", cell)):
        return True
    small = [
        word for word in cell.split() if word.islower() and word not in vocabulary("particles")
    ]
    return cell[:1].isupper() and len(small) > 2


@lru_cache(maxsize=4096)
def is_name(cell: str) -> bool:
    """Whether a cell is plainly a name. A namesake's number may follow, but no year or 4B."""
    has_code = re.search(r"\d{3}| \d+[^\d)]", cell)
    return not (is_value(cell) or has_code or is_caption(cell))


def share_of_given_names(cells: Sequence[str]) -> float:
    known = sum(is_one_of("given_names", "".join(words_of(cell)[:1])) for cell in cells)
    return known / max(len(cells), 1)


def joined(parts: Sequence[str]) -> str:
    """A name from its parts, which come given name first."""
    parts = [part for part in parts if part]
    return "".join(reversed(parts)) if all(map(is_cjk, parts)) else " ".join(parts)


def given_words(parts: Sequence[str]) -> int:
    """Count the words of the given name, where it has a column to itself or follows a comma."""
    given = parts[0] if len(parts) > 1 else parts[0].partition(",")[2].partition(",")[0]
    return max(1, len(given.split()))


def given_name_first(name: str) -> str:
    """Turn `Ashgrove, Liam` into Liam Ashgrove, and `King, Jr., Sam` into Sam King Jr."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    family, *given = [part for part in parts if part not in suffixes] or [name]
    return joined([*given, family, *suffixes]) if len(given) < 2 else name


def capitals_last(name: str) -> str:
    """Turn `DUPONT Marie`, as French schools write it, into Marie DUPONT."""
    words = name.split()
    family = next((index for index, word in enumerate(words) if not word.isupper()), 0)
    is_initials = len("".join(words[:family])) < 3 or "." in name
    return name if is_initials else " ".join(words[family:] + words[:family])
