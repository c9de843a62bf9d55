"""The Review tab: a teacher's questions about a session or a term, each one click away."""

import streamlit as st

from core.feeling.rules import RULES
from core.store.groups import list_groups
from core.store.sessions import list_sessions
from dashboard.drawing.render import styles
from dashboard.review.answers import show_match, show_question
from dashboard.review.charts.questions import QUESTIONS
from dashboard.review.debrief import show_debrief
from dashboard.review.downloads import export_button, report_button
from dashboard.review.edit import edit_button
from dashboard.review.picker import choose_scope, narrow
from dashboard.review.record import show_record
from dashboard.review.replay import show_replay
from dashboard.review.scope import Scope
from dashboard.shell.context import store
from dashboard.shell.navigation import go, open_tab
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import label

_MENU = ("turn", *QUESTIONS)
_FIRST_QUESTION = "moods"


def show() -> None:
    """Draw the Review tab. Only the sessions that are looked at get replayed."""
    st.html(f"<style>{styles('review/tab', 'feeling/debrief', 'review/meetings')}</style>")
    with store().read() as db:
        sessions, groups = list_sessions(db), list_groups(db)
    if not sessions:
        _show_nothing_yet()
        return
    asked = st.query_params.get("ask", _FIRST_QUESTION)
    with st.container(horizontal=True, vertical_alignment="center", key="review_bar"):
        scope = choose_scope(sessions, groups)
        if asked != "record" or scope.group is None:  # which always has all that was played
            scope = narrow(scope)
        _actions(scope, asked)
    notice = st.empty()  # filled last, as reading the games may find more
    feeling_session = scope.feeling_session
    if not scope.sessions:
        st.info(label("review.nothing_in_range"))
    elif scope.session is not None and feeling_session is None:
        show_match(scope.session, scope)
    elif feeling_session is not None and asked == "debrief":
        show_debrief(feeling_session, table=scope.table, theme=scope.theme)
    else:
        on_offer = asked in _MENU or (asked == "record" and scope.group is not None)
        _show_questions(scope, asked if on_offer else _FIRST_QUESTION)
    with notice:
        say_what_is_set_aside(scope.sessions)


def _show_nothing_yet() -> None:
    st.subheader(label("review.empty_title"))
    st.write(label("review.empty"))
    st.code("catch-my-feeling score SHEET --save\ncatch-my-feeling demo", language=None, width=520)
    if st.button(label("review.empty_play"), key="review_play", type="primary"):
        open_tab("play")


def _actions(scope: Scope, asked: str) -> None:
    if scope.feeling_session is not None:
        text, view = (
            ("review.charts", _FIRST_QUESTION)
            if asked == "debrief"
            else ("review.debrief", "debrief")
        )
        st.button(
            label(text), key=f"review_to_{view}", on_click=go, kwargs=scope.query | {"ask": view}
        )
    if any(session.kind == RULES.kind for session in scope.sessions):
        report_button(scope)
    if scope.sessions:
        export_button(scope)
    if scope.session is not None:
        edit_button(scope.session)


def _show_questions(scope: Scope, asked: str) -> None:
    def entry(text: str, view: str, query: dict[str, int | str]) -> None:
        st.button(
            label(text),
            key=f"review_ask_{view}",
            type="primary" if view == asked else "secondary",
            width="stretch",
            wrap=True,
            on_click=go,
            kwargs=query | {"ask": view},
        )

    menu, body = st.container(key="review_questions").columns([1, 3.2], gap="medium")
    with menu, st.container(key="review_menu", gap="xxsmall"):
        for question in _MENU:
            entry(f"chart.question_{question}", question, scope.query)
        if (group := scope.sessions[0].group_id) is not None:
            entry("record.menu", "record", {"group": group})
    with body, st.container(key=f"review_answer_{asked}"):
        if asked == "turn":
            show_replay(scope)
        if asked == "record" and scope.group is not None:
            show_record(scope.group, scope)
        for question in QUESTIONS:
            if question == asked:
                show_question(question, scope)
