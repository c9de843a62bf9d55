"""The reveal: the guesses and the feeling, then the question, and on to the next protagonist."""

import streamlit as st

from core.feeling.commands import NextTurn, PlayOn, TurnPage
from core.feeling.state import Page
from core.lessons.teaching import lesson_of
from dashboard.feeling.markup.reveal import draw_reveal
from dashboard.feeling.markup.talk import draw_talk
from dashboard.feeling.play.note import note_field
from dashboard.feeling.play.sounds import play_sound
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language
from dashboard.shell.text import label


def show_reveal(table: HostedTable) -> None:
    if table.view.page == "guesses":
        _show_guesses(table)
    else:
        _show_talk(table)


def play_on_button(table: HostedTable) -> None:
    if table.view.may_play_on:
        key = f"{table.position}_play_on_{table.view.page}_{table.is_over}"
        move_on(label("play.play_on"), key, table.sends(PlayOn(table.view.deal)), primary=False)


def _show_guesses(table: HostedTable) -> None:
    view = table.view
    with st.container(key="reveal"):
        st.html(draw_reveal(view, table.names, table.card, language()))
        with st.container(key="reveal_buttons", gap="xsmall"):
            if not view.void:
                _page_button(table, "question", primary=True)
            _next_button(table, primary=view.void)
            play_on_button(table)
            _mood_chart(table)
            if view.setup.pair:
                note_field(table)
            if not view.void:
                play_sound(table, "reveal")


def _show_talk(table: HostedTable) -> None:
    view, lesson = table.view, lesson_of(table.hosted.session)
    offers_help = view.page == "question" and view.setup.classroom
    helps_next = offers_help and lesson is not None and lesson.asks_what_helps
    with st.container(key="talk"):
        st.html(draw_talk(view, table.names, table.card, lesson, language()))
        with st.container(
            horizontal=True,
            horizontal_alignment="center",
            vertical_alignment="center",
            key="talk_buttons",
        ):
            _page_button(table, "guesses", primary=False)
            if offers_help:
                _page_button(table, "help", primary=helps_next)
            _next_button(table, primary=not helps_next)
            play_on_button(table)
            if view.setup.pair:
                note_field(table)


def _page_button(table: HostedTable, page: Page, *, primary: bool) -> None:
    turn_page = table.sends(TurnPage(table.view.deal, page))
    key = f"{table.position}_{table.view.page}_to_{page}"
    move_on(label(f"play.page_{page}"), key, turn_page, primary=primary)


def _next_button(table: HostedTable, *, primary: bool) -> None:
    view, text = table.view, label("play.finish")
    if view.next_protagonist is not None:
        text = label("play.next_turn", name=table.names[view.next_protagonist])
    next_turn = table.sends(NextTurn(view.deal, finish=view.next_protagonist is None))
    move_on(text, f"{table.position}_{view.page}_turn", next_turn, primary=primary)


def _mood_chart(table: HostedTable) -> None:
    if not any(turn.scores for turn in table.view.played):
        return
    chart = st.popover(
        label("play.so_far"),
        key="distribution",
        icon=":material/bar_chart:",
        type="tertiary",
        on_change="rerun",
    )
    if chart.open:
        from dashboard.feeling.charts.live import mood_distribution

        with chart, st.container(width=520, key="distribution_chart"):
            st.vega_lite_chart(mood_distribution(table.view, language()), theme=None)
