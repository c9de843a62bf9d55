"""A match that a test can drive, and decks stacked to order."""

from collections import Counter
from random import Random

from core.engine.audience import HOST, Seat
from core.engine.rules import Moment
from core.ratatat import commands as do
from core.ratatat.cards import DECK
from core.ratatat.match import RULES
from core.ratatat.round import Options
from core.ratatat.sheet import Ending
from core.ratatat.views import view

ANA, BEN, CHLOE, DEV = 11, 22, 33, 44
TEN_ROUNDS = Ending("rounds", 10)
STANDARD = Options()


class Driver:
    def __init__(self, players=(ANA, BEN, CHLOE), ending=TEN_ROUNDS, options=STANDARD, seed=0):
        self.match, self.log, self.now, self.random = RULES.initial, [], 1000.0, Random(seed)
        self.send(do.Start(tuple(players), ending, options))

    @property
    def sheet(self):
        return self.match.sheet

    @property
    def table(self):
        return self.match.table

    def send(self, command):
        self.match, events = RULES.play(self.match, command, Moment(self.now, self.random))
        self.log += events
        return events

    def enter(self, *hands, knocker=None):
        self.send(do.EnterRound(self.match.revision, self._by_seat(hands), knocker))

    def correct(self, number, *hands):
        self.send(do.CorrectRound(self.match.revision, number, self._by_seat(hands)))

    def undo(self):
        self.send(do.Undo(self.match.revision))

    def redo(self):
        self.send(do.Redo(self.match.revision))

    def deal(self, *top):
        """`top` in the order drawn: hands from the dealer's left, the first discard, the pile."""
        chance = self.random
        if top:
            self.random = _Stacked([*(Counter(DECK) - Counter(top)).elements(), *reversed(top)])
        self.send(do.Deal(self.match.step))
        self.random = chance

    def play(self, player, *moves):
        for move in moves:
            self.send(do.Play(self.match.step, player, move))

    def _by_seat(self, hands):
        seated = zip(self.sheet.players, hands, strict=True)
        return {player: hand for player, hand in seated if hand is not None}


class _Stacked:
    def __init__(self, deck):
        assert Counter(deck) == Counter(DECK)
        self.deck = deck

    def sample(self, cards, count):
        return self.deck


def seen_by(match, player):
    """A player's view, or with None the host's."""
    return view(match, HOST if player is None else Seat(player))
