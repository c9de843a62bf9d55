"""The bar above a match: where it stands, its clock, undo, and the rarer changes."""

import time
from functools import partial

import streamlit as st

from core.ratatat import commands as do
from core.ratatat import events as ev
from core.ratatat.state import Match
from core.store.session_edits import delete_session
from dashboard.ratatat.open_match import OpenMatch
from dashboard.ratatat.rules import rules_button
from dashboard.room.panel.devices import devices_panel
from dashboard.shell.buttons import ask_in_menu, move_on
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.live_updates import countdown
from dashboard.shell.navigation import go
from dashboard.shell.text import label, t


def show_controls(match: OpenMatch) -> None:
    state = match.state
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(_heading(state), width="content")
        if state.sheet.ending.kind == "minutes" and not state.sheet.is_over:
            _show_clock(match)
        st.space("stretch")
        rules_button("match_how_to_play")
        devices_panel(match.session)
        if match.may_undo:
            undo = partial(match.press, do.Undo(state.revision))
            move_on(_undo_label(match), f"undo_{state.revision}", undo, primary=False)
        with st.popover(label("ratatat_tab.more"), key=f"match_more_{state.revision}"):
            _show_rare_changes(match)
            _show_deletion(match)
        st.button(label("ratatat_tab.all"), key="match_all", type="tertiary", on_click=go)


def _heading(state: Match) -> str:
    sheet = state.sheet
    if sheet.is_over:
        return label("ratatat_tab.over")
    number = len(sheet.entries) + 1
    if sheet.incomplete:
        return label("ratatat_tab.round", number=sheet.incomplete.number)
    return label(
        f"ratatat_tab.heading_{sheet.ending.kind}", number=number, limit=sheet.ending.limit
    )


def _show_clock(match: OpenMatch) -> None:
    running = match.state.clock.running_since is not None
    with st.container(width="content", key="match_clock"):
        seconds_left = match.state.seconds_left(time.time()) or 0
        countdown(seconds_left, running=running, at_zero=t("ratatat_tab.time_up"))
    st.button(
        label("ratatat_tab.pause" if running else "ratatat_tab.go_on"),
        key="match_pause",
        type="tertiary" if running else "primary",
        on_click=partial(match.press, do.SetClock(not running)),
    )


def _undo_label(match: OpenMatch) -> str:
    event, before = match.state.undoable[-1]
    match event:
        case ev.RoundEntered():
            return label("ratatat_tab.undo_round", number=len(before.entries) + 1)
        case ev.RoundCorrected():
            return label("ratatat_tab.undo_correction")
        case ev.RoundDeleted():
            return label("ratatat_tab.undo_deletion")
        case ev.Stopped():
            return label("ratatat_tab.undo_ending")
        case ev.Left(player):
            return label("ratatat_tab.undo_leaving", name=match.names[player])
    return label("ratatat_tab.undo_returning")


def _show_rare_changes(match: OpenMatch) -> None:
    sheet = match.state.sheet

    def offer(text: str, key: str, command: do.HostCommand) -> None:
        st.button(text, key=key, on_click=partial(match.press, command), width="stretch")

    for player in sorted(sheet.left.keys() - match.erased):
        offer(
            label("ratatat_tab.returns", name=match.names[player]),
            f"back_{player}",
            do.Return(player),
        )
    if sheet.is_over:
        return
    for player in sheet.playing:
        offer(
            label("ratatat_tab.leaves", name=match.names[player]),
            f"leave_{player}",
            do.Leave(player),
        )
    st.caption(label("ratatat_tab.leaving_note"))
    if match.state.in_play:
        ask_in_menu(
            label("ratatat_tab.cancel_deal"),
            label("ratatat_tab.cancel_question"),
            label("ratatat_tab.cancel_yes"),
            "match_cancel",
            partial(match.press, do.CancelDeal(match.state.step)),
        )
    offer(label("ratatat_tab.stop"), "match_stop", do.Stop(match.state.revision))


def _show_deletion(match: OpenMatch) -> None:
    def delete() -> None:
        go()
        with refusals_noted():
            store().run(delete_session, match.session.id)

    ask_in_menu(
        label("ratatat_tab.delete"),
        label("ratatat_tab.delete_question"),
        label("ratatat_tab.delete_yes"),
        f"match_delete_{match.session.id}",
        delete,
    )
