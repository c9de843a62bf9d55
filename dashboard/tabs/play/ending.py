"""The end of a game, and of a session."""

from functools import partial

import streamlit as st

from core.lesson.start import play_again
from core.store.sessions import Session
from dashboard.markup.pictures import EMBLEM_URL
from dashboard.tabs.play.overview import show_overview
from dashboard.tabs.play.reveal import show_distribution
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.buttons import move_on
from dashboard.ui.context import store
from dashboard.ui.devices import is_debriefing, set_debriefing
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.navigation import go, open_tab, query_id
from dashboard.ui.text import html, label, t


def show_session_end(tables: list[HostedTable]) -> None:
    session = tables[0].lesson.session
    debriefing = is_debriefing(session.id)
    if debriefing:
        from dashboard.tabs.review.debrief import show_debrief

        show_debrief(session)
    else:
        text = tables[0].instruction if len(tables) == 1 else t("game.thanks")
        html("play/winner.html", text=text, emblem=EMBLEM_URL)
    _what_next(session, debriefing)
    if not debriefing and len(tables) == 1:
        _show_results(tables[0])
    elif not debriefing:
        show_overview(tables)


def show_table_end(table: HostedTable) -> None:
    html("play/winner.html", text=table.instruction, emblem=EMBLEM_URL)
    _show_results(table)


def _show_results(table: HostedTable) -> None:
    with st.container(horizontal=True, horizontal_alignment="center", gap="large"):
        if table.view.standings:
            with st.container(width=420):
                html("play/scores.html", view=table.view, names=table.names)
        with st.container(width=420):
            show_distribution(table)


def _what_next(session: Session, debriefing: bool) -> None:
    toggle_debrief = partial(set_debriefing, session.id, not debriefing)
    lesson = session.preset != "game_night"
    with st.container(horizontal=True, horizontal_alignment="center", key="what_next"):
        text = label("play.back" if debriefing else "play.debrief")
        move_on(text, f"debrief_{debriefing}", toggle_debrief, primary=lesson and not debriefing)
        move_on(label("play.again"), "again", lambda: _play_again(session), primary=not lesson)
        if st.button(label("play.review"), key="open_review"):
            open_tab("review", session=session.id)
        st.button(label("play.new_game"), key="new_game", on_click=go)


def _play_again(session: Session) -> None:
    if query_id("session") != session.id:  # the second half of a double click
        return
    with refusals_noted():
        with store().write() as db:
            again = play_again(db, session)
        go(session=again)
