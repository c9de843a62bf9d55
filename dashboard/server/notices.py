"""The plain pages beside the dashboard: after Quit, and on the way to the demo."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from core.art.icons import emblem_svg
from core.language import Language, best_language
from dashboard.markup.render import data_url, render, styles
from dashboard.server.demo_process import DemoFailed, DemoProcess
from dashboard.server.stopping import stop


async def quit_server(demo: bool, request: Request) -> Response:
    """Say goodbye on a page that needs no server, and stop."""
    advice = "desktop.stopped_demo" if demo else "desktop.stopped_advice"
    response = _notice(_language(request), "desktop.stopped", advice)
    response.background = BackgroundTask(stop)
    return response


async def open_demo(demo: DemoProcess, request: Request) -> Response:
    """Lead to the demo, through a page that reloads itself until the demo is ready."""
    language = _language(request)
    try:
        link = demo.link(language)
    except DemoFailed:
        return _notice(language, "desktop.demo_failed", "desktop.demo_again", status=503)
    if link is not None:
        return RedirectResponse(link, status_code=303)
    response = _notice(language, "desktop.demo_starting", "app.demo")
    response.headers["refresh"] = "1"
    return response


def _language(request: Request) -> Language:
    return best_language(request.query_params.get("language"))


def _notice(language: Language, heading: str, advice: str, status: int = 200) -> Response:
    page = render(
        "server/notice.html",
        language,
        heading=heading,
        advice=advice,
        emblem=data_url(emblem_svg()),
        css=styles("palette", "notice"),
    )
    return HTMLResponse(page, status, {"cache-control": "no-store"})
