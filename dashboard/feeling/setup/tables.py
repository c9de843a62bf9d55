"""Show the tables or teams before a session: the class's own, or random ones for today."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

import msgspec
import streamlit as st

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.hosting import seating
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.seating import Pairs, Tables
from core.feeling.state import MAX_SEATS, MIN_SEATS
from core.store.groups import GroupId, pairs_kept_apart
from core.store.sessions import Way
from core.store.table_groups import TableGroup, keep_tables, own_tables
from dashboard.drawing.render import render
from dashboard.shell.components import component
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.number import check_within, number_field
from dashboard.shell.text import label, t

KeepTables = Callable[[Sequence[TableGroup]], None]


class _Change(msgspec.Struct):
    """Two pupils to swap, a pupil and their new table, or a table and its new name."""

    player: PlayerId | None = None
    other: PlayerId | None = None
    table: int = 0
    name: str = ""


def arrange_tables(
    group: GroupId, names: Mapping[PlayerId, str], here: list[PlayerId], plan: Plan
) -> tuple[Tables, list[str]]:
    """Show the seating of those who are `here`, and return the tables and their names.

    Attendance moves nobody else, unless it leaves a table too small.
    """
    if plan.way == "whole_class":
        st.caption(label("setup.here_count", count=len(here)))
        return [here], []
    with store().read() as db:
        own, apart = own_tables(db, group), pairs_kept_apart(db, group)

    def keep(tables: Sequence[TableGroup]) -> None:
        with store().write() as db:
            keep_tables(db, group, tables)

    key = f"group_{group}"
    row = st.container(horizontal=True, vertical_alignment="bottom", key="seating_controls")
    at_random = not own or row.toggle(label("setup.at_random"), key=f"{key}_at_random")
    with row:
        groups = _random_tables(here, plan.way, apart, key, keep) if at_random else own
    present = seating.with_attendance([each.members for each in groups], here, apart)
    tables = seating.for_today(present, MIN_SEATS, apart) if plan.way == "tables" else present
    numbered = "lesson.team" if plan.way == "teams" else "game.table"
    by_number = [t(numbered, number=number + 1) for number in range(len(groups))]
    _show_seating(groups, tables, by_number, names, None if at_random else keep)
    notes = ["setup.tap_two" if at_random else "setup.tap_two_for_good"]
    notes += ["setup.joined_for_today"] if tables != present else []
    notes += ["setup.wishes_unmet"] if tables[1:] and seating.clashes(tables, apart) else []
    st.caption(" ".join(map(label, notes)))
    in_use = [number for number, table in enumerate(tables) if table]
    called = [groups[number].name or by_number[number] for number in in_use]
    tables = [tables[number] for number in in_use]
    _check(tables, called, plan.way)
    # Once a table is missing, the others keep their numbers as names.
    return tables, called if len(tables) < len(groups) else [each.name for each in groups]


def _random_tables(
    here: list[PlayerId], way: Way, apart: Pairs, key: str, keep: KeepTables
) -> list[TableGroup]:
    allowed = (seating.team_counts if way == "teams" else seating.table_counts)(len(here))
    count = _choose_count(len(here), allowed, way, f"{key}_{way}_count")
    check_within(count, allowed)
    reshuffle = st.button(label("setup.reshuffle"), key="reshuffle", icon=":material/shuffle:")
    made_for, kept = st.session_state.get(f"{key}_tables", (None, []))
    groups: list[TableGroup] = kept
    if reshuffle or made_for != (count, way, set(apart)):
        in_list_order = count == 1 and not reshuffle
        places = [[*here]] if in_list_order else seating.make_tables(here, count, apart, Random())
        groups = [TableGroup("", members) for members in places]
        st.session_state[f"{key}_tables"] = ((count, way, set(apart)), groups)

    def keep_these() -> None:
        with refusals_noted():
            keep(groups)
            st.session_state[f"{key}_at_random"] = False
            toast(label("setup.tables_kept"))

    if count > 1:
        text = label("setup.keep_tables")
        st.button(text, key="keep_tables", icon=":material/bookmark:", on_click=keep_these)
    return groups


def _choose_count(pupils: int, allowed: range, way: Way, key: str) -> int:
    """Ask how many tables. The answer stands for as long as those who are here can make them."""
    state, asked_for = st.session_state, f"{key}_asked_for"
    if key not in state or (state.get(asked_for) != pupils and state[key] not in allowed):
        state[key] = seating.usual_count(pupils, allowed)
    state[asked_for] = pupils
    return number_field(label(f"setup.count_{way}", count=pupils), None, key, width=170)


def _show_seating(
    groups: Sequence[TableGroup],
    tables: Tables,
    by_number: Sequence[str],
    names: Mapping[PlayerId, str],
    keep: KeepTables | None,
) -> None:
    def change() -> None:
        sent = msgspec.convert(st.session_state["seating"].change, _Change | None)
        if sent is None or sent.table >= len(groups):
            return
        places = [each.members for each in groups]
        if sent.player is None:
            groups[sent.table].name = tidy(sent.name)
        elif sent.other is None:
            seating.move(places, sent.player, sent.table)
        else:
            seating.swap(places, sent.player, sent.other)
        if keep:
            with refusals_noted():
                keep(groups)

    shown = zip(groups, by_number, tables, strict=True)
    markup = render("feeling/setup/tables.html", language(), tables=shown, names=names)
    mount = component("feeling/tables", "<div></div>")
    mount(key="seating", data={"markup": str(markup)}, on_change_change=change)


def _check(tables: Tables, called: Sequence[str], way: Way) -> None:
    if way == "teams" and not MIN_SEATS <= len(tables) <= MAX_SEATS:
        raise Refusal("setup.odd_teams", count=len(tables), least=MIN_SEATS, most=MAX_SEATS)
    for name, table in zip(called, tables, strict=True) if way == "tables" else ():
        if not MIN_SEATS <= len(table) <= MAX_SEATS:
            raise Refusal("setup.odd_table", table=name, least=MIN_SEATS, most=MAX_SEATS)
