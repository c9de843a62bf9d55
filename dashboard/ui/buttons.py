"""Buttons with safeguards."""

from collections.abc import Callable

import streamlit as st


def move_on(text: str, key: str, action: Callable[[], None], *, primary: bool = True) -> None:
    """Show a button that moves a game on. `key` must name the position that it moves on from.

    The style sheet deafens such a button for its first moments, so the second half of a double
    click cannot land on the button that replaces it.
    """
    st.button(
        text,
        key=f"move_on_{key}",
        type="primary" if primary else "secondary",
        on_click=action,
    )


def confirmed(text: str, question: str, yes: str, key: str) -> bool:
    """Show a button that asks first, and return whether the answer has just been yes."""
    with st.popover(text, key=f"{key}_question"):
        st.write(question)
        return st.button(yes, key=key, type="primary")
