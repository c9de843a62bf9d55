"""The parts of the ASGI application around Streamlit's script."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from core.language import ENGLISH, translate
from core.review.kept_outcomes import read_outcomes_ahead
from dashboard.backup.daily_copy import keeping_daily_copies
from dashboard.backup.download import BackupDownload
from dashboard.camera.route import CardReader
from dashboard.directors import DIRECTORS
from dashboard.lessons.route import lesson_routes
from dashboard.page import Services, main
from dashboard.renderers import RENDERERS
from dashboard.room.hub import Hub
from dashboard.room.routes import ON_REFUSAL, device_routes, network_app
from dashboard.server.connections import use_our_protocols
from dashboard.server.demo_process import DemoProcess
from dashboard.server.guard import Guard
from dashboard.server.instance import Instance
from dashboard.server.notices import open_demo, quit_server
from dashboard.server.options import ServeOptions
from dashboard.server.page_additions import PageAdditions
from dashboard.shell.feedback import show_fault
from dashboard.stage.routes import stage_routes
from dashboard.stage.sockets import StageSockets
from dashboard.stage.theatre import Theatre
from dashboard.web.art import own_picture_response
from dashboard.web.resets import survive_resets


async def _healthz(_request: Request) -> Response:
    return PlainTextResponse("ok")


def app_parts(instance: Instance, on_ready: Callable[[str], None] | None = None) -> dict[str, Any]:
    """Build the keyword arguments of `st.App`. The script and every route get their store here."""
    use_our_protocols()
    store, public_origin = instance.store, instance.public_origin
    hub, options = Hub(store, RENDERERS, public_origin), instance.options
    stage = StageSockets(Theatre(hub, DIRECTORS, demo=options.demo))
    announce = on_ready or partial(_show_link, options)

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        survive_resets(asyncio.get_running_loop())
        address = st.get_option("server.address") or options.address
        copying = nullcontext() if options.demo else keeping_daily_copies(store)
        async with copying, hub.running(network_app(hub)), stage.running():
            announce(instance.link(address, st.get_option("server.port")))
            reading = asyncio.create_task(asyncio.to_thread(read_outcomes_ahead, store))
            yield
            await reading
        store.close()

    return {
        "script_path": partial(main, Services(store, options.demo)),
        "routes": [
            Route("/healthz", _healthz),
            Route("/read-dials", CardReader().answer, methods=["POST"]),
            Route("/quit", partial(quit_server, options.demo), methods=["POST"]),
            Route("/backup/file", BackupDownload(store.folder), methods=["GET"]),
            Route("/demo", partial(open_demo, DemoProcess())),
            Route("/own-picture/{card}", partial(own_picture_response, store)),
            *lesson_routes(store),
            *device_routes(hub),
            *stage_routes(stage),
        ],
        "exception_handlers": ON_REFUSAL,
        "middleware": [
            Middleware(Guard, secret=instance.secret, public_origin=public_origin),
            Middleware(PageAdditions, store=store),
        ],
        "lifespan": lifespan,
        "on_script_error": show_fault,
    }


def _show_link(options: ServeOptions, link: str) -> None:
    message = translate(
        "cli.running", options.language or ENGLISH, link=link, folder=options.folder
    )
    if options.demo:
        message = translate("cli.running_demo", options.language or ENGLISH, link=link)
    print(message, flush=True)
    if options.open_browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
