"""Keep a screen up to date with devices, other tabs and the clock.

Not with timed fragments: one that fires just after a click sends that click a second time.
"""

from pathlib import Path

import streamlit as st

from dashboard.ui.components import component
from dashboard.ui.context import hub

_DRAWN = "drawn_revision"
_HERE = Path(__file__).parent


def note_revision() -> None:
    """Before a run reads anything, so that a change during the run is not missed."""
    st.session_state[_DRAWN] = hub().revision


def redraw_on_change(*, at_least_every: float | None = None) -> None:
    """Redraw the page when the store changes. Keyed widgets keep what was typed."""
    data = {"revision": st.session_state[_DRAWN], "seconds": at_least_every}
    watch = component(_HERE / "live_updates.js", "<span></span>")
    watch(key="live_updates", data=data, on_changed_change=lambda: None)


def countdown(seconds_left: float, *, running: bool, at_zero: str) -> None:
    """A clock that ticks in the browser, and redraws the page when it runs out."""
    data = {"seconds": seconds_left, "running": running, "atZero": at_zero}
    clock = component(_HERE / "countdown.js", "<span></span>")
    clock(key="countdown", data=data, width="content", on_changed_change=lambda: None)
