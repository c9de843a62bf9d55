"""Catch My Feeling, put together for the store."""

from core.engine.rules import Rules
from core.feeling.commands import Command
from core.feeling.decide import decide
from core.feeling.events import Event
from core.feeling.evolve import evolve
from core.feeling.state import UNSTARTED, Game

RULES: Rules[Game, Command, Event] = Rules(
    kind="feeling",
    event_type=Event,
    initial=UNSTARTED,
    decide=decide,
    evolve=evolve,
    is_over=lambda game: game.ended is not None,
)
