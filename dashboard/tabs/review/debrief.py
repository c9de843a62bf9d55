"""The end of a lesson: three stories to talk about."""

import streamlit as st

from core.feeling.rules import RULES
from core.review.debrief import debrief_turns
from core.store.library import all_cards
from core.store.log import replay_games
from core.store.sessions import Session
from dashboard.markup.debrief import draw_debrief
from dashboard.markup.render import styles
from dashboard.ui.context import language, store
from dashboard.ui.text import label


def show_debrief(session: Session) -> None:
    with store().read() as db:
        games = replay_games(db, RULES, session.games)
        cards = all_cards(db, retired_too=True)
    st.html(f"<style>{styles('debrief')}</style>")
    st.subheader(label("review.debrief_title"))
    st.html(draw_debrief(debrief_turns(games.values()), cards, language()))
