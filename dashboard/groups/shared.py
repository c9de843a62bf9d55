"""What the screens of the Groups tab have in common."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

import streamlit as st

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.store.groups import Group, GroupKind
from core.store.players import marked
from dashboard.shell.context import store
from dashboard.shell.feedback import toast
from dashboard.shell.navigation import open_tab
from dashboard.shell.text import label


def heading(group: Group, members: Collection[PlayerId]) -> str:
    with store().read() as db:
        size = len(set(members) - marked(db, "adult")) if group.kind == "class" else len(members)
    return label(f"groups.heading_{group.kind}", name=group.name, count=size)


def choose_kind(usual: GroupKind, key: str, **looks: Any) -> GroupKind:
    kinds = {kind: label(f"groups.kind_{kind}") for kind in get_args(GroupKind)}
    chosen: GroupKind = st.segmented_control(
        label("groups.kind"),
        kinds,
        default=usual,
        required=True,
        format_func=kinds.__getitem__,
        key=key,
        **looks,
    )
    st.caption(label(f"groups.about_{chosen}"))
    return chosen


def group_buttons(group: Group) -> None:
    """Lead to the games, unless its year is closed, and for a class to that year."""
    if not group.is_closed:
        if st.button(label("groups.play_feeling"), key=f"play_feeling_{group.id}", type="primary"):
            open_tab("play", group=group.id)
        if st.button(label("groups.play_ratatat"), key=f"play_ratatat_{group.id}"):
            open_tab("ratatat", group=group.id)
    has_a_year = group.kind == "class" or group.is_closed
    if has_a_year and st.button(label("year.open"), key=f"year_of_{group.id}"):
        open_tab("review", year=group.id)


def full_names(pupils: Mapping[PlayerId, str]) -> dict[PlayerId, str]:
    """Label pupils by their full names. Namesakes are numbered by seniority, as in games."""
    seniority = sorted(pupils)
    labels = dict(zip(seniority, told_apart([pupils[each] for each in seniority]), strict=True))
    return {player: labels[player] for player in pupils}


def say_done(key: str) -> None:
    """Say in a toast what has been done."""
    toast(label(key), icon=":material/check:")
