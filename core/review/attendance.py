"""Who was there, by the turns that were played: a seat alone may be that of someone absent."""

from collections.abc import Iterable

from core.feeling.state import Turn
from core.review.history import PlayedTable
from core.rules import PlayerId


def seats_of_people(table: PlayedTable, turns: Iterable[Turn]) -> dict[PlayerId, PlayerId]:
    """Map each person in these turns of a table to their latest seat: their own, or a team's.

    Where a table has no turn at all, those who sit there count.
    """
    if not table.played:
        return dict(table.seated)
    return {person: seat for turn in turns for seat in turn.players for person in turn.people(seat)}
