"""A session in play: what the host does across its tables."""

from collections.abc import Collection

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.feeling.state import MIN_SEATS, Game
from core.lesson.seating import clashes
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.door import Order, this_moment
from core.store.groups import pairs_kept_apart
from core.store.library import playable_deck
from core.store.log import GameId
from core.store.players import add_players
from core.store.sessions import SessionId, enrol, enrolled, get_session
from core.store.store import Store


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

    def table_of(self, player: PlayerId) -> GameId | None:
        """Where a player sits now; a table in play goes before one that has finished."""
        tables = [*self.in_play().items(), *self.tables().items()]
        return next((game_id for game_id, game in tables if player in game.present), None)

    def teams(self) -> dict[PlayerId, list[PlayerId]]:
        """Each team's members, when playing in teams."""
        with self._store.read() as db:
            team_of = enrolled(db, self.session.id)
        seats = self.tables()[self.session.games[0]].present
        return {team: [p for p, theirs in team_of.items() if theirs == team] for team in seats}

    def here(self) -> set[PlayerId]:
        """The people, never the teams, who are taking part now."""
        if self.session.way == "teams":
            return {player for members in self.teams().values() for player in members}
        return {player for game in self.tables().values() for player in game.present}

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
            if self.session.way == "teams":
                self._enrol(player, place or self._best_team(player))
                return
            old, new = self.table_of(player), place or self._best_table(player)
            if old == new:
                return
            self._check_room(new)
            self._enrol(player, None)
            moves: list[tuple[GameId, c.Command]] = [(new, c.Join(player))]
            if old is not None and old in self.in_play():
                moves.append((old, c.Leave(player)))
            self._reseat(moves)

    def unseat(self, player: PlayerId) -> None:
        with self._store.write_lock:
            table = self.table_of(player)
            if table is not None and table in self.in_play():
                self._reseat([(table, c.Leave(player))])
            elif self.session.way == "teams":
                self._enrol(player, None)

    def resume(self, here: Collection[PlayerId]) -> None:
        """Go on another day: with those who are here, today's deck and no leftover timer."""
        with self._store.write_lock:
            before = self.here()
            for player in sorted(before - set(here)):
                self.unseat(player)
            for player in sorted(set(here) - before):
                self.seat(player)
            self._fill_short_tables()
            with self._store.read() as db:
                deck = playable_deck(db)
            orders = []
            for game_id, game in self.in_play().items():
                commands: list[c.Command] = [c.Pause(True), c.Pause(False), c.CallLastTurn(False)]
                if game.clock.seconds_left(this_moment().now) == 0:
                    commands.append(c.SetTimer(None))
                if game.deck:
                    commands.append(c.UseDeck(deck))
                orders += [Order(RULES, game_id, command) for command in commands]
            self._store.door.send_together(orders)

    def _fill_short_tables(self) -> None:
        for short in self.in_play():
            while len((tables := self.in_play())[short].present) < MIN_SEATS:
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

    def _best_table(self, player: PlayerId | None) -> GameId:
        """Their old table if they had one, else the smallest where they may sit."""
        tables = self.in_play()
        if not tables:
            raise Refusal("game.over")

        def drawbacks(table: GameId) -> tuple[bool, bool, bool, int]:
            game = tables[table]
            full = len(game.present) >= game.setup.max_seats
            clash = player is not None and self._clashes(player, game.present)
            return full, clash, player not in game.seats, len(game.present)

        return min(tables, key=drawbacks)

    def _best_team(self, player: PlayerId) -> PlayerId:
        teams = self.teams()
        return min(teams, key=lambda team: (self._clashes(player, teams[team]), len(teams[team])))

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
