"""What each audience may know of a match. Every screen and socket goes through `view`."""

from typing import Literal

import msgspec

from core.engine.audience import Audience, Device, Seat, SharedTablet
from core.engine.rules import PlayerId
from core.ratatat.cards import PlayingCard
from core.ratatat.moves import Move
from core.ratatat.round import Deed, DrawTwo, Round, RoundStatus, legal_moves
from core.ratatat.sheet import Ending
from core.ratatat.state import Clock, Match

MatchStatus = Literal["playing", "to_deal", "hand_needed", "over"]


class Standing(msgspec.Struct, frozen=True):
    player: PlayerId
    total: int
    rank: int
    status: Literal["in", "out", "left"]


class HandView(msgspec.Struct, frozen=True):
    player: PlayerId
    cards: tuple[PlayingCard | None, ...]  # None is face down
    replaced: tuple[PlayingCard | None, ...]  # the power card that lay there at the showdown
    points: int | None
    won: bool


class TableView(msgspec.Struct, frozen=True):
    phase: RoundStatus
    hands: tuple[HandView, ...]
    pile: int
    discard: PlayingCard
    held: PlayingCard | None
    draw_two: DrawTwo | None
    knocker: PlayerId | None
    deeds: tuple[tuple[PlayerId, Deed], ...]  # places only, never the cards that went there


class View(msgspec.Struct, frozen=True):
    stage: MatchStatus
    step: int
    round: int
    dealer: PlayerId | None
    waiting_for: tuple[PlayerId, ...]
    standings: tuple[Standing, ...]
    winners: tuple[PlayerId, ...]
    table: TableView | None
    moves: tuple[Move, ...]
    may_deal: bool
    ending: Ending
    clock: Clock


class OwnMove(msgspec.Struct, frozen=True):
    """What the player whom the table waits for sees, and may do."""

    player: PlayerId
    table: TableView | None
    moves: tuple[Move, ...]
    may_deal: bool


def view(match: Match, audience: Audience) -> View:
    """Filter a match for one audience. The stage sees what lies open."""
    sheet, in_play = match.sheet, match.in_play
    stage, dealer, viewer = _stage(match), _dealer(match), _viewer(match, audience)
    shown = match.table if match.table_scored else in_play
    ranks = sheet.ranks
    return View(
        stage=stage,
        step=match.step,
        round=len(sheet.entries) + (not match.table_scored and stage != "over"),
        dealer=dealer,
        waiting_for=_waiting_for(match),
        standings=tuple(
            Standing(
                player,
                total,
                ranks[player],
                "left" if player in sheet.left else "in" if player in sheet.playing else "out",
            )
            for player, total in sheet.totals.items()
        ),
        winners=sheet.winners,
        table=_table(match, shown, viewer) if shown else None,
        moves=tuple(legal_moves(in_play, viewer)) if in_play and viewer is not None else (),
        may_deal=stage == "to_deal" and viewer == dealer,
        ending=sheet.ending,
        clock=match.clock,
    )


def own_move(match: Match, device: Device) -> OwnMove | None:
    """Get what a device alone may see, while the table waits for one of its players."""
    player = _viewer(match, device)
    if player is None or player not in _waiting_for(match):
        return None
    seen = view(match, device)
    return OwnMove(player, seen.table, seen.moves, seen.may_deal)


def _viewer(match: Match, audience: Audience) -> PlayerId | None:
    """Find whose cards may be shown. A shared tablet stands for one player at a time."""
    if isinstance(audience, Seat):
        return audience.player
    if isinstance(audience, SharedTablet):
        return next((each for each in _waiting_for(match) if each in audience.players), None)
    return None


def _dealer(match: Match) -> PlayerId | None:
    if match.in_play:
        return match.in_play.seats[-1]
    return match.sheet.dealer if _stage(match) == "to_deal" else None


def _waiting_for(match: Match) -> tuple[PlayerId, ...]:
    if match.in_play:
        return match.in_play.waiting_for
    return () if (dealer := _dealer(match)) is None else (dealer,)


def _stage(match: Match) -> MatchStatus:
    if match.in_play:
        return "playing"
    if match.sheet.is_over:
        return "over"
    return "hand_needed" if match.sheet.incomplete else "to_deal"


def _table(match: Match, table: Round, viewer: PlayerId | None) -> TableView:
    # A power card is shown to the table; a drawn number is for its holder alone.
    sees_held = viewer == table.player or isinstance(table.held, str)
    return TableView(
        phase=table.phase,
        hands=tuple(
            _hand(match, table, player, viewer)
            for player in match.sheet.players
            if player in table.hands
        ),
        pile=len(table.pile),
        discard=table.discards[-1],
        held=table.held if sees_held else None,
        draw_two=table.draw_two,
        knocker=table.knocker,
        deeds=tuple(table.deeds.items()),
    )


def _hand(match: Match, table: Round, player: PlayerId, viewer: PlayerId | None) -> HandView:
    visible = table.face_up + (table.looking.get(player, ()) if player == viewer else ())
    row = table.hands[player]
    line = match.sheet.lines[-1] if match.table_scored else None
    return HandView(
        player,
        cards=tuple(card if place in visible else None for place, card in enumerate(row)),
        replaced=tuple(table.replaced.get((player, place)) for place in range(len(row))),
        points=line.points[player] if line else None,
        won=line is not None and player in line.winners,
    )
