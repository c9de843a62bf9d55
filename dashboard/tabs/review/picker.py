"""Choose a session or a group, and narrow it down."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import streamlit as st

from core.feeling.deck import THEMES
from core.review.history import between, day_of
from core.store.groups import Group, GroupId
from core.store.sessions import Session
from dashboard.tabs.review.scope import Scope, leading_up_to
from dashboard.ui.context import language
from dashboard.ui.navigation import go, query_id
from dashboard.ui.text import label, t, when

_A_TERM = timedelta(weeks=20)
_ALL = "all"


def choose_scope(sessions: Sequence[Session], groups: Sequence[Group]) -> Scope:
    """`sessions` come latest first. The address says which is open; if not, the latest is."""
    played = {session.group_id for session in sessions}
    names = {group.id: group.name for group in groups if group.id in played}
    group, session_id = query_id("group"), query_id("session")
    session = next((each for each in sessions if each.id == session_id), None)
    if session is None and group in names:
        _list(f"group {group}", sessions, names)
        theirs = _in_range([each for each in sessions if each.group_id == group])
        return _narrowed(Scope(theirs, theirs, group))
    if session is None and session_id is not None:
        st.toast(label("store.no_such_game"))
        go()
    session = session or sessions[0]
    _list(f"session {session.id}", sessions, names)
    return _narrowed(Scope([session], leading_up_to(session, sessions)))


def _list(chosen: str, sessions: Sequence[Session], groups: Mapping[GroupId, str]) -> None:
    options = {f"group {id_}": t("review.whole_group", name=name) for id_, name in groups.items()}
    options |= {f"session {each.id}": _called(each, groups) for each in sessions}
    options = _distinct(options)
    # The text is part of the key, so that a new title or language shows at once.
    key = f"review_scope_{chosen}_{hash(options[chosen])}"

    def open_chosen() -> None:
        kind, number = st.session_state[key].split()
        asked = {"ask": st.query_params["ask"]} if "ask" in st.query_params else {}
        go(**{kind: number}, **asked)

    st.selectbox(
        label("review.scope"),
        list(options),
        list(options).index(chosen),
        options.__getitem__,
        key=key,
        on_change=open_chosen,
        label_visibility="collapsed",
        width=400,
    )


def _called(session: Session, groups: Mapping[GroupId, str]) -> str:
    parts = [when(session.started_at), session.title, groups.get(session.group_id or 0)]
    if session.kind != "feeling":
        parts.append(t("app.tab_ratatat"))
    if not session.over:
        parts.append(t("review.unfinished"))
    return " · ".join(filter(None, parts))


def _distinct(options: Mapping[str, str]) -> dict[str, str]:
    """Streamlit knows an option by its text, and two sheets may be saved within one minute."""
    counts = Counter(options.values())
    return {
        key: text if counts[text] == 1 else f"{text} (#{key.split()[1]})"
        for key, text in options.items()
    }


def _in_range(sessions: Sequence[Session]) -> list[Session]:
    first, last = day_of(sessions[-1]), day_of(sessions[0])
    days = st.date_input(
        label("review.dates"),
        (max(first, last - _A_TERM), last),
        key=f"review_dates_{sessions[0].id}",
        format="YYYY-MM-DD",
        label_visibility="collapsed",
        width=250,
    )
    since, until = (*days, None, None)[:2]  # while it is being picked, a range has only its start
    return between(sessions, since, until)


def _narrowed(scope: Scope) -> Scope:
    tables = [len(session.games) for session in scope.sessions if session.kind == "feeling"]
    if not tables:
        return scope
    numbers = {str(n): t("game.table", number=n) for n in range(1, max(tables) + 1)}
    table = _one_of("table", numbers, scope) if len(numbers) > 1 else None
    theme = _one_of("theme", {each: t(f"library.theme_{each}") for each in THEMES}, scope)
    return replace(scope, table=None if table is None else int(table), theme=theme)


def _one_of(what: str, options: Mapping[str, str], scope: Scope) -> str | None:
    texts = {_ALL: t(f"review.every_{what}"), **options}
    chosen = st.selectbox(
        label(f"review.narrow_{what}"),
        list(texts),
        format_func=texts.__getitem__,
        key=f"review_{what}_{scope.key}_{language()}",
        label_visibility="collapsed",
        width=150,
    )
    return None if chosen == _ALL else chosen
