"""Short ways to get a history."""

from random import Random

from core.feeling.dial import built_in_dials
from core.feeling.paper import play_sheet
from core.feeling.rules import RULES
from core.review.history import read_history
from core.store.log import add_game
from core.store.players import add_players
from core.store.sessions import add_session, list_sessions

HAPPY, EXCITED, SURPRISED, SCARED, ANGRY, SAD, BORED, CALM = range(8)
NOON = 1_780_315_200  # 2026-06-01 12:00 UTC
WEEK = 7 * 24 * 3600


def history_of(store):
    with store.read() as db:
        return read_history(db, list_sessions(db))


def add_sheets(store, *sheets, dial="8", names=None, start=NOON, **session):
    """One weekly session a sheet. A sheet's rows are turns, and the protagonist moves along."""
    with store.write() as db:
        seats = add_players(db, names or [f"Pupil {n}" for n in range(len(sheets[0][0]))])
        for week, rows in enumerate(sheets):
            at = start + week * WEEK
            _, log = play_sheet(built_in_dials()[dial], seats, rows, at)
            add_game(db, add_session(db, "feeling", seats, at, **session), RULES, log)


def random_sheet(turns, moods=8, players=5, seed=0):
    random = Random(seed)
    rows = []
    for _ in range(turns):
        felt = random.randrange(moods)
        rows.append([(felt + round(random.gauss(0, 1.2))) % moods for _ in range(players)])
    return rows
