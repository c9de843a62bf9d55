"""A widget for each field of a lesson's parts. What is typed or chosen is saved at once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

import msgspec
import streamlit as st

from core.engine.names import told_apart
from core.language import Text
from core.language.text import typed
from core.packs.activities import MAX_MINUTES
from core.packs.activities.worksheet import TaskKind
from core.packs.deck import CardKey
from core.packs.dial import built_in_moods
from core.packs.words import longest, most_in
from dashboard.shell.context import language
from dashboard.shell.select import select
from dashboard.shell.text import label, t

SaveField = Callable[[Any], None]

_ONE_LINE = 60
_MINUTES = {"min_value": 1, "max_value": MAX_MINUTES}


def part_fields(
    part: msgspec.Struct,
    key: str,
    cards: Mapping[CardKey, str],
    save: Callable[[str, Any], None],
    fields: Sequence[str],
) -> None:
    """Show some fields of a lesson or of a part of one, each as its value's type asks."""
    for field in fields:
        value, most = getattr(part, field), most_in(type(part), field)

        def keep(new: object, field: str = field) -> None:
            save(field, new)

        if field == "card":
            choice_field(field, {"": t("pack.no_card"), **cards}, value, key, keep)
        elif field == "kind":
            kinds = {each: t(f"pack.task_{each}") for each in get_args(TaskKind)}
            choice_field(field, kinds, value, key, keep)
        elif field == "moods":
            words = {name: mood.word[language()] for name, mood in built_in_moods().items()}
            several_field(field, words, value, key, keep, most)
        elif isinstance(value, bool):
            _field(st.toggle, field, value, key, keep, value=value)
        elif isinstance(value, int):
            _field(st.number_input, field, value, key, keep, value=value, **_MINUTES)
        elif isinstance(value, Text):
            text_field(field, value, key, keep)
        else:
            _lines_field(field, value, key, keep, most)


def text_field(field: str, text: Text, key: str, save: SaveField) -> None:
    shown, limit = text[language()], longest(field)
    widget = st.text_input if limit <= _ONE_LINE else st.text_area
    looks = {} if limit <= _ONE_LINE else {"height": "content"}
    _field(
        widget,
        field,
        shown,
        key,
        lambda new: save(typed(new)),
        value=shown,
        max_chars=limit,
        **looks,
    )


def choice_field(
    field: str, options: Mapping[str, str], chosen: str, key: str, save: SaveField
) -> None:
    labels = dict(zip(options, told_apart(list(options.values())), strict=True))
    key, usual = f"{key}_{field}_{chosen}", chosen if chosen in labels else next(iter(labels))

    def keep() -> None:
        save(st.session_state.pop(key))

    select(label(f"pack.field_{field}"), labels, usual, key, on_change=keep)


def several_field(
    field: str,
    options: Mapping[str, str],
    chosen: Sequence[str],
    key: str,
    save: SaveField,
    most: int,
) -> None:
    _field(
        st.multiselect,
        field,
        (tuple(chosen), language()),
        key,
        lambda new: save(tuple(new)),
        options=list(options),
        default=chosen,
        format_func=options.__getitem__,
        max_selections=most,
        placeholder=t("play.choose"),
        select_all=False,
        wrap=True,
    )


def _lines_field(field: str, lines: Sequence[Text], key: str, save: SaveField, most: int) -> None:
    """Edit a list as lines. One that is left as it was keeps its other languages."""
    before = {line[language()]: line for line in lines}

    def keep(written: str) -> None:
        new = filter(None, map(str.strip, written.splitlines()))
        save(tuple(before.get(line) or typed(line) for line in new))

    shown = "\n".join(line[language()] for line in lines)
    text = label("pack.one_a_line", what=t(f"pack.field_{field}"), most=most)
    _field(st.text_area, field, shown, key, keep, label=text, value=shown, height="content")


def _field(
    widget: Callable[..., object],
    field: str,
    stored: object,
    key: str,
    save: SaveField,
    **looks: Any,
) -> None:
    """Key a widget by what is stored, so that it follows that and no other change."""
    key = f"{key}_{field}_{hash(stored):x}"
    looks.setdefault("label", label(f"pack.field_{field}"))
    widget(key=key, on_change=lambda: save(st.session_state[key]), **looks)
