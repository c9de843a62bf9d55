"""A morning in five minutes: one story, and how many chose each feeling. It names nobody."""

import zlib
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.lessons.progress import course_of_group
from core.packs.built_in import built_in_dials
from core.packs.deck import CardKey
from core.packs.dial import DEFAULT_DIAL, Dial
from core.packs.library import all_dials, allowed_deck, used_shelves
from core.packs.shelf import get_lesson
from core.store.groups import GroupId, get_group
from core.store.schema import mornings

MorningId = int
MorningStep = Literal["story", "hands", "question"]

_FOUR_FACES = "4"


class Story(NamedTuple):
    card: CardKey
    starter: int


class Morning(msgspec.Struct, frozen=True):
    id: MorningId
    group_id: GroupId
    day: date
    card: CardKey
    starter: int
    dial_key: str
    counts: str
    step: MorningStep
    was_held: bool  # it reached its question

    @property
    def dial(self) -> Dial:
        return built_in_dials()[self.dial_key]

    @property
    def hands(self) -> tuple[int, ...]:
        counted = msgspec.json.decode(self.counts, type=tuple[int, ...])
        return counted or (0,) * len(self.dial)


def open_morning(db: sa.Connection, group: GroupId, day: date) -> MorningId:
    """Begin a day's morning, or come back to it. A course of four faces has those here too."""
    get_group(db, group)
    if found := db.scalar(sa.select(mornings.c.id).filter_by(group_id=group, day=day)):
        return int(found)
    its_dial = all_dials(db)[get_lesson(db, course_of_group(db, group), 1).dial]
    is_small = len(its_dial) == len(built_in_dials()[_FOUR_FACES])
    row = {"group_id": group, "day": day, "dial_key": _FOUR_FACES if is_small else DEFAULT_DIAL}
    row |= _next_story(db, group, day)._asdict()
    begun: MorningId = db.execute(mornings.insert().returning(mornings.c.id), row).scalar_one()
    return begun


def get_morning(db: sa.Connection, morning: MorningId) -> Morning:
    row = db.execute(mornings.select().filter_by(id=morning)).mappings().first()
    if row is None:
        raise Refusal("morning.gone")
    return msgspec.convert(row, Morning)


def go_to(db: sa.Connection, morning: MorningId, step: MorningStep) -> None:
    _update(db, morning, step=step, **({"was_held": True} if step == "question" else {}))


def set_hands(db: sa.Connection, morning: MorningId, hands: Sequence[int]) -> None:
    _update(db, morning, counts=msgspec.json.encode(hands).decode())


def swap_story(db: sa.Connection, morning: MorningId) -> None:
    now = get_morning(db, morning)
    story = _next_story(db, now.group_id, now.day, after=Story(now.card, now.starter))
    _update(db, morning, **story._asdict(), counts="[]", step="story")


def mornings_held(db: sa.Connection, group: GroupId) -> list[date]:
    query = sa.select(mornings.c.day).filter_by(group_id=group, was_held=True)
    return list(db.scalars(query.order_by(mornings.c.day)))


def _update(db: sa.Connection, morning: MorningId, **values: object) -> None:
    db.execute(mornings.update().filter_by(id=morning).values(values))


def _next_story(db: sa.Connection, group: GroupId, day: date, after: Story | None = None) -> Story:
    """Choose the story that a class has gone longest without, and of those the longest-unseen card.

    The order is the same all day, so that asking for another goes through all of them.
    """
    heard = mornings.c.was_held | (mornings.c.step != "story")
    earlier = sa.select(mornings.c.card, mornings.c.starter, mornings.c.day).order_by(
        mornings.c.day
    )
    rows = db.execute(
        earlier.where(mornings.c.group_id == group, mornings.c.day != day, heard)
    ).all()
    told = {Story(card, starter): at for card, starter, at in rows}
    seen = {card: at for card, _, at in rows}
    shelves = used_shelves(db)
    cards = (card for card in allowed_deck(db).values() if card.shelf in shelves)
    stories = [Story(card.key, at) for card in cards for at in range(len(card.starters))]
    if not stories:
        raise Refusal("morning.no_stories")

    def place(story: Story) -> tuple[date, date, int]:
        by_chance = zlib.crc32(f"{story}{group}{day}".encode())
        return told.get(story, date.min), seen.get(story.card, date.min), by_chance

    stories.sort(key=place)
    return stories[(stories.index(after) + 1) % len(stories) if after in stories else 0]
