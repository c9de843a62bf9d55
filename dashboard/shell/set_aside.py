"""Say which games a screen has to leave out, because they are damaged."""

from collections.abc import Iterable

import streamlit as st

from core.store.sessions import Session, list_sessions
from core.store.set_aside import left_out
from dashboard.shell.context import language, store
from dashboard.shell.text import literal


def say_what_is_set_aside(
    sessions: Iterable[Session] | None = None, *, group_id: int | None = None
) -> bool:
    """Name the damaged games among some sessions, a group's, or all. Returns whether any is."""
    if not store().damaged:
        return False
    with store().read() as db:
        sessions = list_sessions(db, group_id=group_id) if sessions is None else sessions
        notice = left_out(db, [g for each in sessions for g in each.games if g in store().damaged])
    if notice:
        st.warning(literal(notice[language()]))
    return notice is not None
