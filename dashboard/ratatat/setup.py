"""Set up a match: who plays, and how it ends."""

from collections.abc import Mapping

import streamlit as st

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.ratatat.commands import Start
from core.ratatat.hosting import start_match
from core.ratatat.sheet import MAX_PLAYERS, USUAL_ROUNDS, Ending, EndingKind
from core.store.groups import Group, GroupId, open_groups, pupils_on_screen
from core.store.rooms import set_room
from dashboard.groups.seats import Seating, ask_who_plays, settle_names
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go
from dashboard.shell.number import number_field
from dashboard.shell.picture_choice import picture_choice
from dashboard.shell.select import select
from dashboard.shell.text import label, t

USUAL_LIMITS: Mapping[EndingKind, int] = {"rounds": USUAL_ROUNDS, "minutes": 20, "out_at": 100}
_TYPED = 0  # no group has this id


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
        group = _choose_group(group_id)
        with st.container(key="match_players"):
            seating = _choose_players(group)
        ending = _choose_ending()
        if not st.button(label("ratatat_tab.start"), key="match_start", type="primary"):
            return
        with refusals_shown():
            with store().write() as db:
                start = Start(tuple(seating.sit_down(db)), ending)
                session_id = start_match(db, start, group.id if group else None)
                if how == "phones":
                    set_room(db, session_id, open=True)
            go(session=session_id)
            st.rerun()


def _choose_group(wanted: GroupId | None) -> Group | None:
    with store().read() as db:
        groups = {group.id: group for group in open_groups(db)}
    if not groups:
        return None
    titles = {_TYPED: t("ratatat_tab.type_names")}
    titles |= {key: t("ratatat_tab.from_group", group=each.name) for key, each in groups.items()}
    usual = wanted if wanted and wanted in groups else _TYPED
    return groups.get(select(label("ratatat_tab.players"), titles, usual, f"match_source_{wanted}"))


def _choose_players(group: Group | None) -> Seating:
    """Have names typed, or changed where they all fit a table. Of many, some are picked."""
    with store().read() as db:
        members = pupils_on_screen(db, group.id) if group else {}
    if len(members) <= MAX_PLAYERS:
        text, hint = label("ratatat_tab.names"), t("ratatat_tab.names_hint")
        return ask_who_plays(text, hint, "match_names", group=group.id if group else None)
    picked = st.multiselect(
        label("ratatat_tab.pick_players"),
        members.values(),
        placeholder=t("ratatat_tab.pick_hint"),
        accept_new_options=True,
        select_all=False,
        key=f"match_players_{hash(tuple(members.items()))}",
    )
    try:
        offered = {name: player for player, name in members.items()}
        return settle_names([*map(clean_name, picked)], "match_picked", offered)
    except Refusal as refusal:
        return Seating(refusal=refusal)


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
