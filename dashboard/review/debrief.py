"""The end of a session: three stories to talk about."""

import streamlit as st

from core.review.loading import read_history
from core.review.stories import widest_turns
from core.store.sessions import Session
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.shell.context import language, store
from dashboard.shell.text import label


def show_debrief(session: Session, *, table: int | None = None, theme: str | None = None) -> None:
    with store().read() as db:
        history = read_history(db, [session]).narrowed(table=table, theme=theme)
    st.subheader(label("review.debrief_title"))
    st.html(draw_debrief(widest_turns(history), history.cards, language()))
