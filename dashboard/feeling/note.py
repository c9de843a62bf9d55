"""The host's line on a turn."""

import streamlit as st

from core.feeling.hosting.notes import revise_note
from core.store import notes
from core.store.log import GameId
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.text import label, t


def note_input(game: GameId, deal: int, saved: str, key: str, *, in_play: bool = False) -> None:
    """Show the field, which saves what is typed. `in_play` it has an icon in place of a label."""

    def save() -> None:
        with refusals_noted():
            store().run(revise_note, game, deal, st.session_state[key])
            toast(label("review.note_saved"))

    st.text_input(
        label("review.note"),
        saved,
        max_chars=notes.MAX_LENGTH,
        key=key,
        placeholder=t("play.note_hint" if in_play else "review.note_hint"),
        label_visibility="collapsed" if in_play else "visible",
        icon=":material/edit_note:" if in_play else None,
        autocomplete="off",
        on_change=save,
    )
