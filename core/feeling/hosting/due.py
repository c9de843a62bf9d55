"""Who is due to be the protagonist, and which cards, from the turns that Review shows."""

from collections import Counter
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from core.engine.rules import PlayerId
from core.feeling.rules import RULES
from core.feeling.state import Turn, turns_had
from core.feeling.turns import renumbered
from core.packs.deck import CardId
from core.store.log import replay_games
from core.store.people import merged
from core.store.sessions import SessionId, list_sessions

SESSIONS_REMEMBERED = 60  # more than a school year of weekly sessions
_FRESH_AT_LEAST = 12  # or every table of a lesson would begin with the same few


def earlier_turns(
    db: sa.Connection, group_id: int | None, *, besides: SessionId | None = None
) -> Counter[PlayerId]:
    """Count each pupil's turns in a group's sessions, whichever way they were played."""
    return turns_had(turns_of_group(db, group_id, besides=besides))


def turns_of_group(
    db: sa.Connection, group_id: int | None, *, besides: SessionId | None = None
) -> list[Turn]:
    if group_id is None:
        return []
    sessions = list_sessions(db, RULES.kind, group_id=group_id, limit=SESSIONS_REMEMBERED)
    tables = [game for each in sessions if each.id != besides for game in each.games]
    games, person = replay_games(db, RULES, tables).values(), merged(db)
    return [renumbered(turn, person) for game in games for turn in game.played]


def cards_of_this_pass(db: sa.Connection, group_id: int | None) -> set[CardId]:
    """Find the cards that game nights have used since their deck was last used up.

    Each game begins with those of the one before. Without a group, that is this computer's last.
    """
    seen: set[CardId] = set()
    for session in list_sessions(db, RULES.kind, group_id=group_id, limit=SESSIONS_REMEMBERED):
        if session.preset == "game_night":
            games = replay_games(db, RULES, session.games).values()
            seen.update(*(game.seen for game in games))
            if any(game.deck and not game.setup.chosen_cards for game in games):
                break
    return seen


def familiar_cards(deck: Sequence[CardId], turns: Iterable[Turn]) -> tuple[CardId, ...]:
    """List the cards that were seen more often than the least seen, of which there are enough."""
    seen = Counter(turn.card for turn in turns)
    usual = max(sorted(seen[card] for card in deck)[:_FRESH_AT_LEAST], default=0)
    return tuple(card for card in deck if seen[card] > usual)
