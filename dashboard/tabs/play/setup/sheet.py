"""Score a game that was played on paper, and keep it."""

import streamlit as st

from core.feeling.dial import DEFAULT_DIAL
from core.files.feeling_sheet import read_feeling_sheet
from core.files.limits import MAX_BYTES, MEGABYTE
from core.games.feeling import FeelingOnPaper
from dashboard.tabs.play.setup.options import choose_dial
from dashboard.ui.context import store
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.navigation import go
from dashboard.ui.text import label


def offer_sheet_upload() -> None:
    with st.expander(label("setup.sheet"), key="sheet_upload"), refusals_shown():
        st.caption(label("setup.sheet_hint"))
        dial = choose_dial(DEFAULT_DIAL, "sheet")
        file = st.file_uploader(
            label("setup.sheet_file"), key="sheet", max_upload_size=MAX_BYTES // MEGABYTE
        )
        if file is not None and st.button(
            label("setup.sheet_save"), key="save_sheet", type="primary"
        ):
            sheet = read_feeling_sheet(file.getvalue(), file.name, dial)
            with store().write() as db:
                session_id, _ = FeelingOnPaper(sheet, dial).save(db)
            go(session=session_id)
            st.rerun()
