"""The room's addresses, and the small application that offers them to the network."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from core.refusal import Refusal
from dashboard.room import pages
from dashboard.room.sockets import device_socket, projector_socket
from dashboard.server.art import DRAWINGS
from dashboard.server.guard import is_foreign, refuse

FOR_DEVICES: list[BaseRoute] = [
    WebSocketRoute("/room/socket/{token}", device_socket),
    Route("/join", pages.join),
    Route("/join/", pages.join),
    Route("/join/{token}", pages.device),
    Route("/room/scripts/{name}", pages.script),
    Route("/room/picture/{token}/{card}", pages.own_picture),
    *DRAWINGS,
]

# These lie outside the guard's open paths, so they need the host's cookie.
FOR_HOST: list[BaseRoute] = [
    Route("/projector/of/{session:int}", pages.open_projector),
    Route("/projector/{room:int}", pages.projector),
    WebSocketRoute("/projector/{room:int}/socket", projector_socket),
]

ON_REFUSAL = {Refusal: pages.refused}


def network_app() -> ASGIApp:
    return Starlette(
        routes=[*FOR_DEVICES, Route("/", _to_join)],
        middleware=[Middleware(_same_origin_only), Middleware(GZipMiddleware, minimum_size=300)],
        exception_handlers=ON_REFUSAL,
    )


async def _to_join(_request: Request) -> Response:
    return RedirectResponse("/join", status_code=303)


def _same_origin_only(app: ASGIApp) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        await (refuse if is_foreign(HTTPConnection(scope), None) else app)(scope, receive, send)

    return checked
