"""What the host is told when no device gets through."""

import time
from urllib.parse import quote, urlsplit

from starlette.requests import Request
from starlette.responses import Response

from core.language import best_language, translate
from dashboard.room.hub import Hub
from dashboard.room.network.addresses import networks
from dashboard.room.network.firewall import firewall_verdict
from dashboard.room.network.trouble import Cause, likely_cause, note_for_it

PATIENCE_SECONDS = 60  # for the first pupil to find a camera


def room_address(hub: Hub) -> tuple[str, int] | None:
    """Get the address and port of the room, unless it is behind a proxy or on no network."""
    origin, direct = urlsplit(hub.origin or ""), hub.public_origin is None
    return (origin.hostname, origin.port) if direct and origin.hostname and origin.port else None


def cause_of_silence(hub: Hub) -> Cause | None:
    """Name the likely cause, for as long as no device has got through."""
    if hub.port.unreached_since is None or (room := room_address(hub)) is None:
        return None
    address, port = room
    network = next((each for each in networks() if each.address == address), None)
    return likely_cause(network, firewall_verdict(port)) if network else None


def is_unreached(hub: Hub) -> bool:
    """Whether to say so: at once if the cause is plain, else when a class has had time to try."""
    since, cause = hub.port.unreached_since, cause_of_silence(hub)
    if since is None or cause is None:
        return False
    return cause == "blocked" or time.monotonic() - since >= PATIENCE_SECONDS


def download_note(hub: Hub, request: Request) -> Response:
    """Give the note for IT staff, as a file that Notepad reads."""
    if (room := room_address(hub)) is None:
        return Response(status_code=404)
    language = best_language(request.query_params.get("language"))
    note = note_for_it(*room, language).replace("\n", "\r\n").encode("utf-8-sig")
    name = quote(f"{translate('trouble.note_file', language)}.txt")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(note, media_type="text/plain", headers=headers)
