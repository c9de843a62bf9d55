"""Add to Streamlit's page the script that tells a browser that it is too old."""

from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.language import ENGLISH, in_every_language
from dashboard.drawing.render import render, script

ROOT_ELEMENT = b'<div id="root"></div>'  # only Streamlit's page has it
# These would bring the page compressed, in part, or from the browser's cache.
_DROPPED = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")


class PageAdditions:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _may_be_a_tab(scope):
            return await self._app(scope, receive, send)
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] not in _DROPPED]
        start: Message = {}
        body = bytearray()

        async def send_amended(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                page = bytes(body).replace(ROOT_ELEMENT, _addition() + ROOT_ELEMENT)
                MutableHeaders(scope=start)["content-length"] = str(len(page))
                await send(start)
                await send({"type": "http.response.body", "body": page})

        return await self._app(scope, receive, send_amended)


def _may_be_a_tab(scope: Scope) -> bool:
    """Whether a browser is opening an address such as `/` or `/review`."""
    return (
        scope["type"] == "http"
        and scope["method"] == "GET"
        and scope["path"].count("/") == 1
        and "text/html" in Headers(scope=scope).get("accept", "")
    )


@cache
def _addition() -> bytes:
    check = script("server/old_browsers")
    wordings = in_every_language("browser.too_old_for_host")
    return render("server/additions.html", ENGLISH, script=check, wordings=wordings).encode()
