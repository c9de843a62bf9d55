"""One question on screen: its sentence, its chart and its figures."""

from functools import partial

import streamlit as st

from core.store.sessions import Session
from dashboard.feeling.markup.debrief import draw_debrief
from dashboard.ratatat.charts import totals_chart
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.questions import TRENDS, QuestionKey, answer
from dashboard.review.charts.static import as_png
from dashboard.review.downloads import file_name
from dashboard.review.scope import Scope
from dashboard.shell.context import language, store
from dashboard.shell.downloads import download_button
from dashboard.shell.navigation import open_tab
from dashboard.shell.text import html, label, literal, t


def show_question(question: QuestionKey, scope: Scope) -> None:
    history = scope.history(store(), for_trends=question in TRENDS)
    found = answer(question, history, language())
    html("review/answer.html", answer=found)
    show_chart(found)
    notes = [literal(found.basis)]
    if scope.session is not None and len(history.sessions) > 1:
        notes.insert(0, label("review.trend_sessions", count=len(history.sessions) - 1))
    if question == "roles" and any(each.preset != "game_night" for each in scope.sessions):
        notes.append(label("review.teachers_eyes"))
    st.caption(" ".join(notes))
    if found.stories:
        st.html(draw_debrief(found.stories, history.cards, language()))
    show_figures(found, question, scope, names=question == "roles")


def show_chart(found: Answer) -> None:
    """Show a chart as wide as there is room, or else so that it scrolls sideways."""
    if found.chart is None:
        return
    st.html(f"<style>.st-key-review_chart > * {{ min-width: {found.least_width}px }}</style>")
    with st.container(key="review_chart"):
        st.altair_chart(found.chart, theme=None, width="stretch", alt=found.sentence)


def show_figures(found: Answer, what: str, scope: Scope, *, names: bool = False) -> None:
    """Offer an answer as a table, and as a picture that has its words."""
    with st.container(horizontal=True, key="review_takeaways"):
        if found.rows:
            figures = st.expander(label("review.figures"), key="review_figures", on_change="rerun")
            if figures.open:
                with figures:
                    html("review/figures.html", answer=found)
        if found.chart is not None:
            download_button(
                label("review.save_picture"),
                partial(_picture, found),
                file_name(what, scope.sessions[0].first_day, "png", names=names),
                "image/png",
                key="review_picture",
                icon=":material/download:",
            )


def _picture(found: Answer) -> bytes:
    return as_png([found.titled_chart()])[0]


def show_match(session: Session, scope: Scope) -> None:
    """Chart a Rat-a-Tat Cat match's running totals, with the way to its own tab."""
    history = scope.history(store())
    for match in history.matches:
        if match.sheet.lines:
            names = history.screen_names(session.id, language())
            chart = totals_chart(match.sheet, names, language())
            st.altair_chart(chart, theme=None, width="stretch", alt=t("ratatat_tab.chart_title"))
    if st.button(label("review.open_match"), key="review_open_match"):
        open_tab("ratatat", session=session.id)
