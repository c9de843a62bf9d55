"""Tick who is here."""

from collections.abc import Collection, Mapping

import streamlit as st

from core.engine.rules import PlayerId
from dashboard.shell.text import label, literal


def choose_present(
    names: Mapping[PlayerId, str], usually: Collection[PlayerId], key: str
) -> list[PlayerId]:
    with st.container(key="attendance"):
        ticked = st.pills(
            label("setup.who_is_here"),
            list(names),
            selection_mode="multi",
            default=[player for player in names if player in usually],
            format_func=lambda player: literal(names[player]),
            key=key,
            wrap=True,
        )
    return [player for player in names if player in ticked]
