"""Add to Streamlit's page the scripts that tell an old browser so, and that translate it."""

import asyncio
from functools import cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.engine.refusal import Refusal
from core.language import ENGLISH, best_language, in_every_language
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.drawing.render import render, script

ROOT_ELEMENT = b'<div id="root"></div>'  # only Streamlit's page has it
# These would bring the page compressed, in part, or from the browser's cache.
_DROPPED = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")


class PageAdditions:
    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app, self._store = app, store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _may_be_a_tab(scope):
            return await self._app(scope, receive, send)
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] not in _DROPPED]
        addition = _addition(await asyncio.to_thread(_chosen_language, self._store))
        start: Message = {}
        body = bytearray()

        async def send_amended(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            body.extend(message.get("body", b""))
            if not message.get("more_body"):
                page = bytes(body).replace(ROOT_ELEMENT, addition + ROOT_ELEMENT)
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


def _chosen_language(store: Store) -> str:
    """Streamlit reads the browser's language before the dashboard has drawn anything."""
    try:
        with store.read() as db:
            chosen = LANGUAGE.get(db)
    except Refusal:  # which the dashboard will show
        return ""
    return best_language(chosen) if chosen else ""


@cache
def _addition(chosen: str) -> bytes:
    scripts = script("server/old_browsers"), script("shell/streamlit_words")
    wordings = in_every_language("browser.too_old_for_host")
    page = render(
        "server/additions.html", ENGLISH, chosen=chosen, scripts=scripts, wordings=wordings
    )
    return page.encode()
