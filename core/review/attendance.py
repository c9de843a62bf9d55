"""Who was there: by the turns that were played, as a seat alone may be that of someone absent."""

from collections.abc import Iterable
from datetime import date

from core.engine.rules import PlayerId
from core.feeling.state import Game, Members, Turn
from core.store.sessions import Session

Seats = dict[PlayerId, PlayerId]  # each person with their seat: their own, or a team's


def seats_in(turns: Iterable[Turn]) -> Seats:
    return {person: seat for turn in turns for seat in turn.players for person in turn.people(seat)}


def seats_now(game: Game) -> Seats:
    gone = game.gone
    return _seats((seat for seat in game.seats if seat not in gone), game.members)


def seats_on_idle_days(game: Game, session: Session) -> dict[date, Seats]:
    """Find who sat at a table on each day on which no turn of it was entered."""
    by_day = {
        session.day_of(roll.at): _seats((s for s in roll.present if s in game.seats), roll.members)
        for roll in game.rolls[:-1]
    }
    by_day[session.day_of(game.rolls[-1].at)] = seats_now(game)
    for turn in game.played:
        by_day.pop(session.day_of(turn.at), None)
        if not by_day:
            break
    return by_day


def _seats(seats: Iterable[PlayerId], members: Members) -> Seats:
    return {person: seat for seat in seats for person in members.get(seat, (seat,))}
