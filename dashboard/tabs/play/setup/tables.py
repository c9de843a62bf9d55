"""Show the tables or teams before a session, and let the host change them."""

from collections.abc import Mapping
from random import Random

import streamlit as st

from core.feeling.decide import check_seat_count
from core.feeling.state import MAX_CLASS_SEATS, MAX_SEATS, MIN_SEATS
from core.lesson import seating
from core.lesson.seating import Pairs, Tables
from core.rules import PlayerId
from core.store.sessions import Way
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.select import select
from dashboard.ui.text import html, label, t


def arrange_tables(names: Mapping[PlayerId, str], way: Way, apart: Pairs, key: str) -> Tables:
    here = list(names)
    if way == "whole_class":
        check_seat_count(len(here), MAX_CLASS_SEATS)
        st.caption(label("setup.here_count", count=len(here)))
        return [here]
    allowed = (seating.team_counts if way == "teams" else seating.table_counts)(len(here))
    row = st.container(horizontal=True, vertical_alignment="bottom")
    count = row.number_input(
        label(f"setup.count_{way}", count=len(here)),
        allowed[0],
        allowed[-1],
        seating.usual_count(len(here), allowed),
        key=f"{key}_{way}_count_{allowed[0]}_{allowed[-1]}",
        width=230,
    )
    reshuffle = row.button(label("setup.reshuffle"), key="reshuffle", icon=":material/shuffle:")
    made_for, tables = st.session_state.get(f"{key}_tables", (None, []))
    wanted = (here, count, way, set(apart))
    if reshuffle or made_for != wanted:
        in_list_order = count == 1 and not reshuffle
        tables = [[*here]] if in_list_order else seating.make_tables(here, count, apart, Random())
        st.session_state[f"{key}_tables"] = (wanted, tables)
    heading = "lesson.team" if way == "teams" else "game.table"
    headings = [t(heading, number=number + 1) for number in range(count)]
    with row.popover(label("setup.adjust"), key="adjust", icon=":material/swap_horiz:"):
        _adjust(tables, names, headings, way)
    html("play/tables.html", tables=zip(headings, tables, strict=True), names=names)
    if count > 1 and seating.clashes(tables, apart):
        st.caption(label("setup.wishes_unmet"))
    return list(tables)


def _adjust(tables: Tables, names: Mapping[PlayerId, str], headings: list[str], way: Way) -> None:
    player = st.selectbox(
        label("play.player"), list(names), format_func=names.__getitem__, key="adjust_who"
    )
    targets = {f"table_{n}": t("setup.move_to", table=name) for n, name in enumerate(headings)}
    targets |= {
        f"player_{p}": t("setup.swap_with", name=n) for p, n in names.items() if p != player
    }
    target = select(label("setup.where_to"), targets, "table_0", "adjust_where")
    sizes = range(1, len(names)) if way == "teams" else range(MIN_SEATS, MAX_SEATS + 1)

    def apply() -> None:
        kind, number = target.split("_")
        with refusals_noted():
            if kind == "table":
                seating.move(tables, player, int(number), sizes)
            else:
                seating.swap(tables, player, int(number))

    st.button(label("play.move"), key="adjust_apply", type="primary", on_click=apply)
