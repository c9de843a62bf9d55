"""A session in play: what the host does across its tables."""

from collections.abc import Collection

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.feeling.state import Game
from core.lesson.seating import clashes
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.door import Order
from core.store.groups import pairs_kept_apart
from core.store.log import GameId
from core.store.players import add_players, check_not_erased
from core.store.sessions import SessionId, enrol, enrolled, get_session
from core.store.store import Store


class Lesson:
    def __init__(self, store: Store, session_id: SessionId) -> None:
        self.store = store
        with store.read() as db:
            self.session = get_session(db, session_id)
            group = self.session.group_id
            self._apart = [] if group is None else pairs_kept_apart(db, group)
        if self.session.kind != "feeling":
            raise Refusal("store.no_such_game")

    def tables(self) -> dict[GameId, Game]:
        return {game: self.store.door.state(RULES, game) for game in self.session.games}

    def in_play(self) -> dict[GameId, Game]:
        return {game_id: game for game_id, game in self.tables().items() if not game.ended}

    def table_of(self, player: PlayerId) -> GameId | None:
        return next((id_ for id_, game in self.tables().items() if player in game.present), None)

    def teams(self) -> dict[PlayerId, list[PlayerId]]:
        """Each team's members, when playing in teams. A team with none is not waited for."""
        if self.session.way != "teams":
            return {}
        with self.store.read() as db:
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

    def clashes_with(self, player: PlayerId, others: Collection[PlayerId]) -> bool:
        return any(player in pair for pair in clashes([[player, *others]], self._apart))

    def tell_all(self, command: c.Command) -> None:
        with self.store.write_lock:
            self.store.door.send_together([Order(RULES, game, command) for game in self.in_play()])

    def seat_new(self, name: str, table: GameId | None = None) -> PlayerId:
        """Seat someone who is on no list. If that is refused, their name is not kept."""
        with self.store.write_lock:
            if self.session.way != "teams":
                table = table or self._best_table(None)
                self._check_room(table)
            with self.store.write() as db:
                [player] = add_players(db, [name])
            self.seat(player, table)
        return player

    def seat(self, player: PlayerId, place: GameId | PlayerId | None = None) -> None:
        """Seat a latecomer or move someone, at the table or team given or else the best one."""
        with self.store.write_lock:
            with self.store.read() as db:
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
        with self.store.write_lock:
            if self._needs_a_team(player):
                self._change_team(player, None)
            elif (table := self.table_of(player)) is not None:
                self._reseat([(table, c.Leave(player))])

    def _best_table(self, player: PlayerId | None) -> GameId:
        """Their old table if they had one, else the smallest where they may sit in company."""
        tables = self.in_play()
        if not tables:
            raise Refusal("game.over")

        def drawbacks(table: GameId) -> tuple[bool, bool, bool, bool, int]:
            game = tables[table]
            full = len(game.present) >= game.setup.max_seats
            clash = player is not None and self.clashes_with(player, game.present)
            return full, clash, player not in game.seats, not game.present, len(game.present)

        return min(tables, key=drawbacks)

    def _needs_a_team(self, player: PlayerId) -> bool:
        return self.session.way == "teams" and player not in self.teams()

    def _best_team(self, player: PlayerId) -> PlayerId:
        teams, seated = self.teams(), self.seated()

        def drawbacks(team: PlayerId) -> tuple[bool, bool, int]:
            members = teams[team]
            removed = bool(members) and team not in seated
            return removed, self.clashes_with(player, members), len(members)

        return min(teams, key=drawbacks)

    def _change_team(self, player: PlayerId, team: PlayerId | None) -> None:
        """A team takes its seat with its first member, and leaves it with its last."""
        moves: list[c.Command] = [] if team is None else [c.Join(team)]
        moves += [
            c.Leave(old) for old, was in self.teams().items() if was == [player] and old != team
        ]
        self._enrol(player, team)
        self._reseat([(table, move) for table in self.in_play() for move in moves])

    def _check_room(self, table: GameId) -> None:
        game = self.in_play().get(table)
        if game is None:
            raise Refusal("game.over")
        if len(game.present) >= game.setup.max_seats:
            raise Refusal("game.table_full", most=game.setup.max_seats)

    def _enrol(self, player: PlayerId, team: PlayerId | None) -> None:
        with self.store.write() as db:
            enrol(db, self.session.id, {player: team})

    def _reseat(self, moves: list[tuple[GameId, c.Command]]) -> None:
        if len(self.session.games) > 1:  # undoing one half would seat someone twice
            moves = [*moves, *((table, c.ForgetUndo()) for table, _ in moves)]
        self.store.door.send_together([Order(RULES, table, command) for table, command in moves])
