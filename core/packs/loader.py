"""From what a pack's file says to a `Pack` that holds together. Built-in ones come this way too."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.language import Text
from core.language.text import message
from core.packs.activities import kinds
from core.packs.activities.show import Show
from core.packs.dial import built_in_moods
from core.packs.lesson import LessonPlan, with_activity_ids
from core.packs.pack import FORMAT, Item, Pack, item_meant
from core.packs.words import FieldPath, field_of, read_text, values_in

FILE = "pack.toml"

_ID = re.compile(r"(?!own-\d+-)[a-z0-9][a-z0-9_-]{0,47}")
_ITEMS: tuple[Item, ...] = ("cards", "dials", "lessons")


def load_pack(document: Mapping[str, Any], earlier: Iterable[Pack]) -> Pack:
    """Check a pack's fields and ids. It may refer to the items of `earlier` packs."""
    if isinstance(found := document.get("format"), int) and found > FORMAT:
        raise Refusal("pack.newer_format", format=found)
    try:
        pack = msgspec.convert(document, Pack, dec_hook=read_text)
    except msgspec.ValidationError as error:
        raise _explained(str(error)) from error
    if pack.format != FORMAT:
        raise fault(("format",), message("pack.wrong_value", detail=FORMAT))
    completed = replace(pack, lessons=tuple(map(_completed, pack.lessons)))
    _check_ids(completed)
    _check_references(pack, (pack, *earlier))  # as it was written, to name a field that is there
    return completed


def fault(place: FieldPath, problem: Text, file: str = FILE) -> Refusal:
    """Refuse a pack, and name the field, as `lessons[1].activities[3].minutes`."""
    field = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)
    return Refusal("pack.bad_field", file=file, field=field[1:101], problem=problem)


def _explained(error: str) -> Refusal:
    detail, _, path = error.rpartition(" - at `$") if " - at `$" in error else (error, "", "")
    place = tuple(int(each) if each.isdigit() else each for each in re.findall(r"\w+", path))
    if named := re.fullmatch(r"Object \w+ (required|unknown) field `(.*)`", detail, re.DOTALL):
        return fault((*place, named[2]), message(f"pack.field_{named[1]}"))
    if place[-3:-2] == ("activities",) and place[-1] == "kind":
        return fault(place, message("pack.no_such_kind", kinds=", ".join(kinds())))
    return fault(place, message("pack.wrong_value", detail=detail[:100]))


def _completed(lesson: LessonPlan) -> LessonPlan:
    first = next(iter(lesson.cards), "")
    activities = (
        replace(each, card=each.card or first) if isinstance(each, Show) else each
        for each in lesson.activities
    )
    return replace(lesson, activities=with_activity_ids(activities))


def _check_ids(pack: Pack) -> None:
    seen: set[tuple[FieldPath, str]] = set()
    for place, value in values_in(pack):
        if place[-1] == "id" and not _ID.fullmatch(value):
            raise fault(place, message("pack.bad_id"))
        if place[-1] == "id" or field_of(place) in ("cards", "course", "moods"):
            among = place[:-2] if place[-1] == "id" else place[:-1]
            if (among, value) in seen:
                raise fault(place, message("pack.twice", value=value[:60]))
            seen.add((among, value))


def _check_references(pack: Pack, packs: Collection[Pack]) -> None:
    known: dict[str, Collection[str]] = {
        item: {each.id for one in packs for each in getattr(one, item)} for item in _ITEMS
    }
    known |= dict.fromkeys(("moods", "feelings", "face"), built_in_moods())
    for place, value in values_in(pack):
        kind = item_meant(place) or field_of(place)
        if kind in known and value not in known[kind] and (value or place[-1] != "card"):
            raise fault(place, message("pack.no_such_item", value=value[:60]))
    for position, lesson in enumerate(pack.lessons):
        if lesson.id not in pack.order:
            raise fault(("lessons", position, "id"), message("pack.not_in_course"))
