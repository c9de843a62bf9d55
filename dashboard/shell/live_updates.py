"""Keep a screen up to date with devices, other tabs and the clock.

Not with timed fragments: one that fires just after a click sends that click a second time.
"""

from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from dashboard.shell.components import component

_RUN = "this_run"


@dataclass
class _Run:
    id: str
    revision: int
    live: bool = False
    due_after: list[float] = field(default_factory=list)  # seconds


def begin_run(revision: int) -> None:
    """Note the revision. Call it before anything is read, or a change during the run is missed."""
    st.session_state[_RUN] = _Run(uuid4().hex, revision)


def redraw_on_change(*, at_least_every: float | None = None) -> None:
    """Have this screen redrawn when the store changes. Keyed widgets keep what was typed."""
    run: _Run = st.session_state[_RUN]
    run.live = True
    if at_least_every is not None:
        run.due_after.append(at_least_every)


def countdown(seconds_left: float, *, running: bool, at_zero: str) -> None:
    """Show a clock that ticks in the browser, and have the screen redrawn when it runs out."""
    data = {"seconds": seconds_left, "running": running, "atZero": at_zero}
    component("shell/countdown", "<span></span>")(key="countdown", data=data, width="content")
    if running and seconds_left > 0:
        redraw_on_change(at_least_every=seconds_left)


def end_run() -> None:
    """Mark the run as drawn, and watch for changes if the screen asked for that. Call it last."""
    run: _Run = st.session_state[_RUN]
    # The mark is new with every run, so that a test can tell when its click has been answered.
    watching = f' data-revision="{run.revision}"' if run.live else ""
    st.html(f'<span class="page-drawn" data-run="{run.id}"{watching}></span>')
    if run.live:
        seconds = min(run.due_after, default=None)
        data = {"run": run.id, "revision": run.revision, "seconds": seconds}
        watch = component("shell/live_updates", "<span></span>")
        watch(key="live_updates", data=data, on_changed_change=lambda: None)
