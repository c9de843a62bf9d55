"""A select box whose choice stands in the address."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

import streamlit as st

from dashboard.shell.navigation import go

AddressPart = tuple[tuple[str, int], ...]  # part of the address, such as (("session", 7),)


def chooser(
    title: str,
    options: Mapping[AddressPart, str],
    chosen: AddressPart,
    keep: Mapping[str, int | str],
    width: int | Literal["stretch"] = "stretch",
) -> None:
    """Show a select box that opens the chosen address, together with the parts in `keep`."""
    # Streamlit knows an option by its text. So no two may read alike, and when the chosen one's
    # text changes, with a new title or note, the box must be a new one or it loses its place.
    counts = Counter(options.values())
    texts = {
        place: text if counts[text] == 1 else f"{text} (#{place[0][1]})"
        for place, text in options.items()
    }
    key = f"review_chooser_{chosen[0][0]}_{hash((chosen, texts[chosen]))}"
    st.selectbox(
        title,
        list(texts),
        list(texts).index(chosen),
        texts.__getitem__,
        key=key,
        on_change=lambda: go(**dict(st.session_state[key]), **keep),
        label_visibility="collapsed",
        width=width,
    )
