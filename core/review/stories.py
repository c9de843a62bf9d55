"""The stories of a history that are most worth talking about."""

from core.feeling.debrief import DEBRIEF_TURNS, DebriefTurn, most_spread
from core.review.history import History


def widest_turns(history: History, limit: int = DEBRIEF_TURNS) -> list[DebriefTurn]:
    """Choose a history's turns whose dials show the most different feelings."""
    return most_spread(
        (
            (each.table.number, each.day, each.dial, each.counted, each.dials)
            for each in history.turns
        ),
        limit,
    )
