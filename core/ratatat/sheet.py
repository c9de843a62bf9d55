"""The score sheet. Only hands are kept: totals, ranks and who is out follow from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import msgspec

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId, ranks
from core.ratatat.cards import Hand, check_hands, points

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_LIMIT = 9999
USUAL_ROUNDS = 5

EndingKind = Literal["rounds", "minutes", "out_at"]


class Ending(msgspec.Struct, frozen=True):
    kind: EndingKind
    limit: int


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One round as it was written down."""

    hands: dict[PlayerId, Hand]
    knocker: PlayerId | None = None
    seconds: float = 0  # on the match's clock


@dataclass(frozen=True)
class Line:
    """One round, scored."""

    number: int
    entry: Entry
    players: tuple[PlayerId, ...]  # who was in; any other hand in the entry does not count
    points: Mapping[PlayerId, int]
    totals: Mapping[PlayerId, int]
    away: tuple[PlayerId, ...] = ()  # they came later, or came back

    @property
    def held(self) -> dict[PlayerId, int]:
        """The points of the hands that were written down. Those `away` took the highest."""
        return {player: hand for player, hand in self.points.items() if player in self.entry.hands}

    @property
    def missing(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.players if player not in self.points)

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        if self.missing:
            return ()
        held = self.held
        return tuple(player for player, hand in held.items() if hand == min(held.values()))


@dataclass(frozen=True)
class ScoreSheet:
    players: tuple[PlayerId, ...] = ()  # in seat order; the first deals first
    ending: Ending = field(default_factory=lambda: Ending("rounds", 1))
    entries: tuple[Entry, ...] = ()
    left: Mapping[PlayerId, int] = field(default_factory=dict)  # after how many rounds
    stopped: bool = False  # by the host, before its ending
    missed: frozenset[tuple[int, PlayerId]] = frozenset()  # who was away in which round
    reseated_after: int = 0  # so many rounds, and then the first seat dealt
    given: Mapping[PlayerId, int] = field(default_factory=dict)  # totals, with no rounds known

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        lines = []
        totals = dict.fromkeys(self.players, 0)
        for index, entry in enumerate(self.entries):
            players = self._still_in(totals, index)
            scored = {each: points(entry.hands[each]) for each in players if each in entry.hands}
            away = tuple(each for each in players if (index + 1, each) in self.missed)
            scored = dict.fromkeys(away, max(scored.values(), default=0)) | scored
            scored = {each: scored[each] for each in players if each in scored}
            totals = {player: total + scored.get(player, 0) for player, total in totals.items()}
            lines.append(Line(index + 1, entry, players, scored, totals, away))
        return tuple(lines)

    @property
    def totals(self) -> Mapping[PlayerId, int]:
        if self.lines:
            return self.lines[-1].totals
        return {player: self.given.get(player, 0) for player in self.players}

    @cached_property
    def playing(self) -> tuple[PlayerId, ...]:
        """Who takes part in the next round."""
        return self._still_in(self.totals, len(self.entries))

    @property
    def out(self) -> tuple[PlayerId, ...]:
        return tuple(player for player, total in self.totals.items() if self._is_out(total))

    @property
    def is_too_late_to_join(self) -> bool:
        """Whether the rounds that a latecomer has missed would put them out."""
        return self._is_out(sum(max(line.points.values(), default=0) for line in self.lines))

    @property
    def incomplete(self) -> Line | None:
        """The first round that lacks a hand, because a correction has brought a player back in."""
        return next((line for line in self.lines if line.missing), None)

    @property
    def dealer(self) -> PlayerId | None:
        """Who deals the next round."""
        seat = -1
        dealt_to = (
            set(each.players) - set(each.away) for each in self.lines[self.reseated_after :]
        )
        for players in (*filter(None, dealt_to), self.playing):
            seats = sorted(map(self.players.index, players))
            if not seats:
                return None
            seat = next((later for later in seats if later > seat), seats[0])
        return self.players[seat]

    @cached_property
    def is_over(self) -> bool:
        if not self.players or self.incomplete:
            return False
        if self.stopped or len(self.playing) < MIN_PLAYERS:
            return True
        if self.ending.kind == "minutes":
            return any(entry.seconds >= self.ending.limit * 60 for entry in self.entries)
        return self.ending.kind == "rounds" and len(self.entries) >= self.ending.limit

    @property
    def may_extend(self) -> bool:
        """Whether one more round can follow the end. Going out leaves too few for that."""
        has_players = len(self.playing) >= MIN_PLAYERS and self.ending.kind != "out_at"
        return self.is_over and bool(self.entries) and has_players

    @property
    def ranks(self) -> dict[PlayerId, int]:
        """Rank those still in, then those out, then those who left; longest lasting first."""
        return ranks(
            {
                player: (
                    player in self.left,
                    player not in self.playing,
                    -sum(player in line.players for line in self.lines),
                    total,
                )
                for player, total in self.totals.items()
            }
        )

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        if not (self.is_over and (self.entries or self.given)):
            return ()
        return tuple(player for player, rank in self.ranks.items() if rank == 1)

    def renumbered(self, new: Mapping[PlayerId, PlayerId]) -> "ScoreSheet":
        """Give the same sheet with some players under other ids."""

        def of(player: PlayerId) -> PlayerId:
            return new.get(player, player)

        def entry(old: Entry) -> Entry:
            hands = {of(player): hand for player, hand in old.hands.items()}
            return Entry(hands, old.knocker and of(old.knocker), old.seconds)

        if new.keys().isdisjoint(self.players):
            return self
        return replace(
            self,
            players=tuple(map(of, self.players)),
            entries=tuple(map(entry, self.entries)),
            left={of(player): played for player, played in self.left.items()},
            missed=frozenset((number, of(player)) for number, player in self.missed),
            given={of(player): total for player, total in self.given.items()},
        )

    def _still_in(self, totals: Mapping[PlayerId, int], played: int) -> tuple[PlayerId, ...]:
        return tuple(
            player
            for player in self.players
            if not self._is_out(totals[player]) and self.left.get(player, played + 1) > played
        )

    def _is_out(self, total: int) -> bool:
        return self.ending.kind == "out_at" and total >= self.ending.limit


def blank_sheet(players: Sequence[PlayerId], ending: Ending) -> ScoreSheet:
    if not MIN_PLAYERS <= len(set(players)) == len(players) <= MAX_PLAYERS:
        raise Refusal("ratatat.player_count", count=len(set(players)))
    if not 1 <= ending.limit <= MAX_LIMIT:
        raise Refusal("ratatat.bad_limit", limit=ending.limit, most=MAX_LIMIT)
    return ScoreSheet(tuple(players), ending)


def check_entry(sheet: ScoreSheet, entry: Entry, players: Collection[PlayerId]) -> None:
    """Refuse a round that lacks a hand for one of `players`, or that cannot have been played."""
    if not {*entry.hands, entry.knocker} <= {*sheet.players, None}:
        raise Refusal("ratatat.not_seated")
    check_hands(entry.hands)
    for player in players:
        if player not in entry.hands:
            raise Refusal("ratatat.missing_hand", player=player)
