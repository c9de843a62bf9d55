"""The parts of the ASGI application around Streamlit's script."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from core.language import ENGLISH, translate
from dashboard.room.hub import Hub
from dashboard.room.routes import FOR_DEVICES, FOR_HOST, ON_REFUSAL, network_app
from dashboard.server.art import OWN_PICTURES
from dashboard.server.guard import Guard
from dashboard.server.host import Host
from dashboard.server.reveal import REVEAL
from dashboard.ui.feedback import show_fault


async def _healthz(_request: Request) -> Response:
    return PlainTextResponse("ok")


async def _revision(_request: Request) -> Response:
    return PlainTextResponse(
        str(Host.current().store.revision), headers={"cache-control": "no-store"}
    )


def app_parts(host: Host) -> dict[str, Any]:
    """The keyword arguments of `st.App`."""
    hub = Hub(host.store, host.public_origin)

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        async with hub.running(network_app()):
            _announce(host)
            yield
        host.store.close()

    return {
        "routes": [
            Route("/healthz", _healthz),
            Route("/revision", _revision),
            REVEAL,
            OWN_PICTURES,
            *FOR_DEVICES,
            *FOR_HOST,
        ],
        "exception_handlers": ON_REFUSAL,
        "middleware": [Middleware(Guard, secret=host.secret, public_origin=host.public_origin)],
        "lifespan": lifespan,
        "on_script_error": show_fault,
    }


def _announce(host: Host) -> None:
    options = host.options
    link = host.link(
        st.get_option("server.address") or options.address, st.get_option("server.port")
    )
    message = translate(
        "cli.running", options.language or ENGLISH, link=link, folder=options.folder
    )
    if options.demo:
        message = translate("cli.running_demo", options.language or ENGLISH, link=link)
    print(message, flush=True)
    if options.open_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
