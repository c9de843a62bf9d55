"""What the first screen offers beside "Play now", until there is a group or a game."""

from collections.abc import Sequence

import streamlit as st

from core.store.groups import Group
from core.store.sessions import list_sessions
from dashboard.ui.context import language, store
from dashboard.ui.navigation import page
from dashboard.ui.text import label


def is_first_start(groups: Sequence[Group]) -> bool:
    with store().read() as db:
        return not groups and not list_sessions(db, limit=1)


def offer_class_and_demo() -> None:
    with st.container(border=True, key="first_class"):
        st.subheader(label("desktop.with_class"))
        st.caption(label("desktop.with_class_hint"))
        st.page_link(page("groups"), label=label("setup.import_roster"), icon=":material/upload:")
    # The demo listens on this computer alone.
    if st.context.headers.get("host", "localhost").split(":")[0] in ("127.0.0.1", "localhost"):
        with st.container(border=True, key="first_demo"):
            st.subheader(label("desktop.look_first"))
            st.caption(label("desktop.look_first_hint"))
            st.link_button(
                label("desktop.open_demo"),
                f"/demo?language={language()}",
                key="open_demo",
                icon=":material/visibility:",
                type="tertiary",
            )
