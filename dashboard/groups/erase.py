"""Erasing, which first shows all that it will take."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

import streamlit as st

from core.engine.rules import PlayerId
from core.files.reading import some
from core.groups.erasing import erase_group, erase_players, mentions_to_offer
from core.store.copies import kept_copies
from core.store.erasure import everybody
from core.store.groups import Group, GroupId, list_groups
from core.store.mentions import Mention
from core.store.people import people_of_group, ungrouped_players, with_merged
from core.store.scrubbing import exports_in
from dashboard.groups.shared import say_done
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.text import label, t

Erase = Callable[[Mapping[Mention, bool]], None]

_ASKING = "erase_asking"


def erase_pupil_button(player: PlayerId, name: str) -> None:
    if _is_asked("groups.erase_pupil", key := f"erase_pupil_{player}"):
        erase = partial(store().run, erase_players, [player])
        question = label("groups.erase_pupil_question", name=name)
        _ask("groups.erase_pupil", question, key, [player], erase)


def erase_group_button(group: Group) -> None:
    if _is_asked("groups.erase_group", key := f"erase_group_{group.id}"):
        with store().read() as db:
            people = people_of_group(db, group.id)
        erase = partial(store().run, erase_group, group.id)
        question = label("groups.erase_group_question", name=group.name)
        _ask("groups.erase_group", question, key, people, erase, group.id)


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
        if name in players and _is_asked("groups.erase_name", key := f"erase_{players[name][0]}"):
            erase = partial(store().run, erase_players, players[name])
            question = label("groups.erase_ungrouped_question", name=name)
            _ask("groups.erase_name", question, key, players[name], erase)


def _is_asked(title: str, key: str) -> bool:
    if st.button(label(title), key=f"{key}_question"):
        st.session_state[_ASKING] = key
    return st.session_state.get(_ASKING) == key


def _stop_asking() -> None:
    st.session_state.pop(_ASKING, None)


def _ask(
    title: str,
    question: str,
    key: str,
    people: Collection[PlayerId],
    erase: Erase,
    group: GroupId | None = None,
) -> None:
    with store().read() as db:
        ids, mentions = with_merged(db, people), mentions_to_offer(db, people, group)
        going = [person for player, person in everybody(db).items() if player in ids]
        groups = {each.id: each.name for each in list_groups(db)}
    names = ", ".join(dict.fromkeys(name for person in going for name in person.names))
    lost_copies = [copy for copy in kept_copies(store().folder) if names and not copy.holdings]

    @st.dialog(label(title), width="large" if mentions else "small", on_dismiss=_stop_asking)
    def dialog() -> None:
        # Side by side, so that the button stays in view however long the list is.
        asking, *listing = st.columns([2, 3] if mentions else 1, gap="medium")
        choices = {}
        if mentions:
            with listing[0], st.container(gap="xsmall"):
                choices = _choose(mentions, groups, key)
        with asking:
            st.write(question)
            st.caption(label("groups.erase_names", names=names))
            for copy in lost_copies:
                st.warning(label("groups.erase_copy", copy=copy.title))
            if st.button(label("groups.erase_yes"), key=key, type="primary"):
                _stop_asking()
                with refusals_noted():
                    erase(choices)
                    say_done("groups.erased")
                st.rerun()
            st.caption(label("groups.erase_backups"))
            if exports := [path.name for path in exports_in(store().folder)]:
                st.caption(label("groups.erase_exports", files=some(exports)))

    dialog()


def _choose(
    mentions: Sequence[Mention], groups: Mapping[GroupId, str], key: str
) -> dict[Mention, bool]:
    def what(mention: Mention) -> str:
        kind, group = t(f"groups.mention_{mention.kind}"), groups.get(mention.places[0].group or 0)
        return f"{kind} ({group})" if group and mention.kind != "group" else kind

    st.write(label("groups.erase_mentions", count=len(mentions)))
    choices = {}
    for likely, alike in groupby(mentions, attrgetter("likely")):
        if not likely:
            st.caption(label("groups.erase_doubts"))
        for each in alike:
            wording = "groups.mention_whole" if each.whole else "groups.mention_name"
            text = label(wording, what=what(each), text=each.text)
            choices[each] = st.checkbox(text, likely, key=f"{key}_{each.key}", wrap=True)
    return choices
