"""A match that was played on paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import sqlalchemy as sa

from core.engine.names import told_apart
from core.engine.rules import Moment, PlayerId
from core.game_type import Filing, PaperGame, Result
from core.language import Text
from core.ratatat import hosting
from core.ratatat.commands import Start
from core.ratatat.events import Event, TotalsGiven
from core.ratatat.match import RULES
from core.ratatat.score_sheet import MatchSheet
from core.ratatat.sheet import USUAL_ROUNDS, Ending
from core.store.sessions import SessionId


def log_of_totals(totals: Mapping[PlayerId, int], at: float) -> list[Event]:
    start = Start(tuple(totals), Ending("rounds", USUAL_ROUNDS))
    _, log = RULES.play(RULES.initial, start, Moment(at, Random()))
    return [*log, TotalsGiven(dict(totals))]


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

    def save(self, db: sa.Connection, filing: Filing) -> SessionId:
        return hosting.start_match(db, self.match.start(filing.players), filing.group, filing.at)
