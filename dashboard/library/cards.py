"""Browse the deck, and leave out cards or themes."""

from contextlib import nullcontext

import streamlit as st

from core.feeling.hosting.decks import set_card_used, set_theme_used
from core.packs import library
from core.packs.deck import PACKS, THEMES, Card, built_in_deck
from dashboard.drawing.pictures import card_alt, card_url
from dashboard.library.card_editor import edit_card
from dashboard.library.widgets import chosen_in_address, deck_toggle
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, t


def show_cards() -> None:
    with store().read() as db:
        cards = library.all_cards(db)
        playable = set(library.playable_deck(db))
        allowed = set(library.allowed_cards(db, cards))
        themes_out = library.unused_themes(db)
    editing = st.query_params.get("edit", "")
    if editing == "new" or (editing in cards and editing not in built_in_deck()):
        edit_card(cards.get(editing))
        return

    names = {theme: t(f"library.theme_{theme}") for theme in THEMES}
    left_out = (theme for theme in THEMES if theme in themes_out - PACKS)
    names |= {theme: t("library.left_out", theme=names[theme]) for theme in left_out}
    with st.container(horizontal=True, vertical_alignment="center"):
        theme = chosen_in_address("theme", label("library.theme"), names, st.pills)
        st.space("stretch")
        deck_toggle(
            label("library.use_pack" if theme in PACKS else "library.use_theme"),
            f"use_theme_{theme}",
            theme not in themes_out,
            lambda work, used: set_theme_used(work, theme, used),
        )
        st.button(
            label("library.add_card"),
            key="add_card",
            icon=":material/add:",
            on_click=lambda: go(theme=theme, edit="new"),
        )
    if theme in PACKS and theme in themes_out:
        st.caption(label("library.pack_unused"))
    elif playable:
        on_offer = sum(card.theme not in themes_out & PACKS for card in cards.values())
        st.caption(label("library.in_deck", count=len(playable), total=on_offer))
    else:
        st.warning(label("library.empty_deck"))

    own_first = sorted(cards.values(), key=lambda card: card.id in built_in_deck())
    with st.container(key="library_cards"):
        for card in own_first:
            if card.theme == theme:
                _tile(card, used=card.id in allowed, theme_used=theme not in themes_out - PACKS)


def _tile(card: Card, *, used: bool, theme_used: bool) -> None:
    with st.container(border=True, gap="xsmall", key=f"tile_{card.id}"):
        alt = card_alt(card, language())
        html("library/card.html", card=card, picture=card_url(card), alt=alt, used=used)
        is_own = card.id not in built_in_deck()
        with (
            st.container(horizontal=True, vertical_alignment="center") if is_own else nullcontext()
        ):
            deck_toggle(
                label("library.use_card"),
                f"use_card_{card.id}",
                used,
                lambda work, used: set_card_used(work, card.id, used),
                disabled=not theme_used,
            )
            if is_own:
                st.button(
                    label("library.edit"),
                    key=f"edit_{card.id}",
                    icon=":material/edit:",
                    type="tertiary",
                    on_click=lambda: go(theme=card.theme, edit=card.id),
                )
