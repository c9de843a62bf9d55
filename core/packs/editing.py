"""The host's own courses: copying lessons into them, and changing those."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa
from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.language import LANGUAGES, Text, translate
from core.language.text import NOTHING, Translated, Typed, message
from core.packs.activities import Activity, ForFew, kinds
from core.packs.activities.worksheet import Task
from core.packs.deck import CardKey, PackId
from core.packs.homemade import MAX_TITLE, checked_words
from core.packs.lesson import MAX_ACTIVITIES, MAX_CARDS, LessonId, LessonPlan, with_activity_ids
from core.packs.pack import FORMAT, MAX_LESSONS, Pack
from core.packs.shelf import Brought, StoredPack, get_course, get_pack, put_pack, stored_packs
from core.packs.words import most_in, rewritten, texts_in

_Item = TypeVar("_Item")
_Part = TypeVar("_Part", Activity, Task)


def copy_course(db: sa.Connection, source: PackId) -> PackId:
    original = get_pack(db, source)
    course = _new_course(db, _marked_as_a_copy(original.title), original.about)
    lessons = tuple(_copy(each, course) for each in get_course(db, source).values())
    return change_course(db, course, lambda pack: replace(pack, lessons=lessons)).id


def copy_lesson(db: sa.Connection, lesson: LessonPlan, into: PackId | None) -> tuple[PackId, int]:
    """Put a copy at the end of a course of hers, or of a new one. Return it, and the number."""
    course = into or _new_course(db, message("pack.my_lessons"))
    copy = _copy(lesson, course)
    changed = change_course(db, course, lambda pack: replace(pack, lessons=(*pack.lessons, copy)))
    return course, len(changed.lessons)


def change_course(db: sa.Connection, course: PackId, change: Callable[[Pack], Pack]) -> Pack:
    """Change a course of hers as it stands now, which makes it a newer version."""
    stored = stored_packs(db).get(course)
    if stored is None or not stored.is_hers:
        raise Refusal("pack.gone")
    pack = checked_words(change(stored.pack))
    _check_count("pack.too_many_lessons", pack.lessons, MAX_LESSONS)
    for lesson in pack.lessons:
        _check_count("pack.too_many_activities", lesson.activities, MAX_ACTIVITIES)
        _check_count("pack.too_many_lesson_cards", lesson.cards, MAX_CARDS)
        if not lesson.activities:
            raise Refusal("pack.last_activity")
    if not (pack.title and all(each.title for each in pack.lessons)):
        raise Refusal("pack.no_title")
    pack = replace(pack, version=pack.version + 1)
    put_pack(db, stored._replace(pack=pack))
    return pack


def change_lesson(
    db: sa.Connection, course: PackId, lesson: LessonId, change: Callable[[LessonPlan], LessonPlan]
) -> None:
    change_course(db, course, lambda it: replace(it, lessons=_changed(it.lessons, lesson, change)))


def with_activity_changed(
    lesson: LessonPlan, activity: str, change: Callable[[Activity], Activity]
) -> LessonPlan:
    return replace(lesson, activities=_changed(lesson.activities, activity, change))


def with_new_activity(lesson: LessonPlan, kind: str) -> LessonPlan:
    """Add an activity before the last, which closes the lesson."""
    new = kinds()[kind]()
    if "card" in new.__struct_fields__ and lesson.cards:
        new = replace(new, card=lesson.cards[0])
    *earlier, last = lesson.activities
    in_order = (*earlier, new, last) if last.kind == "closing" else (*earlier, last, new)
    return replace(lesson, activities=with_activity_ids(in_order))


def with_cards(lesson: LessonPlan, cards: Sequence[CardKey]) -> LessonPlan:
    gone = (card for card in lesson.cards if card not in cards)
    changed = lesson.with_cards(tuple(dict.fromkeys(cards)), dict.fromkeys(gone, ""))
    return _with_her_words(lesson, changed)


def with_field(part: _Part, field: str, value: Any) -> _Part:
    """Change one field of an activity or an exercise. Our words about a card go with the card."""
    if field == "card" and (old := getattr(part, field)):
        return _with_her_words(part, part.with_cards({old: value}))
    if isinstance(value, tuple):
        _check_count("pack.too_many_lines", value, most_in(type(part), field))
    if isinstance(part, Activity) and (few := part.reworded_for_few().get(field)):
        # Her words hold for any number of children.
        part = replace(part, for_few=replace(part.for_few, **{few: getattr(ForFew(), few)}))
    return replace(part, **{field: value})


def moved(items: Sequence[_Item], item_id: str, by: int) -> tuple[_Item, ...]:
    """Move a lesson or an activity so many places on, as far as there is room."""
    others, position = list(items), _position(items, item_id)
    others.insert(max(0, position + by), others.pop(position))
    return tuple(others)


def without(items: Sequence[_Item], item_id: str) -> tuple[_Item, ...]:
    position = _position(items, item_id)
    return (*items[:position], *items[position + 1 :])


def _with_her_words(before: _Item, after: _Item) -> _Item:
    hers = {place: text for place, text in texts_in(before) if isinstance(text, Typed)}
    return rewritten(after, hers.get)


def _changed(
    items: Sequence[_Item], item_id: str, change: Callable[[_Item], _Item]
) -> tuple[_Item, ...]:
    position = _position(items, item_id)
    return (*items[:position], change(items[position]), *items[position + 1 :])


def _position(items: Sequence[object], item_id: str) -> int:
    ids = [getattr(each, "id", None) for each in items]
    if item_id not in ids:
        raise Refusal("pack.gone")
    return ids.index(item_id)


def _check_count(refusal: str, items: Sequence[object], most: int) -> None:
    if len(items) > most:
        raise Refusal(refusal, most=most)


def _copy(lesson: LessonPlan, course: PackId) -> LessonPlan:
    fields = {field: getattr(lesson, field) for field in LessonPlan.__struct_fields__}
    return replace(LessonPlan(**fields), id=f"{course}:{secrets.token_hex(4)}")


def _marked_as_a_copy(title: Text) -> Text:
    room = MAX_TITLE - len(" (copy)")
    marked = (
        (code, translate("pack.copy_of", code, title=title[code][:room])) for code in LANGUAGES
    )
    return Translated(tuple((code, words[:MAX_TITLE]) for code, words in marked))


def _new_course(db: sa.Connection, title: Text, about: Text = NOTHING) -> PackId:
    pack = Pack(FORMAT, f"course-{secrets.token_hex(4)}", title, about=about)
    put_pack(db, StoredPack(pack, True, Brought()))
    return pack.id
