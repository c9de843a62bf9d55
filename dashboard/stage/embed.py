"""The stage inside a tab of the dashboard."""

from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from dashboard.room.assets import edition
from dashboard.shell.components import component
from dashboard.shell.context import forget_language, language
from dashboard.shell.navigation import TABS, go, open_tab, query_id

_KEY = "stage"


def embed_stage(*, covering: bool) -> None:
    """Show the session in the address, over the whole window or else in a box.

    The page is run again only when the stage leads away, or its game reaches a milestone.
    """

    def stay() -> None:
        forget_language()  # the stage may have changed it
        go(**dict(parse_qsl(st.session_state[_KEY].stay or "")))

    data = {
        "edition": edition(),
        "session": query_id("session"),
        "language": language(),
        "covering": covering,
    }
    stage = component("stage/embed", "<div></div>")
    asked = stage(key=_KEY, data=data, on_stay_change=stay, on_leave_change=forget_language)
    address = urlsplit(asked.leave or "")
    for tab in TABS if asked.leave else ():
        if tab == (address.path.strip("/") or "play"):
            open_tab(tab, **dict(parse_qsl(address.query)))
