"""A lesson's paper, for the stage's last screen to open."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from core.language import best_language
from core.lessons.unit import unit_lessons
from core.packs.deck import built_in_deck
from core.packs.library import allowed_cards
from core.store.store import Store
from dashboard.lessons.paper import unit_html


def lesson_paper(store: Store, request: Request) -> Response:
    number, part = request.path_params["number"], request.path_params["part"]
    if part not in ("all", "letters") or not 1 <= number <= len(unit_lessons()):
        return Response(status_code=404)
    with store.read() as db:
        allowed = allowed_cards(db, built_in_deck())
    language = best_language(request.query_params.get("language"))
    page = unit_html(language, only=number, allowed=allowed, letters_only=part == "letters")
    return HTMLResponse(page)
