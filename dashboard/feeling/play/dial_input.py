"""Which way the host's screen collects the dials: by name, by a show of hands, or by camera."""

from typing import NamedTuple

import streamlit as st

from core.feeling.hosting.actions import set_dial_input
from core.feeling.hosting.plan import dial_inputs
from core.store.sessions import DialInput
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.text import label

_DETOUR = "form_for_this_turn"


class _Detour(NamedTuple):
    draft: str
    fault: str | None


def choose_dial_input(table: HostedTable) -> DialInput:
    """Show the switch, and return the way that is due. The choice is kept with the session."""
    session = table.hosted.session
    offered = dial_inputs(session.way)

    def switch() -> None:
        st.session_state.pop(_DETOUR, None)
        with refusals_noted():
            store().run(set_dial_input, session.id, st.session_state["dial_input"])

    dial_input = (
        session.dial_input if session.dial_input in offered and not _detour(table) else "form"
    )
    st.session_state["dial_input"] = dial_input
    st.segmented_control(
        label("play.entry"),
        offered,
        required=True,
        format_func=lambda each: label(f"play.entry_{each}"),
        key="dial_input",
        on_change=switch,
        label_visibility="collapsed",
        width="stretch",
    )
    return dial_input


def finish_in_the_form(table: HostedTable, fault: str | None) -> None:
    """Open the form for the rest of this turn. The next opens as the session says."""
    st.session_state[_DETOUR] = _Detour(table.draft, fault)


def camera_fault(table: HostedTable) -> str | None:
    """Get the fault, if any, for which the form stands in for the camera."""
    detour = _detour(table)
    return detour.fault if detour else None


def _detour(table: HostedTable) -> _Detour | None:
    detour: _Detour | None = st.session_state.get(_DETOUR)
    return detour if detour and detour.draft == table.draft else None
