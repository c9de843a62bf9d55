"""Each player's statistics."""

from collections.abc import Iterable

import streamlit as st

from core.engine.names import told_apart
from core.ratatat.sheet import ScoreSheet
from core.ratatat.statistics import player_records
from core.store.people import merged, names_of_people
from dashboard.groups.merge import offer_merge
from dashboard.shell.context import store
from dashboard.shell.text import html, label


def show_records(sheets: Iterable[ScoreSheet]) -> None:
    """Show each player's record, by name: they may never have met."""
    with store().read() as db:
        records = player_records(sheets, merged(db))
        names = names_of_people(db, records)
    labels = zip(names, told_apart(list(names.values())), strict=True)
    by_name = dict(sorted(labels, key=lambda each: each[1].casefold()))
    html(
        "ratatat/statistics.html",
        rows=[(name, records[player]) for player, name in by_name.items()],
    )
    st.caption(label("ratatat_tab.records_note"))
    offer_merge({player: names[player] for player in by_name})
