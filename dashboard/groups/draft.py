"""A class list between its upload and its saving. It is held in memory, and only until then."""

from dataclasses import dataclass, field
from pathlib import PurePath
from uuid import uuid4

import streamlit as st

from core.engine.names import MAX_LENGTH, tidy
from core.files.roster import roster_from
from core.store.groups import GroupId
from dashboard.files.reading import Upload
from dashboard.groups.name_list import ListEdits
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.text import label, t

_DRAFT = "roster_draft"


@dataclass
class Draft:
    upload: Upload
    title: str  # empty for a pasted list
    group_id: GroupId | None  # the group that it was opened for
    edits: ListEdits = field(default_factory=ListEdits)
    id: str = field(default_factory=lambda: uuid4().hex)  # so that no widget outlives its draft


def pending() -> Draft | None:
    draft: Draft | None = st.session_state.get(_DRAFT)
    return draft


def discard() -> None:
    st.session_state.pop(_DRAFT, None)


def ask_for_list(group_id: GroupId | None = None) -> None:
    """Ask for a file or pasted names, either of which leads to the preview."""
    file = st.file_uploader(label("groups.upload"), key="roster_file")
    notice = st.empty()  # always there, or the form would move, and stand twice meanwhile
    if file is not None:
        with notice:
            title = tidy(PurePath(file.name).stem.replace("_", " "))[:MAX_LENGTH]
            _open(Draft(Upload(file.getvalue(), file.name), title, group_id))
    with st.form("roster_paste", border=False):
        text = st.text_area(
            label("groups.paste"), key="roster_text", placeholder=t("groups.paste_hint")
        )
        pasted = st.form_submit_button(label("groups.preview"), key="roster_preview")
    if pasted and not text.strip():
        st.error(label("groups.nobody"))
    elif pasted:
        content = text.encode("utf-8", errors="replace")
        _open(Draft(Upload(content, t("groups.pasted")), "", group_id))
    st.caption(label("groups.only_names"))


def _open(draft: Draft) -> None:
    with refusals_shown():
        # Refused here, where another file can be chosen.
        roster_from(draft.upload.tables(""), draft.upload.choices)
        st.session_state[_DRAFT] = draft
        st.rerun()
