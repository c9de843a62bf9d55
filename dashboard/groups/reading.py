"""How a class list was read, for the host to check and correct."""

import streamlit as st

from core.files.roster import Roster, roster_from
from dashboard.files.reading import FileReading
from dashboard.groups.draft import Draft
from dashboard.groups.name_list import ListedName, edit_names
from dashboard.shell.context import language
from dashboard.shell.text import label, literal, t


def settle_reading(draft: Draft) -> tuple[Roster, list[ListedName]]:
    """Show the draft's names, and return the ticked ones. A question stands until answered."""
    key = f"roster_{draft.id}"
    reading = FileReading(draft.upload, roster_from, key)
    roster, choices = reading.result, draft.upload.choices
    reading.show_question()
    with st.container(key=f"{key}_class"):
        if len(roster.classes) > 1:
            classes = {"": t("groups.all_classes")} | {each: each for each in roster.classes}
            reading.offer("class_name", classes, choices.class_name)
        if not (roster.names or roster.question):
            st.warning(label("groups.no_names_found"))
    lines = edit_names(
        roster, draft.edits, key, lambda at: reading.choose("take", str(roster.grid.in_file(at)))
    )
    with st.container(gap="xxsmall", key=f"{key}_notes"):
        for note in roster.assumptions:
            st.caption(literal(note[language()]))
    other_ways = st.expander(
        label("reading.other_ways"), key=f"{key}_other_ways", on_change="rerun"
    )
    if other_ways.open:
        with other_ways:
            if len(columns := roster.columns_on_offer()) > 1:
                titles = {each.value: each.label[language()] for each in columns}
                reading.offer("column", titles, columns[0].value)
            reading.show_other_ways()
    return roster, lines
