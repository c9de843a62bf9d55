"""Choose today's cards: a pack's, by theme, by search, or one by one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import streamlit as st

from core.engine.names import told_apart
from core.packs.deck import USUAL_THEMES, Card, CardKey, PackId, is_own
from core.packs.library import allowed_deck
from core.packs.pack import Pack
from core.packs.sharing import contents
from core.packs.shelf import all_packs
from dashboard.drawing.pictures import card_url
from dashboard.shell.context import language, store
from dashboard.shell.select import select
from dashboard.shell.text import label, literal, t

_CHOSEN = "cards_for_today"


def choose_cards(key: str) -> tuple[CardKey, ...]:
    """Show the menu of cards, and return those that are chosen. None means the usual deck."""
    chosen: list[CardKey] = st.session_state.setdefault(_CHOSEN, [])
    menu = st.popover(
        label("setup.cards"), key=f"{key}_cards_menu", icon=":material/style:", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(width=660, key="todays_cards"):
            _pick(cards_on_offer(key), chosen, key)
    return tuple(chosen)


def forget_cards() -> None:
    st.session_state.pop(_CHOSEN, None)


def dial_for(cards: Collection[CardKey]) -> str | None:
    """Find the dial that goes with cards: their pack's, if it has just one and no lessons."""
    if not cards:
        return None
    with store().read() as db:
        shelves = {card.shelf for key, card in allowed_deck(db).items() if key in cards}
        if len(shelves) != 1 or not shelves <= all_packs(db).keys():
            return None
        pack, _, dials = contents(db, shelves.pop())
    return dials[0].key if len(dials) == 1 and not pack.order else None


def shelf_names(packs: Mapping[PackId, Pack], cards: Iterable[Card]) -> dict[str, str]:
    """Name the themes, and the packs that some of these cards are from."""
    filled = {card.shelf for card in cards}
    names: dict[str, str] = {theme: t(f"library.theme_{theme}") for theme in USUAL_THEMES}
    names |= {key: pack.title[language()] for key, pack in packs.items() if key in filled}
    return dict(zip(names, told_apart(list(names.values())), strict=True))


def cards_on_offer(key: str) -> list[Card]:
    """Ask for a theme or a pack and for words, and list the cards that fit, her own first."""
    with store().read() as db:
        offered = sorted(allowed_deck(db).values(), key=lambda card: not is_own(card.id))
        shelves = shelf_names(all_packs(db), offered)
    with st.container(horizontal=True):
        every = t("setup.every_theme")
        shelf = select(label("library.shelf"), shelves, None, f"{key}_theme", placeholder=every)
        words = st.text_input(label("setup.search"), key=f"{key}_search").casefold().split()

    def fits(card: Card) -> bool:
        parts = (card.title, card.setting, *card.people, *card.starters, card.question)
        text = " ".join(part[language()] for part in parts).casefold() if words else ""
        return shelf in (None, card.shelf) and all(word in text for word in words)

    return [card for card in offered if fits(card)]


def card_tiles(
    shown: Sequence[Card],
    chosen: Sequence[CardKey],
    key: str,
    take: Callable[[list[CardKey]], None],
) -> None:
    """Show cards to tap. `take` gets all that are then chosen, in the order of their choosing."""
    tiles = {card.key: f"![]({card_url(card)}){literal(card.title[language()])}" for card in shown}
    grid = f"{key}_{hash(tuple(tiles))}"

    def tapped() -> None:
        now = st.session_state[grid]
        kept = [card for card in chosen if card in now or card not in tiles]
        take([*kept, *(card for card in now if card not in kept)])

    st.session_state[grid] = [card for card in tiles if card in chosen]
    st.pills(
        label("setup.cards"),
        tiles,
        selection_mode="multi",
        format_func=tiles.__getitem__,
        key=grid,
        on_change=tapped,
        label_visibility="collapsed",
        wrap=True,
    )


def _pick(shown: list[Card], chosen: list[CardKey], key: str) -> None:
    def take(cards: list[CardKey]) -> None:
        chosen[:] = dict.fromkeys(cards)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            label("setup.cards_chosen", count=len(chosen)) if chosen else label("setup.cards_usual")
        )
        every = [*chosen, *(card.key for card in shown)]
        st.button(label("setup.take_all"), key="take_all", on_click=take, args=(every,))
        st.button(label("setup.take_none"), key="take_none", on_click=chosen.clear)
    with st.container(height=300, border=False, key="card_tiles"):
        card_tiles(shown, tuple(chosen), f"{key}_card_tiles", take)
