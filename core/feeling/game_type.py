"""Catch My Feeling, as the list of games has it."""

import time
from collections.abc import Mapping, Sequence, Set

from core.engine.audience import Audience, Device, Seat
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import views
from core.feeling.commands import Command, DeviceCommand, SetDials
from core.feeling.debrief import DebriefTurn, debrief_turns
from core.feeling.events import Event
from core.feeling.hosting import actions, guests
from core.feeling.hosting.session import HostedSession
from core.feeling.paper_game import log_of_totals
from core.feeling.rules import RULES
from core.feeling.state import Game, Members
from core.game_type import GameType
from core.store.groups import kind_of
from core.store.sessions import Session, enrolled
from core.store.unit_of_work import UnitOfWork


class CatchMyFeeling(GameType[Game, Command, Event, views.View]):
    name = "feeling"
    title = "game.title"
    device_commands = DeviceCommand
    takes_guests = True
    rules = RULES

    def log_of_totals(self, totals: Mapping[PlayerId, int], at: float) -> list[Event]:
        return log_of_totals(totals, at)

    def view(self, state: Game, audience: Audience) -> views.View:
        return views.view(state, audience, time.time())

    def sees_as(self, state: Game, device: Device) -> Device:
        return views.sees_as(state, device)

    def private_view(self, state: Game, device: Device) -> views.OwnDial | None:
        return views.own_dial(state, device)

    def debrief(self, tables: Sequence[Game]) -> Sequence[DebriefTurn]:
        return debrief_turns(tables)

    def holds_secret(self, state: Game, device: Device, *, table_has_tablet: bool) -> bool:
        return views.own_dial(state, device) is not None

    def changes_at(self, state: Game) -> float | None:
        return state.clock.deadline if state.clock.paused_at is None else None

    def outdated(self, command: object) -> Refusal:
        return Refusal("game.too_late" if isinstance(command, SetDials) else "game.stale")

    def seats(self, state: Game) -> tuple[PlayerId, ...]:
        return state.present

    def ever_seated(self, state: Game) -> tuple[PlayerId, ...]:
        return state.seats

    def remove(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        actions.unseat(work, session.id, player)

    def readmit(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        actions.seat(work, session.id, player)

    def seat_guest(self, work: UnitOfWork, session: Session, name: str) -> PlayerId:
        return guests.seat_named(work, session.id, name)

    def rename_guest(
        self, work: UnitOfWork, session: Session, player: PlayerId, name: str
    ) -> PlayerId:
        return guests.rename_guest(work, session.id, player, name)

    def unseat_guest(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        guests.unseat_guest(work, session.id, player)

    def away_under(self, work: UnitOfWork, session: Session, name: str) -> PlayerId | None:
        player = HostedSession(work, session.id).away_under(name)
        # One of the family who has not been here yet has no seat that could be taken from them.
        is_arriving = kind_of(work.db, session.group_id) == "friends" and (
            player not in enrolled(work.db, session.id)
        )
        return None if is_arriving else player

    def has_locked(self, state: Game, player: PlayerId) -> bool:
        return views.own_dial(state, Seat(player)) is not None

    def unlock(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        actions.clear_dial(work, session.id, player)

    def members(self, state: Game) -> Members:
        return state.members

    def withdraw(self, work: UnitOfWork, session: Session, erased: Set[PlayerId]) -> None:
        actions.withdraw(work, session.id, erased)

    def unseat_the_erased(self, work: UnitOfWork, session: Session) -> None:
        actions.unseat_the_erased(work, session.id)
