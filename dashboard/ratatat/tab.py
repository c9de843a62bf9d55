"""The Rat-a-Tat Cat tab: a match when one is open, and otherwise the ways into one."""

import streamlit as st

from core.ratatat.match import RULES
from dashboard.drawing.render import styles
from dashboard.groups.totals import offer_totals
from dashboard.ratatat.match import show_match
from dashboard.ratatat.open_match import OpenMatch
from dashboard.ratatat.past_matches import show_past_matches, show_unfinished
from dashboard.ratatat.rules import show_rules
from dashboard.ratatat.setup import show_setup
from dashboard.ratatat.upload import show_upload
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import query_id
from dashboard.shell.text import label


def show() -> None:
    st.html(f"<style>{styles('ratatat/tab')}</style>")
    if (session_id := query_id("session")) is not None:
        with refusals_shown():  # a link to a deleted match leads on to the first screen
            show_match(OpenMatch.load(session_id))
            return
    new, earlier = st.columns(2, gap="medium")
    with new:
        show_setup(query_id("group"))
        offer_totals(RULES.kind)
    with earlier:
        show_unfinished()
        with st.container(key="match_history"):
            show_past_matches()
        with st.container(border=True, key="match_rules"):
            st.subheader(label("learn.open"))
            show_rules()
        show_upload()
