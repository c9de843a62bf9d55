"""The room's addresses, and the small application that offers them to the network."""

from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from core.engine.refusal import Refusal
from dashboard.room import assets, pages
from dashboard.room.hub import Hub
from dashboard.room.sockets import device_socket
from dashboard.web.art import DRAWINGS
from dashboard.web.origins import is_foreign, refuse

ON_REFUSAL = {Refusal: pages.refused}


def device_routes(hub: Hub) -> list[BaseRoute]:
    """List the routes that anyone on the network may reach."""
    return [
        WebSocketRoute("/room/socket/{token}", partial(device_socket, hub)),
        Route("/join", partial(pages.join, hub)),
        Route("/join/", partial(pages.join, hub)),
        Route("/join/{token}", partial(pages.device, hub)),
        Route("/room/scripts/{name:path}", assets.script),
        Route("/room/picture/{token}/{card}", partial(pages.own_picture, hub)),
        *DRAWINGS,
    ]


def network_app(hub: Hub) -> ASGIApp:
    return Starlette(
        routes=[*device_routes(hub), Route("/", _to_join)],
        middleware=[Middleware(_same_origin_only), Middleware(GZipMiddleware, minimum_size=300)],
        exception_handlers=ON_REFUSAL,
    )


async def _to_join(_request: Request) -> Response:
    return RedirectResponse("/join", status_code=303)


def _same_origin_only(app: ASGIApp) -> ASGIApp:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        await (refuse if is_foreign(HTTPConnection(scope), None) else app)(scope, receive, send)

    return checked
