"""The languages on offer, and messages in them.

The key `play.next` is the entry `next` of `messages/play.toml`. Format specs carry the grammar:
`{name:이/가}` appends the right particle, `{count:turn|turns}` appends the right noun, and
`{number:번째}` is a Korean ordinal.
"""

import logging
import re
import string
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from core.language.korean import ordinal, particle
from core.resources import DATA

Language = str  # the name of a folder in `data/languages`
ENGLISH: Language = "en"

_FOLDER = DATA / "languages"
_CODE = re.compile(r"[A-Za-z]+([-_][A-Za-z0-9]+)*")
_log = logging.getLogger(__name__)

LANGUAGES: tuple[Language, ...] = tuple(
    sorted(
        (each.name for each in _FOLDER.iterdir() if each.is_dir() and _CODE.fullmatch(each.name)),
        key=lambda code: (code != ENGLISH, code),
    )
)


class Text(ABC):
    """Words that can be had in any language, as `text[language]`. `text.py` has the kinds."""

    __iter__ = None  # or Python would take `__getitem__` for an endless sequence

    @abstractmethod
    def __getitem__(self, language: Language) -> str: ...


def translate(key: str, language: Language, /, **values: object) -> str:
    """Fill in a message. The result is plain text, which the caller escapes for where it goes."""
    area, entry = key.split(".")
    filled = {
        name: value[language] if isinstance(value, Text) else value
        for name, value in values.items()
    }
    words = catalogue(f"messages/{area}", language)[entry]
    try:
        if ":" not in words:  # nothing for the grammar to do, which is several times slower
            return words.format_map(filled)
        return _Grammar().vformat(words, (), filled)
    except (ValueError, TypeError, AttributeError) as error:
        if language == ENGLISH:
            raise
        where = f"languages/{language}/messages/{area}.toml"
        _log.warning("%s: %s cannot be filled in, so English stands in: %s", where, entry, error)
        return translate(key, ENGLISH, **values)


@cache
def in_every_language(key: str) -> tuple[str, ...]:
    """List a message's different wordings, for when the language is not known."""
    return tuple(dict.fromkeys(translate(key, language) for language in LANGUAGES))


def best_language(wanted: str | None) -> Language:
    """Find the language for a tag such as `ko-KR`, or for a browser's list of them, or English."""
    codes = {code.lower().replace("_", "-"): code for code in LANGUAGES}
    for tag in re.findall(r"(?:^|,)\s*([a-z0-9-]+)", (wanted or "").lower().replace("_", "-")):
        spoken = tag.split("-")[0]
        kindred = (code for each, code in codes.items() if each.split("-")[0] == spoken)
        if found := codes.get(tag) or codes.get(spoken) or next(kindred, None):
            return found
    return ENGLISH


@cache
def language_names() -> dict[Language, str]:
    """Name each language in its own words. One that has no name of its own yet adds its code."""
    names: dict[Language, str] = {}
    for code in LANGUAGES:
        name = catalogue("language", code)["name"]
        names[code] = f"{name} ({code})" if name in names.values() else name
    return names


@cache
def catalogue(file: str, language: Language) -> dict[str, str]:
    """Read one of a language's files, with English for whatever it lacks or has wrong.

    Nested entries get dotted names, such as `pancake-flip.people.0`.
    """
    if language == ENGLISH:
        return own_entries(file, ENGLISH)
    entries, where = dict(catalogue(file, ENGLISH)), f"languages/{language}/{file}.toml"
    try:
        translated = own_entries(file, language) if language in LANGUAGES else {}
    except (OSError, ValueError) as error:
        _log.warning("%s cannot be read, so English stands in: %s", where, error)
        return entries
    for name in translated.keys() & entries.keys():
        if _fits(translated[name], entries[name]):
            entries[name] = translated[name]
        else:
            _log.warning("%s: %s is empty, or has other {values} than in English", where, name)
    return entries


def own_entries(file: str, language: Language) -> dict[str, str]:
    """Read just what a language's own file holds. A missing file holds nothing."""
    path = _FOLDER / language / f"{file}.toml"
    if not path.exists():
        return {}
    return dict(_flattened(tomllib.loads(path.read_text(encoding="utf-8-sig"))))


def files_in(folder: str) -> list[str]:
    """Name the files in a folder of each language, as `catalogue` takes them."""
    return sorted(f"{folder}/{path.stem}" for path in (_FOLDER / ENGLISH / folder).glob("*.toml"))


def placeholders(message: str) -> set[str]:
    """Name the values that a message takes."""
    fields = (name for _, name, _, _ in string.Formatter().parse(message) if name is not None)
    return {name.split(".")[0] for name in fields}


def _fits(translation: str, english: str) -> bool:
    try:
        return bool(translation.strip()) and placeholders(translation) <= placeholders(english)
    except ValueError:  # a lone brace
        return False


def _flattened(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, Mapping):
        for part, inner in value.items():
            yield from _flattened(inner, f"{name}.{part}" if name else part)
    else:
        yield name, str(value)


class _Grammar(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" in format_spec:
            return f"{value}{particle(str(value), format_spec)}"
        if format_spec == "번째":
            return ordinal(value)
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        return format(value, format_spec)
