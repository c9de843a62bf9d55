"""Rat-a-Tat Cat, as the list of games has it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from core.engine.audience import ANYONE_AT_THE_TABLE, Audience, Device, SharedTablet
from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.game_type import Filing, GameType, PaperGame, Result
from core.language import Language, Text
from core.ratatat import commands as do
from core.ratatat import hosting, views
from core.ratatat.events import Event
from core.ratatat.match import RULES
from core.ratatat.score_sheet import PaperMatch, read_match
from core.ratatat.state import Match
from core.review.hand_rows import hand_rows
from core.review.history import History
from core.review.rows import Rows
from core.store.people import players_named
from core.store.sessions import Session, SessionId
from core.store.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class MatchOnPaper(PaperGame):
    match: PaperMatch
    kind = RULES.kind

    @property
    def names(self) -> Sequence[str]:
        return self.match.names

    @property
    def notes(self) -> Sequence[Text]:
        return self.match.notes

    def results(self) -> list[Result]:
        totals, ranks = self.match.sheet.totals, self.match.sheet.ranks
        names = told_apart(self.match.names)
        return [Result(name, totals[seat], ranks[seat]) for seat, name in enumerate(names)]

    def save(
        self, db: sa.Connection, filing: Filing | None = None
    ) -> tuple[SessionId, list[Result]]:
        if filing is not None:
            start = self.match.start(filing.players)
            return hosting.start_match(db, start, filing.group, filing.at), self.results()
        start = self.match.start(players_named(db, self.match.names, RULES.kind))
        return hosting.start_match(db, start), self.results()


class RatATatCat(GameType[Match, do.Command, Event, views.View]):
    name = "ratatat"
    tab = "ratatat"
    title = "app.tab_ratatat"
    export_name = "hands"
    sheet_options = ("out_at",)
    device_commands = do.DeviceCommand
    rules = RULES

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

    def export_rows(self, history: History, language: Language, *, anonymous: bool) -> Rows:
        return hand_rows(history, language, anonymous=anonymous)

    def read_sheet(self, content: bytes, filename: str, **options: Any) -> MatchOnPaper:
        match = read_match(content, filename, options.get("out_at"), options.get("choices"))
        return MatchOnPaper(match)
