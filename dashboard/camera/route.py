"""The host's form sends a camera's frames and photos to this route, and gets the cards' moods.

It is given no store. A picture is the bare body of its request, because an upload from a form
would be spooled to disk, and is forgotten with the answer.
"""

import asyncio
from collections.abc import Iterator
from typing import Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from core.camera.photos import cards_in
from core.camera.tally import Tally
from core.engine.refusal import Refusal
from core.files.apart import apart
from core.files.limits import MEGABYTE
from core.files.pictures import MAX_PHOTO_MEGABYTES
from core.language import best_language
from core.packs.dial import MAX_MOODS, MIN_MOODS

_TALLIES_KEPT = 8


class _Asked(msgspec.Struct):
    tally: str  # pictures with the same name here add up
    dial: Annotated[int, msgspec.Meta(ge=MIN_MOODS, le=MAX_MOODS)]
    language: str = ""
    photo: bool = False


class CardReader:
    """Reads one picture at a time, off the loop that serves the devices."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[str, int], Tally] = {}
        self._reading = asyncio.Lock()

    async def answer(self, request: Request) -> Response:
        try:
            asked = msgspec.convert(dict(request.query_params), _Asked, strict=False)
            async with self._reading:
                cards = await run_in_threadpool(self._read, asked, _pieces(request))
        except (msgspec.ValidationError, ClientDisconnect) as error:
            return PlainTextResponse(str(error), 400)
        except Refusal as refusal:
            return PlainTextResponse(refusal.message(best_language(asked.language)), 422)
        return JSONResponse(cards, headers={"cache-control": "no-store"})

    def _read(self, asked: _Asked, pieces: Iterator[bytes]) -> list[dict[str, object]]:
        tally = self._tally(asked)
        if asked.photo:
            tally.add_photo(glance := apart(cards_in, pieces))
        else:  # a frame is small, and cannot wait for a process to start
            tally.add_frame(glance := cards_in(b"".join(pieces)))
        places = {each.octagon.card: (each.x, each.y) for each in glance.cards}
        return [
            {"card": card, "mood": mood, "doubt": doubt, "at": places.get(card)}
            for card, (mood, doubt) in tally.moods.items()
        ]

    def _tally(self, asked: _Asked) -> Tally:
        key = asked.tally, asked.dial
        tally = self._tallies.setdefault(key, Tally(asked.dial))
        if len(self._tallies) > _TALLIES_KEPT:
            del self._tallies[next(iter(self._tallies))]
        return tally


def _pieces(request: Request) -> Iterator[bytes]:
    """Give a worker thread the body as it arrives, or just enough of it to be refused."""
    loop, stream = asyncio.get_running_loop(), request.stream()

    async def next_piece() -> bytes | None:
        return await anext(stream, None)

    def pieces(room: int) -> Iterator[bytes]:
        while (piece := asyncio.run_coroutine_threadsafe(next_piece(), loop).result()) is not None:
            if room >= 0:
                yield piece
            room -= len(piece)

    return pieces(MAX_PHOTO_MEGABYTES * MEGABYTE)
