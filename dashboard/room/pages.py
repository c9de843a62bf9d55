"""The room's pages and private pictures."""

import unicodedata
from functools import cache

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from core.engine.refusal import Refusal
from core.game_list import GAMES
from core.game_type import AnyGameType
from core.language import LANGUAGES, Language, best_language, catalogue, language_names, translate
from core.store.rooms import Room
from core.store.sessions import get_session
from dashboard.drawing.pictures import EMBLEM_URL
from dashboard.drawing.render import render, styles
from dashboard.room.assets import edition
from dashboard.room.hub import Hub
from dashboard.web.art import own_picture_response

_FRAME = ("drawing/palette", "room/room")


async def join(hub: Hub, request: Request) -> Response:
    """Ask for a room's code, or lead on to the room that a typed code opens."""
    typed = request.query_params.get("code", "")[:40]
    if not typed.strip():
        return _join_page(hub, request)
    address = request.client.host if request.client else ""
    if not hub.wrong_codes.may_try(address):
        return _join_page(hub, request, "room.too_many_tries", 429)
    code = "".join(str(unicodedata.decimal(c)) for c in typed if c.isdecimal())
    room = next((room for room in hub.open_rooms.values() if room.code == code), None)
    if room is None:
        hub.wrong_codes.note(address)
        return _join_page(hub, request, "room.wrong_code", 404)
    chosen = request.query_params.get("language")
    query = f"?language={chosen}" if chosen in LANGUAGES else ""
    return RedirectResponse(f"/join/{room.token}{query}", status_code=303)


def device(hub: Hub, request: Request) -> Response:
    room = hub.open_rooms.get(request.path_params["token"])
    if room is None:
        return _join_page(hub, request, "room.old_link", 404)
    game = _game_in(hub, room)
    return _page(
        hub,
        request,
        "room/device.html",
        _language(request),
        game=game,
        css=styles(*_FRAME, *hub.renderers[game.rules.kind].device_styles),
        socket=f"/room/socket/{room.token}",
        texts=_texts("room_device", f"room_{game.name}"),
    )


async def own_picture(hub: Hub, request: Request) -> Response:
    if request.path_params["token"] not in hub.open_rooms:
        return Response(status_code=404)
    return await run_in_threadpool(own_picture_response, hub.store, request)


async def refused(request: Request, error: Exception) -> Response:
    """Answer a refusal, without telling a pupil where the host's files are."""
    gone = isinstance(error, Refusal) and error.code == "store.no_such_game"
    text = translate("store.no_such_game" if gone else "room.unavailable", _language(request))
    return PlainTextResponse(text, status_code=404 if gone else 503)


def _game_in(hub: Hub, room: Room) -> AnyGameType:
    with hub.store.read() as db:
        return GAMES[get_session(db, room.session_id).kind]


def _join_page(
    hub: Hub, request: Request, problem: str | None = None, status: int = 200
) -> Response:
    language = _language(request)
    chosen = request.query_params.get("language") == language
    css = styles(*_FRAME, "room/device")
    return _page(
        hub, request, "room/join.html", language, status, css=css, problem=problem, keep=chosen
    )


def _page(
    hub: Hub,
    request: Request,
    template: str,
    language: Language,
    status: int = 200,
    **context: object,
) -> Response:
    host = request.url.netloc  # Safari 15 does not count sockets as 'self'
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data:; "
        "style-src 'unsafe-inline'; frame-ancestors 'none'"
    )
    if public := hub.public_origin:
        policy = policy.replace("; img-src", f" {public.replace('http', 'ws', 1)}; img-src")
    headers = {
        "content-security-policy": policy,
        "cache-control": "no-store",
        "referrer-policy": "same-origin",
    }
    return HTMLResponse(
        render(
            template,
            language,
            edition=edition(),
            emblem=EMBLEM_URL,
            language_names=language_names(),
            **context,
        ),
        status,
        headers,
    )


def _language(request: Request) -> Language:
    chosen = request.query_params.get("language")
    return best_language(chosen or request.headers.get("accept-language"))


@cache
def _texts(*areas: str) -> dict[str, dict[str, str]]:
    """Gather a device's messages in every language, so that it can switch while offline."""
    return {
        language: {"name": name}
        | {
            f"{area}.{entry}": words
            for area in areas
            for entry, words in catalogue(f"messages/{area}", language).items()
        }
        for language, name in language_names().items()
    }
