"""Refusals and faults, in words."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from core.refusal import Refusal
from dashboard.ui.context import language
from dashboard.ui.text import label, literal

_PENDING = "pending_refusal"


@contextmanager
def refusals_shown(names: Mapping[int, str] | None = None) -> Iterator[None]:
    """In a script's body: a refusal ends the block and is shown in its place."""
    try:
        yield
    except Refusal as refusal:
        st.error(literal(refusal.message(language(), names)))


@contextmanager
def refusals_noted(names: Mapping[int, str] | None = None) -> Iterator[None]:
    """In a widget's callback: a refusal ends the block and is shown by the run that follows."""
    try:
        yield
    except Refusal as refusal:
        st.session_state[_PENDING] = (refusal.code, refusal.message(language(), names))


def show_noted_refusal() -> None:
    code, message = st.session_state.pop(_PENDING, (None, ""))
    if code == "game.stale":  # nothing went wrong: the page now shows where the game is
        st.toast(literal(message))
    elif code is not None:
        st.toast(literal(message), icon=":material/error:", duration="long")


def show_fault(error: Exception) -> bool:
    """Streamlit's last resort, so that no traceback reaches a screen."""
    if isinstance(error, Refusal):
        st.error(literal(error.message(language())))
    else:
        logging.getLogger(__name__).error("The dashboard failed", exc_info=error)
        st.error(label("app.fault"))
    return True
