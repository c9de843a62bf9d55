"""What one viewer may know of a match. Every screen and socket goes through `view`."""

from typing import Literal

import msgspec

from core.ratatat.cards import Card
from core.ratatat.moves import Move
from core.ratatat.round import Deed, DrawTwo, Phase, Round, legal_moves
from core.ratatat.state import Match
from core.rules import PlayerId

Stage = Literal["playing", "to_deal", "hand_needed", "over"]


class Standing(msgspec.Struct, frozen=True):
    player: PlayerId
    total: int
    rank: int
    status: Literal["in", "out", "left"]


class HandView(msgspec.Struct, frozen=True):
    player: PlayerId
    cards: tuple[Card | None, ...]  # None is face down
    replaced: tuple[Card | None, ...]  # the power card that lay there at the showdown
    points: int | None
    won: bool


class TableView(msgspec.Struct, frozen=True):
    phase: Phase
    hands: tuple[HandView, ...]
    pile: int
    discard: Card
    held: Card | None
    draw_two: DrawTwo | None
    knocker: PlayerId | None
    deeds: tuple[tuple[PlayerId, Deed], ...]  # places only, never the cards that went there


class View(msgspec.Struct, frozen=True):
    stage: Stage
    step: int
    round: int
    dealer: PlayerId | None
    waiting_for: tuple[PlayerId, ...]
    standings: tuple[Standing, ...]
    winners: tuple[PlayerId, ...]
    table: TableView | None
    moves: tuple[Move, ...]
    may_deal: bool


def view(match: Match, viewer: PlayerId | None) -> View:
    """`viewer` is None for the host and the projector, who see what lies open on the table."""
    sheet, in_play = match.sheet, match.in_play
    stage = _stage(match)
    dealer = in_play.seats[-1] if in_play else sheet.dealer if stage == "to_deal" else None
    waiting_for = in_play.waiting_for if in_play else () if dealer is None else (dealer,)
    shown = match.table if match.table_scored else in_play
    ranks = sheet.ranks
    return View(
        stage=stage,
        step=match.step,
        round=len(sheet.entries) + (not match.table_scored and stage != "over"),
        dealer=dealer,
        waiting_for=waiting_for,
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
    )


def _stage(match: Match) -> Stage:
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
