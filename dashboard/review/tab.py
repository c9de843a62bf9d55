"""The Review tab: questions about a session, a term or a family's evenings, each one click away."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.feeling.rules import RULES
from core.groups.friends import is_among_friends
from core.store.groups import Group, list_groups
from core.store.sessions import list_sessions
from dashboard.drawing.render import styles
from dashboard.review.answers import show_match, show_question
from dashboard.review.charts.questions import QUESTIONS
from dashboard.review.debrief import show_debrief
from dashboard.review.downloads import export_button, report_button
from dashboard.review.edit import edit_button
from dashboard.review.evenings import show_readers, show_standings
from dashboard.review.picker import choose_scope, narrow
from dashboard.review.pupil import show_pupil
from dashboard.review.record import show_record
from dashboard.review.replay import show_replay
from dashboard.review.result import show_result
from dashboard.review.scope import Scope
from dashboard.review.year import show_year
from dashboard.shell.context import store
from dashboard.shell.navigation import go, open_tab, query_id
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import label

_OF_A_GROUP = {"standings": show_standings, "readers": show_readers, "record": show_record}
_STYLES = ("review/tab", "feeling/debrief", "review/meetings", "review/evenings")
_FIRST_QUESTION = "moods"


def show() -> None:
    """Draw the Review tab. Only the sessions that are looked at get replayed."""
    st.html(f"<style>{styles(*_STYLES)}</style>")
    with store().read() as db:
        sessions, groups = list_sessions(db), list_groups(db)
    if of_year := next((each for each in groups if each.id == query_id("year")), None):
        show_year(of_year)
        return
    if (group := query_id("group")) and (pupil := query_id("pupil")):
        show_pupil(group, pupil)
        return
    if not sessions:
        _show_nothing_yet()
        return
    with st.container(horizontal=True, vertical_alignment="center", key="review_bar"):
        scope = choose_scope(sessions, groups)
        menu = _menu(scope, groups)
        asked = _asked(scope, menu)
        if asked not in _OF_A_GROUP:  # which always have all that was played
            scope = narrow(scope)
        _actions(scope, asked)
    notice = st.empty()  # filled last, as reading the games may find more
    feeling_session = scope.feeling_session
    if not scope.sessions:
        st.info(label("review.nothing_in_range"))
    elif scope.session is not None and feeling_session is None:
        show_match(scope.session, scope)
        if "result" in menu:
            show_result(scope.session)
    elif feeling_session is not None and asked == "debrief":
        show_debrief(feeling_session, table=scope.table, theme=scope.theme)
    else:
        _show_questions(scope, menu, asked)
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


def _menu(scope: Scope, groups: Sequence[Group]) -> dict[str, str]:
    """List what can be asked. Only friends are ranked, and only a class has a record."""
    session, latest = scope.session, next(iter(scope.sessions), None)
    kind = next((each.kind for each in groups if latest and each.id == latest.group_id), None)
    menu = (
        {"standings": "standings.question", "readers": "standings.readers"}
        if kind == "friends"
        else {}
    )
    with store().read() as db:
        if session and session.over and is_among_friends(db, session):
            menu["result"] = "share.result"
    menu |= {question: f"chart.question_{question}" for question in ("turn", *QUESTIONS)}
    return menu | ({"record": "record.menu"} if kind == "class" else {})


def _asked(scope: Scope, menu: Mapping[str, str]) -> str:
    asked, is_group = st.query_params.get("ask", ""), scope.group is not None
    if (asked in menu and (is_group or asked not in _OF_A_GROUP)) or (
        asked == "debrief" and not is_group
    ):
        return asked
    if is_group and "standings" in menu:
        return "standings"
    return "result" if asked in _OF_A_GROUP and "result" in menu else _FIRST_QUESTION


def _show_questions(scope: Scope, menu: Mapping[str, str], asked: str) -> None:
    listing, body = st.container(key="review_questions").columns([1, 3.2], gap="medium")
    with listing, st.container(key="review_menu", gap="xxsmall"):
        for view, text in menu.items():
            group = scope.sessions[0].group_id  # one session has no then and now
            widens = group and scope.group is None and view in (*_OF_A_GROUP, "then_and_now")
            query = {"group": group} if widens else scope.query
            st.button(
                label(text),
                key=f"review_ask_{view}",
                type="primary" if view == asked else "secondary",
                width="stretch",
                wrap=True,
                on_click=go,
                kwargs={**query, "ask": view},
            )
    with body, st.container(key=f"review_answer_{asked}"):
        if asked == "turn":
            show_replay(scope)
        if asked == "result" and scope.session is not None:
            show_result(scope.session)
        if asked in _OF_A_GROUP and scope.group is not None:
            _OF_A_GROUP[asked](scope.group, scope)
        for question in QUESTIONS:
            if question == asked:
                show_question(question, scope)
