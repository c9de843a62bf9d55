"""One question on screen: its sentence, its chart and its figures."""

import pandas as pd
import streamlit as st

from core.store.sessions import Session
from dashboard.drawing.chart_style import column_title
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.ratatat.charts import totals_chart
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.questions import TRENDS, QuestionKey, answer
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.navigation import open_tab
from dashboard.shell.text import html, label, literal


def show_question(question: QuestionKey, scope: Scope) -> None:
    history = scope.history(store(), for_trends=question in TRENDS)
    found = answer(question, history, language())
    html("review/answer.html", answer=found)
    if found.chart is not None:
        st.altair_chart(found.chart, theme=None, width="stretch", alt=found.sentence)
    notes = [literal(found.basis)]
    if scope.session is not None and len(history.sessions) > 1:
        notes.insert(0, label("review.trend_sessions", count=len(history.sessions) - 1))
    if question == "roles" and any(each.preset != "game_night" for each in scope.sessions):
        notes.append(label("review.teachers_eyes"))
    st.caption(" ".join(notes))
    if found.stories:
        st.html(draw_debrief(found.stories, history.cards, language()))
    show_figures(found)


def show_figures(found: Answer) -> None:
    if not found.rows:
        return
    figures = st.expander(label("review.figures"), key="review_figures", on_change="rerun")
    if figures.open:
        frame = pd.DataFrame(found.shown_rows)
        frame = frame.rename(columns=lambda name: column_title(name, language()))
        figures.dataframe(frame, hide_index=True, placeholder="")


def show_match(session: Session, scope: Scope) -> None:
    """Chart a Rat-a-Tat Cat match's running totals, with the way to its own tab."""
    history = scope.history(store())
    for match in history.matches:
        if match.sheet.lines:
            names = history.screen_names(session.id, language())
            chart = totals_chart(match.sheet, names, language())
            st.altair_chart(chart, theme=None, width="stretch")
    if st.button(label("review.open_match"), key="review_open_match"):
        open_tab("ratatat", session=session.id)
