"""Random games with passes, joins, leaves, corrections and undo. For 2,000 of them:

GAMES=2000 pytest tests/core/feeling/test_random_games.py
"""

import os
from collections import Counter
from random import Random

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling.roles import NOBODY
from core.feeling.rules import RULES
from core.feeling.state import Ending, Setup
from core.feeling.views import view
from core.packs.built_in import built_in_dials
from tests.support.games import next_turn

GAMES = int(os.environ.get("GAMES", "75"))

players = st.integers(1, 9)
moods = st.none() | st.integers(0, 7)
endings = st.sampled_from([Ending(), Ending(target=20), Ending(turns_each=2), Ending(minutes=9)])


class RandomGame(RuleBasedStateMachine):
    @initialize(seats=st.integers(0, 8), dial=st.sampled_from(["8", "12", "16"]), ending=endings)
    def start(self, seats, dial, ending):
        self.game, self.log, self.random = RULES.initial, [], Random(seats)
        setup = Setup(built_in_dials()[dial], ending)
        seated, first = tuple(range(1, seats + 1)), 1 if seats else NOBODY
        assert self.do(c.Start(setup, seated, first, ("a", "b", "c"), gathering=seats < 3))

    @property
    def now(self):
        return 20.0 * len(self.log)

    def do(self, command):
        try:
            self.game, events = RULES.play(self.game, command, Moment(self.now, self.random))
        except Refusal:
            return False
        self.log += [msgspec.json.encode(event) for event in events]
        return bool(events)

    @rule(chosen=st.lists(moods, min_size=8, max_size=8))
    def play_a_turn(self, chosen):
        self.do(next_turn(self.game, self.now))
        dials = dict(zip(self.game.turn.players, chosen, strict=False))
        can_play = view(self.game, HOST).status == "playing" and not self.game.turn.closed
        assert self.do(c.Reveal(self.game.turn.deal, dials)) == can_play

    @rule()
    def press_start(self):
        self.do(c.Pause(False))

    @rule(finish=st.booleans())
    def press_next(self, finish):
        self.do(c.NextTurn(self.game.turn.deal, finish))

    @rule()
    def reveal(self):
        self.do(c.Reveal(self.game.turn.deal))

    @rule(kind=st.sampled_from([c.FinishStep, c.SwapCard, c.VoidTurn]))
    def press_in_a_step(self, kind):
        self.do(kind(self.game.turn.deal, self.game.turn.step))

    @rule(straight=st.booleans())
    def set_the_pace(self, straight):
        self.do(c.SetPace(straight))

    @rule(player=players, mood=moods)
    def set_a_dial(self, player, mood):
        self.do(c.SetDials(self.game.turn.deal, {player: mood}))

    @rule(player=players, kind=st.sampled_from([c.Join, c.Leave]))
    def come_or_go(self, player, kind):
        self.do(kind(player))

    @rule(turn=st.integers(1, 6), player=players, mood=moods)
    def correct(self, turn, player, mood):
        self.do(c.CorrectDial(turn, player, mood))

    @precondition(lambda self: self.game.earlier)
    @rule()
    def undo(self):
        assert self.do(c.Undo(self.game.version))

    @rule(player=players, kind=st.sampled_from([c.Join, c.Leave]))
    def undo_restores_everything(self, player, kind):
        before = self.game
        if self.do(kind(player)):
            self.do(c.Undo(self.game.version))
            assert replace(self.game, version=before.version) == before

    @invariant()
    def totals_are_the_sum_of_the_turns(self):
        summed = Counter()
        for turn in self.game.played:
            summed.update({score.player: score.points for score in turn.scores})
        assert summed == Counter(self.game.totals)

    @invariant()
    def an_open_turn_is_played_by_people_who_are_here(self):
        turn = self.game.turn
        assert turn.number == len(self.game.past) + 1
        if not turn.closed:
            assert set(turn.dials) <= set(turn.players) <= set(self.game.present)
            assert turn.protagonist in turn.players or not self.game.present
            assert self.game.short_of_players == (len(self.game.present) < 3)

    def teardown(self):
        if hasattr(self, "log"):
            stored = (msgspec.json.decode(body, type=RULES.event_type) for body in self.log)
            assert RULES.replay(stored) == self.game


TestRandomGame = RandomGame.TestCase
TestRandomGame.settings = settings(max_examples=GAMES, stateful_step_count=60)
