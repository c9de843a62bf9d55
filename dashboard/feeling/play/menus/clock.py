"""Pause, timer, last turn and end: they hold for every table."""

import time
from collections.abc import Callable

import streamlit as st

from core.feeling.commands import CallLastTurn, Command, End, Pause, SetTimer
from core.feeling.hosting import actions
from core.feeling.hosting.session import HostedSession
from core.feeling.state import Clock
from dashboard.shell.buttons import ask_in_menu
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.live_updates import countdown
from dashboard.shell.menu import Menu
from dashboard.shell.number import number_field
from dashboard.shell.text import label, t

_USUAL_MINUTES = 10


def tell_all(hosted: HostedSession, command: Command) -> Callable[[], None]:
    def callback() -> None:
        with refusals_noted():
            store().run(actions.tell_all, hosted.session.id, command)

    return callback


def time_menu(hosted: HostedSession, clock: Clock, *, offer_pause: bool) -> None:
    menu = Menu(label("play.time"), "time", "timer")
    if not menu.body.open:
        return
    with menu.body:
        if offer_pause:
            text = label("play.pause_all" if len(hosted.session.games) > 1 else "play.pause")
            menu.action(text, "pause", tell_all(hosted, Pause(True)))
        if clock.deadline is None:
            number_field(label("setup.amount_minutes"), _USUAL_MINUTES, "minutes")
            menu.action(
                label("play.start_timer"),
                "start_timer",
                lambda: store().run(
                    actions.tell_all, hosted.session.id, SetTimer(st.session_state["minutes"])
                ),
            )
        else:
            menu.action(label("play.stop_timer"), "stop_timer", tell_all(hosted, SetTimer(None)))
        text = label("play.not_last_turn" if clock.last_turn else "play.call_last_turn")
        menu.action(text, "last_turn", tell_all(hosted, CallLastTurn(not clock.last_turn)))
        _end_now(menu, hosted)
        st.caption(label("play.end_hint"))


def _end_now(menu: Menu, hosted: HostedSession) -> None:
    text, end = label("play.end_now"), tell_all(hosted, End())
    if len(hosted.session.games) == 1:  # one Undo takes it back
        menu.action(text, "end_now", end)
    else:
        question = label("play.end_all_question", count=len(hosted.in_play()))
        ask_in_menu(text, question, label("play.end_all"), "end_now", menu.closing(end))


def timer(clock: Clock) -> bool:
    """Show the time that is left, if a limit is set, and return whether one is."""
    seconds_left = 0 if clock.last_turn else clock.seconds_left(time.time())
    if seconds_left is not None:
        countdown(seconds_left, running=clock.paused_at is None, at_zero=t("play.last_turn"))
    return seconds_left is not None
