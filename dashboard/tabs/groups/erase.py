"""Erasing, which always asks first and says what backups still hold."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.records.erasing import erase_group, erase_players, ungrouped_players
from core.rules import PlayerId
from core.store.groups import Group
from dashboard.tabs.groups.shared import say_done
from dashboard.ui.buttons import confirmed
from dashboard.ui.context import store
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.text import label, t


def erase_pupil_button(player: PlayerId, name: str) -> None:
    question = label("groups.erase_pupil_question", name=name)
    _ask(
        label("groups.erase_pupil"),
        question,
        f"pupil_{player}",
        partial(store().run, erase_players, [player]),
    )


def erase_group_button(group: Group) -> None:
    question = label("groups.erase_group_question", name=group.name)
    _ask(
        label("groups.erase_group"),
        question,
        f"group_{group.id}",
        partial(store().run, erase_group, group.id),
    )


def erase_ungrouped() -> None:
    """Offer to erase a name that was only ever typed for a game."""
    with store().read() as db:
        players = ungrouped_players(db)
    if not players:
        return
    with st.expander(label("groups.ungrouped"), key="ungrouped"):
        name = st.selectbox(
            label("groups.ungrouped_name"),
            players,
            index=None,
            placeholder=t("groups.choose"),
            key="ungrouped_name",
        )
        if name in players:
            question = label("groups.erase_ungrouped_question", name=name)
            erase = partial(store().run, erase_players, players[name])
            _ask(label("groups.erase_name"), question, f"name_{players[name][0]}", erase)


def _ask(text: str, question: str, key: str, erase: Callable[[], None]) -> None:
    warning = f"{question}\n\n{label('groups.erase_backups')}"
    if confirmed(text, warning, label("groups.erase_yes"), f"erase_{key}"):
        with refusals_noted():
            erase()
            say_done("groups.erased")
        st.rerun()
