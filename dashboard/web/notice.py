"""A plain page with one message on it."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from core.language import Language, Text, best_language
from dashboard.drawing.paper import page


def asked_language(request: Request) -> Language:
    return best_language(request.query_params.get("language"))


def notice(language: Language, heading: str, advice: Text, status: int = 200) -> Response:
    sheets = ("drawing/palette", "web/notice")
    html = page("web/notice.html", language, *sheets, heading=heading, advice=advice[language])
    return HTMLResponse(html, status, {"cache-control": "no-store"})
