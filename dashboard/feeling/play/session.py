"""A session in play: which screen it needs, and the row of controls above it."""

import time

import streamlit as st

from core.engine.audience import HOST
from core.feeling.commands import Pause
from core.feeling.hosting import actions
from core.feeling.hosting.resuming import has_rested
from core.feeling.hosting.session import HostedSession
from core.feeling.roles import Step
from core.feeling.views import view
from core.lessons.teaching import lesson_of, phase_of
from core.store.sessions import Session
from dashboard.feeling.play.dial_form import show_dials
from dashboard.feeling.play.ending import show_session_end, show_table_end
from dashboard.feeling.play.menus.clock import tell_all, time_menu, timer
from dashboard.feeling.play.menus.players import players_menu
from dashboard.feeling.play.menus.turn import turn_menu
from dashboard.feeling.play.overview import show_overview
from dashboard.feeling.play.reveal import show_reveal
from dashboard.feeling.play.story import show_story
from dashboard.feeling.play.table import HostedTable
from dashboard.feeling.play.welcome_back import show_welcome_back
from dashboard.lessons.teaching import lesson_menu, phase_clock, show_phase
from dashboard.room.panel.devices import devices_panel
from dashboard.shell.buttons import home_button, move_on
from dashboard.shell.context import names_in, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.live_updates import redraw_on_change
from dashboard.shell.navigation import go, query_id
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import html, label, t


def show_session(hosted: HostedSession) -> None:
    games, now = hosted.tables(), time.time()
    names = names_in(hosted.session.id)  # after the games, so that every seat has its name
    tables = [HostedTable(hosted, id_, view(game, HOST, now), names) for id_, game in games.items()]
    say_what_is_set_aside([hosted.session])
    if has_rested(hosted, now):
        show_welcome_back(hosted, names)
        return
    lesson, phase = lesson_of(hosted.session), phase_of(hosted.session)
    if lesson and phase and phase.kind != "play":
        show_phase(hosted.session, lesson, phase)
        return
    number = tables[0].number if len(tables) == 1 else query_id("table")
    table = next((table for table in tables if table.number == number), None)
    _controls(tables, table)
    over = all(table.is_over for table in tables)
    with st.container(key="stage"):
        if over and (table is None or len(tables) == 1):
            show_session_end(tables)
        elif table is None:
            show_overview(tables)
        else:
            _show_table(table)
    # The overview's waiting times go up while nothing else changes.
    redraw_on_change(at_least_every=5 if table is None and not over else None)


def _show_table(table: HostedTable) -> None:
    status, step = table.view.status, table.view.step
    if status == "over":
        show_table_end(table)
    elif status != "playing":
        hint = t(f"play.hint_{status}")
        html("feeling/notice.html", text=table.instruction, hint=hint, status=status)
    elif step is Step.REVEAL:
        show_reveal(table)
    elif step is Step.DIALS:
        show_dials(table)
    else:
        show_story(table)


def _controls(tables: list[HostedTable], table: HostedTable | None) -> None:
    hosted = tables[0].hosted
    in_play = [table for table in tables if not table.is_over]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="controls"):
        if table is None or len(tables) == 1:
            home_button()
        else:
            st.button(
                label("play.all_tables"),
                key="all_tables",
                icon=":material/grid_view:",
                on_click=lambda: go(session=hosted.session.id),
            )
        html("feeling/heading.html", text=_heading(table))
        _clocks(hosted.session, in_play)
        if table is not None:
            _undo_button(table)
            turn_menu(table)
        if in_play:
            paused = any(table.view.status == "paused" for table in in_play)
            if paused or table is None:
                st.button(
                    label("play.go_on" if paused else "play.pause_all"),
                    key=f"pause_{paused}",
                    icon=":material/play_arrow:" if paused else ":material/pause:",
                    type="primary" if paused else "secondary",
                    on_click=tell_all(hosted, Pause(not paused)),
                )
            players_menu(tables, table)
            time_menu(hosted, in_play[0].view.clock, offer_pause=table is not None and not paused)
        devices_panel(hosted.session)


def _clocks(session: Session, in_play: list[HostedTable]) -> None:
    """Show the host's timer or else, in a lesson of the unit, the time that is left for playing."""
    lesson, phase = lesson_of(session), phase_of(session)
    if not (in_play and timer(in_play[0].view.clock)) and phase:
        phase_clock(session, phase)
    if lesson and phase:
        lesson_menu(session, lesson, phase, with_phases=True)


def _undo_button(table: HostedTable) -> None:
    undoes, version = table.view.undoes, table.view.version

    def undo() -> None:
        with refusals_noted():
            store().run(actions.undo, table.hosted.session.id, table.id, version)

    move_on(
        label(f"play.undo_{undoes}" if undoes else "play.undo"),
        f"undo_{table.id}_{version}",
        undo,
        primary=False,
        icon=":material/undo:",
        disabled=undoes is None,
    )


def _heading(table: HostedTable | None) -> str:
    if table is None:
        return t("play.all_tables")
    parts = [table.name] if len(table.hosted.session.games) > 1 else []
    if not table.is_over:
        parts.append(t("game.turn", number=table.view.turn))
    return " · ".join(parts) or t("game.title")
