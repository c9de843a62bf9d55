"""Keep a game that was played on paper."""

import time

import sqlalchemy as sa

from core.feeling.dial import Dial
from core.feeling.paper import play_sheet
from core.feeling.rules import RULES
from core.files.feeling_sheet import FeelingSheet
from core.store.log import add_game
from core.store.players import add_players
from core.store.sessions import SessionId, add_session


def save_sheet(db: sa.Connection, sheet: FeelingSheet, dial: Dial) -> SessionId:
    now = time.time()
    players = add_players(db, sheet.players)
    # A sheet may be a class's, and a game night's review says who read whom best.
    session_id = add_session(db, "feeling", players, now, preset="classroom")
    _, log = play_sheet(dial, players, sheet.turns, now)
    add_game(db, session_id, RULES, log)
    return session_id
