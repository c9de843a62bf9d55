"""What the words of a line, or of a remark beside a name, say about it."""

import re
from typing import NamedTuple

from core.files.shapes import has_date, has_digit
from core.files.words import column_kind, is_cjk, is_one_of, mentions, vocabulary, words_of

_OF_A_PUPIL = ("pupils", "offices", "staying", "categories", "sexes")


class Ruling(NamedTuple):
    reason: str  # the end of a message's key
    is_doubt: bool = False
    evidence: str = ""


def is_heading(name: str, line: str) -> bool:
    """Whether most of a name's words are those of a header, a title or a greeting."""
    topics = ("captions", "greetings", "sexes", "adults", *["counted"] * has_digit(line))

    def is_known(text: str) -> bool:
        is_header = column_kind(text) not in (None, "adult") and not is_one_of("also_names", text)
        return is_header or any(is_one_of(topic, text) for topic in topics)

    plain = re.sub(r" [A-Za-z]$", "", name)  # Group A
    words = [word for word in words_of(plain) if word not in vocabulary("fillers")]
    return is_known(name) or 2 * sum(map(is_known, words)) > len(words)


def has_title_word(name: str) -> bool:
    """Whether a name has a word of titles or letters. "Anna Register" has it as her surname."""
    words = words_of(name)
    first = words[: len(words) > 1 and "," not in name]
    plain = " ".join([*first, *(word for word in words if word not in vocabulary("also_surnames"))])
    is_of_adults = is_cjk(name[:1]) and mentions("adults", name)  # in English, Mia Host is a pupil
    return mentions("captions", plain) or mentions("greetings", plain) or is_of_adults


def by_remark(cell: str, kind: str, *, is_rare: bool) -> Ruling | None:
    """Read a cell beside a name. `kind` is what its header says, if that is known."""
    if kind not in ("role", "status", "notes", ""):
        return None
    words = [word for word in words_of(cell) if not word.isdecimal()]
    if mentions("adults", cell) and (kind == "role" or ((is_rare or kind) and len(words) <= 2)):
        return Ruling("adults") if kind == "role" else Ruling("role", True, cell)
    if mentions("departed", cell):
        is_sure = kind == "status" or (kind and len(words) == 1) or is_cjk(cell[:2])
        return Ruling("departed", not is_sure, cell)  # under an unknown header, Left may be a hand
    if len(cell) < 3 or any(mentions(topic, cell) for topic in _OF_A_PUPIL):
        return None
    is_dated = has_date(cell) and bool(re.match(r"[^\W\d]{2}[^@]*$", cell))
    if kind == "notes":
        return Ruling("departed", True, cell) if is_dated and is_rare else None
    return Ruling("role", True, cell) if is_rare and (is_dated or not has_digit(cell)) else None
