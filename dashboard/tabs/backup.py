"""The Library's section for backups."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO, NoReturn

import streamlit as st

from core.records.backup import backup_bytes, delete_copies, kept_copies, restore_while_open
from core.store.daily_copies import daily_copies
from core.store.faults import file_faults
from dashboard.ui.buttons import confirmed
from dashboard.ui.context import forget_what_was_typed, store
from dashboard.ui.downloads import download_button
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.set_aside import say_what_is_set_aside
from dashboard.ui.text import label

_JUST_RESTORED = "backup_just_restored"


def show_backup() -> None:
    notice = st.empty()  # always there, or all below it would move, and stand twice meanwhile
    if st.session_state.pop(_JUST_RESTORED, False):
        notice.success(label("backup.restored"))
    if say_what_is_set_aside():
        st.caption(label("backup.keeps_damaged"))
    saving, restoring = st.columns(2, border=True)
    with saving:
        _saving()
    with restoring, refusals_shown():
        _restoring()
    if copies := kept_copies(store().folder):
        with st.container(border=True), refusals_shown():
            _copies(copies)


def _saving() -> None:
    st.subheader(label("backup.save_title"), anchor=False)
    st.write(label("backup.save_about"))
    download_button(
        label("backup.save"),
        partial(backup_bytes, store().folder),  # made at the click, so it is never out of date
        file_name=f"catch-my-feeling-{datetime.now().astimezone():%Y-%m-%d}.backup",
        mime="application/octet-stream",
        key="backup_save",
        type="primary",
    )
    st.caption(label("backup.holds_names"))


def _restoring() -> None:
    st.subheader(label("backup.restore_title"), anchor=False)
    st.write(label("backup.restore_about"))
    # Each restore leaves one more copy, so the new key empties the uploader.
    key = f"backup_file_{len(kept_copies(store().folder)) - len(daily_copies(store().folder))}"
    upload = st.file_uploader(label("backup.file"), key=key, label_visibility="collapsed")
    if upload is not None and st.button(label("backup.restore"), key="backup_restore"):
        upload.seek(0)
        _restore(upload)


def _copies(copies: list[Path]) -> None:
    st.subheader(label("backup.copies_title"), anchor=False)
    st.write(label("backup.copies_about"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        copy = st.selectbox(
            label("backup.copy"),
            copies,
            format_func=lambda path: path.stem,
            key=f"backup_copy_{len(copies)}",
            label_visibility="collapsed",
        )
        go_back = confirmed(
            label("backup.go_back"),
            label("backup.go_back_question"),
            label("backup.go_back_yes"),
            key=f"backup_go_back_{len(copies)}",
        )
        delete = confirmed(
            label("backup.delete"),
            label("backup.delete_question", count=len(copies)),
            label("backup.delete_yes"),
            key="backup_delete",
        )
    if go_back:
        with file_faults(copy.parent), copy.open("rb") as file:
            _restore(file)
    if delete:
        delete_copies(store().folder)
        st.rerun()


def _restore(backup: BinaryIO) -> NoReturn:
    restore_while_open(store(), backup)
    forget_what_was_typed()  # it names the old data
    st.session_state[_JUST_RESTORED] = True
    st.rerun()
