"""One game of Catch My Feeling, played by its rules alone."""

from random import Random

import pytest

from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling.rules import RULES
from core.feeling.state import Setup
from core.packs.built_in import built_in_dials
from tests.support.games import next_turn

DECK = tuple(f"card-{n}" for n in range(64))
NAMES = dict(enumerate(["Ana", "Ben", "Chloé", "Dev", "하람", "Flo"], start=1))


class Table:
    """Players 1, 2, 3… and a clock that the test moves."""

    def __init__(self, seats=5, deck=DECK, **setup):
        self.game, self.now, self._random = RULES.initial, 0, Random(1)
        self.do(c.Start(Setup(built_in_dials()["8"], **setup), tuple(range(1, seats + 1)), 1, deck))

    @property
    def deal(self):
        return self.game.turn.deal

    def do(self, command):
        self.game, _ = RULES.play(self.game, command, Moment(self.now, self._random))
        return self.game

    def refusal(self, command):
        with pytest.raises(Refusal) as refused:
            self.do(command)
        return refused.value.code

    def reach(self, step):
        while self.game.turn.step < step:
            self.do(c.FinishStep(self.deal, self.game.turn.step))

    def reveal(self, *moods):
        return self.do(c.Reveal(self.deal, dict(zip(self.game.turn.players, moods, strict=True))))

    def next(self):
        return self.do(next_turn(self.game, self.now))

    def play(self, *moods):
        self.reveal(*moods)
        return self.next()

    def undo(self):
        return self.do(c.Undo(self.game.version))
