"""The dials by a show of hands: a count for each mood, with no names."""

from pathlib import Path

import msgspec
import streamlit as st

from core.feeling.commands import Reveal
from dashboard.markup.dial import draw_dial
from dashboard.markup.render import render
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.components import component
from dashboard.ui.context import language


class _Submission(msgspec.Struct):
    hands: tuple[int, ...]
    mood: int | msgspec.UnsetType | None = msgspec.UNSET  # unset if the protagonist's dial is in


def show_hands(table: HostedTable) -> None:
    view, key = table.view, f"hands_{table.position}"
    protagonist = view.roles.protagonist

    def submit() -> None:
        sent = msgspec.convert(st.session_state[key].submit, _Submission | None)
        if sent is not None:
            dials = {} if sent.mood is msgspec.UNSET else {protagonist: sent.mood}
            table.send(Reveal(view.deal, dials, sent.hands))

    guessers = len(set(view.players) - {protagonist, *view.locked})
    markup = render(
        "play/hands.html",
        language(),
        moods=view.setup.dial.moods,
        dial=draw_dial(view.setup.dial, language(), buttons=True),
        protagonist=table.names[protagonist],
        has_chosen=protagonist in view.locked,
        guessers=guessers,
    )
    hands = component(Path(__file__).with_suffix(".js"), "<div></div>")
    data = {"markup": str(markup), "guessers": guessers, "draft": table.draft}
    hands(key=key, data=data, on_submit_change=submit)
