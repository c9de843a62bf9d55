"""Catch My Feeling, as the list of games has it."""

import time
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from core.engine.audience import Audience, Device, Seat
from core.engine.names import told_apart
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import views
from core.feeling.commands import Command, DeviceCommand, SetDials
from core.feeling.debrief import DebriefTurn, debrief_turns
from core.feeling.events import Event
from core.feeling.hosting import actions
from core.feeling.hosting.session import Lesson
from core.feeling.paper_game import play_sheet
from core.feeling.rules import RULES
from core.feeling.score_sheet import FeelingSheet, read_feeling_sheet
from core.feeling.state import Game, Members
from core.game_type import Filing, GameType, PaperGame, Result
from core.language import Language, Text
from core.packs.dial import DEFAULT_DIAL, Dial, built_in_dials
from core.review.history import History
from core.review.rows import Rows, dial_rows
from core.store.log import add_game
from core.store.players import add_players
from core.store.sessions import Preset, Session, SessionId, add_session
from core.store.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class FeelingOnPaper(PaperGame):
    sheet: FeelingSheet
    dial: Dial
    kind = RULES.kind

    @property
    def names(self) -> Sequence[str]:
        return self.sheet.players

    @property
    def notes(self) -> Sequence[Text]:
        return self.sheet.notes

    def results(self) -> list[Result]:
        game, _ = play_sheet(self.dial, range(len(self.sheet.players)), self.sheet.turns, now=0)
        return self._results(game)

    def save(
        self, db: sa.Connection, filing: Filing | None = None
    ) -> tuple[SessionId, list[Result]]:
        filing = filing or Filing(None, time.time(), add_players(db, self.names))
        group, now, players, lesson = filing
        game, log = play_sheet(self.dial, players, self.sheet.turns, now)
        # A sheet may be a class's, and a game night's review says who read whom best.
        preset: Preset = "pair" if game.setup.pair else "classroom"
        session_id = add_session(
            db, RULES.kind, players, now, group_id=group, preset=preset, lesson=lesson
        )
        add_game(db, session_id, log, over=True)
        return session_id, self._results(game)

    def _results(self, game: Game) -> list[Result]:
        ranks, names = game.ranks(), told_apart(self.sheet.players)
        return [Result(n, game.totals[p], ranks[p]) for n, p in zip(names, game.seats, strict=True)]


class CatchMyFeeling(GameType[Game, Command, Event, views.View]):
    name = "feeling"
    tab = "play"
    title = "game.title"
    export_name = "dials"
    sheet_options = ("dial",)
    device_commands = DeviceCommand
    takes_guests = True
    rules = RULES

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
        return actions.seat_new(work, session.id, name)

    def unseat_guest(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        actions.unseat_guest(work, session.id, player)

    def away_under(self, work: UnitOfWork, session: Session, name: str) -> PlayerId | None:
        return Lesson(work, session.id).away_under(name)

    def has_locked(self, state: Game, player: PlayerId) -> bool:
        return views.own_dial(state, Seat(player)) is not None

    def unlock(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        actions.clear_dial(work, session.id, player)

    def members(self, state: Game) -> Members:
        return state.members

    def withdraw(self, work: UnitOfWork, session: Session, erased: Set[PlayerId]) -> None:
        actions.withdraw(work, session.id, erased)

    def export_rows(self, history: History, language: Language, *, anonymous: bool) -> Rows:
        return dial_rows(history, language, anonymous=anonymous)

    def read_sheet(self, content: bytes, filename: str, **options: Any) -> FeelingOnPaper:
        dial = built_in_dials()[options.get("dial", DEFAULT_DIAL)]
        sheet = read_feeling_sheet(content, filename, dial, options.get("choices"))
        return FeelingOnPaper(sheet, dial)
