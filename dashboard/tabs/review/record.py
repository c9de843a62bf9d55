"""A group's record to hand in: the teacher's comment, the files, and the lessons that they list."""

from functools import partial

import streamlit as st

from core.language import Language
from core.records.class_record import ClassRecord, read_class_record
from core.records.kept_history import kept_history
from core.store import comments
from core.store.groups import GroupId
from core.store.store import Store
from dashboard.printables.record import record_text
from dashboard.printables.record_files import FORMATS, record_file
from dashboard.tabs.review.scope import Scope
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_noted, refusals_shown, toast
from dashboard.ui.text import html, label, t


def show_record(group: GroupId, scope: Scope) -> None:
    """Show a group's record. It follows the scope's dates, and always has every table and theme."""
    html("review/answer.html", answer={"question": t("record.menu"), "sentence": t("record.hint")})
    with refusals_shown():
        record = _read(store(), group, scope)
        _comment_field(group, record.comment)
        bar, warning = st.container(horizontal=True, vertical_alignment="center"), st.empty()
        names = bar.checkbox(label("record.with_names"), key=f"record_names_{group}")
        for kind, media_type in FORMATS.items():
            bar.download_button(
                label(f"record.download_{kind}"),
                partial(_file, store(), group, scope, kind, language(), names),
                f"catch-my-feeling-record-{record.lessons[-1].day}.{kind}",
                media_type,
                key=f"record_download_{kind}",
                icon=":material/download:",
                on_click="ignore",
            )
        if record.comment_names_someone and not names:
            warning.warning(label("record.comment_names"))
        html("record/lessons.html", record=record_text(record, language(), names=names))


def _comment_field(group: GroupId, saved: str) -> None:
    key = f"record_comment_{group}"

    def save() -> None:
        with refusals_noted():
            with store().write() as db:
                comments.set_comment(db, group, st.session_state[key])
            toast(label("record.comment_saved"))

    if st.session_state.get(key) != saved:  # as after an erasing, or an edit in another window
        st.session_state[key] = saved
    st.text_area(
        label("record.your_comment"),
        max_chars=comments.MAX_LENGTH,
        key=key,
        placeholder=t("record.comment_hint"),
        on_change=save,
    )


def _file(
    store: Store, group: GroupId, scope: Scope, kind: str, language: Language, names: bool
) -> bytes:
    return record_file(_read(store, group, scope), kind, language, names=names)


def _read(store: Store, group: GroupId, scope: Scope) -> ClassRecord:
    history = kept_history(store, scope.sessions)
    with store.read() as db:
        return read_class_record(db, group, scope.since, scope.until, history)
