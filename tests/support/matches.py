"""A Rat-a-Tat Cat match in a store."""

from core.ratatat.commands import Start
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry
from core.store.matches import players_named, start_match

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
