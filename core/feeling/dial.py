"""The dial: moods in a ring."""

import json
from functools import cache

import msgspec

from core.language import Words
from core.resources import DATA

DEFAULT_DIAL = "8"


class Mood(msgspec.Struct, frozen=True):
    key: str
    word: Words
    definition: Words
    face: str  # the key of one of the sixteen drawn faces


class Dial(msgspec.Struct, frozen=True):
    """Code refers to a mood by its position, from 0. People see that number plus one."""

    key: str
    moods: tuple[Mood, ...]
    name: str = ""  # only a dial of one's own has one

    def __len__(self) -> int:
        return len(self.moods)

    def steps(self, one: int, other: int) -> int:
        """The distance between two positions, the shorter way round."""
        apart = abs(one - other)
        return min(apart, len(self.moods) - apart)


@cache
def built_in_dials() -> dict[str, Dial]:
    """The dials "8", "12" and "16". The last holds every built-in mood."""
    source = json.loads((DATA / "moods.json").read_text(encoding="utf-8"))
    moods = {
        key: Mood(
            key,
            word=Words(entry["en"], entry["ko"]),
            definition=Words(entry["definition_en"], entry["definition_ko"]),
            face=key,
        )
        for key, entry in source["moods"].items()
    }
    return {
        key: Dial(key, tuple(moods[mood] for mood in order))
        for key, order in source["dials"].items()
    }
