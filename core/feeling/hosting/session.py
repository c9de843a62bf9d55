"""A session of Catch My Feeling as it stands: its tables, its teams and who is here."""

from collections.abc import Collection
from functools import cached_property

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.hosting.seating import Pairs, clashes
from core.feeling.rules import RULES
from core.feeling.state import Game
from core.language import ENGLISH
from core.store.groups import pairs_kept_apart, pupils
from core.store.log import GameId
from core.store.people import with_merged
from core.store.players import full_name, people_among, session_names
from core.store.sessions import Session, SessionId, enrolled, get_session
from core.store.table_groups import own_tables
from core.store.unit_of_work import Reader, sound_games


class HostedSession:
    """Answers questions about a session, each time afresh. `actions.py` changes it."""

    def __init__(self, reader: Reader, session: Session | SessionId) -> None:
        self.reader = reader
        if not isinstance(session, Session):
            with reader.read() as db:
                session = get_session(db, session)
        self.session = session
        if self.session.kind != RULES.kind:
            raise Refusal("store.no_such_game")

    def tables(self) -> dict[GameId, Game]:
        return sound_games(self.reader, RULES, self.session.games)

    def in_play(self) -> dict[GameId, Game]:
        return {game_id: game for game_id, game in self.tables().items() if not game.ended}

    def table_of(self, player: PlayerId) -> GameId | None:
        return next((id_ for id_, game in self.tables().items() if player in game.present), None)

    def teams(self) -> dict[PlayerId, list[PlayerId]]:
        """Each team's members, when playing in teams. A team with none is not waited for."""
        games = self.tables().values() if self.session.way == "teams" else ()
        return {team: list(members) for game in games for team, members in game.members.items()}

    def seated(self) -> set[PlayerId]:
        """The people, or else the teams, that hold a seat now."""
        return {player for game in self.tables().values() for player in game.present}

    def here(self) -> set[PlayerId]:
        """The people, never the teams, who are taking part now."""
        teams = self.teams()
        return {player for seat in self.seated() for player in teams.get(seat, [seat])}

    def away(self) -> list[PlayerId]:
        """List who could be seated: those who have left, and the rest of the group."""
        with self.reader.read() as db:
            group = self.session.group_id
            known = [*(pupils(db, group) if group else ())]
            known += people_among(db, enrolled(db, self.session.id))
            here = with_merged(db, self.here())
        return [player for player in dict.fromkeys(known) if player not in here]

    def away_under(self, name: str) -> PlayerId | None:
        """Find who is away and goes by this name, so that they come back as themselves."""
        with self.reader.read() as db:
            on_screen = session_names(db, self.session.id, ENGLISH)
            names = {p: (on_screen.get(p, ""), full_name(db, p) or "") for p in self.away()}
        typed = tidy(name).casefold()
        return next((p for p, known in names.items() if typed in map(str.casefold, known)), None)

    def table_group(self, player: PlayerId) -> set[PlayerId]:
        """Find the members of the saved table group that a pupil is in, if there is one."""
        group = self.session.group_id
        with self.reader.read() as db:
            saved = [] if group is None else own_tables(db, group)
        return next((set(each.members) for each in saved if player in each.members), set())

    def clashes_with(self, player: PlayerId, others: Collection[PlayerId]) -> bool:
        return any(player in pair for pair in clashes([[player, *others]], self._apart))

    @cached_property
    def _apart(self) -> Pairs:
        group = self.session.group_id
        with self.reader.read() as db:
            return [] if group is None else pairs_kept_apart(db, group)
