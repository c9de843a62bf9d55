"""The plain pages beside the dashboard: after Quit, on the way to the demo, or on a refusal."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from core.language import Language, Text, best_language
from core.language.text import message
from core.packs.art.icons import emblem_svg
from dashboard.drawing.render import data_url, render, styles
from dashboard.server.demo_process import DemoFailed, DemoProcess
from dashboard.server.stopping import stop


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


def asked_language(request: Request) -> Language:
    return best_language(request.query_params.get("language"))


def notice(language: Language, heading: str, advice: Text, status: int = 200) -> Response:
    page = render(
        "web/notice.html",
        language,
        heading=heading,
        advice=advice[language],
        emblem=data_url(emblem_svg()),
        css=styles("drawing/palette", "web/notice"),
    )
    return HTMLResponse(page, status, {"cache-control": "no-store"})
