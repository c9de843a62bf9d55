"""One child's meetings, for a counsellor or a parent."""

import streamlit as st

from core.engine.rules import PlayerId
from core.review.pupil_record import read_pupil_record
from core.store.groups import GroupId
from dashboard.review.downloads import file_name
from dashboard.review.paper.record_files import FORMATS, pupil_file
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.text import html, label


def show_pupil(group: GroupId, pupil: PlayerId) -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    with_notes = st.toggle(label("record.with_notes"), key=f"pupil_notes_{pupil}")
    if with_notes:
        st.caption(label("record.notes_caution"))
    tongue = language()
    with refusals_shown():
        with store().read() as db:
            record = read_pupil_record(db, group, pupil, tongue, with_notes=with_notes)
        with heading:
            st.subheader(label("record.of_pupil", name=record.name), anchor=False)
            download_button(
                label("record.download_docx"),
                lambda: pupil_file(record, tongue),
                file_name("meetings", record.meetings[-1].day, "docx", names=True),
                FORMATS["docx"],
                key="pupil_docx",
                icon=":material/download:",
            )
        html("review/pupil.html", record=record)
