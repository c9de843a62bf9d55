"""How each game is drawn in the room."""

from core.game_list import FEELING, RATATAT
from dashboard.feeling.renderer import FeelingRenderer
from dashboard.ratatat.renderer import RatATatRenderer
from dashboard.room.renderer import Renderers

RENDERERS: Renderers = {FEELING: FeelingRenderer(), RATATAT: RatATatRenderer()}
