"""Choose a session or a group, and narrow it down."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

import streamlit as st

from core.engine.names import told_apart
from core.feeling.rules import RULES
from core.game_list import GAMES
from core.packs.deck import THEMES
from core.packs.dial import Dial
from core.store.groups import Group, GroupId
from core.store.sessions import Session
from dashboard.review.charts.questions import dial_name
from dashboard.review.chooser import AddressPart, chooser
from dashboard.review.scope import Scope, leading_up_to
from dashboard.shell.context import language, store
from dashboard.shell.day import days_field
from dashboard.shell.feedback import toast
from dashboard.shell.navigation import go, query_id
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_A_YEAR = timedelta(weeks=52)
_ALL = "all"


def choose_scope(sessions: Sequence[Session], groups: Sequence[Group]) -> Scope:
    """Offer what to review. With no address, it is the latest session, or the friends who had it.

    `sessions` are latest first.
    """
    played = {session.group_id for session in sessions}
    names = {group.id: group.name for group in groups if group.id in played}
    group, session_id = query_id("group"), query_id("session")
    session = next((each for each in sessions if each.id == session_id), None)
    friends = {each.id for each in groups if each.kind == "friends"}
    if session_id is None and group is None and sessions[0].group_id in friends:
        group = sessions[0].group_id
    if session is None and group is not None and group in names:
        _list((("group", group),), sessions, names)
        theirs = [each for each in sessions if each.group_id == group]
        return _in_range(theirs, group, whole=group in friends)
    if session is None and session_id is not None:
        toast(label("store.no_such_game"))
        go()
    session = session or sessions[0]
    _list((("session", session.id),), sessions, names)
    return Scope([session], leading_up_to(session, sessions))


def _list(chosen: AddressPart, sessions: Sequence[Session], groups: Mapping[GroupId, str]) -> None:
    options: dict[AddressPart, str] = {
        (("group", group),): t("review.whole_group", name=name) for group, name in groups.items()
    }
    options |= {(("session", each.id),): _called(each, groups) for each in sessions}
    is_group = chosen[0][0] == "group"  # which leaves room for the dates and the dial
    asked = {"ask": st.query_params["ask"]} if "ask" in st.query_params else {}
    chooser(label("review.scope"), options, chosen, asked, width=300 if is_group else 400)


def _called(session: Session, groups: Mapping[GroupId, str]) -> str:
    parts = [session.when(), session.title, groups.get(session.group_id or 0)]
    if session.kind != RULES.kind:
        parts.append(t(GAMES[session.kind].title))
    if not session.over:
        parts.append(t("review.unfinished"))
    return " · ".join(filter(None, parts))


def _in_range(sessions: Sequence[Session], group: GroupId, *, whole: bool) -> Scope:
    """Offer the dates. They begin as the last year, or as the `whole` time."""
    spans = [(each.first_day, each.last_day) for each in sessions]
    first, last = min(spans)[0], max(end for _, end in spans)
    start = first if whole else max(first, last - _A_YEAR)
    since, until = days_field(label("review.dates"), f"review_dates_{group}", start, last)
    within = [
        each
        for each, (began, ended) in zip(sessions, spans, strict=True)
        if ended >= since and began <= until
    ]
    return Scope(within, within, group, since=since, until=until)


def narrow(scope: Scope) -> Scope:
    """Offer to look at one table, theme or dial alone."""
    tables = [len(session.games) for session in scope.sessions if session.kind == RULES.kind]
    if not tables:
        return scope
    numbers = {str(n): t("game.table", number=n) for n in range(1, max(tables) + 1)}
    table = _one_of("table", numbers, scope) if len(numbers) > 1 else None
    theme = _one_of("theme", {each: t(f"library.theme_{each}") for each in THEMES}, scope)
    dial = None if scope.group is None else _one_dial(scope)  # a session has only one
    return replace(scope, table=None if table is None else int(table), theme=theme, dial=dial)


def _one_dial(scope: Scope) -> Dial | None:
    played = sorted(scope.history(store()).dials(), key=len)
    dials = {"/".join(dial.identity): dial for dial in played}
    if len(dials) < 2:
        return None
    names = told_apart([t("review.every_dial"), *(dial_name(d, language()) for d in played)])
    options, key = dict(zip((_ALL, *dials), names, strict=True)), f"review_dial_{scope.key}"
    return dials.get(
        select(label("review.dial"), options, _ALL, key, width=150, label_visibility="collapsed")
    )


def _one_of(what: str, options: Mapping[str, str], scope: Scope) -> str | None:
    texts = {_ALL: t(f"review.every_{what}"), **options}
    chosen = st.selectbox(
        label(f"review.narrow_{what}"),
        list(texts),
        format_func=texts.__getitem__,
        key=f"review_{what}_{scope.key}_{language()}",
        label_visibility="collapsed",
        width=140,
    )
    return None if chosen == _ALL else chosen
