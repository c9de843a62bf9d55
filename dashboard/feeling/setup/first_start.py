"""The three ways to begin, offered until there is a group or a game."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import streamlit as st

from core.store.groups import Group
from core.store.sessions import list_sessions
from dashboard.shell.context import language, store
from dashboard.shell.navigation import page
from dashboard.shell.text import label


def is_first_start(groups: Sequence[Group]) -> bool:
    with store().read() as db:
        return not groups and not list_sessions(db, limit=1)


def offer_first_steps() -> None:
    with st.container(border=True, gap="xsmall", key="first_steps"):
        _offer("play_now")
        _offer("with_class")
        st.page_link(page("groups"), label=label("setup.import_roster"), icon=":material/upload:")
        if _is_this_computer():  # the demo listens nowhere else
            _offer("look_first")
            st.link_button(
                label("first_start.open_demo"),
                f"/demo?language={language()}",
                key="open_demo",
                icon=":material/visibility:",
                type="tertiary",
            )


def _offer(way: str) -> None:
    st.subheader(label(f"first_start.{way}"))
    st.caption(label(f"first_start.{way}_hint"))


def _is_this_computer() -> bool:
    host = urlsplit(f"//{st.context.headers.get('host', 'localhost')}").hostname
    return host in ("127.0.0.1", "localhost", "::1")
