"""How people are called, and finding them in what somebody wrote."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from core.engine.rules import PlayerId
from core.language.korean import given_names
from core.resources import DATA

BLANK = "…"

# "likely" is an everyday word that is written as a name would be: Will, or 하늘.
Certainty = Literal["sure", "likely", "doubtful"]

_NAMESAKES_MARK = re.compile(r"(?<=[가-힣]) ?[A-Za-z\d]$| ?\(.*\)$| \d+$")
_PARTICLE = re.compile("[이가은는을를의와과랑아야도만네님]|에게|한테|처럼|보다|하고")
_TITLES = ("mr", "mrs", "ms", "miss", "dr")
_A_TITLE = re.compile(rf"\b(?:{'|'.join(_TITLES)})\.? $")
_AS_A_NAME = re.compile(rf"'s\b|이(?:{_PARTICLE.pattern})")


@dataclass(frozen=True)
class Naming:
    """A stretch of a text that may mean one of `bearers`."""

    start: int
    end: int
    bearers: frozenset[PlayerId]
    certainty: Certainty


class NameFinder:
    """Some people, each with their names."""

    def __init__(self, people: Mapping[PlayerId, Iterable[str]]) -> None:
        self._bearers: defaultdict[str, set[PlayerId]] = defaultdict(set)
        self._spellings: set[str] = set()
        for player, names in people.items():
            for form in (form for name in names for form in forms_of(name)):
                self._bearers[folded(form)].add(player)
                self._spellings.add(form.lower())
        self._lengths = sorted(set(map(len, self._bearers)), reverse=True)

    def may_be_in(self, text: str) -> bool:
        """Rule out most texts, far sooner than `find` would."""
        plain = folded(text)
        return any(form in plain for form in self._bearers)

    def find(self, text: str) -> Iterator[Naming]:
        """Find each naming. The longest counts, so Mia Stone is not also some other Mia."""
        plain, start = folded(text), 0
        while start < len(text):
            ends = (start + length for length in self._lengths if start + length <= len(text))
            fitting = (end for end in ends if plain[start:end] in self._bearers)
            end = next((end for end in fitting if _stands_alone(text, start, end)), None)
            if end is not None:
                bearers = frozenset(self._bearers[plain[start:end]])
                yield Naming(start, end, bearers, self._certainty(text, plain, start, end))
            start = end or start + 1

    def are_in(self, text: str) -> bool:
        return self.blanked(text) != text

    def blanked(self, text: str) -> str:
        """Take these people out of a text that was written among them."""
        return blanked(text, (each for each in self.find(text) if each.certainty != "doubtful"))

    def _certainty(self, text: str, plain: str, start: int, end: int) -> Certainty:
        form, after = plain[start:end], plain[end:]
        if _A_TITLE.search(plain[:start][-8:]):  # Ms Lee is not the pupil Sam Lee
            return "doubtful"
        if _is_hangul(form[0]):
            in_a_word = _is_hangul(text[:start][-1:]) and not _PARTICLE.match(after)
            longer = (word for word in _everyday_words() if len(word) > len(form))
            if len(form) < 3 and (in_a_word or plain.startswith(tuple(longer), start)):
                return "doubtful"
            is_word = form in _everyday_words()
        else:
            is_word = form in _everyday_words() or (len(form) < 3 and form != form.upper())
            is_word = is_word or len(form) == 1
            as_spelt = text[start:end].lower() in self._spellings
            if is_word and (text[start].islower() or not as_spelt):
                return "doubtful"
        return "likely" if is_word and not _AS_A_NAME.match(after) else "sure"


def forms_of(name: str) -> set[str]:
    """List what someone may be called: Anne-Marie O'Neil, Anne, ONeil; 김하람A, 김하람, 하람."""
    bare = _NAMESAKES_MARK.sub("", name) or name
    words = [word.strip(".,()") for word in name.split()]
    words = [word for word in words if word.lower() not in _TITLES]
    if not bare.islower():  # the "van" of Ada van Dyk is no way to call her
        words = [word for word in words if not word.islower()]
    parts = {*words, *(part for word in words for part in re.split("[-‐‑–]", word))}
    parts |= {re.sub("['’]", "", part) for part in parts}
    if unicodedata.east_asian_width(bare[0]) == "W":
        whole = bare.replace(" ", "")
        parts |= {whole, *given_names(whole)}
    return {name, bare, *(part for part in parts if len(part) > 1 and not part.isdigit())}


def blanked(text: str, namings: Iterable[Naming]) -> str:
    for naming in sorted(namings, key=lambda naming: -naming.start):
        text = text[: naming.start] + BLANK + text[naming.end :]
    return text


def folded(text: str) -> str:
    """Drop case, accents and the kinds of apostrophe and dash. Every letter keeps its place."""
    return text.translate(_FOLDING)


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        bare = unicodedata.normalize("NFD", letter)[0].lower()[0] if _has_case(letter) else letter
        return self.setdefault(code, bare)


_FOLDING = _Folding({ord(each): "'" for each in "’‘ʼ`´"} | {ord(each): " " for each in "-‐‑–"})


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a stretch is no part of a longer word. A Korean particle follows a name directly."""
    before, first, last, after = text[:start][-1:], text[start], text[end - 1], text[end:]
    if end - start > 2:
        after = after.removeprefix("s")  # Jacks puppy
    begins = not (_has_case(before) and _has_case(first)) or (before.islower() and first.isupper())
    return begins and not (_has_case(last) and _has_case(after[:1]))


def _has_case(letter: str) -> bool:
    return letter.lower() != letter.upper()


def _is_hangul(letter: str) -> bool:
    return "가" <= letter <= "힣"


@cache
def _everyday_words() -> frozenset[str]:
    lists = tomllib.loads((DATA / "everyday_names.toml").read_text(encoding="utf-8"))
    return frozenset(word for words in lists.values() for word in words.split())
