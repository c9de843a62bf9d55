"""Widgets that show what the address or the store says, not what they were last set to."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st

from core.store.unit_of_work import UnitOfWork
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go
from dashboard.shell.text import literal

Option = TypeVar("Option", bound=str)


def chosen_in_address(
    name: str,
    caption: str,
    options: Mapping[Option, str],
    widget: Callable[..., object],
    **kept: str,
) -> Option:
    """Offer `options`, and return the address's or the first. Choosing keeps only `kept` there."""
    wanted = st.query_params.get(name)
    chosen = next((option for option in options if option == wanted), next(iter(options)))
    key = f"library_{name}_{language()}"
    st.session_state[key] = chosen
    widget(
        caption,
        list(options),
        format_func=lambda option: literal(options[option]),
        required=True,
        key=key,
        on_change=lambda: go(**kept, **{name: st.session_state[key]}),
        label_visibility="collapsed",
    )
    return chosen


def deck_toggle(
    text: str,
    key: str,
    value: bool,
    save: Callable[[UnitOfWork, bool], None],
    *,
    disabled: bool = False,
) -> None:
    def change() -> None:
        with refusals_noted():
            store().run(save, st.session_state[key])

    st.session_state[key] = value
    st.toggle(text, key=key, on_change=change, disabled=disabled)
