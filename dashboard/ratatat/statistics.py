"""Each player's statistics, and merging two who are one person."""

from collections.abc import Iterable, Mapping

import streamlit as st

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.ratatat.sheet import ScoreSheet
from core.ratatat.statistics import player_records
from core.store.people import merge_players, merged, names_of_people
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.select import select
from dashboard.shell.text import html, label, t


def show_records(sheets: Iterable[ScoreSheet]) -> None:
    """Show each player's record, by name and not by wins: a class is never ranked."""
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
    with st.expander(label("ratatat_tab.merge"), key="merge_entries"):
        _offer_merge(by_name)


def _offer_merge(names: Mapping[PlayerId, str]) -> None:
    hint = t("ratatat_tab.merge_hint")
    one = select(label("ratatat_tab.merge_one"), names, None, "merge_one", placeholder=hint)
    others = {player: name for player, name in names.items() if player != one}
    other = select(label("ratatat_tab.merge_other"), others, None, "merge_other", placeholder=hint)
    if one is None or other is None:
        return
    question = label("ratatat_tab.merge_question", one=names[one], other=names[other])
    if confirmed(label("ratatat_tab.merge_go"), question, label("ratatat_tab.merge_yes"), "merge"):
        with refusals_noted():
            with store().write() as db:
                merge_players(db, one, other)
            toast(label("ratatat_tab.merged"))
        st.rerun()
