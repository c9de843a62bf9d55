"""A Rat-a-Tat Cat match in a store."""

from core.ratatat.commands import Start
from core.ratatat.hosting import start_match
from core.ratatat.match import RULES
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry
from core.store.log import add_game
from core.store.recognising import players_named
from core.store.sessions import add_session
from tests.core.ratatat.playing import Driver

THREE = ("Ana", "Ben", "Chloé")


def store_match(store, names=THREE, ending=("rounds", 10), rounds=(), **options):
    """`rounds` holds one hand a seat, or None. Returns the session's id."""
    with store.write() as db:
        players = players_named(db, names)
        entries = tuple(
            Entry({p: hand for p, hand in zip(players, hands, strict=True) if hand is not None})
            for hands in rounds
        )
        return start_match(db, Start(tuple(players), Ending(*ending), Options(**options), entries))


def store_dealt_match(store, top, names=THREE, ending=("rounds", 10), **options):
    """The first name has dealt, from a deck that begins with `top`. Returns session and players."""
    with store.write() as db:
        players = players_named(db, names)
        game = Driver(players, Ending(*ending), Options(**options))
        game.deal(*top)
        session_id = add_session(db, RULES.kind, players, game.now)
        add_game(db, session_id, game.log, over=False)
    return session_id, players
