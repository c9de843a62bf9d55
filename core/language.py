"""English and Korean text, from the catalogues in `data/messages`.

The key `play.next` is the entry `next` of `play.toml`. Two format specs carry the grammar:
`{name:이/가}` appends the right particle, and `{count:turn|turns}` appends the right noun.
"""

import string
import tomllib
from functools import cache
from typing import Any, Literal, get_args

import msgspec

from core.korean import particle
from core.resources import DATA

Language = Literal["en", "ko"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Words(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One text in both languages."""

    en: str
    ko: str

    def __getitem__(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en

    @classmethod
    def same(cls, text: str) -> "Words":
        """A user's own text, which nobody translates."""
        return cls(text, text)


class _Grammar(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" in format_spec:
            return f"{value}{particle(str(value), format_spec)}"
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        return format(value, format_spec)


@cache
def catalogue(area: str) -> dict[str, Words]:
    entries = tomllib.loads((DATA / "messages" / f"{area}.toml").read_text(encoding="utf-8"))
    return msgspec.convert(entries, dict[str, Words])


def translate(key: str, language: Language, /, **values: object) -> str:
    """Plain text: the caller escapes it for wherever it goes. `Words` values follow `language`."""
    area, entry = key.split(".")
    filled = {
        name: value[language] if isinstance(value, Words) else value
        for name, value in values.items()
    }
    return _Grammar().vformat(catalogue(area)[entry][language], (), filled)
