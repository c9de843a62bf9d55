"""Deny by default: the dashboard answers only the browser that followed the host's link.

The host is known by a cookie and not by address, as a proxy makes every client look local.
"""

import hashlib
import hmac

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dashboard.web.origins import is_foreign, refuse

OPEN_PATHS = ("/healthz", "/join")
OPEN_PREFIXES = ("/join/", "/room/")
_A_YEAR = 365 * 24 * 3600


def cookie_name(secret: str) -> str:
    """Name the host's cookie. Cookies ignore ports, so each data folder needs its own."""
    return f"host-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"


def is_host(connection: HTTPConnection, secret: str) -> bool:
    return _matches(connection.cookies.get(cookie_name(secret), ""), secret)


class Guard:
    def __init__(self, app: ASGIApp, secret: str, public_origin: str | None) -> None:
        self._app = app
        self._secret = secret
        self._public_origin = public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        if is_foreign(connection, self._public_origin):
            return await refuse(scope, receive, send)
        if _is_open(scope["path"]) and _has_open_route(scope):
            return await self._app(scope, receive, send)
        if scope["type"] == "http" and _matches(
            connection.query_params.get("key", ""), self._secret
        ):
            return await self._welcome(connection)(scope, receive, send)
        if not is_host(connection, self._secret):
            return await refuse(scope, receive, send)
        # Streamlit checks an Origin that differs from Host by looking up our external address.
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"origin"]
        return await self._app(scope, receive, _confined(send, connection.url.netloc))

    def _welcome(self, connection: HTTPConnection) -> Response:
        """Swap the secret for a cookie, so that it leaves the address bar of a mirrored screen."""
        rest = connection.url.remove_query_params("key")
        target = f"/{rest.path.strip('/').replace(chr(92), '')}?{rest.query}".rstrip("?")
        response = RedirectResponse(target, status_code=303)
        response.set_cookie(cookie_name(self._secret), self._secret, _A_YEAR, httponly=True)
        return response


def _is_open(path: str) -> bool:
    return path in OPEN_PATHS or path.startswith(OPEN_PREFIXES)


def _has_open_route(scope: Scope) -> bool:
    """Whether an open route of ours matches. Streamlit would answer anything else."""
    return any(
        _is_open(getattr(route, "path", "")) and route.matches(scope)[0] is Match.FULL
        for route in scope["app"].routes
    )


def _matches(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _confined(send: Send, host: str) -> Send:
    """Have the browser itself refuse to load anything from another host."""
    policy = (
        f"default-src 'self' ws://{host} wss://{host} data: blob: 'unsafe-inline' 'unsafe-eval'; "
        "frame-ancestors 'self'"
    )

    async def send_confined(message: Message) -> None:
        if message["type"] == "http.response.start":
            message.setdefault("headers", [])
            MutableHeaders(scope=message).setdefault("content-security-policy", policy)
        await send(message)

    return send_confined
