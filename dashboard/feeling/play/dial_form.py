"""The form that collects the dials.

It is a component of our own, so that tapping costs no round trip and the form can be the dial.
"""

from typing import Literal

import msgspec
import streamlit as st

from core.engine.rules import PlayerId
from core.feeling.commands import Reveal, SetDials
from core.store.sessions import Session, update_session
from dashboard.camera.screen import CameraResult, show_camera, spare_card_menu
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.render import render
from dashboard.feeling.play.card import show_card, straight_switch
from dashboard.feeling.play.dial_input import camera_fault, choose_dial_input, finish_in_the_form
from dashboard.feeling.play.hands import show_hands
from dashboard.feeling.play.table import HostedTable
from dashboard.room.panel.devices import room_is_open
from dashboard.shell.components import component
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.text import html, label

FormMode = Literal["by_player", "by_mood", "secret"]


class _Submission(msgspec.Struct):
    deal: int
    dials: dict[PlayerId, int | None]
    reveal: bool


def show_dials(table: HostedTable) -> None:
    whole_class, taking_turns = table.view.setup.whole_class, table.hosted.session.passed_round
    aside, form = st.columns([2, 7] if whole_class else [3, 7], gap="medium")
    with aside:
        show_card(table, "dials")
        html("feeling/roles.html", table=table)
        with st.container(key="dial_input_controls", gap="xxsmall"):
            dial_input = choose_dial_input(table)
            if dial_input == "form":
                _pass_round_switch(table.hosted.session)
            elif dial_input == "camera":
                spare_card_menu(table.hosted.session.id, table.view, table.names)
            if not table.view.setup.pair:
                straight_switch(table)
    with form:
        if dial_input == "camera":
            _by_camera(table)
        elif dial_input == "hands":
            show_hands(table)
        else:
            _collect(table, "secret" if taking_turns else "by_mood" if whole_class else "by_player")


def _by_camera(table: HostedTable) -> None:
    view = table.view

    def take(read: CameraResult) -> None:
        if read.then == "reveal":
            table.send(Reveal(view.deal, read.dials))
        elif read.dials:
            table.send(SetDials(view.deal, read.dials))
        if read.then == "form":
            finish_in_the_form(table, read.fault)

    show_camera(table.hosted.session.id, view, table.names, f"camera_{table.position}", take)


def _pass_round_switch(session: Session) -> None:
    """Kept with the session: after a reload the open form would show the next child's dial."""

    def switch() -> None:
        with refusals_noted(), store().write() as db:
            update_session(db, session.id, passed_round=st.session_state["pass_round"])

    st.session_state["pass_round"] = session.passed_round
    st.toggle(label("play.pass_round"), key="pass_round", on_change=switch)


def _collect(table: HostedTable, mode: FormMode) -> None:
    view = table.view
    first = view.players.index(view.roles.protagonist)
    players = [*view.players[first:], *view.players[:first]]
    if mode == "by_mood":
        players[1:] = sorted(players[1:], key=lambda player: table.names[player].casefold())
    markup = render(
        "feeling/dial_form.html",
        language(),
        table=table,
        mode=mode,
        players=players,
        dial=draw_dial(table.view.setup.dial, language(), buttons=True),
        camera_fault=camera_fault(table),
        can_wait=room_is_open(table.hosted.session.id),
    )
    key = f"dial_form_{table.id}"

    def submit() -> None:
        sent = msgspec.convert(st.session_state[key].submit, _Submission | None, str_keys=True)
        if sent is not None:
            table.send((Reveal if sent.reveal else SetDials)(sent.deal, sent.dials))

    turn = {
        "session": table.hosted.session.id,
        "game": table.id,
        "deal": view.deal,
        "language": language(),
    }
    data = {"markup": str(markup), "mode": mode, "turn": turn, "draft": table.draft}
    form = component("feeling/dial_form", "<div></div>")
    form(key=key, data=data, on_submit_change=submit, on_revealed_change=lambda: None)
