"""A select box that keeps its choice when the texts of its options change."""

from collections.abc import Mapping
from typing import Any, TypeVar, overload

import streamlit as st

Option = TypeVar("Option")


@overload
def select(
    text: str, options: Mapping[Option, str], default: None, key: str, **looks: Any
) -> Option | None: ...
@overload
def select(
    text: str, options: Mapping[Option, str], default: Option, key: str, **looks: Any
) -> Option: ...
def select(
    text: str, options: Mapping[Option, str], default: Option | None, key: str, **looks: Any
) -> Option | None:
    """Show a select box whose options' texts may change. No two may read alike.

    The browser knows a choice by its text. Unless it is given the new text after a change of
    language, it sends the old one with the next click, and Streamlit falls back to the default.
    """
    state, drawn = st.session_state, f"{key}_as_drawn"
    if key not in state or state.get(drawn) != options:
        chosen = state.get(key, default)
        state[key] = chosen if chosen in options else default
        state[drawn] = dict(options)
    index = None if default is None else 0
    picked: Option | None = st.selectbox(
        text, list(options), index, options.__getitem__, key=key, **looks
    )
    return picked
