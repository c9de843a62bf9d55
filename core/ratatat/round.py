"""One round at the table, from the deal to the hands turned up. The top of a pile is its end."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

import msgspec

from core.engine.rules import PlayerId
from core.ratatat.cards import HAND_SIZE, OUTER_PLACES, PLACES, PlayingCard
from core.ratatat.moves import Discard, Draw, EndTurn, GotIt, Keep, Knock, Move, Peek, Swap, Take

RoundStatus = Literal["first_look", "choosing", "holding", "peeking", "may_knock", "showdown"]
DrawTwo = Literal["first", "second"]
Deed = Take | Keep | Discard | Peek | Swap  # what the whole table saw a player do
CardRow = tuple[PlayingCard, ...]


class Options(msgspec.Struct, frozen=True, omit_defaults=True):
    may_discard_second: bool = False  # the publisher's reading of Draw 2
    outer_face_up: bool = False  # for young children


@dataclass(frozen=True)
class Round:
    options: Options
    seats: tuple[PlayerId, ...]  # from the dealer's left, so the dealer is last
    hands: Mapping[PlayerId, CardRow]
    pile: CardRow
    discards: CardRow
    phase: RoundStatus
    player: PlayerId  # whose turn it is
    looking: Mapping[PlayerId, tuple[int, ...]]  # places in sight until "Got it"
    held: PlayingCard | None = None
    draw_two: DrawTwo | None = None  # which card of a Draw 2 is held
    knocker: PlayerId | None = None
    aside: Mapping[PlayerId, CardRow] = field(default_factory=dict)  # of those who left
    deeds: Mapping[PlayerId, Deed] = field(default_factory=dict)  # each one's latest, oldest first
    # At the showdown.
    replaced: Mapping[tuple[PlayerId, int], PlayingCard] = field(default_factory=dict)

    @property
    def face_up(self) -> tuple[int, ...]:
        if self.phase == "showdown":
            return PLACES
        return OUTER_PLACES if self.options.outer_face_up else ()

    @property
    def waiting_for(self) -> tuple[PlayerId, ...]:
        if self.phase == "first_look":
            return tuple(self.looking)
        return () if self.phase == "showdown" else (self.player,)


def deal(seats: Sequence[PlayerId], deck: Sequence[PlayingCard], options: Options) -> Round:
    pile = list(deck)
    hands = {player: tuple(pile.pop() for _ in range(HAND_SIZE)) for player in seats}
    while not isinstance(pile[-1], int):
        pile.insert(0, pile.pop())
    looking = {} if options.outer_face_up else dict.fromkeys(seats, OUTER_PLACES)
    return Round(
        options,
        tuple(seats),
        hands,
        pile=tuple(pile[:-1]),
        discards=(pile[-1],),
        phase="first_look" if looking else "choosing",
        player=seats[0],
        looking=looking,
    )


def legal_moves(table: Round, player: PlayerId) -> list[Move]:
    if player not in table.waiting_for:
        return []
    if player in table.looking:
        return [GotIt()]
    if table.phase == "may_knock":
        return [EndTurn(), Knock()]
    if table.phase == "choosing":
        places = PLACES if isinstance(table.discards[-1], int) else ()
        return [Draw(), *map(Take, places)]
    return [*_uses(table), *([Discard()] if _may_discard(table) else [])]


def _uses(table: Round) -> list[Move]:
    match table.held:
        case "peek":
            return [Peek(place) for place in PLACES if place not in table.face_up]
        case "swap":
            opponents = [other for other in table.hands if other != table.player]
            return [
                Swap(own, other, theirs)
                for own in PLACES
                for other in opponents
                for theirs in PLACES
            ]
        case "draw2":
            return [Draw()]
        case _:
            return [Keep(place) for place in PLACES]


def _may_discard(table: Round) -> bool:
    if isinstance(table.held, int):
        return table.draw_two != "second" or table.options.may_discard_second
    return table.held == "swap" or table.draw_two is not None


def play(table: Round, player: PlayerId, move: Move) -> Round:
    """The table after a legal move."""
    match move:
        case GotIt():
            return _stop_looking(table, player)
        case Draw():
            return _draw(_let_go(table), "first" if table.held == "draw2" else None)
        case Discard() if table.draw_two == "first":
            return _draw(_let_go(table), "second")
        case EndTurn():
            return _next_turn(table)
        case Knock():
            return _next_turn(replace(table, knocker=player))
        case Peek(place):
            looked = _let_go(_witness(table, move))
            return replace(looked, phase="peeking", looking={player: (place,)})
        case _:
            return _offer_knock(_move_cards(_witness(table, move), move))


def _move_cards(table: Round, move: Take | Keep | Discard | Swap) -> Round:
    player = table.player
    match move:
        case Take(place):
            taken = replace(table, held=table.discards[-1], discards=table.discards[:-1])
            return _keep(taken, player, place)
        case Keep(place):
            return _keep(table, player, place)
        case Discard():
            return _let_go(table)
        case Swap(place, opponent, their_place):
            own, theirs = table.hands[player][place], table.hands[opponent][their_place]
            return _let_go(_put(_put(table, player, place, theirs), opponent, their_place, own))
        case _:
            assert_never(move)


def skip(table: Round, player: PlayerId) -> Round:
    """Go on without an awaited player: they lose their first look, or the rest of their turn."""
    if table.phase == "first_look":
        return _stop_looking(table, player)
    deeds = dict(table.deeds)
    if table.phase in ("choosing", "holding"):
        deeds.pop(player, None)  # or their previous turn would pass for this one
    return _next_turn(replace(_let_go(table), looking={}, deeds=deeds))


def seat_only(table: Round, players: Collection[PlayerId]) -> Round | None:
    """Set aside the cards of those who left, and hand them back to those who returned.

    None if too few remain to finish the round.
    """
    rows = {**table.hands, **table.aside}
    hands = {player: rows[player] for player in table.seats if player in players}
    if len(hands) < 2:
        return None
    aside = {player: row for player, row in rows.items() if player not in hands}
    table = replace(table, hands=hands, aside=aside)
    for player in table.waiting_for:
        if player in aside:
            table = skip(table, player)
    return table


def refill(table: Round, shuffled: Sequence[PlayingCard]) -> Round:
    return replace(table, pile=tuple(shuffled), discards=table.discards[-1:])


def power_to_replace(table: Round) -> tuple[PlayerId, int] | None:
    powers = (
        (player, place)
        for player, row in table.hands.items()
        for place in PLACES
        if not isinstance(row[place], int)
    )
    return next(powers, None)


def replace_power(table: Round, player: PlayerId, place: int) -> Round:
    """Draw one card for a power card in a turned-up hand. It may be another power card."""
    replaced = {(player, place): table.hands[player][place], **table.replaced}
    drawn = replace(table, held=table.pile[-1], pile=table.pile[:-1], replaced=replaced)
    return _keep(drawn, player, place)


def _draw(table: Round, draw_two: DrawTwo | None) -> Round:
    held, pile = table.pile[-1], table.pile[:-1]
    return replace(table, phase="holding", held=held, pile=pile, draw_two=draw_two)


def _let_go(table: Round) -> Round:
    if table.held is None:
        return table
    return replace(table, held=None, draw_two=None, discards=(*table.discards, table.held))


def _keep(table: Round, player: PlayerId, place: int) -> Round:
    assert table.held is not None
    replaced = table.hands[player][place]
    return _let_go(replace(_put(table, player, place, table.held), held=replaced))


def _put(table: Round, player: PlayerId, place: int, card: PlayingCard) -> Round:
    row = table.hands[player]
    return replace(table, hands={**table.hands, player: (*row[:place], card, *row[place + 1 :])})


def _witness(table: Round, deed: Deed) -> Round:
    others = {player: done for player, done in table.deeds.items() if player != table.player}
    return replace(table, deeds={**others, table.player: deed})


def _stop_looking(table: Round, player: PlayerId) -> Round:
    looking = {other: places for other, places in table.looking.items() if other != player}
    table = replace(table, looking=looking)
    if table.phase == "peeking":
        return _offer_knock(table)
    if looking:
        return table
    return replace(table, phase="choosing", player=next(iter(table.hands)))


def _offer_knock(table: Round) -> Round:
    return replace(table, phase="may_knock") if table.knocker is None else _next_turn(table)


def _next_turn(table: Round) -> Round:
    """Pass the turn on. The round ends when play reaches the knocker's seat, even an empty one."""
    after = table.seats.index(table.player) + 1
    order = table.seats[after:] + table.seats[:after]
    player = next(seat for seat in order if seat in table.hands or seat == table.knocker)
    return replace(
        table, player=player, phase="showdown" if player == table.knocker else "choosing"
    )
