"""Each game's outcome, kept until that game changes, so that standings replay nothing twice."""

import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from core.engine.rules import GameKind
from core.game_list import FEELING, GAMES
from core.review.outcomes import GameOutcome, game_guesses, game_placings, match_placings
from core.store.groups import list_groups
from core.store.log import GameId, replay_games
from core.store.sessions import Session, list_sessions
from core.store.store import Change, Store

_GAMES_AT_ONCE = 40  # a replayed game holds all its undo states


class _Kept:
    def __init__(self, store: Store) -> None:
        self.outcomes: dict[GameId, GameOutcome | None] = {}  # None for a damaged game
        self.lock = threading.Lock()
        store.subscribers.append(self._forget)

    def _forget(self, change: Change) -> None:
        with self.lock:
            for game in [*self.outcomes] if change.restored else change.games:
                self.outcomes.pop(game, None)


_kept: WeakKeyDictionary[Store, _Kept] = WeakKeyDictionary()
_reading = threading.Lock()


def kept_outcomes(store: Store, sessions: Sequence[Session]) -> list[tuple[Session, GameOutcome]]:
    """Get the outcome of each game of these sessions that is not damaged."""
    with _reading:
        kept = _kept[store] = _kept.get(store) or _Kept(store)
        with kept.lock:
            known = dict(kept.outcomes)
        for kind in GAMES:
            games = (game for each in sessions if each.kind == kind for game in each.games)
            missing = [game for game in games if game not in known]
            for start in range(0, len(missing), _GAMES_AT_ONCE):
                revision = store.revision
                with store.read() as db:
                    known |= (read := _read(db, kind, missing[start : start + _GAMES_AT_ONCE]))
                with kept.lock:
                    if store.revision == revision:  # or else it may be out of date already
                        kept.outcomes |= read
    return [(each, found) for each in sessions for game in each.games if (found := known[game])]


def read_outcomes_ahead(store: Store) -> None:
    """Read the games of friends and family, so that not even the first click waits for that."""
    with store.read() as db:
        friends = {group.id for group in list_groups(db) if group.kind == "friends"}
        sessions = [each for group in friends for each in list_sessions(db, group_id=group)]
    kept_outcomes(store, sessions)


def _read(
    db: sa.Connection, kind: GameKind, games: list[GameId]
) -> dict[GameId, GameOutcome | None]:
    found: dict[GameId, GameOutcome | None] = dict.fromkeys(games)
    for game, state in replay_games(db, GAMES[kind].rules, games).items():
        if kind == FEELING:
            found[game] = GameOutcome(game_placings(state), game_guesses(state))
        else:
            found[game] = GameOutcome(match_placings(state.sheet))
    return found
