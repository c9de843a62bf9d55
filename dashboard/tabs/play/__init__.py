"""The Play tab."""

import streamlit as st

from dashboard.ui.text import label


def show() -> None:
    st.title(label("game.title"))
