"""Uploading a score sheet of either game, and checking how it was read."""

import streamlit as st

from core.files.limits import MAX_BYTES, MEGABYTE
from core.files.sheet import PaperSheet, SheetRules, sheet_from
from dashboard.files.reading import FileReading, Upload
from dashboard.shell.text import label, t


def checked_sheet(title: str, key: str, scoring: SheetRules) -> PaperSheet | None:
    """Ask for a sheet and show its reading. It is returned once no question is left."""
    file = st.file_uploader(
        label(title), key=key, label_visibility="collapsed", max_upload_size=MAX_BYTES // MEGABYTE
    )
    kept = f"{key}_upload"
    if file is None:
        st.session_state.pop(kept, None)
        return None
    if st.session_state.get(kept, (None,))[0] != file.file_id:
        st.session_state[kept] = file.file_id, Upload(file.getvalue(), file.name)
    upload = st.session_state[kept][1]
    reading = FileReading(upload, lambda tables, chosen: sheet_from(tables, scoring, chosen), key)
    reading.show_question()
    reading.show_grid("sheet.click")
    with st.expander(label("reading.other_ways"), key=f"{key}_other_ways"):
        if scoring.highest_hand is not None:
            cells = {name: t(f"sheet.cells_{name}") for name in ("hands", "totals")}
            reading.offer(
                "cells", cells, "totals" if reading.result.has_running_totals else "hands"
            )
        reading.show_other_ways()
    return None if reading.result.question else reading.result
