"""The plain pages beside the dashboard: after Quit, and on the way to the demo."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from core.language.text import message
from dashboard.server.demo_process import DemoFailed, DemoProcess
from dashboard.server.stopping import stop
from dashboard.web.notice import asked_language, notice


async def quit_server(demo: bool, request: Request) -> Response:
    """Say goodbye on a page that needs no server, and stop."""
    advice = "desktop.stopped_demo" if demo else "desktop.stopped_advice"
    response = notice(asked_language(request), "desktop.stopped", message(advice))
    response.background = BackgroundTask(stop)
    return response


async def open_demo(demo: DemoProcess, request: Request) -> Response:
    """Lead to the demo, through a page that reloads itself until the demo is ready."""
    language = asked_language(request)
    try:
        link = demo.link(language)
    except DemoFailed:
        return notice(language, "desktop.demo_failed", message("desktop.demo_again"), status=503)
    if link is not None:
        return RedirectResponse(link, status_code=303)
    response = notice(language, "desktop.demo_starting", message("app.demo"))
    response.headers["refresh"] = "1"
    return response
