"""The bar above a match: where it stands, its clock, undo, and the rarer changes."""

import time
from functools import partial

import streamlit as st

from core.ratatat import commands as do
from core.ratatat.hosting import may_undo
from core.ratatat.state import Match
from core.ratatat.wording import redo_words, undo_words
from core.store.rooms import set_room
from core.store.session_edits import delete_session
from dashboard.ratatat.open_match import OpenMatch
from dashboard.ratatat.players import offer_changes_of_players
from dashboard.ratatat.rules import rules_button
from dashboard.shell.buttons import ask_in_menu, move_on
from dashboard.shell.context import language, store
from dashboard.shell.countdown import countdown
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go
from dashboard.shell.text import label, literal, t


def show_controls(match: OpenMatch) -> None:
    state = match.state
    with st.container(horizontal=True, vertical_alignment="center", key="match_bar"):
        st.header(_heading(state), width="content")
        if state.sheet.ending.kind == "minutes" and not state.sheet.is_over:
            _show_clock(match)
        st.space("stretch")
        rules_button("match_how_to_play")
        _offer_the_stage(match)
        _show_undo(match)
        with st.popover(label("ratatat_tab.more"), key=f"match_more_{state.revision}"):
            offer_changes_of_players(match)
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


def _show_undo(match: OpenMatch) -> None:
    state, names = match.state, match.names
    if may_undo(store(), match.session):
        undo, text = (
            partial(match.press, do.Undo(state.revision)),
            undo_words(state, names, language()),
        )
        move_on(literal(text or ""), f"undo_{state.revision}", undo, primary=False)
    if text := redo_words(state, names, language()):
        redo = partial(match.press, do.Redo(state.revision))
        move_on(literal(text), f"redo_{state.revision}", redo, primary=False)


def _offer_the_stage(match: OpenMatch) -> None:
    """Offer devices and a second screen. Once the stage is in the tab, its drawer does."""

    def let_in() -> None:
        with refusals_noted(), store().write() as db:
            set_room(db, match.session.id, open=True)

    with st.container(horizontal=True, width="content", key="match_devices"):
        if not match.on_devices:
            text, address = label("room_host.let_in"), f"/stage?session={match.session.id}"
            st.button(text, key="devices_let_in", icon=":material/qr_code_2:", on_click=let_in)
            st.link_button(label("stage.own_window"), address, icon=":material/cast:")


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
