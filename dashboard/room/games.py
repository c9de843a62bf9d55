"""The games that can be played in a room."""

from core.rules import GameKind
from dashboard.room.feeling import Feeling
from dashboard.room.game import AnyGame

GAMES: dict[GameKind, AnyGame] = {"feeling": Feeling()}
