"""A class list between its upload and its saving. It is held in memory, and only until then."""

from dataclasses import dataclass, field
from pathlib import PurePath
from uuid import uuid4

import streamlit as st

from core.files.limits import MAX_BYTES, MEGABYTE
from core.files.roster import Choices, roster_from
from core.files.table import Grid, read_tables
from core.names import MAX_LENGTH, tidy
from core.store.groups import GroupId
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.text import label, t

_DRAFT = "roster_draft"


@dataclass
class Draft:
    content: bytes
    filename: str  # empty for a pasted list
    group_id: GroupId | None  # the group that it was opened for
    id: str = field(default_factory=lambda: uuid4().hex)  # so that no widget outlives its draft
    _tables: dict[str, tuple[Grid, ...]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return tidy(PurePath(self.filename).stem.replace("_", " "))[:MAX_LENGTH]

    def tables(self, encoding: str = "") -> tuple[Grid, ...]:
        if encoding not in self._tables:
            name = self.filename or t("groups.pasted")
            self._tables[encoding] = read_tables(self.content, name, encoding or None)
        return self._tables[encoding]


def pending() -> Draft | None:
    draft: Draft | None = st.session_state.get(_DRAFT)
    return draft


def discard() -> None:
    st.session_state.pop(_DRAFT, None)


def ask_for_list(group_id: GroupId | None = None) -> None:
    """Ask for a file or pasted names, either of which leads to the preview."""
    file = st.file_uploader(
        label("groups.upload"), key="roster_file", max_upload_size=MAX_BYTES // MEGABYTE
    )
    notice = st.empty()  # always there, or the form would move, and stand twice meanwhile
    if file is not None:
        with notice:
            _open(Draft(file.getvalue(), file.name, group_id))
    with st.form("roster_paste", border=False):
        text = st.text_area(
            label("groups.paste"), key="roster_text", placeholder=t("groups.paste_hint")
        )
        pasted = st.form_submit_button(label("groups.preview"), key="roster_preview")
    if pasted and not text.strip():
        st.error(label("groups.nobody"))
    elif pasted:
        _open(Draft(text.encode("utf-8", errors="replace"), "", group_id))
    st.caption(label("groups.only_names"))


def _open(draft: Draft) -> None:
    with refusals_shown():
        roster_from(draft.tables(), Choices())  # refused here, where another file can be chosen
        st.session_state[_DRAFT] = draft
        st.rerun()
