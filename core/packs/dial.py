"""The dial: moods in a ring."""

from functools import cache

import msgspec

from core.language import ENGLISH, Text, catalogue
from core.language.text import BuiltIn, Typed, message

DEFAULT_DIAL = "8"
MIN_MOODS, MAX_MOODS = 4, 24


class Mood(msgspec.Struct, frozen=True, omit_defaults=True):
    """A feeling as games store it: a key, and only such words as the host typed."""

    key: str
    face: str  # the key of one of the drawn faces
    typed_word: str = ""
    typed_definition: str = ""
    second_word: str = ""  # a group's, put in only for drawing

    @property
    def word(self) -> Text:
        return Typed(self.typed_word) if self.typed_word else BuiltIn("moods", f"{self.key}.word")

    @property
    def definition(self) -> Text:
        if self.typed_word or self.typed_definition:
            return Typed(self.typed_definition)
        return BuiltIn("moods", f"{self.key}.definition")


class Dial(msgspec.Struct, frozen=True):
    """A ring of moods. Code refers to one by its position, from 0; people see that plus one."""

    key: str
    moods: tuple[Mood, ...]
    name: str = ""  # only a dial of one's own has one

    def __len__(self) -> int:
        return len(self.moods)

    @property
    def title(self) -> Text | None:
        """What it is called. The dials that are known by their size have no title."""
        if self.name:
            return Typed(self.name)
        entry = f"dial_{self.key.replace('-', '_')}"
        return (
            message(f"library.{entry}") if entry in catalogue("messages/library", ENGLISH) else None
        )

    @property
    def label(self) -> Text:
        return self.title or message("library.built_in_dial", count=len(self))

    @property
    def identity(self) -> tuple[str, ...]:
        """What two copies of one dial share. Definitions, faces and the name may differ."""
        return self.key, *(mood.key for mood in self.moods)

    def steps(self, one: int, other: int) -> int:
        """The distance between two positions, the shorter way round."""
        apart = abs(one - other)
        return min(apart, len(self.moods) - apart)


@cache
def built_in_moods() -> dict[str, Mood]:
    """The moods that we have words and faces for, by key."""
    keys = dict.fromkeys(entry.split(".")[0] for entry in catalogue("moods", ENGLISH))
    return {key: Mood(key, face=key) for key in keys}
