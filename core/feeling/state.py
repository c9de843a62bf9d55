"""A game at one table, as it stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec

from core.engine.rules import PlayerId, ranks
from core.feeling.roles import Roles, Step, left_of, recast, roles_for
from core.feeling.scoring import Score
from core.packs.deck import CardId
from core.packs.dial import Dial

PAIR = 2
MIN_SEATS = 3
MAX_SEATS = 8
MAX_CLASS_SEATS = 61
DEFAULT_TARGET = 20
MOST = {"target": 999, "turns_each": 20, "minutes": 240}  # by the fields of `Ending`

Scoring = Literal["each", "shared", "none"]
Members = dict[PlayerId, tuple[PlayerId, ...]]  # by team; empty unless the seats are teams
Page = Literal["guesses", "question", "help"]  # of a reveal, alike on all of a table's screens
Undoable = Literal[
    "turn", "card", "protagonist", "step", "dial", "count", "reveal", "void", "correction",
    "joining", "leaving", "deck", "pace", "ending", "playing_on",
]  # fmt: skip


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
    pair: bool = False
    chosen_cards: tuple[CardId, ...] = ()  # to deal from, in place of the whole deck
    in_order: bool = False  # they are dealt as they stand, as a lesson's are

    @property
    def min_seats(self) -> int:
        return PAIR if self.pair else MIN_SEATS

    @property
    def max_seats(self) -> int:
        return PAIR if self.pair else MAX_CLASS_SEATS if self.whole_class else MAX_SEATS

    def first_step(self, card: CardId | None) -> Step:
        """A card on the screen needs no drawing, and in a pair one partner does all the rest."""
        return Step.STORY if self.pair else Step.CARD if card is None else Step.CHARACTER


class Turn(msgspec.Struct, frozen=True):
    """One story. Once closed, it is the record of who did what, and when."""

    number: int
    deal: int  # new whenever the dials start afresh, so that late commands can be told
    roles: Roles
    players: tuple[PlayerId, ...]
    card: CardId | None  # None with physical cards
    at: float  # when the step began; for a closed turn, when it closed
    step: Step = Step.CARD
    character: int | None = None  # which of the card's two people the protagonist is
    dials: dict[PlayerId, int | None] = msgspec.field(default_factory=dict)
    begun: bool = False  # someone has done their step, or set a dial
    reveal_due: bool = False  # a dial came in during a pause
    voided: bool = False  # by the host, or because the protagonist left
    scores: tuple[Score, ...] = ()  # empty until the reveal, and for a void turn
    members: Members = msgspec.field(default_factory=dict)  # as they were when it closed
    hands: tuple[int, ...] = ()  # by mood, of the guesses counted in a show of hands
    dealt_before: tuple[int, ...] = ()  # its deals with another card or protagonist

    @property
    def closed(self) -> bool:
        return self.step is Step.REVEAL

    @property
    def deals(self) -> tuple[int, ...]:
        return (*self.dealt_before, self.deal)

    @property
    def protagonist(self) -> PlayerId:
        return self.roles.protagonist

    @property
    def all_in(self) -> bool:
        return self.dials.keys() >= set(self.players)

    @property
    def mood(self) -> int | None:
        """The protagonist's mood, once the turn has been scored."""
        return self.dials[self.protagonist] if self.scores else None

    def people(self, seat: PlayerId) -> tuple[PlayerId, ...]:
        """List whom a seat stood for in this turn: its player, or its team's members."""
        return self.members.get(seat, (seat,))


def turns_had(turns: Iterable[Turn]) -> Counter[PlayerId]:
    """Count each person's turns as the protagonist, void ones too. It decides who is due."""
    return Counter(person for turn in turns for person in turn.people(turn.protagonist))


class Clock(msgspec.Struct, frozen=True):
    """The host's hold on time. Undo leaves it alone."""

    deadline: float | None = None
    paused_at: float | None = None
    last_turn: bool = False

    def seconds_left(self, now: float) -> float | None:
        if self.deadline is None:
            return None
        return max(0.0, self.deadline - (now if self.paused_at is None else self.paused_at))


class Moves(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a table knows of those who changed table. Undo leaves it alone."""

    went_to: dict[PlayerId, int] = msgspec.field(default_factory=dict)  # the other game's id
    points: dict[PlayerId, int] = msgspec.field(default_factory=dict)  # brought from other tables
    turns: dict[PlayerId, int] = msgspec.field(default_factory=dict)  # had there as protagonist


class Marks(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a table knows of its group's people, there or not. Undo leaves it alone."""

    guesses_only: tuple[PlayerId, ...] = ()  # no view holds these
    adults: tuple[PlayerId, ...] = ()

    def may_be_called(self, players: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
        """Pick those who take roles. Where nobody would, all do."""
        return tuple(each for each in players if each not in self.guesses_only) or tuple(players)

    def roles_for(self, protagonist: PlayerId, players: Sequence[PlayerId]) -> Roles:
        return roles_for(protagonist, self._cast_with(protagonist, players))

    def recast(self, roles: Roles, players: Sequence[PlayerId], step: Step) -> Roles:
        return recast(roles, self._cast_with(roles.protagonist, players), step)

    def _cast_with(self, protagonist: PlayerId, players: Sequence[PlayerId]) -> list[PlayerId]:
        return [each for each in players if each == protagonist or each not in self.guesses_only]


class Roll(msgspec.Struct, frozen=True):
    """Who sat at a table when a sitting began."""

    at: float
    present: tuple[PlayerId, ...]
    members: Members


class Game(msgspec.Struct, frozen=True):
    setup: Setup
    seats: tuple[PlayerId, ...]  # everyone who ever sat here
    present: tuple[PlayerId, ...]  # in seat order
    deck: tuple[CardId, ...]  # empty with physical cards
    turn: Turn
    totals: dict[PlayerId, int]  # won at this table
    past: tuple[Turn, ...] = ()
    seen: frozenset[CardId] = frozenset()  # drawn since the last reshuffle
    put_back: CardId | None = None  # by undoing a new turn, so that it is dealt again
    clock: Clock = Clock()
    ended: Literal["goal", "host"] | None = None
    version: int = 0  # events so far
    clock_set_at: float = 0
    went_on_at: float = 0  # after the latest pause
    gathering: bool = False  # it began paused for people to join, and has not been started
    straight_to_dials: bool = False
    plays_on: bool = False  # past the target, until everyone has been the protagonist
    page: Page = "guesses"
    members: Members = msgspec.field(default_factory=dict)
    earlier_turns: dict[PlayerId, int] = msgspec.field(default_factory=dict)  # in other sessions
    moves: Moves = Moves()
    marks: Marks = Marks()
    rolls: tuple[Roll, ...] = ()  # at the start, and each time that it went on after a long rest
    at_the_end: tuple[PlayerId, ...] = ()  # who was present; leaving afterwards loses no win
    earlier: tuple["Game", ...] = ()  # what undo returns to, latest last
    latest: Undoable | None = None  # what led here from the last of `earlier`

    @property
    def played(self) -> tuple[Turn, ...]:
        """The closed turns, void ones included."""
        return (*self.past, self.turn) if self.turn.closed else self.past

    @property
    def may_be_called(self) -> tuple[PlayerId, ...]:
        return self.marks.may_be_called(self.present)

    @property
    def active_at(self) -> float:
        return max(self.turn.at, self.clock_set_at)

    @property
    def short_of_players(self) -> bool:
        return len(self.present if self.turn.closed else self.turn.players) < self.setup.min_seats

    @property
    def ending(self) -> Ending:
        return Ending(turns_each=1) if self.plays_on else self.setup.ending

    @property
    def may_play_on(self) -> bool:
        """Whether the target has ended a game night before everyone was the protagonist."""
        was_won = self.turn.closed and self.target_reached and self.ended != "host"
        may_go_on = was_won and not (self.setup.classroom or self.short_of_players)
        return may_go_on and not self.turns_offered().keys() >= set(self.may_be_called)

    @property
    def target_reached(self) -> bool:
        target = self.ending.target
        return target is not None and any(points >= target for points in self.points.values())

    @property
    def points(self) -> dict[PlayerId, int]:
        """Each player's points, with those that they brought.

        One who has moved on has taken theirs along, unless the game had ended with them in it.
        """
        moves, gone = self.moves, self.gone
        return {
            player: total + moves.points.get(player, 0)
            for player, total in self.totals.items()
            if not (player in moves.went_to and player in gone)
        }

    @property
    def shared_points(self) -> int:
        """The sum of all points won at this table, with those of hands that were counted."""
        scores = (score for turn in self.played if turn.hands for score in turn.scores)
        return sum(self.totals.values()) + sum(s.points for s in scores if s.player is None)

    @property
    def gone(self) -> frozenset[PlayerId]:
        return frozenset(self.seats).difference(self.at_the_end if self.ended else self.present)

    def first_step(self, card: CardId | None) -> Step:
        return Step.DIALS if self.straight_to_dials else self.setup.first_step(card)

    def turns_offered(self) -> Counter[PlayerId]:
        """Count each seat's turns in this game, and at the tables that it came from."""
        return Counter(turn.protagonist for turn in self.played) + Counter(self.moves.turns)

    def is_finished(self, now: float) -> bool:
        """Whether the latest closed turn is the last."""
        if self.target_reached or self.clock.last_turn or self.clock.seconds_left(now) == 0:
            return True
        turns_each = self.ending.turns_each
        if turns_each is None or not self.present:
            return False
        offered = self.turns_offered()
        return all(offered[player] >= turns_each for player in self.may_be_called)

    def due_first(self) -> list[PlayerId]:
        """Order those present by their turns in this game, then in the group's other sessions."""
        offered = self.turns_offered()
        return sorted(self.may_be_called, key=lambda p: (offered[p], self.earlier_turns.get(p, 0)))

    def next_protagonist(self) -> PlayerId:
        if self.setup.whole_class and self.present:
            return self.due_first()[0]
        # Where all are owed their turns, one who was away is not kept waiting by second helpings.
        owed = self.ending.turns_each or 0
        offered = self.turns_offered() if owed or self.moves.turns else Counter()
        here = self.may_be_called
        due = [player for player in here if offered[player] < owed]
        if self.moves.turns and not owed:  # nor by one who comes from a turn at another table
            most = max((offered[player] for player in here), default=0)
            due = [p for p in here if offered[p] < most or not self.moves.turns.get(p)]
        return left_of(self.turn.protagonist, self.seats, due or here)

    def ranks(self) -> dict[PlayerId, int]:
        """Rank by points, with those who have gone after all the others."""
        gone = self.gone
        return ranks({player: (player in gone, -total) for player, total in self.points.items()})


UNSTARTED = Game(Setup(Dial("", ())), (), (), (), Turn(0, 0, Roles(0, 0, 0, 0), (), None, 0), {})
