"""The host's line on the turn in play."""

import streamlit as st

from core.store import notes
from dashboard.feeling.note import note_input
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.context import store


def note_field(table: HostedTable) -> None:
    deal, key = table.view.deal, f"note_{table.position}_{table.view.step}_{table.view.page}"
    with store().read() as db:
        saved = notes.read_notes(db, [table.id]).get((table.id, deal), "")
    with st.container(key=f"place_of_{key}"):
        note_input(table.id, deal, saved, key, in_play=True)
