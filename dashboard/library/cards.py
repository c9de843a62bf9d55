"""Browse the deck, and leave out cards, themes or packs."""

from contextlib import nullcontext
from functools import partial

import streamlit as st

from core.feeling.hosting.decks import set_card_used, set_shelf_used
from core.packs import library
from core.packs.deck import USUAL_THEMES, Card, is_own
from core.packs.shelf import all_packs, pack_of_each
from dashboard.drawing.pictures import card_alt, card_url
from dashboard.feeling.setup.cards import shelf_names
from dashboard.library.card_editor import edit_card
from dashboard.library.widgets import chosen_in_address, deck_toggle
from dashboard.shell.context import language, store
from dashboard.shell.navigation import go
from dashboard.shell.text import html, label, literal, t


def show_cards() -> None:
    with store().read() as db:
        cards, allowed = library.all_cards(db), library.allowed_deck(db)
        in_use, packs, brought = library.used_shelves(db), all_packs(db), pack_of_each(db)
    hers = {key: card for key, card in cards.items() if is_own(key) and card.key not in brought}
    if (editing := st.query_params.get("edit", "")) in ("new", *hers):
        edit_card(hers.get(editing))
        return

    names = shelf_names(packs, cards.values())
    left_out = (theme for theme in USUAL_THEMES if theme not in in_use)
    names |= {theme: t("library.left_out", theme=names[theme]) for theme in left_out}
    with st.container(horizontal=True, vertical_alignment="center"):
        pills = partial(st.pills, wrap=True)
        shelf = chosen_in_address("theme", label("library.theme"), names, pills)
        st.space("stretch")
        deck_toggle(
            label("library.use_pack" if shelf in packs else "library.use_theme"),
            f"use_theme_{shelf}",
            shelf in in_use,
            lambda work, used: set_shelf_used(work, shelf, used),
        )
        st.button(
            label("library.add_card"),
            key="add_card",
            icon=":material/add:",
            on_click=lambda: go(theme=shelf, edit="new"),
        )
    playable = sum(card.shelf in in_use for card in allowed.values())
    if shelf in packs and shelf not in in_use:
        st.caption(f"{literal(packs[shelf].about[language()])} {label('library.pack_unused')}")
    elif playable:
        on_offer = sum(card.shelf in (*USUAL_THEMES, *in_use) for card in cards.values())
        st.caption(label("library.in_deck", count=playable, total=on_offer))
    else:
        st.warning(label("library.empty_deck"))

    may_use = shelf in in_use or shelf in packs
    with st.container(key="library_cards"):
        for card in sorted(cards.values(), key=lambda card: card.id not in hers):
            if card.shelf == shelf:
                _tile(card, used=card.key in allowed, may_use=may_use, is_hers=card.id in hers)


def _tile(card: Card, *, used: bool, may_use: bool, is_hers: bool) -> None:
    with st.container(border=True, gap="xsmall", key=f"tile_{card.id}"):
        alt = card_alt(card, language())
        html("library/card.html", card=card, picture=card_url(card), alt=alt, used=used)
        with (
            st.container(horizontal=True, vertical_alignment="center") if is_hers else nullcontext()
        ):
            deck_toggle(
                label("library.use_card"),
                f"use_card_{card.id}",
                used,
                lambda work, used: set_card_used(work, card.id, used),
                disabled=not may_use,
            )
            if is_hers:
                st.button(
                    label("library.edit"),
                    key=f"edit_{card.id}",
                    icon=":material/edit:",
                    type="tertiary",
                    on_click=lambda: go(theme=card.shelf, edit=card.id),
                )
