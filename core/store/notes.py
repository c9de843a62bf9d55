"""The host's line on a turn."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.store.log import GameId
from core.store.schema import games, notes

MAX_LENGTH = 200

Notes = dict[tuple[GameId, int], str]  # by game and deal, so that a note stays with its story


def read_notes(db: sa.Connection, game_ids: Collection[GameId]) -> Notes:
    rows = db.execute(sa.select(notes).where(notes.c.game_id.in_(game_ids)))
    return {(game, deal): text for game, deal, text in rows}


def note_among(written: Notes, game: GameId, deals: Sequence[int]) -> str | None:
    """Find the note on a turn with these deals. Should several have one, the latest counts."""
    return next((written[game, deal] for deal in reversed(deals) if (game, deal) in written), None)


def set_note(db: sa.Connection, game: GameId, deal: int, text: str) -> None:
    """Keep a line under one deal. An empty one removes the note that was there."""
    text = tidy(text)
    if len(text) > MAX_LENGTH:
        raise Refusal("review.note_too_long", limit=MAX_LENGTH)
    if db.scalar(sa.select(games.c.id).where(games.c.id == game)) is None:
        raise Refusal("store.no_such_game")
    db.execute(notes.delete().where(notes.c.game_id == game, notes.c.deal == deal))
    if text:
        db.execute(notes.insert(), {"game_id": game, "deal": deal, "text": text})
