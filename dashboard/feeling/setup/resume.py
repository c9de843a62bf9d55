"""Unfinished games, offered on the first screen."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.lessons.taught import lesson_of, phase_of
from core.store.groups import Group
from core.store.sessions import Session, list_sessions
from core.store.set_aside import DamagedGame
from dashboard.shell.context import language, names_in, store
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, t

_SHOWN_AT_ONCE = 3


def offer_unfinished(groups: Sequence[Group]) -> None:
    with store().read() as db:
        sessions = list_sessions(db, RULES.kind, unfinished=True)
    not_closed = {None, *(group.id for group in groups)}
    sessions = [each for each in sessions if each.group_id in not_closed and _can_go_on(each)]
    if not sessions:
        return
    group_names: dict[int | None, str] = {group.id: group.name for group in groups}
    with st.container(border=True):
        st.subheader(label("setup.unfinished"))
        for session in sessions[:_SHOWN_AT_ONCE]:
            _offer(session, group_names.get(session.group_id))
        if older := sessions[_SHOWN_AT_ONCE:]:
            more = st.expander(label("setup.older"), key="older_sessions", on_change="rerun")
            with more:
                for session in older if more.open else ():
                    _offer(session, group_names.get(session.group_id))


def _can_go_on(session: Session) -> bool:
    """Whether it has a table that is not damaged, and that is in play or in a lesson."""
    if store().damaged.isdisjoint(session.games):
        return True
    with suppress(DamagedGame):
        hosted = HostedSession(store(), session.id)
        return bool(hosted.tables() if phase_of(session) else hosted.in_play())
    return False


def _offer(session: Session, group_name: str | None) -> None:
    game = store().game(RULES, next(id_ for id_ in session.games if id_ not in store().damaged))
    title = session.title or group_name
    if not title:
        names = names_in(session.id)
        title = ", ".join(names[player] for player in game.present or game.seats)
        title = title or t("game.title")  # nobody has joined yet
    progress = (
        t("game.turn", number=game.turn.number)
        if len(session.games) == 1
        else t("setup.table_count", count=len(session.games))
    )
    if (lesson := lesson_of(session)) and (phase := phase_of(session)):
        name = lesson.numbered[language()]
        progress = f"{name} · {progress if phase.kind == 'play' else phase.title[language()]}"
    key = f"unfinished_{session.id}"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=key):
        html("feeling/setup/unfinished.html", title=title, detail=f"{session.when()} · {progress}")
        resume = partial(go, session=session.id)
        st.button(label("setup.resume"), key=f"resume_{session.id}", on_click=resume, wrap=False)
