"""The Quit button."""

import streamlit as st

from dashboard.shell.text import html, label


def quit_button(*, demo: bool) -> None:
    with st.popover(
        label("desktop.quit"), key="quit", icon=":material/power_settings_new:", type="tertiary"
    ):
        # A plain form, which leaves this page. Streamlit would report a lost connection.
        html("shell/quit.html", demo=demo)
