"""What reading a roster takes and gives."""

from dataclasses import dataclass
from typing import Literal

from core.language import Text


@dataclass(frozen=True)
class Choices:
    """What the user has settled. Whatever is empty is worked out from the file."""

    sheet: str = ""  # a name, or a number from 1
    column: str = ""  # headers or letters: "B" is one column, "C+B" joins two, "B,E" lists both
    class_name: str = ""
    encoding: str = ""


@dataclass(frozen=True)
class Option:
    value: str  # for the field of `Choices` that the question names
    label: Text


@dataclass(frozen=True)
class Question:
    """Readings that are equally likely. Until it is answered, the first stands in."""

    choice: Literal["sheet", "column"]
    text: Text
    answers: tuple[Option, ...]


@dataclass(frozen=True)
class Roster:
    names: tuple[str, ...]  # in the file's order; true namesakes twice
    given_words: dict[str, int]  # of the names whose given name is more than one word
    notes: tuple[Text, ...]  # what was assumed or left out
    question: Question | None

    # What a preview needs in order to offer another reading.
    sheet: str
    sheets: tuple[str, ...]
    column: str
    columns: dict[str, str]  # by letter: the header, or else the first cell
    classes: tuple[str, ...]
    guessed_encoding: str | None


def some(items: list[str], limit: int = 5) -> str:
    """Join the first few items, for a message."""
    shown = [item if len(item) <= 40 else f"{item[:40]}…" for item in items[:limit]]
    return ", ".join(shown + ["…"] * (len(items) > limit))
