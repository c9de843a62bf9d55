"""A group's record to hand in: the teacher's comment, the files, and the meetings in them."""

from functools import partial

import streamlit as st

from core.groups import comments
from core.language import Language
from core.review.class_record import ClassRecord, read_class_record
from core.review.kept_history import kept_history
from core.store.groups import GroupId
from core.store.store import Store
from dashboard.review.downloads import file_name
from dashboard.review.paper.record import record_text
from dashboard.review.paper.record_files import FORMATS, record_file
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_noted, refusals_shown, toast
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, t


def show_record(group: GroupId, scope: Scope) -> None:
    """Show a group's record. It follows the scope's dates, and always has every table and theme."""
    html("review/answer.html", answer={"question": t("record.menu"), "sentence": t("record.hint")})
    with refusals_shown():
        record = _read(store(), group, scope)
        if "write" in st.query_params:
            _comment_form(record.comment, group)
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                label("record.change_comment" if record.comment else "record.write_comment"),
                key="record_write",
                icon=":material/edit:",
                on_click=partial(go, group=group, ask="record", write=1),
            )
            _file_buttons(record, group, scope, names=False)
            st.button(label("year.open"), key="record_year", on_click=partial(go, year=group))
            with st.popover(label("record.with_names"), key="record_names"):
                _file_buttons(record, group, scope, names=True)
        notice = st.empty()
        if record.names_someone:
            notice.caption(label("record.names_left_out"))
        html(
            "review/record_preview.html",
            record=record_text(record.without_names(language()), language()),
        )


def _file_buttons(record: ClassRecord, group: GroupId, scope: Scope, *, names: bool) -> None:
    for kind, media_type in FORMATS.items():
        text = f"record.download_{kind}"
        download_button(
            label("review.file_with_names", file=t(text)) if names else label(text),
            partial(_file, store(), group, scope, kind, language(), names),
            file_name("record", record.days[-1], kind, names=names),
            media_type,
            key=f"record_{'named' if names else 'download'}_{kind}",
            icon=":material/download:",
        )


def _comment_form(saved: str, group: GroupId) -> None:
    """Ask for the comment on a screen of its own, so that no file is made while it is unsaved."""
    key = f"record_comment_{group}_{hash(saved)}"

    def save() -> None:
        with refusals_noted():
            with store().write() as db:
                comments.set_comment(db, group, st.session_state[key])
            toast(label("record.comment_saved"))
            go(group=group, ask="record")

    with st.form("record_comment", border=False):
        st.text_area(
            label("record.your_comment"),
            saved,
            height=220,
            max_chars=comments.MAX_LENGTH,
            key=key,
            placeholder=t("record.comment_hint"),
        )
        st.form_submit_button(
            label("record.save_comment"), key="record_save", type="primary", on_click=save
        )


def _file(
    store: Store, group: GroupId, scope: Scope, kind: str, language: Language, names: bool
) -> bytes:
    return record_file(_read(store, group, scope), kind, language, names=names)


def _read(store: Store, group: GroupId, scope: Scope) -> ClassRecord:
    history = kept_history(store, scope.sessions)
    with store.read() as db:
        return read_class_record(db, group, scope.since, scope.until, history)
