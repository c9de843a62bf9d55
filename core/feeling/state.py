"""A game at one table, as it stands."""

from collections import Counter
from typing import Literal

import msgspec

from core.feeling.deck import CardId
from core.feeling.dial import Dial
from core.feeling.roles import Roles, Step, left_of, roles_for
from core.feeling.scoring import Score
from core.rules import PlayerId, ranks

MIN_SEATS = 3
MAX_SEATS = 8
MAX_CLASS_SEATS = 61
DEFAULT_TARGET = 20

Scoring = Literal["each", "shared", "none"]


class Ending(msgspec.Struct, frozen=True, omit_defaults=True):
    """When a game ends. With nothing set, it is when the host says."""

    target: int | None = None
    turns_each: int | None = None
    minutes: int | None = None


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    dial: Dial  # a copy, so that editing a dial never changes a played game
    ending: Ending = Ending(target=DEFAULT_TARGET)
    scoring: Scoring = "each"
    classroom: bool = False  # prompts suggest made-up characters
    whole_class: bool = False

    @property
    def max_seats(self) -> int:
        return MAX_CLASS_SEATS if self.whole_class else MAX_SEATS


class Turn(msgspec.Struct, frozen=True):
    number: int
    deal: int  # new whenever the dials start afresh, so that late commands can be told
    protagonist: PlayerId
    players: tuple[PlayerId, ...]
    card: CardId | None  # None with physical cards
    at: float  # when the step began; for a closed turn, when it closed
    step: Step = Step.CARD
    character: int | None = None  # which of the card's two people the protagonist is
    dials: dict[PlayerId, int | None] = msgspec.field(default_factory=dict)
    voided: bool = False  # by the host, or because the protagonist left
    scores: tuple[Score, ...] = ()  # empty until the reveal, and for a void turn

    @property
    def closed(self) -> bool:
        return self.step is Step.REVEAL

    @property
    def roles(self) -> Roles:
        return roles_for(self.protagonist, self.players)

    @property
    def mood(self) -> int | None:
        """The protagonist's mood, once the turn has been scored."""
        return self.dials[self.protagonist] if self.scores else None


class Clock(msgspec.Struct, frozen=True):
    """The host's hold on time. Undo leaves it alone."""

    deadline: float | None = None
    paused_at: float | None = None
    last_turn: bool = False

    def seconds_left(self, now: float) -> float | None:
        if self.deadline is None:
            return None
        return max(0.0, self.deadline - (now if self.paused_at is None else self.paused_at))


class Game(msgspec.Struct, frozen=True):
    setup: Setup
    seats: tuple[PlayerId, ...]  # everyone who ever sat here
    present: tuple[PlayerId, ...]  # in seat order
    deck: tuple[CardId, ...]  # empty with physical cards
    turn: Turn
    totals: dict[PlayerId, int]
    past: tuple[Turn, ...] = ()
    seen: frozenset[CardId] = frozenset()  # drawn since the last reshuffle
    clock: Clock = Clock()
    ended: Literal["goal", "host"] | None = None
    version: int = 0  # events so far
    clock_set_at: float = 0
    earlier: tuple["Game", ...] = ()  # what undo returns to, latest last

    @property
    def played(self) -> tuple[Turn, ...]:
        """The closed turns, void ones included."""
        return (*self.past, self.turn) if self.turn.closed else self.past

    @property
    def active_at(self) -> float:
        return max(self.turn.at, self.clock_set_at)

    @property
    def short_of_players(self) -> bool:
        return len(self.present if self.turn.closed else self.turn.players) < MIN_SEATS

    @property
    def target_reached(self) -> bool:
        target = self.setup.ending.target
        return target is not None and max(self.totals.values()) >= target

    def turns_offered(self) -> Counter[PlayerId]:
        return Counter(turn.protagonist for turn in self.played)

    def is_finished(self, now: float) -> bool:
        """Whether the latest closed turn is the last."""
        if self.target_reached or self.clock.last_turn or self.clock.seconds_left(now) == 0:
            return True
        turns_each = self.setup.ending.turns_each
        if turns_each is None or not self.present:
            return False
        offered = self.turns_offered()
        return all(offered[player] >= turns_each for player in self.present)

    def next_protagonist(self) -> PlayerId:
        if self.setup.whole_class and self.present:
            # A class is seated in the order in which it is due, and the host may pick out of turn.
            return min(self.present, key=self.turns_offered().__getitem__)
        return left_of(self.turn.protagonist, self.seats, self.present)

    def ranks(self) -> dict[PlayerId, int]:
        return ranks({player: (-total,) for player, total in self.totals.items()})


UNSTARTED = Game(Setup(Dial("", ())), (), (), (), Turn(0, 0, 0, (), None, 0), {})
