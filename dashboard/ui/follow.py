"""Keep a screen up to date with devices, other tabs and the clock.

Not with timed fragments: one that fires just after a click sends that click a second time.
"""

from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dashboard.ui.context import store

_DRAWN = "drawn_revision"


def _component(name: str) -> ComponentRenderer:
    script = Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(name, html="<span></span>", js=script, isolate_styles=False)


_follow = _component("follow")
_countdown = _component("countdown")


def note_revision() -> None:
    """Before a run reads anything, so that a change during the run is not missed."""
    st.session_state[_DRAWN] = store().revision


def follow_changes(*, at_least_every: float | None = None) -> None:
    """Redraw the page when the store changes. Keyed widgets keep what was typed."""
    data = {"revision": st.session_state[_DRAWN], "seconds": at_least_every}
    _follow(key="follow", data=data, on_changed_change=lambda: None)


def countdown(seconds_left: float, *, running: bool, at_zero: str) -> None:
    """A clock that ticks in the browser, and redraws the page when it runs out."""
    data = {"seconds": seconds_left, "running": running, "atZero": at_zero}
    _countdown(key="countdown", data=data, width="content", on_changed_change=lambda: None)
