"""Steps 6 to 8: the dials, the points and why, and on to the next protagonist."""

import streamlit as st

from core.feeling.commands import NextTurn
from dashboard.charts.live import mood_distribution
from dashboard.markup.reveal import draw_reveal
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.buttons import move_on
from dashboard.ui.context import language
from dashboard.ui.text import html, label, t


def show_reveal(table: HostedTable) -> None:
    view = table.view
    text = label("play.finish")
    if view.next_protagonist is not None:
        text = label("play.next_turn", name=table.names[view.next_protagonist])
    with st.container(key="reveal"):
        st.html(draw_reveal(view, table.names, table.card, language()))
        next_turn = table.sends(NextTurn(view.deal, finish=view.next_protagonist is None))
        move_on(text, f"{table.position}_turn", next_turn)
        show_distribution(table)


def show_distribution(table: HostedTable) -> None:
    if any(turn.scores for turn in table.view.played):
        with st.container(key="distribution", gap=None):
            html("play/caption.html", text=t("play.so_far"))
            chart = mood_distribution(table.view, language())
            st.vega_lite_chart(chart, width="stretch", theme=None)
