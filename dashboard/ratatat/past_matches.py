"""Matches to go on with, past matches, and each player's statistics."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from core.ratatat.hosting import replay_matches
from core.ratatat.match import RULES
from core.ratatat.sheet import ScoreSheet
from core.store.groups import list_groups
from core.store.sessions import Session, SessionId, list_sessions
from dashboard.ratatat.open_match import OpenMatch
from dashboard.ratatat.statistics import show_records
from dashboard.shell.context import store
from dashboard.shell.navigation import go
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import html, label, t

_UNFINISHED_SHOWN = 3
_PAGE = 4


def show_unfinished() -> None:
    with store().read() as db:
        sessions = list_sessions(db, RULES.kind, unfinished=True, limit=_UNFINISHED_SHOWN)
    sound = (OpenMatch.load(each.id) for each in sessions if each.games[0] not in store().damaged)
    if matches := [match for match in sound if not match.state.sheet.is_over]:
        with st.container(border=True):
            st.subheader(label("ratatat_tab.unfinished"))
            for match in matches:
                _show_row(match, "resume")


def show_past_matches() -> None:
    revision = store().revision
    with store().read() as db:
        sessions = list_sessions(db, RULES.kind)
        classes = {group.id for group in list_groups(db) if group.kind == "class"}
    of_classes = {each.id for each in sessions if each.group_id in classes}  # never added up
    sheets = _sheets(store().folder, revision, [session.id for session in sessions], sessions)
    if not any(sheet.entries or sheet.given for sheet in sheets.values()):
        return
    with st.container(border=True):
        st.subheader(label("ratatat_tab.past"))
        shown = st.session_state.get("matches_shown", _PAGE)
        say_what_is_set_aside(sessions)
        above = [session for session in sessions if not session.over][:_UNFINISHED_SHOWN]
        sessions = [
            s for s in sessions if s.id in sheets and (sheets[s.id].is_over or s not in above)
        ]
        for session in sessions[:shown]:
            _show_row(OpenMatch.load(session.id), "past")
        if len(sessions) > shown:
            more = partial(st.session_state.update, matches_shown=shown + 6 * _PAGE)
            st.button(label("ratatat_tab.older"), key="matches_older", on_click=more)
    if counted := [sheet for session, sheet in sheets.items() if session not in of_classes]:
        with st.container(border=True):
            st.subheader(label("ratatat_tab.records"))
            show_records(counted)


@st.cache_resource(max_entries=1, show_spinner=False)
def _sheets(
    folder: Path, revision: int, ids: list[SessionId], _sessions: Sequence[Session]
) -> dict[SessionId, ScoreSheet]:
    """Replay every match's sheet, once a revision: it is too slow for each run of the set-up."""
    with store().read() as db:
        return {key: match.sheet for key, match in replay_matches(db, _sessions).items()}


def _show_row(match: OpenMatch, place: str) -> None:
    sheet = match.state.sheet
    facts = [match.session.when()]
    if not sheet.given:
        facts.append(t("ratatat_tab.rounds_played", count=len(sheet.entries)))
    if sheet.winners:
        facts.append(t("ratatat_tab.won_by", name=match.listed(sheet.winners)))
    key = f"match_row_{place}_{match.session.id}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=key):
        html("ratatat/past.html", players=match.listed(sheet.players), facts=facts)
        st.button(
            label("ratatat_tab.open" if sheet.is_over else "ratatat_tab.resume"),
            key=f"match_{place}_{match.session.id}",
            type="primary" if place == "resume" else "secondary",
            on_click=partial(go, session=match.session.id),
        )
