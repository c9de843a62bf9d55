"""Refusals, faults and news, in words."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

import streamlit as st

from core.engine.refusal import Refusal
from dashboard.shell.context import language
from dashboard.shell.text import label, literal

_TOAST = "pending_toast"


@contextmanager
def refusals_shown(names: Mapping[int, str] | None = None) -> Iterator[None]:
    """Show a refusal in place of the rest of the block. For a script's body."""
    try:
        yield
    except Refusal as refusal:
        st.error(literal(refusal.message(language(), names)))


@contextmanager
def refusals_noted(names: Mapping[int, str] | None = None) -> Iterator[None]:
    """End the block at a refusal, and show that as a toast. For a widget's callback."""
    try:
        yield
    except Refusal as refusal:
        message = literal(refusal.message(language(), names))
        if refusal.code == "game.stale":  # nothing went wrong: the page now shows where the game is
            toast(message)
        else:
            toast(message, icon=":material/error:", duration="long")


def toast(
    text: str, *, icon: str | None = None, duration: Literal["short", "long"] = "short"
) -> None:
    """Show a toast when the page has been drawn.

    Toasts and style sheets share one row of places, so an earlier toast would push the styles out.
    """
    st.session_state[_TOAST] = (text, icon, duration)


def show_toast() -> None:
    if pending := st.session_state.pop(_TOAST, None):
        text, icon, duration = pending
        st.toast(text, icon=icon, duration=duration)


def show_fault(error: Exception) -> bool:
    """Say that a run failed, so that no traceback reaches a screen."""
    if isinstance(error, Refusal):
        st.error(literal(error.message(language())))
    else:
        logging.getLogger(__name__).error("The dashboard failed", exc_info=error)
        st.error(label("app.fault"))
    return True
