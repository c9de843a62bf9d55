"""The names in a cell, apart from what is written round them."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from core.files.words import is_cjk, is_one_of

_LONGEST = 200
_MOST_WORDS = 5
# Bullets, ticks, list numbers and codes.
_LEAD = re.compile(
    r"(?:[^\w\s]+ |[^\w\s*<='\"(]+|\S*\d(?:[^\w\s]*|[A-Za-z번반조]|학년|모둠) |"
    r"\d+번?[.)]?(?!학[년기]|모둠)(?=[^\W\d]{2}))*+"
)
# A remark in brackets or after a dash, a colon or a mark; or facts, from the first with a digit on.
_TAIL = re.compile(
    r" ?[(\[（]| [-–—/=] |:|,? [※*#→\u2600-\u27bf\U0001f000-\U0001ffff]"
    r"|,? \S*[\d@]|[,;]$|(?<=\w{3})\.$"
)
_WORD = re.compile(r"(?:[^\W\d_]|[^\w\s\x00-\u02ff\u2000-\u2bff\U0001f000-\U0001ffff]|['’.·-])+,?")
_SUFFIX = re.compile(r"(?i:[js]n?r)\.?|II|III|IV")


class Parted(NamedTuple):
    lead: str
    name: str
    tail: str

    @property
    def number(self) -> int | None:
        return int(found[-1]) if (found := re.findall(r"\d{1,9}", self.lead)) else None


@lru_cache(maxsize=16384)
def parted(text: str) -> Parted:
    """Part a name from what stands before and after it."""
    start = found.end() if (found := _LEAD.match(text := text[:_LONGEST])) else 0
    end = tail.start() if (tail := _TAIL.search(text, start + 1)) else len(text)
    before, _, remark = text[start:end].rpartition(", ")
    if "," in before and remark.islower() and not before.islower():  # Roth, Leo, new
        end = start + len(before)
    return Parted(text[:start], text[start:end].strip(), text[end:])


@lru_cache(maxsize=16384)
def is_name(name: str) -> bool:
    """Whether text is built like a name: a few words, all with capitals or none."""
    words = name.replace(",", ", ").split()
    main = [word for word in words if not is_one_of("particles", word)] or words
    if not 0 < len(main) <= _MOST_WORDS or not all(map(_WORD.fullmatch, words)):
        return False
    has_capitals = all(word != word.lower() or word == word.upper() for word in main)
    has_letters = is_cjk(name) or sum(map(str.isalpha, name)) > 1
    return has_letters and (has_capitals or name.islower()) and not is_one_of("categories", name)


def is_whole(name: str) -> bool:
    """Whether a name has both a given and a family name."""
    if re.fullmatch("[가-힣 ]+", name):
        return is_one_of("korean_surnames", name[0]) and 3 <= len(name) <= 4
    return is_name(name) and (" " in name or "," in name or (is_cjk(name) and len(name) > 2))


@lru_cache(maxsize=16384)
def holds_name(cell: str) -> bool:
    return is_name(parted(divided(cell[:_LONGEST], at_commas=False)[0]).name)


# What may stand between names in one cell, and how each part must then be written.
_DIVIDERS: dict[str, Callable[[Parted], bool]] = {
    r"[;、，·/&|]|,? and ": lambda part: is_name(part.name),
    r",? (?=\d+[.)번]? ?[^\W\d])": lambda part: is_name(part.name) and part.number is not None,
    r" [-–] ": lambda part: is_whole(part.name),
}


def comma_parts(text: str) -> list[str]:
    """Split at commas, but not before "Jr." or inside brackets."""
    parts = (part.strip() for part in re.split(r",(?![^()]{0,100}\))", text))
    return [part for part in parts if part and not _SUFFIX.fullmatch(part)]


def divided(text: str, *, at_commas: bool) -> list[str]:
    """Split a cell that lists several names. Unless `at_commas`, those divide only whole ones."""
    if text.endswith((":", "!", "?")):
        return [text]
    label, colon, rest = text.partition(":")
    if colon and not is_whole(label) and len(found := divided(rest.strip(), at_commas=True)) > 1:
        return found
    for divider, fits in _DIVIDERS.items():
        parts = [part.strip() for part in re.split(divider, text) if part.strip()]
        names = [
            name for part in parts[1:] and parts for name in divided(part, at_commas=at_commas)
        ]
        are_alike = len({name.islower() for name in names}) == 1
        if are_alike and all(fits(parted(name)) for name in names):
            return names
    parts = comma_parts(text)
    bare = [parted(part).name for part in parts]
    if len(parts) > 1 and (
        at_commas or all(map(is_cjk, bare)) or (parts[2:] and all(map(is_whole, bare)))
    ):
        return parts
    words = parted(text).name.split()
    are_korean = all(
        re.fullmatch("[가-힣]{2,4}", word) and is_one_of("korean_surnames", word[0])
        for word in words
    )
    return words if are_korean and len("".join(words)) > 4 else [text]


def spoken(name: str, *, family_first: bool = False) -> str:
    """Put the given name first, as "Roth, Leo" or "ROTH Leo" mean it. 배 윤 loses its padding."""
    if re.fullmatch("[가-힣 ]+", name) and len(name.replace(" ", "")) <= 4:
        return name.replace(" ", "")
    suffixes = [part.strip() for part in name.split(",")[1:] if _SUFFIX.fullmatch(part.strip())]
    family, *given = comma_parts(name) or [name]
    if is_cjk(family.replace(" ", "")):
        return "".join([family, *given])
    if not given and not is_cjk(family[:1]):
        words = family.split()
        shouted = next((n for n, word in enumerate(words) if not (word.isupper() and word[1:])), 0)
        plain = (n for n, word in enumerate(words, 1) if not is_one_of("particles", word))
        cut = (
            next(plain, 0)
            if family_first
            else shouted * all(len(w) > 2 for w in words[shouted - 1 : shouted])
        )
        family, given = " ".join(words[:cut]), words[cut:]
    return " ".join(filter(None, [*given, family, *suffixes]))
