"""The host's line on the turn in play."""

import streamlit as st

from core.store import notes
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.context import store
from dashboard.ui.feedback import refusals_noted, toast
from dashboard.ui.text import label, t


def note_field(table: HostedTable) -> None:
    deal, key = table.view.deal, f"note_{table.position}_{table.view.step}_{table.view.page}"
    with store().read() as db:
        saved = notes.read_notes(db, [table.id]).get((table.id, deal), "")

    def save() -> None:
        with refusals_noted():
            with store().write() as db:
                notes.set_note(db, table.id, deal, st.session_state[key])
            toast(label("review.note_saved"))

    with st.container(key=f"place_of_{key}"):
        st.text_input(
            label("review.note"),
            saved,
            max_chars=notes.MAX_LENGTH,
            key=key,
            placeholder=t("play.note_hint"),
            label_visibility="collapsed",
            icon=":material/edit_note:",
            autocomplete="off",
            on_change=save,
        )
