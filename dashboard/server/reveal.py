"""The host's form reveals through this route, and shows the answer at once.

A run of the Streamlit page takes several times as long. It follows, with the buttons and the chart.
"""

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from core.feeling.commands import Reveal
from core.feeling.rules import RULES
from core.language import Language, best_language
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.library import find_card
from core.store.players import session_names
from core.store.sessions import get_session
from dashboard.markup.reveal import draw_reveal
from dashboard.server.host import Host


class _Asked(msgspec.Struct):
    session: int
    game: int
    deal: int
    dials: dict[PlayerId, int | None]
    language: Language


async def _reveal(request: Request) -> Response:
    try:
        asked = msgspec.json.decode(await request.body(), type=_Asked)
        return HTMLResponse(await run_in_threadpool(_commit_and_draw, asked))
    except (Refusal, msgspec.DecodeError, OverflowError):
        return Response(status_code=409)  # the form then asks the page, which says why not


def _commit_and_draw(asked: _Asked) -> str:
    store, language = Host.current().store, best_language(asked.language)
    with store.read() as db:
        session = get_session(db, asked.session)
    if session.kind != RULES.kind or asked.game not in session.games:
        raise Refusal("store.no_such_game")
    game = store.door.send(RULES, asked.game, Reveal(asked.deal, asked.dials))
    with store.read() as db:
        names = session_names(db, asked.session, language)
        card = None if game.turn.card is None else find_card(db, game.turn.card)
    return draw_reveal(game, names, card, language)


REVEAL = Route("/reveal", _reveal, methods=["POST"])
