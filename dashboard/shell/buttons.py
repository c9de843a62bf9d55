"""Buttons with safeguards."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.shell.navigation import go
from dashboard.shell.text import label


def move_on(
    text: str,
    key: str,
    action: Callable[[], None],
    *,
    primary: bool = True,
    quiet: bool = False,
    **looks: Any,
) -> None:
    """Show a button that moves a game on. `key` must name the position that it moves on from.

    The style sheet deafens such a button for its first moments, so the second half of a double
    click cannot land on the button that replaces it.
    """
    st.button(
        text,
        key=f"move_on_{key}",
        type="tertiary" if quiet else "primary" if primary else "secondary",
        on_click=action,
        **looks,
    )


def home_button() -> None:
    """Lead to the tab's first screen. A game in play is kept, and offered there."""
    st.button(label("play.home"), key="home", icon=":material/home:", type="tertiary", on_click=go)


def confirmed(text: str, question: str, yes: str, key: str) -> bool:
    """Show a button that asks first, and return whether the answer has just been yes."""
    with st.popover(text, key=f"{key}_question"):
        st.write(question)
        return st.button(yes, key=key, type="primary")


def ask_in_menu(text: str, question: str, yes: str, key: str, action: Callable[[], None]) -> None:
    """Show an action that asks first, inside a menu, where no second one can open."""
    with st.expander(text, key=f"{key}_question"):
        st.write(question)
        st.button(yes, key=key, type="primary", on_click=action)
