"""The preview of a class list, and saving it as a new group or into one that exists."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import sqlalchemy as sa
import streamlit as st

from core.engine.names import MAX_LENGTH
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.files.reading import some
from core.files.roster import Roster
from core.groups.friends import create_friends, have_played
from core.groups.matching import NameMatch, match_names
from core.store.groups import (
    Group,
    GroupId,
    create_group,
    import_again,
    note_given_names,
    pupils,
    pupils_ever,
)
from core.store.players import marked
from core.store.table_groups import keep_tables
from dashboard.groups.draft import Draft, discard
from dashboard.groups.reading import settle_reading
from dashboard.groups.shared import choose_kind, full_names, say_done
from dashboard.groups.table_groups import ListedTables, choose_tables, table_groups
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import go, open_tab
from dashboard.shell.select import select
from dashboard.shell.text import label, t

Save = Callable[[sa.Connection], tuple[GroupId, list[PlayerId]]]  # a pupil for each name

_NEW = 0  # no group or player has this id
_MOST_ASKED = 40


def show_preview(draft: Draft, groups: Mapping[GroupId, Group]) -> None:
    st.subheader(label("groups.check"))
    left, right = st.columns([2, 1], gap="large")
    with left:
        roster, lines = settle_reading(draft)
    names, key = [line.name for line in lines], f"{draft.id}_{hash(roster.names):x}"
    with right, st.container(border=True):
        st.markdown(f"**{label('groups.count', count=len(names))}**")
        current = {
            key: group
            for key, group in groups.items()
            if not group.is_closed or key == draft.group_id
        }
        target = _choose_target(draft, current, roster.names, key)
        if target == _NEW:
            save = _as_new_group(draft, groups, names)
        else:
            save = _into_group(target, names, f"{draft.id}_{target}")
        _save_buttons(save, roster, choose_tables(roster, lines, key))


def _choose_target(
    draft: Draft, groups: Mapping[GroupId, Group], names: Sequence[str], key: str
) -> GroupId:
    if not groups:
        return _NEW
    titles = {_NEW: t("groups.as_new")}
    titles |= {group.id: t("groups.as_update", name=group.name) for group in groups.values()}
    likely = (
        draft.group_id
        if draft.group_id and draft.group_id in groups
        else _same_class(groups, names)
    )
    return select(label("groups.save_as"), titles, likely, f"roster_target_{key}")


def _same_class(groups: Mapping[GroupId, Group], names: Sequence[str]) -> GroupId:
    """Find the group that most of the list is in, and that is mostly on the list."""
    shares = {_NEW: 0.5}
    listed = Counter(name.casefold() for name in names)
    with store().read() as db:
        for group in groups:
            members = Counter(name.casefold() for name in pupils(db, group).values())
            shares[group] = (listed & members).total() / max(len(names), members.total(), 1)
    return max(shares, key=shares.__getitem__)


def _as_new_group(draft: Draft, groups: Mapping[GroupId, Group], names: Sequence[str]) -> Save:
    taken = {group.name.casefold() for group in groups.values()}
    numbered = (t("groups.default_name", number=number) for number in range(1, len(groups) + 2))
    free = next(name for name in (draft.title, *numbered) if name and name.casefold() not in taken)
    name = st.text_input(
        label("groups.name"), free, max_chars=MAX_LENGTH, key=f"roster_group_name_{draft.id}"
    )

    with store().read() as db:
        kind = choose_kind(
            "friends" if have_played(db, names) else "class", f"roster_kind_{draft.id}"
        )

    def save(db: sa.Connection) -> tuple[GroupId, list[PlayerId]]:
        group = (create_friends if kind == "friends" else create_group)(db, name, names)
        return group, list(pupils(db, group))

    return save


def _into_group(group: GroupId, names: Sequence[str], key: str) -> Save:
    with store().read() as db:
        present, known, adults = pupils(db, group), pupils_ever(db, group), marked(db, "adult")
    labels = full_names(known)
    summary = st.empty()
    matches = _confirm(match_names(names, known), labels, key)
    listed = [(match.name, match.player) for match in matches]
    matched = {player for _, player in listed}
    new = [name for name, player in listed if player is None]
    summary.write(label("groups.changes", known=len(listed) - len(new), new=len(new)))
    missing = [labels[player] for player in present if player not in matched | adults]
    drop = bool(missing) and st.checkbox(
        label("groups.drop_missing", count=len(missing), names=some(missing)),
        key=f"roster_drop_{key}",
    )

    def save(db: sa.Connection) -> tuple[GroupId, list[PlayerId]]:
        if unanswered := [match.name for match in matches if match.is_open]:
            raise Refusal("names.say_who", name=some(unanswered))
        return group, import_again(db, group, listed, drop_others=drop)

    return save


def _confirm(
    matches: Sequence[NameMatch], labels: Mapping[PlayerId, str], key: str
) -> list[NameMatch]:
    """Ask who each unsure name is: it may be a pupil of the group, spelled another way."""
    listed = list(matches)
    sure = {match.player for match in matches if match.is_sure}
    options = {_NEW: t("groups.is_new")}
    options |= {p: t("groups.is_same", name=name) for p, name in labels.items() if p not in sure}
    unsure = [index for index, match in enumerate(matches) if not match.is_sure]
    if len(options) == 1:
        return listed
    unsure.sort(key=lambda index: (not matches[index].is_open, not matches[index].player))
    boxes = st.container(horizontal=True)
    for index in unsure[:_MOST_ASKED]:
        name, player, _, is_open = matches[index]
        # By name and not by place, so that an answer outlasts a change to the lines above.
        box = f"roster_match_{key}_{hash(name):x}_{[it.name for it in matches[:index]].count(name)}"
        with boxes:
            question, usual = label("groups.who_is", name=name), None if is_open else player or _NEW
            picked = select(
                question, options, usual, box, width=310, placeholder=t("groups.choose")
            )
        listed[index] = NameMatch(name, picked or None, is_sure=True, is_open=picked is None)
    return listed


def _save_buttons(save: Save, roster: Roster, tables: ListedTables) -> None:
    is_open_question = roster.question is not None
    with st.container(horizontal=True):
        play = st.button(
            label("groups.save_and_play"),
            key="roster_save_and_play",
            type="primary",
            disabled=is_open_question,
        )
        only_save = st.button(label("groups.save"), key="roster_save", disabled=is_open_question)
        st.button(label("groups.cancel"), key="roster_cancel", type="tertiary", on_click=discard)
    if is_open_question:
        st.caption(label("groups.answer_first"))
    if not (play or only_save):
        return
    with refusals_shown():
        with store().write() as db:
            group, players = save(db)
            if tables:
                keep_tables(db, group, table_groups(tables, players))
            words = {it.name: it.given_words for it in roster.candidates if it.given_words > 1}
            note_given_names(db, group, words)
        discard()
        if play:
            open_tab("play", group=group)
        say_done("groups.saved")
        go(group=group)
        st.rerun()
