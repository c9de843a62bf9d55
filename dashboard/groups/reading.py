"""How a class list was read, for the host to check and correct."""

import streamlit as st

from core.files.grid import GridPlace
from core.files.roster import Roster, roster_from
from dashboard.files.reading import FileReading
from dashboard.groups.draft import Draft
from dashboard.shell.text import label, t


def settle_reading(draft: Draft) -> Roster:
    """Show the draft's reading, and return the roster. Its `question` stands until answered."""
    key = f"roster_{draft.id}"
    reading = FileReading(draft.upload, roster_from, key)
    roster = reading.result
    reading.show_question()
    with st.container(key=f"{key}_class"):
        if len(roster.classes) > 1:
            classes = {"": t("groups.all_classes")} | {each: each for each in roster.classes}
            reading.offer("class_name", classes, draft.upload.choices.class_name)
        if not (roster.names or roster.question):
            st.warning(label("groups.no_names_found"))
    shows_all = st.session_state.get(f"{key}_all") or not roster.names
    reading.show_grid("groups.click", lambda place: not shows_all and _is_private(roster, place))
    with st.expander(label("reading.other_ways"), key=f"{key}_other_ways"):
        st.toggle(label("groups.show_all"), key=f"{key}_all")
        reading.show_other_ways()
    return roster


def _is_private(roster: Roster, place: GridPlace) -> bool:
    """Whether a cell may be a birthday or a note on a child. The screen is often mirrored."""
    return place.row != roster.header_row and place.column not in roster.harmless_columns
