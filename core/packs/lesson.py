"""A lesson: a list of activities, with its dial and cards."""

from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from core.language import Text
from core.language.text import NOTHING, Listed, message
from core.packs.activities import Activity, StandIns, kinds
from core.packs.activities.show import Show
from core.packs.deck import CardKey, PackId
from core.packs.dial import DEFAULT_DIAL
from core.packs.words import PackPart, field_of, values_in

MAX_ACTIVITIES = 12
MAX_CARDS = 24

LessonId = str  # sessions store it, so it never changes
Competency = Literal[
    "self_awareness", "self_management", "social_awareness", "relationships", "community",
    "mental_health",
]  # fmt: skip
COMPETENCIES: tuple[Competency, ...] = get_args(Competency)

if TYPE_CHECKING:
    _AnyKind = Activity
else:
    _AnyKind = reduce(or_, kinds().values())


class Letter(PackPart, frozen=True):
    """A letter home."""

    today: Text = NOTHING
    to_try: Text = NOTHING


class LessonPlan(PackPart, frozen=True):
    """A lesson as its pack holds it."""

    id: LessonId
    title: Text
    activities: Annotated[tuple[_AnyKind, ...], Meta(min_length=1, max_length=MAX_ACTIVITIES)]
    goal: Text = NOTHING  # in a child's words
    competencies: Annotated[tuple[Competency, ...], Meta(max_length=len(COMPETENCIES))] = ()
    dial: str = DEFAULT_DIAL
    cards: Annotated[tuple[CardKey, ...], Meta(max_length=MAX_CARDS)] = ()  # as they are dealt
    spares: Annotated[tuple[CardKey, ...], Meta(max_length=MAX_CARDS)] = ()
    letter: Letter = Letter()

    @property
    def minutes(self) -> int:
        return sum(each.minutes for each in self.activities)

    @property
    def competency(self) -> Text:
        return Listed(tuple(message(f"unit.competency_{each}") for each in self.competencies))

    @property
    def every_card(self) -> list[CardKey]:
        """Its own cards, and then any others that its activities show."""
        shown = (card for at, card in values_in(self.activities) if field_of(at) == "card")
        return list(filter(None, dict.fromkeys((*self.cards, *shown))))

    @property
    def dealt(self) -> list[CardKey]:
        """The cards of its game. One that the teacher has just shown comes only if it is alone."""
        shown = {each.card for each in self.activities if isinstance(each, Show)}
        return [card for card in self.cards if card not in shown] or list(self.cards)

    def with_few(self) -> Self:
        """Give it as two people or a small group have it, with nothing that needs a class."""
        kept = [each for each in self.activities if not each.needs_a_class] or self.activities
        return replace(self, activities=tuple(each.with_few() for each in kept))

    def using(self, allowed: Collection[CardKey], others: Iterable[CardKey]) -> Self:
        """Put its spares, and then `others`, in the places of cards that are not `allowed`.

        When there are too few, the lesson has fewer cards.
        """
        used = self.every_card
        if not (gone := [card for card in used if card not in allowed]):
            return self
        offered = dict.fromkeys((*self.spares, *others))
        spare = (card for card in offered if card in allowed and card not in used)
        stand_ins = {card: next(spare, "") for card in gone}
        cards = tuple(filter(None, (stand_ins.get(card, card) for card in self.cards)))
        return self.with_cards(cards, stand_ins)

    def with_cards(self, cards: tuple[CardKey, ...], stand_ins: StandIns) -> Self:
        """Change its cards. An activity whose card has no stand-in gets the first."""
        stand_ins = {gone: new or next(iter(cards), "") for gone, new in stand_ins.items()}
        activities = tuple(each.with_cards(stand_ins) for each in self.activities)
        return replace(self, cards=cards, activities=activities)


class Lesson(LessonPlan, frozen=True, kw_only=True):
    """A lesson in its place in a course."""

    course: PackId
    number: int  # from 1
    count: int  # of the course's lessons

    @property
    def numbered(self) -> Text:
        return message("unit.numbered", number=self.number, title=self.title)


def with_activity_ids(activities: Iterable[Activity]) -> tuple[Activity, ...]:
    """Name each activity that has no id of its own by its kind, as `talk` and `talk-2`."""
    activities = tuple(activities)
    taken = {each.id for each in activities}

    def new_id(kind: str) -> str:
        numbered = (f"{kind}-{number}" for number in range(2, len(activities) + 2))
        taken.add(free := next(each for each in (kind, *numbered) if each not in taken))
        return free

    return tuple(each if each.id else replace(each, id=new_id(each.kind)) for each in activities)
