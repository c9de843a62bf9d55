"""Merging two entries that are one person."""

from collections import Counter
from collections.abc import Mapping

import streamlit as st

from core.engine.rules import PlayerId
from core.store.people import merge_players
from dashboard.groups.seats import introduced
from dashboard.shell.buttons import confirmed
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.select import select
from dashboard.shell.text import label, t


def offer_merge(names: Mapping[PlayerId, str]) -> None:
    folded = st.expander(label("names.merge"), key="merge_entries", on_change="rerun")
    if not folded.open:
        return
    bearers = Counter(name.casefold() for name in names.values())
    namesakes = {player: name for player, name in names.items() if bearers[name.casefold()] > 1}
    names = {**names, **introduced(namesakes)}
    with folded:
        hint = t("names.merge_hint")
        one = select(label("names.merge_one"), names, None, "merge_one", placeholder=hint)
        others = {player: name for player, name in names.items() if player != one}
        other = select(label("names.merge_other"), others, None, "merge_other", placeholder=hint)
        if one is None or other is None:
            return
        question = label("names.merge_question", one=names[one], other=names[other])
        if confirmed(label("names.merge_go"), question, label("names.merge_yes"), "merge"):
            with refusals_noted():
                with store().write() as db:
                    merge_players(db, one, other)
                toast(label("names.merged"))
            st.rerun()
