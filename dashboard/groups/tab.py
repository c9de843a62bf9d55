"""The Groups tab: import a class list, keep it up to date, and start a game from it."""

import streamlit as st

from core.files.reading import some
from core.store.groups import Group, list_groups, pupils_on_screen
from dashboard.groups import draft
from dashboard.groups.erase import erase_ungrouped
from dashboard.groups.group import show_group
from dashboard.groups.preview import show_preview
from dashboard.groups.shared import group_buttons, heading
from dashboard.shell.context import store
from dashboard.shell.navigation import go, query_id
from dashboard.shell.text import label, literal

_NAMES_SHOWN = 40


def show() -> None:
    group_id = query_id("group")
    with store().read() as db:
        groups = {group.id: group for group in list_groups(db)}
    if (pending := draft.pending()) is not None:
        show_preview(pending, groups)
    elif group_id in groups:
        show_group(groups[group_id])
    else:
        _show_all(list(groups.values()))


def _show_all(groups: list[Group]) -> None:
    saved, new = st.columns([3, 2], gap="large")
    with saved:
        st.subheader(label("groups.yours"))
        if not groups:
            st.write(label("groups.none_yet"))
        for group in (each for each in groups if not each.is_closed):
            _show_card(group)
        if closed := [each for each in groups if each.is_closed]:
            with st.expander(label("year.earlier"), key="closed_classes", on_change="rerun"):
                for group in closed if st.session_state.get("closed_classes") else ():
                    _show_card(group)
        erase_ungrouped()
    with new:
        st.subheader(label("groups.new"))
        draft.ask_for_list()


def _show_card(group: Group) -> None:
    with store().read() as db:
        names = pupils_on_screen(db, group.id)
    with st.container(border=True, key=f"group_card_{group.id}"):
        st.markdown(f"#### {heading(group, names)}")
        st.write(literal(some([*names.values()], limit=_NAMES_SHOWN)))
        with st.container(horizontal=True):
            group_buttons(group)
            st.button(
                label("groups.edit"),
                key=f"edit_group_{group.id}",
                icon=":material/edit:",
                type="tertiary",
                on_click=lambda: go(group=group.id),
            )
