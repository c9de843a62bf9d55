"""What the words in a class list mean, from `data/roster_words.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from typing import Any, Literal

from core.resources import DATA

ColumnKind = Literal[
    "given", "family", "second_family", "prefix", "name", "full", "nickname",
    "id", "number", "class", "year", "role", "status", "notes", "event", "other", "adult",
]  # fmt: skip
NAME_KINDS = frozenset({"given", "family", "name", "full", "nickname"})

_LONGEST_HEADER = 60
_LONGEST_TEXT = 200


def is_cjk(text: str) -> bool:
    """Whether text is Korean, Chinese or Japanese, whose names join up and put the family first."""
    return bool(text) and all(unicodedata.east_asian_width(letter) == "W" for letter in text)


@lru_cache(maxsize=4096)
def words_of(text: str) -> list[str]:
    """Split text into words without letter case or accents. `givenName` is two."""
    text = text[:_LONGEST_TEXT]
    apart = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    bare = re.sub("[\u0300-\u036f]", "", apart.casefold().replace("ı", "i"))
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", bare))


@cache
def _source() -> dict[str, Any]:
    return tomllib.loads((DATA / "roster_words.toml").read_text(encoding="utf-8"))


def _entries(listed: str) -> frozenset[str]:
    return frozenset("".join(words_of(entry)) for entry in listed.split(","))


@cache
def vocabulary(topic: str) -> frozenset[str]:
    return _entries(_source()[topic])


@cache
def _compounds(topic: str) -> tuple[str, ...]:
    """The entries that may be part of a longer word, as 명단 is of 학생명단."""
    return tuple(entry for entry in sorted(vocabulary(topic)) if len(entry) > 1 and is_cjk(entry))


@cache
def _kinds() -> dict[str, ColumnKind]:
    columns = _source()["columns"]
    return {entry: kind for kind, listed in columns.items() for entry in _entries(listed)}


def is_one_of(topic: str, text: str) -> bool:
    return "".join(words_of(text)) in vocabulary(topic)


def mentions(topic: str, text: str) -> bool:
    words = words_of(text.partition("@")[0])  # an address says nothing of its owner
    joined = "".join(words)
    return not vocabulary(topic).isdisjoint([*words, joined]) or (
        not joined.isascii() and any(entry in joined for entry in _compounds(topic))
    )


@lru_cache(maxsize=4096)
def column_kind(header: str) -> ColumnKind | None:
    """What a column with this header holds, if the header is known."""
    if len(header) > _LONGEST_HEADER:
        return None
    if header in ("#", "№"):
        return "number"
    if kind := _kinds().get("".join(words_of(header))):
        return kind
    if mentions("adults", header):
        return "adult"
    # "Name (as on passport)" and "이름 / Name" are known by one of their parts.
    parts = [header, *re.split(r"[(（/\[]", header)[:2]]
    return next(filter(None, map(_kind_of_part, parts)), None)


def hinted_kind(header: str) -> ColumnKind | None:
    """The part of a name that one word of an unknown header speaks of, as in "Premier prénom"."""
    kinds = (_kinds().get(word) for word in words_of(header) if len(word) > 1)
    return next((kind for kind in kinds if kind in ("given", "family")), None)


def _kind_of_part(part: str) -> ColumnKind | None:
    words = [word for word in words_of(part) if word not in vocabulary("fillers")]
    rest = "".join(word for word in words if word not in vocabulary("pupils"))
    for word in _compounds("pupils"):
        rest = rest.removeprefix(word)
    about_pupils = rest != "".join(words)
    if not rest:
        return "full" if about_pupils else None
    with_fillers = "".join(word for word in words_of(part) if word not in vocabulary("pupils"))
    kind = _kinds().get(rest) or _kinds().get(with_fillers)
    return "id" if about_pupils and kind == "number" else kind
