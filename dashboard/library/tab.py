"""The Library: the deck, lessons and packs, the dials, how to play, the print kit, and backups."""

import streamlit as st

from dashboard.backup.screen import show_backup
from dashboard.drawing.pictures import face_url
from dashboard.drawing.render import styles
from dashboard.library.cards import show_cards
from dashboard.library.dials import show_dials
from dashboard.library.packs.shelf import show_packs
from dashboard.library.printing import show_printing
from dashboard.library.widgets import chosen_in_address
from dashboard.shell.text import html, label, t


def show() -> None:
    st.html(f"<style>{styles('library/tab', 'feeling/card_tiles', 'library/how_to_play')}</style>")
    views = {
        "cards": show_cards,
        "packs": show_packs,
        "dials": show_dials,
        "how": _show_how,
        "print": show_printing,
        "backup": show_backup,
    }
    names = {view: t(f"library.view_{view}") for view in views}
    views[chosen_in_address("view", label("app.tab_library"), names, st.segmented_control)]()


def _show_how() -> None:
    html("library/how_to_play.html", face=face_url)
