"""Keep a screen up to date with devices and other tabs."""

import streamlit as st

from dashboard.ui.context import store

_DRAWN = "drawn_revision"
_EVERY_SECONDS = 0.4


def note_revision() -> None:
    """Before a run reads anything, so that a change during the run is not missed."""
    st.session_state[_DRAWN] = store().revision


@st.fragment(run_every=_EVERY_SECONDS)
def follow_changes() -> None:
    """Redraw the page when the store has changed. Keyed widgets keep what was typed."""
    if st.session_state.get(_DRAWN) != store().revision:
        st.rerun()
