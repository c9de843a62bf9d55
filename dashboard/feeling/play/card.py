"""The card in play, with the ways to start its turn differently."""

import streamlit as st

from core.feeling.commands import PickCard, PickProtagonist, SetPace, SwapCard
from core.packs.library import all_cards, allowed_cards
from dashboard.feeling.play.menus.clock import tell_all
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language, store
from dashboard.shell.menu import Menu
from dashboard.shell.text import html, label


def show_card(table: HostedTable, screen: str) -> None:
    view = table.view
    html("feeling/card.html", table=table)
    with st.container(horizontal=True, gap="small", key=f"card_changes_{screen}"):
        if view.card is not None:
            swap = table.sends(SwapCard(view.deal, view.step))
            key = f"{table.position}_{view.step}_swap"
            move_on(label("play.swap_card"), key, swap, quiet=True, icon=":material/autorenew:")
        if view.setup.pair and view.has_deck:
            _card_menu(table, screen)
        if view.setup.whole_class:
            _protagonist_menu(table, screen)


def straight_switch(table: HostedTable) -> None:
    wanted = not table.view.straight_to_dials
    st.button(
        label("play.straight" if wanted else "play.with_steps"),
        key=f"straight_{wanted}",
        icon=":material/fast_forward:" if wanted else ":material/format_list_numbered:",
        type="tertiary",
        on_click=tell_all(table.hosted, SetPace(wanted)),
    )


def _card_menu(table: HostedTable, screen: str) -> None:
    text = label("play.pick_card")
    menu = Menu(text, f"card_{screen}", "search", table.names, quiet=True)
    if not menu.body.open:
        return
    with store().read() as db:
        cards = all_cards(db)
        offered = [cards[card] for card in allowed_cards(db, cards)]
    titles = {
        n: " · ".join(filter(None, (card.title[language()], card.setting[language()])))
        for n, card in enumerate(offered)
    }
    with menu.body, st.container(width=420):
        deal = table.view.deal
        menu.choice(
            text, "picked_card", titles, lambda n: table.send(PickCard(deal, offered[n].id))
        )


def _protagonist_menu(table: HostedTable, screen: str) -> None:
    view, text = table.view, label("play.pick_protagonist")
    menu = Menu(text, f"protagonist_{screen}", "star", table.names, quiet=True)
    if menu.body.open:
        due = {player: table.names[player] for player in view.due_first if player in view.players}
        with menu.body, st.container(width=260):
            menu.choice(text, "picked", due, lambda p: table.send(PickProtagonist(view.deal, p)))
