"""The dial: moods in a ring."""

import tomllib
from functools import cache

import msgspec

from core.language import Text
from core.language.text import BuiltIn, Typed, message
from core.resources import DATA

DEFAULT_DIAL = "8"
MAKING_UP_DIAL = "making-up"


class Mood(msgspec.Struct, frozen=True, omit_defaults=True):
    """A feeling as games store it: a key, and only such words as the host typed."""

    key: str
    face: str  # the key of one of the drawn faces
    typed_word: str = ""
    typed_definition: str = ""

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
        return message("library.dial_making_up") if self.key == MAKING_UP_DIAL else None

    @property
    def identity(self) -> tuple[str, ...]:
        """What two copies of one dial share. Definitions, faces and the name may differ."""
        return self.key, *(mood.key for mood in self.moods)

    def steps(self, one: int, other: int) -> int:
        """The distance between two positions, the shorter way round."""
        apart = abs(one - other)
        return min(apart, len(self.moods) - apart)


@cache
def built_in_dials() -> dict[str, Dial]:
    """The dials of `data/dials.toml`, by key."""
    orders = tomllib.loads((DATA / "dials.toml").read_text(encoding="utf-8"))
    return {
        key: Dial(key, tuple(Mood(mood, face=mood) for mood in order))
        for key, order in orders.items()
    }


@cache
def built_in_moods() -> dict[str, Mood]:
    """The moods of all built-in dials, by key, in the order of the largest dial."""
    largest_first = sorted(built_in_dials().values(), key=len, reverse=True)
    return {mood.key: mood for dial in largest_first for mood in dial.moods}
