"""The games that can be played in a room."""

from core.rules import GameKind
from dashboard.room.feeling import Feeling
from dashboard.room.game import AnyGame
from dashboard.room.ratatat import RatATat

GAMES: dict[GameKind, AnyGame] = {"feeling": Feeling(), "rat-a-tat-cat": RatATat()}
