"""Show the tables or teams before a session, and let the host change them."""

from collections.abc import Mapping
from random import Random

import streamlit as st

from core.feeling.decide import check_seat_count
from core.feeling.state import MAX_CLASS_SEATS, MAX_SEATS, MIN_SEATS
from core.lesson import seating
from core.lesson.seating import Pairs, Tables
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.sessions import Way
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.number import check_within, number_field
from dashboard.ui.select import select
from dashboard.ui.text import html, label, t


def arrange_tables(
    names: Mapping[PlayerId, str], here: list[PlayerId], way: Way, apart: Pairs, key: str
) -> Tables:
    """Show the seating of those who are `here`, and return it. Attendance moves nobody else."""
    if way == "whole_class":
        check_seat_count(len(here), MAX_CLASS_SEATS)
        st.caption(label("setup.here_count", count=len(here)))
        return [here]
    allowed = (seating.team_counts if way == "teams" else seating.table_counts)(len(here))
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        count = _choose_count(len(here), allowed, way, f"{key}_{way}_count")
    check_within(count, allowed)
    reshuffle = row.button(label("setup.reshuffle"), key="reshuffle", icon=":material/shuffle:")
    made_for, places = st.session_state.get(f"{key}_tables", (None, []))
    wanted = (count, way, set(apart))
    if reshuffle or made_for != wanted:
        in_list_order = count == 1 and not reshuffle
        places = [[*here]] if in_list_order else seating.make_tables(here, count, apart, Random())
        st.session_state[f"{key}_tables"] = (wanted, places)
    tables = seating.with_attendance(places, here, apart)
    heading = "lesson.team" if way == "teams" else "game.table"
    headings = [t(heading, number=number + 1) for number in range(count)]
    sizes = range(1, len(here)) if way == "teams" else range(MIN_SEATS, MAX_SEATS + 1)
    with row.popover(label("setup.adjust"), key="adjust", icon=":material/swap_horiz:"):
        _adjust(places, {player: names[player] for player in here}, headings, sizes)
    html("play/tables.html", tables=zip(headings, tables, strict=True), names=names)
    if count > 1 and seating.clashes(tables, apart):
        st.caption(label("setup.wishes_unmet"))
    for name, table in zip(headings, tables, strict=True):
        if len(table) not in sizes:
            raise Refusal("setup.odd_table", table=name, least=sizes[0], most=sizes[-1])
    return tables


def _choose_count(pupils: int, allowed: range, way: Way, key: str) -> int:
    """Ask how many tables. The answer stands for as long as those who are here can make them."""
    state, asked_for = st.session_state, f"{key}_asked_for"
    if key not in state or (state.get(asked_for) != pupils and state[key] not in allowed):
        state[key] = seating.usual_count(pupils, allowed)
    state[asked_for] = pupils
    return number_field(label(f"setup.count_{way}", count=pupils), None, key, width=230)


def _adjust(
    tables: Tables, names: Mapping[PlayerId, str], headings: list[str], sizes: range
) -> None:
    player = st.selectbox(
        label("play.player"), list(names), format_func=names.__getitem__, key="adjust_who"
    )
    targets = {f"table_{n}": t("setup.move_to", table=name) for n, name in enumerate(headings)}
    targets |= {
        f"player_{p}": t("setup.swap_with", name=n) for p, n in names.items() if p != player
    }
    target = select(label("setup.where_to"), targets, "table_0", "adjust_where")

    def apply() -> None:
        kind, number = target.split("_")
        with refusals_noted():
            if kind == "table":
                seating.move(tables, player, int(number), sizes, names)
            else:
                seating.swap(tables, player, int(number))

    st.button(label("play.move"), key="adjust_apply", type="primary", on_click=apply)
