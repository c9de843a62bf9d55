"""A pack: cards, dials and a course of lessons, with their words."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from core.language import Text
from core.language.text import NOTHING
from core.packs.deck import CardDraft, PackId
from core.packs.dial import MAX_MOODS, MIN_MOODS, Dial, Mood
from core.packs.lesson import LessonId, LessonPlan
from core.packs.words import FieldPath, PackPart, field_of, rewritten

FORMAT = 1
MAX_CARDS, MAX_DIALS, MAX_LESSONS = 500, 20, 60

Item = Literal["cards", "dials", "lessons"]
_REFERS_TO: dict[str, Item] = {
    "card": "cards",
    "cards": "cards",
    "spares": "cards",
    "dial": "dials",
    "course": "lessons",
}


class OwnFeeling(PackPart, frozen=True):
    """A feeling in the author's words. With no word, it is the built-in one of that face."""

    face: str
    word: str = ""
    definition: str = ""


class DialDraft(PackPart, frozen=True):
    id: str
    feelings: Annotated[
        tuple[str | OwnFeeling, ...], Meta(min_length=MIN_MOODS, max_length=MAX_MOODS)
    ]
    title: Text = NOTHING

    @classmethod
    def of(cls, dial: Dial) -> "DialDraft":
        feelings = (
            OwnFeeling(mood.face, mood.typed_word, mood.typed_definition)
            if mood.typed_word or mood.typed_definition
            else mood.key
            for mood in dial.moods
        )
        return cls(dial.key, tuple(feelings), dial.label)

    @property
    def moods(self) -> tuple[Mood, ...]:
        own = (OwnFeeling(each) if isinstance(each, str) else each for each in self.feelings)
        return tuple(
            Mood(each.word.casefold() or each.face, each.face, each.word, each.definition)
            for each in own
        )


class Pack(PackPart, frozen=True):
    format: int
    id: PackId
    title: Text
    version: Annotated[int, Meta(ge=1, le=10**9)] = 1
    about: Text = NOTHING
    course: Annotated[tuple[LessonId, ...], Meta(max_length=MAX_LESSONS)] = ()
    cards: Annotated[tuple[CardDraft, ...], Meta(max_length=MAX_CARDS)] = ()
    dials: Annotated[tuple[DialDraft, ...], Meta(max_length=MAX_DIALS)] = ()
    lessons: Annotated[tuple[LessonPlan, ...], Meta(max_length=MAX_LESSONS)] = ()

    @property
    def order(self) -> tuple[LessonId, ...]:
        """Its course: the lessons that it lists, which may be built-in ones, or else its own."""
        return self.course or tuple(each.id for each in self.lessons)


class PackAndImages(NamedTuple):
    """All that a pack's file holds."""

    pack: Pack
    images: Mapping[str, bytes]  # JPEGs, by the path that a card has as its `picture`


def item_meant(place: FieldPath) -> Item | None:
    """Say what kind of item the id at a place of a pack stands for, if there is one."""
    match place:
        case ("cards" | "dials" | "lessons" as item, int(), "id"):
            return item
    return _REFERS_TO.get(field_of(place))


def with_ids(pack: Pack, new_ids: Mapping[Item, Mapping[str, str]]) -> Pack:
    """Give items other ids, also wherever they are referred to."""

    def renamed(place: FieldPath, value: object) -> object:
        item = item_meant(place)
        return new_ids[item].get(str(value), value) if item in new_ids and item else value

    return rewritten(pack, renamed)


def lessons_renamed(pack: Pack, pack_id: PackId) -> Pack:
    """Give a pack an id, and its lessons ids that begin with it."""
    ids = {each.id: f"{pack_id}:{local_id(each.id)}" for each in pack.lessons}
    return replace(with_ids(pack, {"lessons": ids}), id=pack_id)


def local_id(item_id: str) -> str:
    return item_id.rpartition(":")[2]
