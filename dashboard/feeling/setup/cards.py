"""Choose today's cards: by theme, by search, or one by one."""

import streamlit as st

from core.packs.deck import THEMES, Card, CardId
from core.packs.library import all_cards, allowed_cards
from dashboard.drawing.pictures import card_url
from dashboard.shell.context import language, store
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

_CHOSEN = "cards_for_today"


def choose_cards(key: str) -> tuple[CardId, ...]:
    """Show the menu of cards, and return those that are chosen. None means the usual deck."""
    chosen: list[CardId] = st.session_state.setdefault(_CHOSEN, [])
    menu = st.popover(
        label("setup.cards"), key=f"{key}_cards_menu", icon=":material/style:", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(width=660, key="todays_cards"):
            _pick(_narrowed(key), chosen, key)
    return tuple(chosen)


def forget_cards() -> None:
    st.session_state.pop(_CHOSEN, None)


def _narrowed(key: str) -> list[Card]:
    with store().read() as db:
        cards = all_cards(db)
        offered = [cards[card] for card in allowed_cards(db, cards)]
    themes = {theme: t(f"library.theme_{theme}") for theme in THEMES}
    with st.container(horizontal=True):
        every = t("setup.every_theme")
        theme = select(label("library.theme"), themes, None, f"{key}_theme", placeholder=every)
        words = st.text_input(label("setup.search"), key=f"{key}_search").casefold().split()

    def fits(card: Card) -> bool:
        parts = (card.title, card.setting, *card.people, *card.starters, card.question)
        text = " ".join(part[language()] for part in parts).casefold()
        return theme in (None, card.theme) and all(word in text for word in words)

    return [card for card in offered if fits(card)]


def _pick(shown: list[Card], chosen: list[CardId], key: str) -> None:
    tiles = {card.id: f"![]({card_url(card)}){literal(card.title[language()])}" for card in shown}

    def take(cards: list[CardId]) -> None:
        chosen[:] = [*(card for card in chosen if card not in tiles), *cards]

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            label("setup.cards_chosen", count=len(chosen)) if chosen else label("setup.cards_usual")
        )
        st.button(label("setup.take_all"), key="take_all", on_click=take, args=([*tiles],))
        st.button(label("setup.take_none"), key="take_none", on_click=chosen.clear)
    grid = f"{key}_card_tiles_{hash(tuple(tiles))}"
    st.session_state[grid] = [card for card in tiles if card in chosen]
    with st.container(height=300, border=False, key="card_tiles"):
        st.pills(
            label("setup.cards"),
            tiles,
            selection_mode="multi",
            format_func=tiles.__getitem__,
            key=grid,
            on_change=lambda: take(st.session_state[grid]),
            label_visibility="collapsed",
            wrap=True,
        )
