"""The dials by a show of hands: a count for each mood, with no names."""

import msgspec
import streamlit as st

from core.feeling.commands import Reveal
from dashboard.drawing.dial import draw_dial
from dashboard.drawing.render import render
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.components import component
from dashboard.shell.context import language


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
        "feeling/hands.html",
        language(),
        moods=view.setup.dial.moods,
        dial=draw_dial(view.setup.dial, language(), buttons=True),
        protagonist=table.names[protagonist],
        has_chosen=protagonist in view.locked,
        guessers=guessers,
    )
    hands = component("feeling/hands", "<div></div>")
    data = {"markup": str(markup), "guessers": guessers, "draft": table.draft}
    hands(key=key, data=data, on_submit_change=submit)
