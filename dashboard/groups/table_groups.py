"""Taking a class's table groups (모둠) from a column of its list."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.engine.rules import PlayerId
from core.files.reading import some
from core.files.roster import Roster
from core.files.roster.table_groups import groupings
from core.store.table_groups import TableGroup
from dashboard.groups.name_list import ListedName
from dashboard.shell.select import select
from dashboard.shell.text import label, t

ListedTables = Mapping[str, Sequence[int]]  # by name, the members' places in the list that is saved


def choose_tables(roster: Roster, lines: Sequence[ListedName], key: str) -> ListedTables:
    """Offer the columns that may hold table groups, and say what will be kept."""
    found = {each.title: each for each in groupings(roster, [it.read_as for it in lines])}
    with st.container(key=f"roster_tables_{key}", gap="xsmall"):
        if not found:
            return {}
        options = {"": t("groups.no_tables")} | {it: t("groups.from_column", at=it) for it in found}
        likely = next((title for title, each in found.items() if each.is_likely), "")
        if not (title := select(label("groups.tables_from"), options, likely, f"tables_{key}")):
            return {}
        tables = found[title].tables
        sizes = some([f"{name} ({len(members)})" for name, members in tables.items()], limit=12)
        notes = [label("groups.tables_kept", tables=sizes)]
        if unseated := len(lines) - sum(map(len, tables.values())):
            notes.append(label("groups.tables_lack", count=unseated))
        st.caption(" ".join(notes))
    return tables


def table_groups(tables: ListedTables, players: Sequence[PlayerId]) -> list[TableGroup]:
    """Seat the saved pupils. A table that is called by its number needs no name."""
    return [
        TableGroup("" if name == str(number) else name, [players[place] for place in places])
        for number, (name, places) in enumerate(tables.items(), start=1)
    ]
