"""Taking a class's table groups (모둠) from a column of its list."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import streamlit as st

from core.engine.rules import PlayerId
from core.files.reading import some
from core.files.roster import Roster
from core.files.roster.table_groups import groupings
from core.store.table_groups import TableGroup
from dashboard.shell.select import select
from dashboard.shell.text import label, t

ListedTables = Mapping[str, Sequence[int]]  # by name, the members' places in the list that is saved


def choose_tables(roster: Roster, names: Sequence[str], key: str) -> ListedTables:
    """Offer the columns that may hold table groups, and say what will be kept."""
    found = {each.title: each for each in groupings(roster)}
    with st.container(key=f"roster_tables_{key}", gap="xsmall"):
        if not found:
            return {}
        options = {"": t("groups.no_tables")} | {it: t("groups.from_column", at=it) for it in found}
        likely = next((title for title, each in found.items() if each.is_likely), "")
        if not (title := select(label("groups.tables_from"), options, likely, f"tables_{key}")):
            return {}
        places = _places_after_editing(roster.names, names)
        tables = {
            name: kept
            for name, members in found[title].tables.items()
            if (kept := [places[member] for member in members if member in places])
        }
        sizes = some([f"{name} ({len(members)})" for name, members in tables.items()], limit=12)
        notes = [label("groups.tables_kept", tables=sizes)]
        if unseated := len(names) - sum(map(len, tables.values())):
            notes.append(label("groups.tables_lack", count=unseated))
        st.caption(" ".join(notes))
    return tables


def table_groups(tables: ListedTables, players: Sequence[PlayerId]) -> list[TableGroup]:
    """Seat the saved pupils. A table that is called by its number needs no name."""
    return [
        TableGroup("" if name == str(number) else name, [players[place] for place in places])
        for number, (name, places) in enumerate(tables.items(), start=1)
    ]


def _places_after_editing(read: Sequence[str], edited: Sequence[str]) -> dict[int, int]:
    """Follow each name to its line: one that was moved by its text, one corrected by its place."""
    free = dict(enumerate(edited))
    places = {}
    changes = SequenceMatcher(None, read, edited, autojunk=False).get_opcodes()
    for change, start, stop, new_start, new_stop in changes:
        if stop - start == new_stop - new_start:
            for old, new in zip(range(start, stop), range(new_start, new_stop), strict=True):
                if change == "equal" or (read[old] not in edited and edited[new] not in read):
                    places[old] = new
                    del free[new]
    for old, name in enumerate(read):
        moved = (line for line, text in free.items() if text == name)
        if old not in places and (line := next(moved, None)) is not None:
            places[old] = line
            del free[line]
    return places
