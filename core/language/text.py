"""The kinds of `Text`: words whose language is chosen only when they are shown."""

from dataclasses import dataclass
from unicodedata import east_asian_width

from core.language import ENGLISH, Language, Text, catalogue, translate


@dataclass(frozen=True)
class Typed(Text):
    """A user's own words, which nobody translates."""

    text: str

    def __getitem__(self, language: Language) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)


NOTHING: Text = Typed("")


def typed(text: str) -> Text:
    return Typed(text) if text else NOTHING


@dataclass(frozen=True)
class Translated(Text):
    """A pack's words in some languages. In any other it shows the English, or else the first."""

    wordings: tuple[tuple[Language, str], ...]

    def __getitem__(self, language: Language) -> str:
        known = {code: words for code, words in self.wordings if words}
        return known.get(language) or known.get(ENGLISH) or next(iter(known.values()), "")

    def __bool__(self) -> bool:
        return any(words for _, words in self.wordings)


@dataclass(frozen=True)
class BuiltIn(Text):
    """An entry of a language's file, such as a card's title or a mood's word."""

    file: str
    entry: str

    def __getitem__(self, language: Language) -> str:
        return catalogue(self.file, language)[self.entry]


@dataclass(frozen=True)
class Listed(Text):
    """Several texts between commas."""

    items: tuple[Text, ...]

    def __getitem__(self, language: Language) -> str:
        return ", ".join(item[language] for item in self.items)


@dataclass(frozen=True)
class Message(Text):
    """A message's key with its values. `message` makes one."""

    key: str
    values: tuple[tuple[str, object], ...] = ()

    def __getitem__(self, language: Language) -> str:
        return translate(self.key, language, **dict(self.values))


def message(key: str, /, **values: object) -> Message:
    return Message(key, tuple(values.items()))


def built_in_list(file: str, entry: str) -> tuple[BuiltIn, ...]:
    """Get the items of a list in a language's file. English says how many there are."""
    names = (name for name in catalogue(file, ENGLISH) if name.startswith(f"{entry}."))
    return tuple(BuiltIn(file, name) for name in names)


def printed_width(text: str) -> int:
    """Measure text in Latin letters. A Korean syllable is as wide as two."""
    return sum(2 if east_asian_width(letter) == "W" else 1 for letter in text)
