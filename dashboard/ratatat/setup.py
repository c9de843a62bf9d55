"""Set up a match: who plays, and how it ends."""

from collections.abc import Mapping
from typing import NamedTuple

import streamlit as st

from core.engine.names import typed_names
from core.engine.rules import PlayerId
from core.feeling.state import MAX_SEATS
from core.ratatat.commands import Start
from core.ratatat.hosting import start_match
from core.ratatat.match import RULES
from core.ratatat.sheet import MAX_PLAYERS, Ending, EndingKind
from core.store.groups import GroupId, list_groups, pupils_on_screen
from core.store.people import as_known, players_named
from core.store.players import people_among, session_names
from core.store.rooms import set_room
from core.store.sessions import Session, enrolled, list_sessions
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.number import number_field
from dashboard.shell.picture_choice import picture_choice
from dashboard.shell.select import select
from dashboard.shell.text import label, t

USUAL_LIMITS: Mapping[EndingKind, int] = {"rounds": 5, "minutes": 20, "out_at": 100}
_EARLIER_GAMES = 8
_TYPED = "typed"


class _Source(NamedTuple):
    title: str
    group_id: GroupId | None
    people: Mapping[PlayerId, str]


def show_setup(group_id: GroupId | None) -> None:
    with st.container(border=True):
        how = picture_choice(
            label("ratatat_tab.how"),
            ("cards", "phones"),
            "cards",
            "match_how",
            text=lambda each: label(f"ratatat_tab.how_{each}"),
            pictures="cat-",
        )
        st.caption(label(f"ratatat_tab.about_{how}"))
        source = _choose_source(group_id)
        if source is None:
            typed = st.text_area(
                label("ratatat_tab.names"),
                key="match_names",
                placeholder=t("ratatat_tab.names_hint"),
            )
        else:
            picked = _pick_players(source)
        ending = _choose_ending()
        if not st.button(label("ratatat_tab.start"), key="match_start", type="primary"):
            return
        with refusals_shown():
            with store().write() as db:
                if source is None:
                    players = players_named(db, typed_names(typed), RULES.kind)
                else:
                    players = as_known(db, picked, RULES.kind)
                start = Start(tuple(players), ending)
                session_id = start_match(db, start, source.group_id if source else None)
                if how == "phones":
                    set_room(db, session_id, open=True)
            go(session=session_id)
            st.rerun()


def _choose_source(group_id: GroupId | None) -> _Source | None:
    sources = _sources()
    if not sources:
        return None
    titles = {_TYPED: t("ratatat_tab.type_names")} | {k: each.title for k, each in sources.items()}
    wanted = f"group_{group_id}" if f"group_{group_id}" in sources else _TYPED
    choice = select(label("ratatat_tab.players"), titles, wanted, f"match_source_{group_id}")
    return sources.get(choice)


def _sources() -> dict[str, _Source]:
    sources = {}
    with store().read() as db:
        for group in list_groups(db):
            names = pupils_on_screen(db, group.id)
            title = t("ratatat_tab.from_group", group=group.name)
            sources[f"group_{group.id}"] = _Source(title, group.id, names)
        latest = list_sessions(db, limit=_EARLIER_GAMES)
        earlier = [each for each in latest if len(enrolled(db, each.id)) <= MAX_SEATS]
    for session in earlier:
        people = _people_of(session)
        # A whole class is offered as its group, and the same friends only once.
        is_new = all({*people.values()} != {*each.people.values()} for each in sources.values())
        if people and is_new:
            title = f"{session.when()} · {', '.join(people.values())}"
            sources[f"session_{session.id}"] = _Source(title, session.group_id, people)
    return sources


def _people_of(session: Session) -> dict[PlayerId, str]:
    with store().read() as db:
        names = session_names(db, session.id, language())
        return {player: names[player] for player in people_among(db, enrolled(db, session.id))}


def _pick_players(source: _Source) -> list[PlayerId]:
    return st.multiselect(
        label("ratatat_tab.pick_players"),
        list(source.people),
        default=list(source.people) if len(source.people) <= MAX_PLAYERS else [],
        format_func=source.people.__getitem__,
        placeholder=t("ratatat_tab.pick_hint"),
        select_all=False,
        key=f"match_players_{hash(tuple(source.people))}",
    )


def _choose_ending() -> Ending:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = st.segmented_control(
            label("ratatat_tab.ending"),
            list(USUAL_LIMITS),
            default="rounds",
            required=True,
            format_func={
                kind: label(f"ratatat_tab.kind_{kind}") for kind in USUAL_LIMITS
            }.__getitem__,
            key="match_ending",
        )
        text = label(f"ratatat_tab.limit_{kind}")
        limit = number_field(text, USUAL_LIMITS[kind], f"match_limit_{kind}", width=170)
    return Ending(kind, limit)
