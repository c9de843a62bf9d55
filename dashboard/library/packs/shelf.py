"""Choose a pack, and see or change its course."""

from collections.abc import Callable
from functools import partial

import sqlalchemy as sa
import streamlit as st
from msgspec.structs import replace

from core.engine.names import told_apart
from core.packs import editing, sharing
from core.packs.built_in import UNIT, built_in_packs
from core.packs.deck import PackId
from core.packs.lesson import Lesson
from core.packs.library import allowed_deck
from core.packs.pack import Pack
from core.packs.shelf import get_course, stored_packs
from dashboard.drawing.pictures import card_url
from dashboard.library.packs.fields import text_field
from dashboard.library.packs.files import offer_saving, show_contents, show_opening
from dashboard.library.packs.lesson import copy_button, order_buttons, show_lesson
from dashboard.library.widgets import chosen_in_address
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import go, query_id
from dashboard.shell.text import html, label, literal


def show_packs() -> None:
    if query_id("open"):
        show_opening()
        return
    with store().read() as db:
        every = {key: sharing.contents(db, key) for key in sharing.pack_ids(db)}
        hers = {key for key, each in stored_packs(db).items() if each.is_hers}
    courses_first = sorted(every, key=lambda key: (key != UNIT, not every[key].pack.order))
    titles = told_apart([every[key].pack.title[language()] for key in courses_first])
    wanted, number = st.query_params.get("pack", ""), query_id("lesson")
    if wanted in every and number and number <= len(every[wanted].pack.order):
        show_lesson(wanted, number, is_hers=wanted in hers)
        return

    with st.container(horizontal=True, vertical_alignment="center"):
        names = dict(zip(courses_first, titles, strict=True))
        key = chosen_in_address(
            "pack", label("library.view_packs"), names, partial(st.pills, wrap=True), view="packs"
        )
        st.space("stretch")
        opening = partial(go, view="packs", open=1)
        st.button(label("pack.open"), key="open_pack", icon=":material/upload:", on_click=opening)
    pack = every[key].pack
    with st.container(border=True, key=f"pack_{key}"):
        _heading(key, pack, is_hers=key in hers)
        if pack.order:
            _lessons(pack, is_hers=key in hers)
        else:
            show_contents(every[key].cards, every[key].dials)


def _heading(key: PackId, pack: Pack, *, is_hers: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            if is_hers:
                text_field("title", pack.title, f"course_{key}", partial(_change_title, key))
            else:
                st.subheader(literal(pack.title[language()]), anchor=False)
        if pack.order:
            copy = partial(_write, lambda db: go(view="packs", pack=editing.copy_course(db, key)))
            text = label("pack.copy_course")
            st.button(text, key="copy_course", icon=":material/content_copy:", on_click=copy)
        offer_saving(key, pack)
        may_go = key != sharing.OWN and key not in built_in_packs()
        question = label("pack.remove_hers" if is_hers else "pack.remove_question")
        if may_go and confirmed(
            label("pack.remove"), question, label("pack.remove_yes"), f"remove_{key}"
        ):
            with refusals_noted(), store().write() as db:
                sharing.remove_pack(db, key)
                toast(label("pack.removed", pack=pack.title))
            go(view="packs")
            st.rerun()
    if is_hers:
        text_field("about", pack.about, f"course_{key}", partial(_change_about, key))
    elif pack.about:
        st.caption(literal(pack.about[language()]))


def _lessons(pack: Pack, *, is_hers: bool) -> None:
    with store().read() as db:
        lessons, deck = get_course(db, pack.id), allowed_deck(db)
    for lesson in lessons.values():
        card = next((deck[each] for each in lesson.every_card if each in deck), None)
        with st.container(horizontal=True, vertical_alignment="center", key=f"row_{lesson.id}"):
            html("library/lesson_row.html", lesson=lesson, picture=card_url(card))
            opening = partial(go, view="packs", pack=pack.id, lesson=lesson.number)
            text = label("library.edit" if is_hers else "pack.look")
            st.button(text, key=f"open_{lesson.id}", on_click=opening)
            if is_hers:
                _order(lesson)
            else:
                copy_button(lesson)


def _order(lesson: Lesson) -> None:
    def rearrange(how: Callable[..., tuple[Lesson, ...]]) -> None:
        def change(pack: Pack) -> Pack:
            return replace(pack, lessons=how(pack.lessons))

        _write(lambda db: editing.change_course(db, lesson.course, change))

    question = label("pack.remove_lesson", title=lesson.title)
    order_buttons(lesson.id, lesson.number, lesson.count, question, rearrange)


def _change_title(course: PackId, title: object) -> None:
    _write(lambda db: editing.change_course(db, course, lambda pack: replace(pack, title=title)))


def _change_about(course: PackId, about: object) -> None:
    _write(lambda db: editing.change_course(db, course, lambda pack: replace(pack, about=about)))


def _write(action: Callable[[sa.Connection], object]) -> None:
    with refusals_noted(), store().write() as db:
        action(db)
