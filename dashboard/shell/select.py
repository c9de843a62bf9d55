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

    The browser knows a choice by its text. After a change of language it is given the new text, but
    a box in a closed menu goes on sending the old one, for which Streamlit would take the default.
    """
    state, drawn = st.session_state, f"{key}_as_drawn"
    by_text: dict[object, Option] = state.setdefault(f"{key}_by_text", {})
    sent = state.get(key, default)
    chosen = sent if sent in options else by_text.get(sent)
    if key not in state or chosen != sent or state.get(drawn) != options:
        state[key] = chosen if chosen in options else default
        state[drawn] = dict(options)
        by_text.update((shown, option) for option, shown in options.items())
    index = None if default is None else 0
    picked: Option | None = st.selectbox(
        text, list(options), index, options.__getitem__, key=key, **looks
    )
    return picked
