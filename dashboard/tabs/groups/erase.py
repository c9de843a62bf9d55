"""Erasing, which first shows all that it will take, and says what backups still hold."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import streamlit as st

from core.language import Language
from core.records.erasing import erase_group, erase_players, people_of_group, ungrouped_players
from core.records.mentions import Mention, find_mentions
from core.rules import PlayerId
from core.store.groups import Group
from core.store.people import every_entry
from core.store.players import full_name
from dashboard.tabs.groups.shared import say_done
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.set_aside import say_what_is_set_aside
from dashboard.ui.text import label, t

Erase = Callable[[Collection[Mention], Language], None]

_LISTED_WITHOUT_SCROLLING = 3
_COLUMN = 300


def erase_pupil_button(player: PlayerId, name: str) -> None:
    question = label("groups.erase_pupil_question", name=name)
    erase = partial(store().run, erase_players, [player])
    _ask(label("groups.erase_pupil"), question, f"pupil_{player}", [player], erase)


def erase_group_button(group: Group) -> None:
    with store().read() as db:
        people = people_of_group(db, group.id)
    question = label("groups.erase_group_question", name=group.name)
    erase = partial(store().run, erase_group, group.id)
    _ask(label("groups.erase_group"), question, f"group_{group.id}", people, erase)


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
            _ask(
                label("groups.erase_name"),
                question,
                f"name_{players[name][0]}",
                players[name],
                erase,
            )


def _ask(text: str, question: str, key: str, people: Collection[PlayerId], erase: Erase) -> None:
    key = f"erase_{key}"
    dialog = st.popover(text, key=f"{key}_question", on_change="rerun")
    if not dialog.open:
        return
    with store().read() as db:
        entries = every_entry(db, people)
        names = [name for player in sorted(entries) if (name := full_name(db, player))]
    # Side by side, so that the button is in view on a low screen.
    row = dialog.container(horizontal=True, wrap=False, width="content", gap="medium")
    asking = row.container(width=_COLUMN, gap="xsmall")
    with row:
        ticked = _choose(find_mentions(store(), entries), key)
    with asking:
        st.write(question)
        st.caption(label("groups.erase_names", names=", ".join(dict.fromkeys(names))))
        if st.button(label("groups.erase_yes"), key=key, type="primary"):
            with refusals_noted():
                erase(ticked, language())
                say_done("groups.erased")
            st.rerun()
        st.caption(label("groups.erase_backups"))
        say_what_is_set_aside()


def _choose(mentions: Sequence[Mention], key: str) -> list[Mention]:
    if not mentions:
        return []
    column = st.container(width=_COLUMN, gap="xsmall")
    column.write(label("groups.erase_mentions"))
    scrolls = len(mentions) > _LISTED_WITHOUT_SCROLLING
    with column.container(height=170 if scrolls else "content", border=True, gap="xsmall"):
        return [
            each
            for each in mentions
            if st.checkbox(
                label(f"groups.mention_{each.kind}", text=each.text),
                each.likely,
                key=f"{key}_{each.kind}_{each.key}",
            )
        ]
