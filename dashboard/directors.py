"""How each game is put on the stage."""

from core.game_list import FEELING, RATATAT
from dashboard.feeling.stage.director import FeelingDirector, HowToPlay
from dashboard.mornings.stage import MorningDirector
from dashboard.ratatat.stage import RatATatDirector
from dashboard.stage.theatre import MORNING, Directors

DIRECTORS: Directors = {
    FEELING: FeelingDirector(),
    RATATAT: RatATatDirector(),
    MORNING: MorningDirector(),
    None: HowToPlay(),
}
