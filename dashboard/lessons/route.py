"""A lesson's paper and its slides by address, for the stage's last screen and for the Library."""

from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from core.engine.refusal import Refusal
from core.language import best_language
from core.packs.built_in import usual_deck
from core.packs.library import all_dials, allowed_deck
from core.packs.shelf import get_lesson
from core.store.store import Store
from dashboard.drawing.pictures import EMBLEM_URL
from dashboard.drawing.render import render
from dashboard.lessons.markup import draw_slide
from dashboard.lessons.paper import stored_course_html
from dashboard.lessons.stage import phase_frame
from dashboard.room.assets import edition
from dashboard.web.requests import id_in_path

_NOT_KEPT = {"cache-control": "no-store"}  # her words may name a child


def lesson_routes(store: Store) -> list[Route]:
    lesson = f"/lessons/{{course}}/{id_in_path('number')}"
    return [
        Route(f"{lesson}/paper/{{pages}}", partial(_paper, store)),
        Route(f"{lesson}/stage/{{activity}}/{id_in_path('slide')}", partial(_slide, store)),
    ]


def _paper(store: Store, request: Request) -> Response:
    asked, language = request.path_params, best_language(request.query_params.get("language"))
    try:
        page = stored_course_html(
            store,
            asked["course"],
            language,
            only=asked["number"],
            pages=asked["pages"],
            few="few" in request.query_params,
        )
    except Refusal:
        return Response(status_code=404)
    return HTMLResponse(page, headers=_NOT_KEPT)


def _slide(store: Store, request: Request) -> Response:
    """Show one slide in the stage's frame, with no session and nothing to press."""
    asked, language = request.path_params, best_language(request.query_params.get("language"))
    try:
        with store.read() as db:
            deck, dials = allowed_deck(db), all_dials(db)
            lesson = get_lesson(db, asked["course"], asked["number"]).using(deck, usual_deck())
        activity = {each.id: each for each in lesson.activities}[asked["activity"]]
        slide = dict(enumerate(activity.slides(), start=1))[asked["slide"]]
    except (Refusal, KeyError):
        return Response(status_code=404)
    body = draw_slide(lesson, activity, slide, language, deck=deck, dial=dials[lesson.dial])
    screen = phase_frame(lesson, activity, body, language)
    frame = render("stage/stage.html", language, screen=screen, bare=True)
    css = "html, body, .stage { height: 100%; margin: 0 }"
    page = render(
        "lessons/preview.html", language, frame=frame, edition=edition(), emblem=EMBLEM_URL, css=css
    )
    return HTMLResponse(page, headers=_NOT_KEPT)
