"""A match that was played on paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from core.engine.names import told_apart
from core.game_type import Filing, PaperGame, Result
from core.language import Text
from core.ratatat import hosting
from core.ratatat.match import RULES
from core.ratatat.score_sheet import MatchSheet
from core.store.people import players_named
from core.store.sessions import SessionId


@dataclass(frozen=True)
class MatchOnPaper(PaperGame):
    match: MatchSheet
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
