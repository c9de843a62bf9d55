"""A class's year at a glance, its plan to hand in, and closing it for a new school year."""

from functools import partial

import streamlit as st

from core.language import Language
from core.lessons.year import close_class, read_year
from core.review.class_record import read_class_record
from core.store.groups import Group, GroupId, set_closed
from core.store.session_edits import today
from core.store.store import Store
from dashboard.groups.erase import erase_group_button
from dashboard.lessons.choice import choose_course
from dashboard.review.downloads import file_name
from dashboard.review.paper.plan import plan_text
from dashboard.review.paper.record_files import FORMATS, plan_file, record_file
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import go, open_tab
from dashboard.shell.text import html, label, literal


def show_year(group: Group) -> None:
    with store().read() as db:
        plan = plan_text(read_year(db, group.id), language())
    is_closing = "close" in st.query_params and not group.is_closed
    with st.container(horizontal=True, vertical_alignment="center", key=f"year_{is_closing}"):
        st.subheader(label("year.closing", group=group.name) if is_closing else literal(plan.title))
        if is_closing:
            st.button(label("groups.cancel"), key="stay", on_click=partial(go, year=group.id))
        else:
            _plan_button(group)
            _record_button(group)
            _closing_button(group)
    if is_closing:
        _closing(group)
    else:
        choose_course(group.id, for_good=True)
        html("review/year.html", plan=plan)


def _closing_button(group: Group) -> None:
    def reopen() -> None:
        with refusals_noted(), store().write() as db:
            set_closed(db, group.id, False)

    if group.is_closed:
        st.button(label("year.reopen"), key="reopen_class", on_click=reopen)
    else:
        closing = partial(go, year=group.id, close=1)
        st.button(label("year.close"), key="close_class", type="tertiary", on_click=closing)


def _closing(group: Group) -> None:
    with st.container(border=True):
        st.write(label("year.close_first"))
        with st.container(horizontal=True):
            _record_button(group)
            _plan_button(group)
            st.link_button(
                label("backup.save"), f"/backup/file?language={language()}", key="backup"
            )
    keeping, erasing = st.columns(2, border=True)
    with erasing:
        st.write(label("year.erase_about"))
        erase_group_button(group)
    keeping.write(label("year.keep_about"))
    if keeping.button(label("year.keep"), key="keep_class", type="primary"):
        with refusals_noted(), store().write() as db:
            close_class(db, group.id, today())
            toast(label("year.closed", group=group.name))
        open_tab("groups")


def _plan_button(group: Group) -> None:
    _word_button("plan", partial(_plan, store(), group.id, language()))


def _record_button(group: Group) -> None:
    _word_button("record", partial(_record, store(), group.id, language()))


def _word_button(what: str, make: partial[bytes]) -> None:
    name, text = file_name(what, today(), "docx", names=False), label(f"year.download_{what}")
    download_button(
        text, make, name, FORMATS["docx"], key=f"year_{what}", icon=":material/download:"
    )


def _plan(store: Store, group: GroupId, language: Language) -> bytes:
    with store.read() as db:
        return plan_file(read_year(db, group), language)


def _record(store: Store, group: GroupId, language: Language) -> bytes:
    with store.read() as db:
        record = read_class_record(db, group)
    return record_file(record, "docx", language, names=False)
