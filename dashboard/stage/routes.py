"""The stage's addresses. Outside the guard's open paths, they need the host's cookie."""

from functools import cache, partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from core.language import best_language
from dashboard.drawing.pictures import EMBLEM_URL
from dashboard.drawing.render import FEATURES, render, styles
from dashboard.room.assets import edition
from dashboard.stage.sockets import StageSockets
from dashboard.stage.theatre import Directors
from dashboard.stage.trouble import download_note

_FRAME = ("drawing/palette", "drawing/dial", "stage/stage", "stage/drawer", "stage/dial")


def stage_routes(sockets: StageSockets) -> list[BaseRoute]:
    theatre = sockets.theatre
    return [
        Route("/stage", _page),
        WebSocketRoute("/stage/socket", sockets.serve),
        Route("/stage/{edition}/styles.css", partial(_styles, theatre.directors)),
        Route("/stage/{edition}/{script:path}.js", _script),
        Route("/stage/note-for-it", partial(download_note, theatre.hub)),
    ]


async def _page(request: Request) -> Response:
    """Give the stage a window of its own."""
    language = best_language(request.headers.get("accept-language"))
    css = "html, body, .stage { height: 100%; margin: 0 }"
    page = render("stage/page.html", language, edition=edition(), emblem=EMBLEM_URL, css=css)
    return HTMLResponse(page, headers={"cache-control": "no-store"})


async def _styles(directors: Directors, request: Request) -> Response:
    own = (sheet for director in directors.values() for sheet in director.styles)
    return _lasting(request, styles(*_FRAME, *dict.fromkeys(own)), "text/css")


async def _script(request: Request) -> Response:
    source = _scripts().get(request.path_params["script"])
    return _lasting(request, source, "text/javascript") if source else Response(status_code=404)


def _lasting(request: Request, content: str, media_type: str) -> Response:
    """Let the browser keep what today's edition names, so that the stage opens with no request."""
    is_todays = request.path_params["edition"] == edition()
    keep = "private, max-age=31536000, immutable" if is_todays else "no-store"
    return Response(content, media_type=media_type, headers={"cache-control": keep})


@cache
def _scripts() -> dict[str, str]:
    paths = (*FEATURES.glob("*/scripts/*.js"), *FEATURES.glob("room/device/*.js"))
    return {
        path.relative_to(FEATURES).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
        for path in paths
    }
