"""The Play tab: setting up Catch My Feeling, and hosting it."""

import streamlit as st

from core.engine.refusal import Refusal
from core.feeling.hosting.session import HostedSession
from core.store.groups import list_groups
from dashboard.drawing.render import styles
from dashboard.feeling.learn import show_learning
from dashboard.feeling.play.session import show_session
from dashboard.feeling.setup.group import show_group_setup
from dashboard.feeling.setup.home import show_home
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go, query_id
from dashboard.shell.text import literal


def show() -> None:
    sheets = styles(
        "feeling/play",
        "feeling/setup",
        "feeling/reveal",
        "feeling/finale",
        "lessons/phase",
        "feeling/dial_form",
        "shell/dial_input",
        "feeling/hands",
        "camera/camera",
    )
    st.html(f"<style>{sheets}</style>")
    hosted, learning = _open_session(), query_id("learn")
    if learning is not None and hosted:
        setup = next(iter(hosted.tables().values())).setup
        show_learning(learning, setup, session=hosted.session.id)
    elif learning is not None:
        show_learning(learning, None)
    elif hosted:
        show_session(hosted)
    else:
        _show_setup()


def _show_setup() -> None:
    with store().read() as db:
        groups = list_groups(db)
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
