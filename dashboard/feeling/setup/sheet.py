"""Score a game that was played on paper, and keep it."""

import streamlit as st

from core.feeling.paper_game import FeelingOnPaper
from core.feeling.score_sheet import feeling_scoring, feeling_sheet
from core.packs.dial import DEFAULT_DIAL
from dashboard.feeling.setup.options import choose_dial
from dashboard.files.sheet_upload import checked_sheet
from dashboard.groups.filing import ask_when_played, offer_to_keep
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.text import label


def offer_sheet_upload() -> None:
    folded = st.expander(label("setup.sheet"), key="paper_game", on_change="rerun")
    if not folded.open:
        return
    with folded, refusals_shown():
        st.caption(label("setup.sheet_hint"))
        played = ask_when_played()
        usual = played.lesson.dial if played and played.lesson else DEFAULT_DIAL
        dial = choose_dial(usual, f"sheet_{usual}")
        if not (sheet := checked_sheet("setup.sheet_file", "sheet", feeling_scoring(dial))):
            return
        paper = FeelingOnPaper(feeling_sheet(sheet, dial), dial)
        points = " · ".join(f"{name} {points}" for name, points, _ in paper.results())
        st.write(label("setup.sheet_points", points=points))
        offer_to_keep(paper, played, label("setup.sheet_save"), "save_sheet")
