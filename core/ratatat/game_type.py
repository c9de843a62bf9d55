"""Rat-a-Tat Cat, as the list of games has it."""

from collections.abc import Mapping, Set

from core.engine.audience import ANYONE_AT_THE_TABLE, Audience, Device, SharedTablet
from core.engine.rules import PlayerId
from core.game_type import GameType
from core.ratatat import commands as do
from core.ratatat import hosting, views
from core.ratatat.events import Event
from core.ratatat.match import RULES
from core.ratatat.paper_game import log_of_totals
from core.ratatat.state import Match
from core.store.sessions import Session
from core.store.unit_of_work import UnitOfWork


class RatATatCat(GameType[Match, do.Command, Event, views.View]):
    name = "ratatat"
    title = "app.tab_ratatat"
    device_commands = do.DeviceCommand
    rules = RULES

    def log_of_totals(self, totals: Mapping[PlayerId, int], at: float) -> list[Event]:
        return log_of_totals(totals, at)

    def view(self, state: Match, audience: Audience) -> views.View:
        return views.view(state, audience)

    def private_view(self, state: Match, device: Device) -> views.OwnMove | None:
        return views.own_move(state, device)

    def holds_secret(self, state: Match, device: Device, *, table_has_tablet: bool) -> bool:
        if state.in_play is None:
            return False
        if isinstance(device, SharedTablet):  # it would be shown each of its players' cards
            return bool(device.players)
        own, open_to_all = (self.view(state, each) for each in (device, ANYONE_AT_THE_TABLE))
        return table_has_tablet or own.table != open_to_all.table

    def seats(self, state: Match) -> tuple[PlayerId, ...]:
        """List who has not left. Those who are out stay, to watch."""
        return tuple(player for player in state.sheet.players if player not in state.sheet.left)

    def ever_seated(self, state: Match) -> tuple[PlayerId, ...]:
        return state.sheet.players

    def remove(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        work.send(RULES, session.games[0], do.Leave(player))

    def readmit(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        work.send(RULES, session.games[0], do.Return(player))

    def withdraw(self, work: UnitOfWork, session: Session, erased: Set[PlayerId]) -> None:
        hosting.withdraw(work, session, erased)

    def unseat_the_erased(self, work: UnitOfWork, session: Session) -> None:
        hosting.unseat_the_erased(work, session)
