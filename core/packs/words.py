"""The words in a pack: how they are written down, and where they stand."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from core.language import LANGUAGES, Text
from core.language.text import Translated, Typed, typed

FieldPath = tuple[str | int, ...]  # the fields and positions that lead to a value
_Value = TypeVar("_Value")

# In characters, by the field's name. The stage and the printed pages have room for this much.
_SHORT = dict.fromkeys(("title", "name", "setting"), 40) | {"people": 60, "word": 20}
_SENTENCES = dict.fromkeys(("starters", "grown_ups", "question", "goal", "parts"), 140)
_LONG = dict.fromkeys(("for_teacher", "with_any_card", "about", "alt", "today", "to_try"), 400)
_MOST = _SHORT | _SENTENCES | _LONG | {"definition": 70}


def longest(field: str) -> int:
    return _MOST.get(field, 200)


@cache
def most_in(part: type[msgspec.Struct], field: str) -> int:
    """Say how many items a list may hold. Any other field holds none."""
    [annotation] = (each.type for each in msgspec.structs.fields(part) if each.name == field)
    return next(
        (
            limit.max_length or 0
            for limit in get_args(annotation)[1:]
            if isinstance(limit, msgspec.Meta)
        ),
        0,
    )


def field_of(place: FieldPath) -> str:
    return next(part for part in reversed(place) if isinstance(part, str))


def values_in(value: object, place: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
    """Go through all that a pack or a part of one holds, down to its texts, ids and numbers."""
    if isinstance(value, msgspec.Struct):
        for field in value.__struct_fields__:
            yield from values_in(getattr(value, field), (*place, field))
    elif isinstance(value, tuple):
        for position, each in enumerate(value):
            yield from values_in(each, (*place, position))
    else:
        yield place, value


def texts_in(value: object) -> Iterator[tuple[FieldPath, Text]]:
    return ((place, each) for place, each in values_in(value) if isinstance(each, Text) and each)


def rewritten(
    value: _Value, change: Callable[[FieldPath, Any], Any], place: FieldPath = ()
) -> _Value:
    """Copy something, with each of its `values_in` changed."""
    copy: Any
    if isinstance(value, msgspec.Struct):
        fields = value.__struct_fields__
        copy = replace(
            value, **{f: rewritten(getattr(value, f), change, (*place, f)) for f in fields}
        )
    elif isinstance(value, tuple):
        copy = tuple(rewritten(each, change, (*place, at)) for at, each in enumerate(value))
    else:
        copy = change(place, value)
    result: _Value = copy
    return result


def wordings(text: Text) -> list[str]:
    written = as_written(text)
    return [written] if isinstance(written, str) else list(written.values())


def as_written(text: Text) -> str | dict[str, str]:
    """Give a text as a pack's file has it: one string for all languages, or one for each."""
    if isinstance(text, Typed):
        return text.text
    if isinstance(text, Translated):
        return dict(text.wordings)
    return {language: text[language] for language in LANGUAGES}


def read_text(_type: type, written: object) -> Text:
    match written:
        case Text():  # of a built-in pack
            return written
        case str():
            return typed(written)
        case dict() if written and all(isinstance(each, str) for each in written.values()):
            return Translated(tuple(written.items()))
    raise TypeError("Expected a text, or a table of texts by language")


def to_document(value: object) -> Any:
    """Give a pack as its file has it, without the fields that are empty."""

    def pruned(part: Any) -> Any:
        if isinstance(part, dict):
            inner = {field: pruned(each) for field, each in part.items()}
            return {f: each for f, each in inner.items() if each not in ("", {}, ["", ""])}
        return [pruned(each) for each in part] if isinstance(part, tuple | list) else part

    return pruned(_in_builtins(value, as_written))


def to_stored(value: object) -> str:
    """Encode a card, lesson or pack. Each text is marked, so that erasing finds them all."""
    marked = _in_builtins(value, lambda text: {"words": as_written(text)} if text else "")
    return msgspec.json.encode(marked).decode()


def from_stored(stored: str, kind: type[_Value]) -> _Value:
    def unmarked(text_type: type, text: Any) -> Text:  # a card of format 0002 has no marks
        return read_text(text_type, text.get("words") if isinstance(text, dict) else text)

    return msgspec.json.decode(stored, type=kind, dec_hook=unmarked)


def _in_builtins(value: object, write: Callable[[Text], object]) -> Any:
    written = rewritten(value, lambda _, each: write(each) if isinstance(each, Text) else each)
    return msgspec.to_builtins(written)


class PackPart(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a pack's file holds. `docs/packs.md` has every field."""
