"""Step 5 by camera: read everyone's printed card, and send the dials as the form does."""

from pathlib import Path
from typing import get_args

import msgspec
import streamlit as st

from core.camera.tally import Doubt
from core.feeling.commands import Reveal, SetDials
from core.files.pictures import MAX_MEGAPIXELS, MAX_PHOTO_MEGABYTES
from core.lesson.card_numbers import cards_by_seat
from core.rules import PlayerId
from dashboard.markup.render import render
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.components import component
from dashboard.ui.context import language
from dashboard.ui.text import t


class _Submission(msgspec.Struct):
    dials: dict[PlayerId, int | None]
    reveal: bool


def show_camera(table: HostedTable) -> None:
    view, cards = table.view, cards_by_seat(table.lesson)
    key = f"camera_{table.position}"

    def submit() -> None:
        sent = msgspec.convert(st.session_state[key].submit, _Submission | None, str_keys=True)
        if sent is not None:
            table.send((Reveal if sent.reveal else SetDials)(view.deal, sent.dials))

    limits = t("camera.photo_limits", megabytes=MAX_PHOTO_MEGABYTES, megapixels=MAX_MEGAPIXELS)
    markup = render("play/camera.html", language(), doubts=get_args(Doubt), photo_limits=limits)
    seats = [
        {
            "player": player,
            "name": table.names[player],
            "cards": cards[player],
            "label": t("camera.card", card=cards[player][0]) if cards[player] else "",
            "locked": player in view.locked,
        }
        for player in sorted(view.players, key=lambda player: table.names[player].casefold())
    ]
    data = {
        "markup": str(markup),
        "dial": len(view.setup.dial),
        "language": language(),
        "seats": seats,
    }
    camera = component(Path(__file__).with_suffix(".js"), "<div></div>")
    camera(key=key, data=data, on_submit_change=submit)
