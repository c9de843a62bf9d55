"""The end of a game, and of a session."""

from functools import partial

import streamlit as st

from core.feeling.hosting.start import play_again
from core.lessons.teaching import lesson_of, phase_of
from core.store.sessions import Session
from dashboard.feeling.markup.finale import draw_finale
from dashboard.feeling.play.overview import show_overview
from dashboard.feeling.play.reveal import play_on_button
from dashboard.feeling.play.sounds import play_sound
from dashboard.feeling.play.table import HostedTable
from dashboard.lessons.teaching import onward_button
from dashboard.room.panel.devices import is_debriefing, set_debriefing
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go, open_tab, query_id
from dashboard.shell.text import label


def show_session_end(tables: list[HostedTable]) -> None:
    session = tables[0].hosted.session
    debriefing = is_debriefing(session.id)
    with st.container(key="session_end"):
        if debriefing:
            from dashboard.feeling.debrief import show_debrief

            show_debrief(session)
        else:
            _show_finale(tables)
    _what_next(tables, debriefing)
    if not debriefing and len(tables) > 1:
        show_overview(tables)


def show_table_end(table: HostedTable) -> None:
    _show_finale([table])
    play_on_button(table)


def _show_finale(tables: list[HostedTable]) -> None:
    st.html(draw_finale([table.view for table in tables], tables[0].names, language()))
    play_sound(tables[0], "ending")


def _what_next(tables: list[HostedTable], debriefing: bool) -> None:
    session = tables[0].hosted.session
    toggle_debrief = partial(set_debriefing, session.id, not debriefing)
    in_class = session.preset != "game_night"
    with st.container(horizontal=True, horizontal_alignment="center", key="what_next"):
        if (lesson := lesson_of(session)) and (phase := phase_of(session)):
            onward_button(session, lesson, phase)
            return
        text = label("play.back" if debriefing else "play.debrief")
        move_on(text, f"debrief_{debriefing}", toggle_debrief, primary=in_class and not debriefing)
        move_on(label("play.again"), "again", lambda: _play_again(session), primary=not in_class)
        if st.button(label("play.review"), key="open_review"):
            open_tab("review", session=session.id)
        if len(tables) == 1:
            play_on_button(tables[0])


def _play_again(session: Session) -> None:
    if query_id("session") != session.id:  # the second half of a double click
        return
    with refusals_noted():
        with store().write() as db:
            again = play_again(db, session)
        go(session=again)
