"""The Play tab: setting up Catch My Feeling, and then its stage."""

import time

import streamlit as st

from core.engine.refusal import Refusal
from core.feeling.hosting.resuming import has_rested
from core.feeling.hosting.session import HostedSession
from core.store.groups import open_groups
from dashboard.drawing.render import styles
from dashboard.feeling.setup.group import show_group_setup
from dashboard.feeling.setup.home import show_home
from dashboard.feeling.setup.welcome_back import show_welcome_back
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go, query_id
from dashboard.shell.text import literal
from dashboard.stage.embed import embed_stage


def show() -> None:
    st.html(f"<style>{styles('feeling/setup', 'feeling/card_tiles')}</style>")
    hosted = _open_session()
    if hosted and has_rested(hosted, time.time()):
        show_welcome_back(hosted)
    elif hosted or query_id("learn") is not None or query_id("morning"):
        embed_stage(covering=True)
    else:
        _show_setup()


def _show_setup() -> None:
    with store().read() as db:
        groups = open_groups(db)
    if group := next((group for group in groups if group.id == query_id("group")), None):
        show_group_setup(group)
    else:
        show_home(groups)


def _open_session() -> HostedSession | None:
    session_id = query_id("session")
    notice = st.empty()  # always there, or all below it would move, and stand twice meanwhile
    try:
        hosted = None if session_id is None else HostedSession(store(), session_id)
        return hosted if hosted and hosted.tables() else None
    except Refusal as refusal:
        notice.warning(literal(refusal.message(language())))
        go()
        return None
