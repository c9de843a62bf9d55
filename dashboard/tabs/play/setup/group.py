"""Set up a session for a saved group."""

from typing import get_args

import streamlit as st

from core.lesson.plan import last_plan
from core.lesson.start import start_session
from core.store.groups import Group, pairs_kept_apart, pupils_on_screen
from core.store.sessions import Way
from dashboard.tabs.play.setup.attendance import choose_present
from dashboard.tabs.play.setup.options import choose_options, choose_preset, show_summary
from dashboard.tabs.play.setup.tables import arrange_tables
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_shown
from dashboard.ui.navigation import go
from dashboard.ui.select import select
from dashboard.ui.text import label, literal, t


def show_group_setup(group: Group) -> None:
    with store().read() as db:
        names = pupils_on_screen(db, group.id)
        apart = pairs_kept_apart(db, group.id)
        last = last_plan(group.id).get(db)
    key = f"group_{group.id}"
    top = st.container(horizontal=True, vertical_alignment="center")
    top.button(label("play.back"), key="back", icon=":material/arrow_back:", on_click=go)
    top.header(literal(group.name))
    choices, seating = st.columns([2, 3], gap="large")
    with choices:
        preset = choose_preset(last, key)
        way: Way = st.segmented_control(
            label("setup.way"),
            get_args(Way),
            default=last.way,
            required=True,
            format_func=lambda way: label(f"setup.way_{way}"),
            key=f"{key}_way",
        )
        st.caption(label(f"setup.about_{way}"))
        with st.expander(label("setup.options"), key=f"{key}_options"):
            plan = choose_options(last, preset, way, key)
        show_summary(plan)
    with seating, refusals_shown():
        here = choose_present(names, names, f"{key}_here")
        tables = arrange_tables(names, here, way, apart, key)
        first = None
        if way == "tables" and len(tables) == 1:
            options = {player: names[player] for player in tables[0]}
            due = t("setup.whoever_is_due")
            first = select(
                label("setup.who_starts"), options, None, f"{key}_first", placeholder=due
            )
        if top.button(label("setup.start"), key="start", type="primary", width=260):
            with store().write() as db:
                session_id = start_session(
                    db, plan, tables, group_id=group.id, first=first, language=language()
                )
            go(session=session_id)
            st.rerun()
