"""After a game among friends: keeping its players as a group, or the way to their standings."""

import streamlit as st

from core.groups.friends import keep_as_group, may_keep
from core.store.groups import get_group, kind_of
from core.store.sessions import Session
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import open_tab
from dashboard.shell.text import label


def keep_or_standings(session: Session) -> None:
    def keep() -> None:
        with refusals_noted():
            group = store().run(keep_as_group, session.id, language())
            with store().read() as db:
                toast(label("groups.kept", name=get_group(db, group).name), duration="long")

    with store().read() as db:
        is_open, kind = may_keep(db, session), kind_of(db, session.group_id)
    if is_open:
        st.button(label("groups.keep"), key=f"keep_group_{session.id}", on_click=keep)
    elif kind == "friends" and st.button(label("standings.open"), key="to_standings"):
        open_tab("review", group=session.group_id or 0, ask="standings")
