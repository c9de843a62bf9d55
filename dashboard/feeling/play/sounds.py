"""A few soft sounds. Only the host's page makes them, as the projector shares its loudspeaker."""

from typing import Literal

import streamlit as st

from core.store.settings import Setting
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.components import component
from dashboard.shell.context import store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.text import label


def play_sound(table: HostedTable, cue: Literal["reveal", "ending"]) -> None:
    """Play a cue once for this turn, however often the page is drawn."""
    with store().read() as db:
        wanted = _setting(table).get(db)
    if wanted:
        data = {"cue": cue, "moment": f"{table.draft} {cue}", "guesses": len(table.view.scores) - 1}
        component("feeling/sounds")(key=f"sound_{cue}", data=data)


def sound_switch(table: HostedTable) -> None:
    def switch() -> None:
        with refusals_noted(), store().write() as db:
            _setting(table).set(db, st.session_state["sounds"])

    with store().read() as db:
        st.session_state["sounds"] = _setting(table).get(db)
    st.toggle(label("play.sounds"), key="sounds", on_change=switch)


def _setting(table: HostedTable) -> Setting[bool]:
    preset = table.hosted.session.preset
    return Setting(f"sounds_{preset}", bool, preset == "game_night")
