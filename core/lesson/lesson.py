"""A session in play: what the host does across its tables."""

import time
from collections.abc import Collection

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.feeling.state import MIN_SEATS, Game
from core.lesson.seating import clashes
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.door import Order
from core.store.groups import pairs_kept_apart
from core.store.library import playable_deck
from core.store.log import GameId
from core.store.players import add_players, check_not_erased
from core.store.sessions import SessionId, enrol, enrolled, get_session, list_sessions
from core.store.store import Store

_ANOTHER_LESSON_SECONDS = 3 * 3600


class Lesson:
    def __init__(self, store: Store, session_id: SessionId) -> None:
        self._store = store
        with store.read() as db:
            self.session = get_session(db, session_id)
            group = self.session.group_id
            self._apart = [] if group is None else pairs_kept_apart(db, group)
        if self.session.kind != "feeling":
            raise Refusal("store.no_such_game")

    def tables(self) -> dict[GameId, Game]:
        return {game: self._store.door.state(RULES, game) for game in self.session.games}

    def in_play(self) -> dict[GameId, Game]:
        return {game_id: game for game_id, game in self.tables().items() if not game.ended}

    def has_rested(self, now: float) -> bool:
        """Whether it has lain so long that going on is another lesson."""
        last_active = max((game.active_at for game in self.in_play().values()), default=now)
        return now - last_active > _ANOTHER_LESSON_SECONDS

    def table_of(self, player: PlayerId) -> GameId | None:
        return next((id_ for id_, game in self.tables().items() if player in game.present), None)

    def teams(self) -> dict[PlayerId, list[PlayerId]]:
        """Each team's members, when playing in teams. A team with none is not waited for."""
        if self.session.way != "teams":
            return {}
        with self._store.read() as db:
            team_of = enrolled(db, self.session.id)
        [game] = self.tables().values()
        return {team: [p for p, theirs in team_of.items() if theirs == team] for team in game.seats}

    def seated(self) -> set[PlayerId]:
        """The people, or else the teams, that hold a seat now."""
        return {player for game in self.tables().values() for player in game.present}

    def here(self) -> set[PlayerId]:
        """The people, never the teams, who are taking part now."""
        teams = self.teams()
        return {player for seat in self.seated() for player in teams.get(seat, [seat])}

    def free_seats(self) -> int | None:
        """At the tables in play. A team takes any number."""
        if self.session.way == "teams":
            return None
        return sum(game.setup.max_seats - len(game.present) for game in self.in_play().values())

    def tell_all(self, command: c.Command) -> None:
        with self._store.write_lock:
            self._store.door.send_together([Order(RULES, game, command) for game in self.in_play()])

    def seat_new(self, name: str, table: GameId | None = None) -> PlayerId:
        """Seat someone who is on no list. If that is refused, their name is not kept."""
        with self._store.write_lock:
            if self.session.way != "teams":
                table = table or self._best_table(None)
                self._check_room(table)
            with self._store.write() as db:
                [player] = add_players(db, [name])
            self.seat(player, table)
        return player

    def seat(self, player: PlayerId, place: GameId | PlayerId | None = None) -> None:
        """Seat a latecomer or move someone, at the table or team given or else the best one."""
        with self._store.write_lock:
            with self._store.read() as db:
                check_not_erased(db, player)
            if self._needs_a_team(player):
                self._change_team(player, place or self._best_team(player))
                return
            old, tables = self.table_of(player), self.in_play()
            new = place or (old if old in tables else None) or self._best_table(player)
            if old == new:
                return
            self._check_room(new)
            self._enrol(player, None)
            moves: list[tuple[GameId, c.Command]] = [(new, c.Join(player))]
            if old in tables and tables[old].present == (player,):
                moves.append((old, c.End()))  # or the session would wait for an empty table
            if old is not None:
                moves.append((old, c.Leave(player)))
            self._reseat(moves)

    def unseat(self, player: PlayerId) -> None:
        with self._store.write_lock:
            if self._needs_a_team(player):
                self._change_team(player, None)
            elif (table := self.table_of(player)) is not None:
                self._reseat([(table, c.Leave(player))])

    def resume(self, here: Collection[PlayerId]) -> None:
        """Go on another day: with those who are here, today's deck and no leftover timer."""
        with self._store.write_lock:
            before = self.here()
            absent, back = before - set(here), set(here) - before
            self._check_room_for(back, absent)
            for player in sorted(absent):
                self.unseat(player)
            for player in sorted(back):
                self.seat(player)
            if self.session.way == "teams":
                self._fill_empty_teams()
            else:
                self._fill_short_tables()
                self._merge_short_tables()
            orders = []
            for game_id, game in self.in_play().items():
                commands: list[c.Command] = [c.Pause(True), c.Pause(False), c.CallLastTurn(False)]
                if game.clock.seconds_left(time.time()) == 0:
                    commands.append(c.SetTimer(None))
                orders += [Order(RULES, game_id, command) for command in commands]
            self._store.door.send_together(orders)
            self.follow_library()

    def follow_library(self) -> None:
        """A card that has been left out is dealt no more, and is swapped if it is on the table."""
        with self._store.read() as db:
            deck = playable_deck(db)
        ours = [table for table, game in self.in_play().items() if game.deck]
        self._store.door.send_together([Order(RULES, table, c.UseDeck(deck)) for table in ours])

    def _check_room_for(self, back: set[PlayerId], absent: set[PlayerId]) -> None:
        if (free := self.free_seats()) is not None:
            free += sum(len(absent.intersection(game.present)) for game in self.in_play().values())
            if len(back) > free:
                raise Refusal("lesson.no_room", count=len(back) - free)

    def _fill_short_tables(self) -> None:
        for short in self.in_play():
            while 0 < len((tables := self.in_play())[short].present) < MIN_SEATS:
                spare = [
                    player
                    for game in sorted(tables.values(), key=lambda game: -len(game.present))
                    if len(game.present) > MIN_SEATS
                    for player in reversed(game.present)
                    if player != game.turn.protagonist
                    and not self._clashes(player, tables[short].present)
                ]
                if not spare:
                    break
                self.seat(spare[0], short)

    def _merge_short_tables(self) -> None:
        for short in self.in_play():
            others = self.in_play()
            few = others.pop(short).present
            if not 0 < len(few) < MIN_SEATS:
                continue
            sizes = {
                table: len(game.present)
                for table, game in others.items()
                if 0 < len(game.present) <= game.setup.max_seats - len(few)
                and not any(self._clashes(player, game.present) for player in few)
            }
            for player in few if sizes else ():
                self.seat(player, min(sizes, key=sizes.__getitem__))

    def _fill_empty_teams(self) -> None:
        for team, members in self.teams().items():
            largest = max(self.teams().values(), key=len)
            if not members and len(self.seated()) < MIN_SEATS and len(largest) > 1:
                self._change_team(largest[-1], team)

    def _best_table(self, player: PlayerId | None) -> GameId:
        """Their old table if they had one, else the smallest where they may sit in company."""
        tables = self.in_play()
        if not tables:
            raise Refusal("game.over")

        def drawbacks(table: GameId) -> tuple[bool, bool, bool, bool, int]:
            game = tables[table]
            full = len(game.present) >= game.setup.max_seats
            clash = player is not None and self._clashes(player, game.present)
            return full, clash, player not in game.seats, not game.present, len(game.present)

        return min(tables, key=drawbacks)

    def _needs_a_team(self, player: PlayerId) -> bool:
        return self.session.way == "teams" and player not in self.teams()

    def _best_team(self, player: PlayerId) -> PlayerId:
        teams, seated = self.teams(), self.seated()

        def drawbacks(team: PlayerId) -> tuple[bool, bool, int]:
            members = teams[team]
            removed = bool(members) and team not in seated
            return removed, self._clashes(player, members), len(members)

        return min(teams, key=drawbacks)

    def _change_team(self, player: PlayerId, team: PlayerId | None) -> None:
        """A team takes its seat with its first member, and leaves it with its last."""
        moves: list[c.Command] = [] if team is None else [c.Join(team)]
        moves += [
            c.Leave(old) for old, was in self.teams().items() if was == [player] and old != team
        ]
        self._enrol(player, team)
        self._reseat([(table, move) for table in self.in_play() for move in moves])

    def _clashes(self, player: PlayerId, others: Collection[PlayerId]) -> bool:
        return any(player in pair for pair in clashes([[player, *others]], self._apart))

    def _check_room(self, table: GameId) -> None:
        game = self.in_play().get(table)
        if game is None:
            raise Refusal("game.over")
        if len(game.present) >= game.setup.max_seats:
            raise Refusal("game.table_full", most=game.setup.max_seats)

    def _enrol(self, player: PlayerId, team: PlayerId | None) -> None:
        with self._store.write() as db:
            enrol(db, self.session.id, {player: team})

    def _reseat(self, moves: list[tuple[GameId, c.Command]]) -> None:
        if len(self.session.games) > 1:  # undoing one half would seat someone twice
            moves = [*moves, *((table, c.ForgetUndo()) for table, _ in moves)]
        self._store.door.send_together([Order(RULES, table, command) for table, command in moves])


def follow_library(store: Store) -> None:
    """For the lessons going on now. The others follow when they are resumed."""
    with store.write_lock:
        with store.read() as db:
            unfinished = list_sessions(db, RULES.kind, unfinished=True)
            any_cards = bool(playable_deck(db))
        for session in unfinished if any_cards else ():
            if not (lesson := Lesson(store, session.id)).has_rested(time.time()):
                lesson.follow_library()
