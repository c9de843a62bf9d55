"""The host's form reveals through this route, and shows the answer at once.

A run of the Streamlit page takes several times as long. It follows, with the buttons and the chart.
"""

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.commands import Reveal
from core.feeling.rules import RULES
from core.feeling.views import view
from core.language import Language, best_language
from core.packs.library import find_card
from core.store.players import session_names
from core.store.sessions import get_session
from core.store.store import Store
from dashboard.feeling.markup.reveal import draw_reveal
from dashboard.web.requests import body_within

_MOST_BYTES = 16_384
_MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError, OverflowError)


class _Asked(msgspec.Struct):
    session: int
    game: int
    deal: int
    dials: dict[PlayerId, int | None]
    language: Language


async def reveal(store: Store, request: Request) -> Response:
    try:
        body = await body_within(request, _MOST_BYTES)
        if len(body) > _MOST_BYTES:
            return Response(status_code=413)
        asked = msgspec.json.decode(body, type=_Asked)
        return HTMLResponse(await run_in_threadpool(_commit_and_draw, store, asked))
    except (Refusal, ClientDisconnect, *_MALFORMED):
        return Response(status_code=409)  # the form then asks the page, which says why not


def _commit_and_draw(store: Store, asked: _Asked) -> str:
    language = best_language(asked.language)
    with store.read() as db:
        session = get_session(db, asked.session)
    if session.kind != RULES.kind or asked.game not in session.games:
        raise Refusal("store.no_such_game")
    seen = view(store.send(RULES, asked.game, Reveal(asked.deal, asked.dials)), HOST)
    with store.read() as db:
        names = session_names(db, asked.session, language)
        card = find_card(db, seen.card)
    return draw_reveal(seen, names, card, language)
