"""Score a match that was kept on paper, and keep it if the host wants."""

import streamlit as st

from core.engine.names import told_apart
from core.files.sheet import PaperSheet
from core.ratatat.paper_game import MatchOnPaper
from core.ratatat.score_sheet import MATCH_SCORING, match_sheet
from dashboard.files.sheet_upload import checked_sheet
from dashboard.groups.filing import ask_when_played, offer_to_keep
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.text import html, label, t


def show_upload() -> None:
    with st.container(border=True, key="match_upload"):
        st.subheader(label("ratatat_tab.upload"))
        st.caption(label("ratatat_tab.upload_format"))
        with refusals_shown():
            if sheet := checked_sheet("ratatat_tab.upload", "match_file", MATCH_SCORING):
                _offer_to_keep(sheet)


def _offer_to_keep(sheet: PaperSheet) -> None:
    out_at = st.number_input(
        label("ratatat_tab.limit_out_at"),
        value=None,
        step=1,
        placeholder=t("ratatat_tab.nobody_out"),
        key="match_file_out_at",
    )
    paper = match_sheet(sheet, out_at)
    html("ratatat/sheet.html", sheet=paper.sheet, names=told_apart(paper.names))
    played = ask_when_played(with_lesson=False)
    offer_to_keep(MatchOnPaper(paper), played, label("ratatat_tab.keep"), "match_file_keep")
