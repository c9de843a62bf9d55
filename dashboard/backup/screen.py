"""The Library's section for backups."""

from typing import NoReturn
from uuid import uuid4

import streamlit as st

from core.backup.restoring import restore_upload, restore_while_open
from core.engine.names import told_apart
from core.store.copies import COPIES, Copy
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import forget_what_was_typed, language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.select import select
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import label

_JUST_RESTORED = "backup_just_restored"
_UPLOADER = "backup_uploader"
_CHOSEN = "backup_copy"


def show_backup() -> None:
    notice = st.empty()  # always there, or all below it would move, and stand twice meanwhile
    if done := st.session_state.pop(_JUST_RESTORED, None):
        notice.success(label(done))
    if say_what_is_set_aside():
        st.caption(label("backup.keeps_damaged"))
    saving, restoring = st.columns(2, border=True)
    with saving:
        _saving()
    with restoring, refusals_shown():
        _restoring()
    if copies := store().copies.to_choose_from():
        with st.container(border=True), refusals_shown():
            _copies(copies)


def _saving() -> None:
    st.subheader(label("backup.save_title"), anchor=False)
    st.write(label("backup.save_about"))
    st.link_button(
        label("backup.save"),
        f"/backup/file?language={language()}",
        key="backup_save",
        type="primary",
    )
    st.caption(label("backup.holds_names"))


def _restoring() -> None:
    st.subheader(label("backup.restore_title"), anchor=False)
    st.write(label("backup.restore_about"))
    key = f"backup_file_{st.session_state.setdefault(_UPLOADER, uuid4().hex)}"
    upload = st.file_uploader(label("backup.file"), key=key, label_visibility="collapsed")
    if upload is not None and st.button(label("backup.restore"), key="backup_restore"):
        upload.seek(0)
        restore_upload(store(), upload)
        _start_anew("backup.restored")


def _copies(copies: list[Copy]) -> None:
    st.subheader(label("backup.copies_title"), anchor=False)
    st.write(label("backup.copies_about"))
    titles = told_apart([copy.title[language()] for copy in copies])
    named = {copy.path.name: title for copy, title in zip(copies, titles, strict=True)}
    notice = st.empty()
    if st.session_state.get(_CHOSEN) not in (None, *named):
        notice.warning(label("backup.copy_gone"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = select(
            label("backup.copy"), named, next(iter(named)), _CHOSEN, label_visibility="collapsed"
        )
        go_back = confirmed(
            label("backup.go_back"),
            label("backup.go_back_question", copy=named[name]),
            label("backup.go_back_yes"),
            key=f"backup_go_back_{name}",  # so that a click counts for the copy that it was under
        )
        delete = confirmed(
            label("backup.delete"),
            label("backup.delete_question", count=len(copies)),
            label("backup.delete_yes"),
            key="backup_delete",
        )
    if go_back:
        restore_while_open(store(), store().folder / COPIES / name)
        _start_anew("backup.went_back")
    if delete:
        store().copies.delete_all()
        st.rerun()


def _start_anew(done: str) -> NoReturn:
    forget_what_was_typed()  # it names the old data, and the uploader still holds the file
    st.session_state[_JUST_RESTORED] = done
    st.rerun()
