"""The host's line on a turn."""

import streamlit as st

from core.feeling.hosting.notes import set_turn_note
from core.store import notes
from core.store.log import GameId
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.text import label, t


def note_input(game: GameId, deal: int, saved: str, key: str) -> None:
    """Show the field, which saves what is typed."""

    def save() -> None:
        with refusals_noted():
            store().run(set_turn_note, game, deal, st.session_state[key])
            toast(label("review.note_saved"))

    st.text_input(
        label("review.note"),
        saved,
        max_chars=notes.MAX_LENGTH,
        key=key,
        placeholder=t("review.note_hint"),
        autocomplete="off",
        on_change=save,
    )
