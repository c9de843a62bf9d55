"""From a session that has just been stored to its first screen."""

from typing import NoReturn

import streamlit as st

from core.feeling.rules import RULES
from core.store.sessions import SessionId, list_sessions
from dashboard.feeling.setup.cards import forget_cards
from dashboard.feeling.setup.questions import forget_answers
from dashboard.shell.context import store
from dashboard.shell.navigation import go


def begin(session_id: SessionId, group_id: int | None) -> NoReturn:
    """Open a new session. A group's first, or the computer's, begins with how to play.

    A lesson does not: its plan says how it begins.
    """
    with store().read() as db:
        latest, *earlier = list_sessions(db, RULES.kind, group_id=group_id, limit=2)
    is_first = not (earlier or latest.lesson)
    forget_answers()
    forget_cards()
    go(session=session_id, **({"learn": 1} if is_first else {}))
    st.rerun()
