"""Uploading a score sheet of either game, and checking how it was read."""

import streamlit as st

from core.files.grid import GridPlace
from core.files.sheet import PaperSheet, SheetRules, sheet_from
from dashboard.drawing.render import styles
from dashboard.files.markup import draw_grid
from dashboard.files.reading import FileReading, Upload
from dashboard.shell.components import component
from dashboard.shell.context import language
from dashboard.shell.text import label, literal, t


def checked_sheet(title: str, key: str, scoring: SheetRules) -> PaperSheet | None:
    """Ask for a sheet and show its reading. It is returned once no question is left."""
    file = st.file_uploader(label(title), key=key, label_visibility="collapsed")
    kept = f"{key}_upload"
    if file is None:
        st.session_state.pop(kept, None)
        return None
    if st.session_state.get(kept, (None,))[0] != file.file_id:
        st.session_state[kept] = file.file_id, Upload(file.getvalue(), file.name)
    upload = st.session_state[kept][1]
    reading = FileReading(upload, lambda tables, chosen: sheet_from(tables, scoring, chosen), key)
    reading.show_question()
    _show_grid(reading, f"{key}_grid")
    with st.expander(label("reading.other_ways"), key=f"{key}_other_ways"):
        if scoring.highest_hand is not None:
            cells = {name: t(f"sheet.cells_{name}") for name in ("hands", "totals")}
            reading.offer(
                "cells", cells, "totals" if reading.result.has_running_totals else "hands"
            )
        layouts = {"": "found", "as-is": "as_is", "turned": "turned"}
        titles = {layout: t(f"reading.layout_{name}") for layout, name in layouts.items()}
        reading.offer("layout", titles, upload.choices.layout)
        reading.show_other_ways()
    return None if reading.result.question else reading.result


def _show_grid(reading: FileReading[PaperSheet], key: str) -> None:
    sheet = reading.result

    def toggle() -> None:
        place = sheet.grid.in_file(GridPlace(*st.session_state[key]["clicked"]))
        reading.settle(sheet.toggled(reading.upload.choices, place))

    st.html(f"<style>{styles('files/file_grid')}</style>")
    data = {"markup": str(draw_grid(sheet, language()))}
    component("files/file_grid")(key=key, data=data, on_clicked_change=toggle)
    with st.container(gap="xxsmall", key=f"{key}_notes"):
        st.caption(label("sheet.click"))
        for note in sheet.notes:
            st.caption(literal(note[language()]))
