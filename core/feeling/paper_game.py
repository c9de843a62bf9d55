"""A game that was played on paper, played again from its sheet."""

from collections.abc import Sequence
from random import Random

from core.engine.rules import Moment, PlayerId
from core.feeling import commands as c
from core.feeling.events import Event
from core.feeling.rules import RULES
from core.feeling.state import PAIR, Ending, Game, Setup
from core.packs.dial import Dial


def play_sheet(
    dial: Dial, seats: Sequence[PlayerId], rows: Sequence[Sequence[int | None]], now: float
) -> tuple[Game, list[Event]]:
    """Play a sheet's rows as turns. Every row is scored, so the game has no target."""
    moment = Moment(now, Random())
    setup = Setup(dial, Ending())
    if len(seats) == PAIR:
        setup = Setup(dial, Ending(), "shared", classroom=True, pair=True)
    start = c.Start(setup, tuple(seats), seats[0])
    game, log = RULES.play(RULES.initial, start, moment)

    def do(command: c.Command) -> None:
        nonlocal game
        game, events = RULES.play(game, command, moment)
        log.extend(events)

    for row in rows:
        if game.turn.closed:
            do(c.NextTurn(game.turn.deal, finish=False))
        do(c.Reveal(game.turn.deal, dict(zip(seats, row, strict=True))))
    do(c.End())
    return game, log
