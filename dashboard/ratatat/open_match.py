"""The match on screen, as this run found it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.ratatat import hosting
from core.ratatat.commands import HostCommand
from core.ratatat.match import RULES
from core.ratatat.state import Match
from core.store.rooms import erased_among, find_room
from core.store.sessions import Session, SessionId, enrolled, get_session
from dashboard.shell.context import names_in, store
from dashboard.shell.feedback import refusals_noted


@dataclass(frozen=True)
class OpenMatch:
    session: Session
    state: Match
    names: Mapping[PlayerId, str]
    erased: frozenset[PlayerId]
    room_is_open: bool

    @classmethod
    def load(cls, session_id: SessionId) -> "OpenMatch":
        with store().read() as db:
            session = get_session(db, session_id)
            erased = erased_among(db, enrolled(db, session_id))
            room = find_room(db, session_id)
        if session.kind != RULES.kind:
            raise Refusal("store.no_such_game")
        state = store().game(RULES, session.games[0])
        return cls(session, state, names_in(session_id), erased, bool(room and room.open))

    @property
    def on_devices(self) -> bool:
        return self.room_is_open or self.state.in_play is not None

    def send(self, command: HostCommand) -> None:
        store().run(hosting.send, self.session, command)

    def press(self, command: HostCommand) -> None:
        """Send a command from a button's callback, and note any refusal."""
        with refusals_noted(self.names):
            self.send(command)

    def listed(self, players: Iterable[PlayerId]) -> str:
        return ", ".join(self.names[player] for player in players)
