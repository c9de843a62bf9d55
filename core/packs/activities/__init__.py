"""What a class does in a lesson. Each kind of activity is one module of this folder.

A kind says what the stage shows, as `Slide`s, and what is printed. The loader and the Library's
editor learn its fields from its class.
"""

import pkgutil
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import fields, replace

from core.language import Text
from core.language.text import NOTHING, message
from core.packs.deck import CardKey
from core.packs.words import PackPart

MAX_MINUTES = 120

Lines = Annotated[tuple[Text, ...], Meta(max_length=6)]
StandIns = Mapping[CardKey, CardKey]  # for the cards that have gone; empty where there is none


class Slide(NamedTuple):
    heading: Text
    lines: Sequence[Text] = ()
    lead: Text = NOTHING  # above the heading
    card: CardKey = ""
    beside: Literal["dial", "chart", "card", "corners", "scale"] = "dial"
    moods: Sequence[str] = ()  # in the corners, or of the scale


class Handout(NamedTuple):
    page: str  # its template in `dashboard/lessons/templates/paper`
    copies: Literal["for_teacher", "for_each_table", "for_each_child"]
    moods: Sequence[str] = ()


class ForFew(PackPart, frozen=True):
    """What differs for two people or a small group, where an activity's own words need a class."""

    for_class: Text = NOTHING
    for_teacher: Text = NOTHING
    after_reveal: Text = NOTHING  # of the game
    lines: Lines = ()  # in place of its questions, steps, situations or changes


class Activity(PackPart, frozen=True, tag_field="kind"):
    """A timed part of a lesson. Unless its kind says more, the class sees one line and the dial."""

    id: str = ""  # sessions store it, to say which they are in
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] = 5
    name: Text = NOTHING  # in place of its kind's
    for_class: Text = NOTHING  # to read out, and on the screen
    for_teacher: Text = NOTHING  # it may give answers away, so the stage folds it away
    needs_a_class: bool = False  # so that it is left out with fewer
    for_few: ForFew = ForFew()

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def title(self) -> Text:
        return self.name or message(f"unit.phase_{self.kind}")

    @property
    def heading(self) -> Text:
        return self.for_class or self.title

    def slides(self) -> Sequence[Slide]:
        return [Slide(self.heading)]

    def to_say(self) -> Sequence[Text]:
        """List what the printed plan has besides the words for the class and for the teacher."""
        return ()

    def handouts(self) -> Sequence[Handout]:
        return ()

    def with_few(self) -> Self:
        """Give it as two people or a small group have it."""
        words = {
            field: getattr(self.for_few, few) for field, few in self.reworded_for_few().items()
        }
        return replace(self, **{field: each for field, each in words.items() if each})

    @classmethod
    def reworded_for_few(cls) -> dict[str, str]:
        """Name the field of `ForFew` that stands in for each of its own."""
        lists = {each.name: "lines" for each in fields(cls) if each.type == Lines}
        return lists | {
            each: each for each in ForFew.__struct_fields__ if each in cls.__struct_fields__
        }

    def with_cards(self, stand_ins: StandIns) -> Self:
        """Put other cards in the places of some, with words that fit any card."""
        card = getattr(self, "card", "")
        return replace(self, card=stand_ins[card]) if card in stand_ins else self


@cache
def kinds() -> dict[str, type[Activity]]:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {str(kind.__struct_config__.tag): kind for kind in Activity.__subclasses__()}
