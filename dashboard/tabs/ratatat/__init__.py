"""The Rat-a-Tat Cat tab: a match when one is open, and otherwise the ways into one."""

import streamlit as st

from core.ratatat.match import RULES
from core.review.history import History
from dashboard.charts.ratatat import totals_chart
from dashboard.markup.render import styles
from dashboard.tabs.ratatat.history import show_history, show_unfinished
from dashboard.tabs.ratatat.match import show_match
from dashboard.tabs.ratatat.open_match import OpenMatch
from dashboard.tabs.ratatat.rules import show_rules
from dashboard.tabs.ratatat.setup import show_setup
from dashboard.tabs.ratatat.upload import show_upload
from dashboard.ui.context import language
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.navigation import query_id
from dashboard.ui.text import label


def show() -> None:
    st.html(f"<style>{styles('ratatat')}</style>")
    if (session_id := query_id("session")) is not None:
        with refusals_shown():  # a link to a deleted match leads on to the first screen
            show_match(OpenMatch.load(session_id))
            return
    new, earlier = st.columns(2, gap="medium")
    with new:
        show_setup(query_id("group"))
    with earlier:
        show_unfinished()
        with st.container(border=True, key="match_rules"):
            st.subheader(label("learn.open"))
            show_rules()
        show_upload()
    show_history()


def show_in_review(history: History) -> None:
    """Chart the running totals of the matches that the Review tab has open."""
    for session, match in history.matches_of(RULES):
        if match.sheet.lines:
            names = history.screen_names(session.id, language())
            chart = totals_chart(match.sheet, names, language())
            st.altair_chart(chart, theme=None, width="stretch")
