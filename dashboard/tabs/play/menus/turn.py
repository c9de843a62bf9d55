"""Change the turn in play, or correct an earlier one."""

import streamlit as st

from core.feeling.commands import CorrectDial, PickProtagonist, SwapCard, UseDeck, VoidTurn
from core.lesson.start import our_cards
from dashboard.tabs.play.menus.menu import Menu
from dashboard.tabs.play.table import Table
from dashboard.ui.context import language, store
from dashboard.ui.text import label, t

_PASS = -1


def turn_menu(table: Table) -> None:
    menu = Menu(label("play.change"), "turn", "edit", table.names)
    if not menu.body.open:
        return
    view = table.view
    with menu.body:
        if view.status == "playing" and not table.game.turn.closed:
            if view.card is not None:
                menu.action(label("play.swap_card"), "swap", table.sends(SwapCard(view.deal)))
            menu.action(label("play.void"), "void", table.sends(VoidTurn(view.deal)))
            if table.game.setup.whole_class:
                pick_protagonist(table, "menu")
        if view.status != "over":
            text = label("play.physical" if table.game.deck else "play.our_cards")
            menu.action(text, "switch_cards", lambda: _switch_cards(table))
        _correction(menu, table)


def pick_protagonist(table: Table, where: str) -> None:
    key = f"protagonist_{where}_{table.position}"
    had_turns = table.game.turns_offered()
    st.selectbox(
        label("play.pick_protagonist"),
        sorted(table.view.players, key=had_turns.__getitem__),
        index=None,
        format_func=table.names.__getitem__,
        placeholder=table.names[table.view.roles.protagonist],
        key=key,
        on_change=lambda: table.send(PickProtagonist(table.view.deal, st.session_state[key])),
    )


def _switch_cards(table: Table) -> None:
    with store().read() as db:
        deck = () if table.game.deck else our_cards(db)
    table.send(UseDeck(deck))


def _correction(menu: Menu, table: Table) -> None:
    turns = {turn.number: turn for turn in reversed(table.game.played) if not turn.voided}
    if not turns:
        return
    names = table.names
    st.subheader(label("play.correct"))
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
        n: f"{n + 1} {mood.word[language()]}" for n, mood in enumerate(table.game.setup.dial.moods)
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
