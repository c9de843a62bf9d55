"""A family's evenings in a store."""

from datetime import timedelta

from core.feeling import commands as c
from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from core.groups.filing import keep_totals
from core.groups.friends import create_friends
from core.store.recognising import players_named
from core.store.session_edits import today
from core.store.sessions import get_session
from tests.support.games import play_turn

FAMILY = ["Mum", "Dad", "Eva", "Tom"]


def add_family(store, names=FAMILY, called="Family"):
    with store.write() as db:
        return create_friends(db, called, names)


def game_night(store, names=FAMILY, turns=(), plan=None, end=True):
    """Play from typed names. Each turn has a mood a seat. Returns the session."""
    with store.write() as db:
        players = players_named(db, names)
        session = get_session(db, start_session(db, plan or Plan(), [players], first=players[0]))
    for moods in turns:
        play_turn(store, session.games[0], moods)
    if end:
        store.send(RULES, session.games[0], c.End())
    return session


def totals_of(store, kind="feeling", days_ago=0, **totals):
    with store.write() as db:
        points = dict(zip(players_named(db, [*totals]), totals.values(), strict=True))
        return keep_totals(db, kind, points, today() - timedelta(days_ago))
