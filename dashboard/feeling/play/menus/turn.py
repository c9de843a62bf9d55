"""Change the turn in play, or correct an earlier one."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core.feeling.commands import CorrectDial, VoidTurn
from core.feeling.hosting.decks import use_physical_cards
from core.feeling.roles import Step
from core.feeling.state import Turn
from dashboard.feeling.play.sounds import sound_switch
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.context import language, store
from dashboard.shell.menu import Menu
from dashboard.shell.text import label, t

_PASS = -1
_COLUMN = 270


def turn_menu(table: HostedTable) -> None:
    menu = Menu(label("play.change"), "turn", "edit", table.names)
    if not menu.body.open:
        return
    turns = {turn.number: turn for turn in reversed(table.view.played) if not turn.voided}
    # Side by side, so that the correction's button is in view on a low screen.
    with menu.body, st.container(horizontal=True, wrap=False, width="content", gap="medium"):
        if not table.is_over:
            with st.container(width=_COLUMN, key="turn_changes"):
                _changes(menu, table)
        if turns:
            with st.container(width=_COLUMN, key="turn_correction"):
                _correction(menu, table, turns)


def _changes(menu: Menu, table: HostedTable) -> None:
    view = table.view
    if view.status == "playing" and view.step is not Step.REVEAL:
        menu.action(label("play.void"), "void", table.sends(VoidTurn(view.deal, view.step)))
    switch = partial(store().run, use_physical_cards, table.id, view.has_deck)
    text = label("play.physical" if view.has_deck else "play.our_cards")
    menu.action(text, "switch_cards", switch)
    sound_switch(table)


def _correction(menu: Menu, table: HostedTable, turns: Mapping[int, Turn]) -> None:
    names = table.names
    st.markdown(f"**{label('play.correct')}**")
    number = st.selectbox(
        label("play.which_turn"),
        list(turns),
        format_func=lambda n: f"{t('game.turn', number=n)} · {names[turns[n].protagonist]}",
        key=f"correct_turn_{table.id}",
    )
    turn = turns[number]
    player = st.selectbox(
        label("play.player"), turn.players, format_func=names.__getitem__, key="correct_player"
    )
    words = {
        n: f"{n + 1} {mood.word[language()]}" for n, mood in enumerate(table.view.setup.dial.moods)
    }
    words[_PASS] = t("game.pass")
    was = turn.dials.get(player)
    key = f"correct_mood_{table.id}_{number}_{player}_{was}"
    st.selectbox(
        label("play.feeling"),
        list(words),
        index=len(words) - 1 if was is None else was,
        format_func=words.__getitem__,
        key=key,
    )

    def correct() -> None:
        mood = st.session_state[key]
        table.send(CorrectDial(number, player, None if mood == _PASS else mood))

    menu.action(label("play.save_correction"), "save_correction", correct)
