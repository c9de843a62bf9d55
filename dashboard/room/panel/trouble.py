"""What the Devices panel says when no device gets through."""

import time
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from core.language import Language
from dashboard.room.network.addresses import networks
from dashboard.room.network.firewall import firewall_verdict
from dashboard.room.network.trouble import Cause, likely_cause, note_for_it
from dashboard.room.panel.context import hub
from dashboard.shell.context import language
from dashboard.shell.downloads import download_button
from dashboard.shell.live_updates import redraw_on_change
from dashboard.shell.text import label, t

PATIENCE_SECONDS = 60  # for the first pupil to find a camera


def warn_if_unreached() -> None:
    """Say the likely cause: at once if it is plain, and else when a class has had time to try."""
    place = st.empty()
    if (since := hub().port.unreached_since) is None or (cause := _cause()) is None:
        return
    left = since + PATIENCE_SECONDS - time.monotonic()
    if left > 0 and cause != "blocked":
        redraw_on_change(at_least_every=left)
        return
    advice = f"{label(f'trouble.cause_{cause}')} {label('trouble.see_help')}"
    place.warning(f"**{label('trouble.nobody_yet')}** {advice}")


def show_help() -> None:
    """List the likely cause, the ways to play without devices, and the note for IT staff."""
    cause = _cause() if hub().port.unreached_since is not None else None
    st.markdown(label(f"trouble.cause_{cause}" if cause else "trouble.check_device"))
    ways = (label(f"trouble.way_{way}") for way in ("paper", "pass_round", "class"))
    st.markdown("\n- ".join([f"**{label('trouble.without')}**", *ways]))
    if (room := _room_address()) is not None:
        download_button(
            label("trouble.save_note"),
            partial(_note_for_notepad, *room, language()),
            file_name=f"{t('trouble.note_file')}.txt",
            mime="text/plain",
            key="devices_note",
            icon=":material/download:",
        )


def _note_for_notepad(address: str, port: int, language: Language) -> bytes:
    return note_for_it(address, port, language).replace("\n", "\r\n").encode("utf-8-sig")


def _room_address() -> tuple[str, int] | None:
    """Get the address and port of the room, unless it is behind a proxy or on no network."""
    origin = urlsplit(hub().origin or "")
    direct = hub().public_origin is None
    return (origin.hostname, origin.port) if direct and origin.hostname and origin.port else None


def _cause() -> Cause | None:
    if (room := _room_address()) is None:
        return None
    address, port = room
    network = next((each for each in networks() if each.address == address), None)
    return likely_cause(network, firewall_verdict(port)) if network else None
