"""Pictures by address, so that a browser fetches each only once."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from core.packs.art.icons import emblem_svg, face_svg
from core.packs.art.illustrations import illustration_svg, illustrations
from core.packs.art.pictures import card_svg, has_picture
from core.packs.deck import ANY_PICTURE
from core.packs.dial import built_in_moods
from core.packs.library import own_picture
from core.store.store import Store

_CACHED = {"cache-control": "private, max-age=86400"}
_NOT_KEPT = {"cache-control": "no-store"}  # or an erased photo would live on in browsers


def _svg(drawing: str) -> Response:
    return Response(drawing, media_type="image/svg+xml", headers=_CACHED)


async def _face(request: Request) -> Response:
    face = request.path_params["face"]
    return _svg(face_svg(face)) if face in built_in_moods() else Response(status_code=404)


def _card(request: Request) -> Response:
    card = request.path_params["card"]
    marked = {"0": 0, "1": 1}.get(request.query_params.get("marked", ""))
    return _svg(card_svg(card if has_picture(card) else ANY_PICTURE, marked))


def _illustration(request: Request) -> Response:
    name = request.path_params["name"]
    return _svg(illustration_svg(name)) if name in illustrations() else Response(status_code=404)


async def _emblem(_request: Request) -> Response:
    return _svg(emblem_svg())


def own_picture_response(store: Store, request: Request) -> Response:
    """Serve the host's own picture. It may be a photo: never route this without a check."""
    with store.read() as db:
        picture = own_picture(db, request.path_params["card"])
    if picture is None:
        return _svg(card_svg(ANY_PICTURE))
    return Response(picture, media_type="image/jpeg", headers=_NOT_KEPT)


# The drawings are no secret, and the room serves them too.
DRAWINGS = [
    Route("/room/art/face/{face}.svg", _face),
    Route("/room/art/card/{card}.svg", _card),
    Route("/room/art/illustration/{name}.svg", _illustration),
    Route("/room/art/emblem.svg", _emblem),
]
