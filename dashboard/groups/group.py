"""One group: its pupils, the pairs to keep apart, and its name."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.engine.names import MAX_LENGTH, typed_names
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.groups.friends import add_friends, earlier_games, take_earlier_games
from core.store import groups
from core.store.groups import Group
from core.store.people import guests_of
from core.store.players import rename_player
from dashboard.groups.draft import ask_for_list
from dashboard.groups.erase import erase_group_button, erase_pupil_button
from dashboard.groups.merge import offer_merge
from dashboard.groups.shared import choose_kind, full_names, group_buttons, heading, say_done
from dashboard.groups.taking_part import choose_second_words, show_marks
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.navigation import go
from dashboard.shell.text import label, literal, t


def show_group(group: Group) -> None:
    with store().read() as db:
        present, former = groups.pupils(db, group.id), groups.former_pupils(db, group.id)
        guests = guests_of(db, group.id)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(heading(group, present))
        group_buttons(group)
        st.button(label("groups.all"), key="all_groups", type="tertiary", on_click=go)
    left, right = st.columns([3, 2], gap="large")
    with left:
        _show_pupils(group, present, former)
        _offer_earlier_games(group)
    with right:
        _add_pupils(group)
        with st.expander(label("groups.import_again"), key=f"import_again_{group.id}"):
            ask_for_list(group.id)
        # Closed, and with no count in its label: the screen may be mirrored.
        with st.expander(label("groups.apart"), key=f"apart_{group.id}"):
            _edit_pairs(group, full_names(present))
        words = st.expander(
            label("groups.second_words"), key=f"words_{group.id}", on_change="rerun"
        )
        if words.open:
            with words:
                choose_second_words(group)
        offer_merge(present | former | guests)
        with st.expander(label("groups.rename_or_erase"), key=f"whole_group_{group.id}"):
            _rename_group(group)
            erase_group_button(group)
            _change_kind(group)


def _show_pupils(
    group: Group, present: Mapping[PlayerId, str], former: Mapping[PlayerId, str]
) -> None:
    everyone = {**present, **former}
    labels = full_names(present)
    labels |= {p: t("groups.former", name=name) for p, name in full_names(former).items()}
    if not labels:
        return
    picked = st.pills(
        label("groups.pick_pupil"),
        labels,
        format_func=lambda player: literal(labels[player]),
        wrap=True,
        key=f"pupil_{group.id}_{hash(tuple(labels.items())):x}",
    )
    if picked in everyone:
        with st.container(border=True):
            _edit_pupil(group, picked, everyone[picked], is_listed=picked in present)


def _offer_earlier_games(group: Group) -> None:
    def take() -> None:
        with refusals_noted(), store().write() as db:
            take_earlier_games(db, group.id)

    with store().read() as db:
        count = len(earlier_games(db, group.id)) if group.kind == "friends" else 0
    with st.container(key="earlier_games"):
        if count:
            st.write(label("groups.earlier_games", count=count))
            st.button(label("groups.take_earlier"), key="take_earlier_games", on_click=take)


def _change_kind(group: Group) -> None:
    key = f"group_kind_{group.id}_{group.kind}"

    def change() -> None:
        with refusals_noted(), store().write() as db:
            groups.set_kind(db, group.id, st.session_state[key])

    choose_kind(group.kind, key, on_change=change)


def _edit_pupil(group: Group, player: PlayerId, name: str, *, is_listed: bool) -> None:
    key = f"pupil_name_{player}"

    def rename() -> None:
        with refusals_noted():
            with store().write() as db:
                rename_player(db, player, st.session_state[key])
            say_done("groups.renamed")

    def move() -> None:
        with refusals_noted(), store().write() as db:
            others = [each for each in groups.pupils(db, group.id) if each != player]
            groups.set_list(db, group.id, others if is_listed else [*others, player])

    with st.form(f"rename_pupil_{player}", border=False), _one_line():
        st.text_input(label("groups.pupil_name"), name, max_chars=MAX_LENGTH, key=key)
        st.form_submit_button(label("groups.rename"), key="rename_pupil", on_click=rename)
    with st.container(horizontal=True):
        text = label("groups.take_off" if is_listed else "groups.bring_back")
        st.button(text, key=f"move_pupil_{player}_{is_listed}", on_click=move)
        if group.kind == "class":
            show_marks(group, player)
        erase_pupil_button(player, name)
    st.caption(label("groups.take_off_or_erase"))


def _one_line() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def _add_pupils(group: Group) -> None:
    def add() -> None:
        with refusals_noted():
            names = typed_names(st.session_state["new_pupils"])
            if not names:
                raise Refusal("groups.nobody")
            with store().write() as db:
                (add_friends if group.kind == "friends" else groups.add_pupils)(db, group.id, names)
            st.session_state["new_pupils"] = ""

    with st.form("add_pupils_form", border=False), _one_line():
        st.text_input(label("groups.new_pupil"), key="new_pupils")
        st.form_submit_button(label("groups.add"), key="add_pupils", on_click=add)


def _edit_pairs(group: Group, names: Mapping[PlayerId, str]) -> None:
    key = f"apart_pair_{group.id}"

    def change(one: PlayerId, other: PlayerId, apart: bool) -> None:
        with refusals_noted(), store().write() as db:
            groups.keep_apart(db, one, other, apart)
        st.session_state[key] = []

    st.caption(label("groups.apart_why"))
    with store().read() as db:
        pairs = [pair for pair in groups.pairs_kept_apart(db, group.id) if set(pair) <= set(names)]
    for one, other in pairs:
        row = st.container(key=f"pair_{one}_{other}")
        pair_column, button_column = row.columns([3, 1], vertical_alignment="center")
        pair_column.write(literal(f"{names[one]} · {names[other]}"))
        with button_column:
            st.button(
                label("groups.remove_pair"),
                key=f"remove_pair_{one}_{other}",
                type="tertiary",
                on_click=change,
                args=(one, other, False),
            )
    pair = st.multiselect(
        label("groups.pair"),
        names,
        format_func=names.__getitem__,
        select_all=False,
        placeholder=t("groups.choose"),
        key=key,
    )
    st.button(
        label("groups.keep_apart"),
        key="keep_apart",
        disabled=len(pair) != 2,
        on_click=change,
        args=(*pair, True),
    )


def _rename_group(group: Group) -> None:
    key = f"group_name_{group.id}"

    def rename() -> None:
        with refusals_noted():
            with store().write() as db:
                groups.rename_group(db, group.id, st.session_state[key])
            say_done("groups.renamed")

    with st.form(f"rename_group_{group.id}", border=False), _one_line():
        st.text_input(label("groups.name"), group.name, max_chars=MAX_LENGTH, key=key)
        st.form_submit_button(label("groups.rename"), key="rename_group", on_click=rename)
