"""Type in a finished game of which only the names, the totals and the day are known."""

import streamlit as st

from core.engine.refusal import Refusal
from core.engine.rules import GameKind
from core.groups.filing import keep_totals, typed_totals
from dashboard.groups.seats import Seating, offer_companies, settle_names
from dashboard.shell.context import store
from dashboard.shell.day import day_field
from dashboard.shell.feedback import refusals_shown
from dashboard.shell.navigation import open_tab
from dashboard.shell.text import label, t


def offer_totals(kind: GameKind) -> None:
    folded = st.expander(label("filing.totals"), key="totals_game", on_change="rerun")
    if not folded.open:
        return
    with folded, refusals_shown():
        company = offer_companies("totals", "{} ")
        typed = st.text_area(
            label("filing.totals_lines"),
            key="totals",
            placeholder=t("filing.totals_hint"),
            height=160,
        )
        try:
            totals = typed_totals(typed)
            seating = settle_names([name for name, _ in totals], "totals", company)
        except Refusal as refusal:
            totals, seating = [], Seating(refusal=refusal)
        with st.container(horizontal=True, vertical_alignment="bottom", key="totals_end"):
            day = day_field(label("filing.day"), "totals_day")
            pressed = st.button(label("filing.totals_keep"), key="totals_keep", type="primary")
        if pressed:
            with store().write() as db:
                points = zip(seating.sit_down(db), (total for _, total in totals), strict=True)
                session = keep_totals(db, kind, dict(points), day)
            open_tab("review", session=session, ask="result")
