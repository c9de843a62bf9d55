"""A game that was played on paper. It is scored by playing it again from its sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

import sqlalchemy as sa

from core.engine.names import told_apart
from core.engine.rules import Moment, PlayerId
from core.feeling import commands as c
from core.feeling.events import Event, TotalsGiven
from core.feeling.roles import NOBODY
from core.feeling.rules import RULES
from core.feeling.score_sheet import FeelingSheet
from core.feeling.state import PAIR, Ending, Game, Setup
from core.game_type import Filing, PaperGame, Result
from core.language import Text
from core.packs.built_in import built_in_dials
from core.packs.dial import DEFAULT_DIAL, Dial
from core.store.groups import kind_of
from core.store.log import add_game
from core.store.sessions import Preset, SessionId, add_session, get_session, update_session


def play_sheet(
    dial: Dial,
    seats: Sequence[PlayerId],
    rows: Sequence[Sequence[int | None]],
    now: float,
    protagonists: Sequence[int | None] = (),
) -> tuple[Game, list[Event]]:
    """Play a sheet's rows as turns. Every row is scored, so the game has no target."""
    moment = Moment(now, Random())
    setup = Setup(dial, Ending())
    if len(seats) == PAIR:
        setup = Setup(dial, Ending(), "shared", classroom=True, pair=True)
    start = c.Start(setup, tuple(seats), seats[0])
    game, log = RULES.play(RULES.initial, start, moment)

    def do(command: c.Command) -> None:
        nonlocal game
        game, events = RULES.play(game, command, moment)
        log.extend(events)

    for row, seat in zip_longest(rows, protagonists):
        if game.turn.closed:
            do(c.NextTurn(game.turn.deal, finish=False))
        if seat is not None and seats[seat] != game.turn.protagonist:
            do(c.PickProtagonist(game.turn.deal, seats[seat]))
        do(c.Reveal(game.turn.deal, dict(zip(seats, row, strict=True))))
    do(c.End())
    return game, log


def log_of_totals(totals: Mapping[PlayerId, int], at: float) -> list[Event]:
    seats = tuple(totals)
    start = c.Start(Setup(built_in_dials()[DEFAULT_DIAL]), seats, next(iter(seats), NOBODY))
    _, log = RULES.play(RULES.initial, start, Moment(at, Random()))
    return [*log, TotalsGiven(dict(totals))]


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
        game, _ = self._played(range(len(self.sheet.players)), now=0)
        ranks, names = game.ranks(), told_apart(self.sheet.players)
        return [Result(n, game.totals[p], ranks[p]) for n, p in zip(names, game.seats, strict=True)]

    def save(self, db: sa.Connection, filing: Filing) -> SessionId:
        group, now, players = filing
        game, log = self._played(players, now)
        # A sheet may be a class's, and a game night's review says who read whom best.
        preset: Preset = "pair" if game.setup.pair else "classroom"
        session_id = add_session(db, RULES.kind, players, now, group_id=group, preset=preset)
        add_game(db, session_id, log, over=True)
        if preset != "pair" and kind_of(db, get_session(db, session_id).group_id) == "friends":
            update_session(db, session_id, preset="game_night")
        return session_id

    def _played(self, seats: Sequence[PlayerId], now: float) -> tuple[Game, list[Event]]:
        return play_sheet(self.dial, seats, self.sheet.turns, now, self.sheet.protagonists)
