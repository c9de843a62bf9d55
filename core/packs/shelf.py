"""The packs that the database holds: the host's own courses, and what she has added.

An added pack's cards and dials are kept with her own, so that games, erasing and backups treat
them alike. The pack remembers which it brought.
"""

from functools import lru_cache
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.packs.built_in import built_in_course, built_in_packs, course_of
from core.packs.deck import CardKey, PackId
from core.packs.lesson import Lesson, LessonId, LessonPlan
from core.packs.pack import Pack
from core.packs.words import from_stored, to_stored
from core.store.schema import packs


class Brought(msgspec.Struct, frozen=True):
    """The keys that a pack's cards and dials got here, by their ids in its file."""

    cards: dict[str, CardKey] = {}
    dials: dict[str, str] = {}


class StoredPack(NamedTuple):
    pack: Pack  # with no cards or dials
    is_hers: bool  # only then can it be edited, so a newer version never undoes an edit
    brought: Brought


def stored_packs(db: sa.Connection) -> dict[PackId, StoredPack]:
    rows = db.execute(packs.select().order_by(packs.c.position))
    return {row.id: StoredPack(_pack(row.body), row.is_hers, _brought(row.brought)) for row in rows}


def all_packs(db: sa.Connection) -> dict[PackId, Pack]:
    return built_in_packs() | {key: each.pack for key, each in stored_packs(db).items()}


def all_courses(db: sa.Connection) -> dict[PackId, Pack]:
    return {key: pack for key, pack in all_packs(db).items() if pack.order}


def get_pack(db: sa.Connection, pack_id: PackId) -> Pack:
    if pack_id not in (every := all_packs(db)):
        raise Refusal("pack.no_such_pack", pack=pack_id, packs=", ".join(every))
    return every[pack_id]


def get_course(db: sa.Connection, pack_id: PackId) -> dict[LessonId, Lesson]:
    pack = get_pack(db, pack_id)
    if not pack.order:
        raise Refusal("pack.no_lessons", pack=pack.title)
    return built_in_course(pack_id) or course_of(pack)


def get_lesson(db: sa.Connection, pack_id: PackId, number: int) -> Lesson:
    lessons = list(get_course(db, pack_id).values())
    if not 1 <= number <= len(lessons):
        raise Refusal("pack.no_such_lesson", number=number, count=len(lessons))
    return lessons[number - 1]


def pack_of_each(db: sa.Connection) -> dict[str, PackId]:
    """Find which added pack brought each card or dial that is not the host's own, by its key."""
    rows = db.execute(sa.select(packs.c.id, packs.c.brought).where(~packs.c.is_hers))
    every = ((pack, _brought(brought)) for pack, brought in rows)
    return {key: pack for pack, it in every for key in (*it.cards.values(), *it.dials.values())}


def lessons_using(db: sa.Connection) -> dict[str, LessonPlan]:
    """Find a stored lesson for the key of each card and dial that one needs."""
    lessons = (lesson for each in stored_packs(db).values() for lesson in each.pack.lessons)
    return {key: each for each in lessons for key in (each.dial, *each.every_card)}


def put_pack(db: sa.Connection, stored: StoredPack) -> None:
    pack, is_hers, brought = stored
    row = {"body": to_stored(pack), "is_hers": is_hers, "brought": to_stored(brought)}
    if not db.execute(packs.update().filter_by(id=pack.id).values(row)).rowcount:
        last = db.scalar(sa.select(sa.func.max(packs.c.position))) or 0
        db.execute(packs.insert().values(id=pack.id, position=last + 1, **row))


def drop_pack(db: sa.Connection, pack_id: PackId) -> None:
    db.execute(packs.delete().filter_by(id=pack_id))


@lru_cache(maxsize=32)
def _pack(body: str) -> Pack:
    return from_stored(body, Pack)


def _brought(stored: str) -> Brought:
    return msgspec.json.decode(stored, type=Brought)
