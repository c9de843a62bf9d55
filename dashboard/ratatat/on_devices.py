"""The host's side of rounds played on devices. It shows no more than the projector does."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from core.engine.audience import HOST
from core.ratatat.commands import Deal, SetOptions, Skip
from core.ratatat.views import view
from dashboard.drawing.render import styles
from dashboard.ratatat.markup import draw_table
from dashboard.ratatat.open_match import OpenMatch
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language
from dashboard.shell.text import label


def show_table(match: OpenMatch) -> None:
    state = match.state
    st.html(f"<style>{styles('ratatat/projector')}</style>")
    st.html(draw_table(view(state, HOST), match.names, language()))
    if state.in_play is None:
        deal = partial(match.press, Deal(state.step))
        move_on(label("ratatat_tab.deal"), f"deal_{state.step}", deal)
        _option(match, "outer_face_up", label("ratatat_tab.outer_face_up"))
        _option(match, "may_discard_second", label("ratatat_tab.may_discard_second"))
        return
    with st.container(horizontal=True):
        for player in state.in_play.waiting_for:
            text = label("ratatat_tab.skip", name=match.names[player])
            skip = partial(match.press, Skip(state.step, player))
            move_on(text, f"skip_{state.step}_{player}", skip, primary=False)


def _option(match: OpenMatch, name: str, text: str) -> None:
    options, key = match.state.options, f"match_{name}"
    st.session_state[key] = getattr(options, name)  # another tab may have changed it

    def change() -> None:
        match.press(SetOptions(replace(options, **{name: st.session_state[key]})))

    st.toggle(text, key=key, on_change=change)
