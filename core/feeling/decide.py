"""Whether a command is allowed, and what it makes happen."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import asdict, replace

from core.engine.audience import Device, FromDevice, Seat
from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling import events as e
from core.feeling.permissions import seat_may
from core.feeling.roles import NOBODY, Step, left_of
from core.feeling.scoring import Dials
from core.feeling.seats import decide_seats
from core.feeling.state import MOST, PAIR, UNSTARTED, Game, Setup, Turn
from core.packs.deck import CardId


def decide(game: Game, command: c.Command, moment: Moment) -> list[e.Event]:
    """Check a command, and return its events. There are none if things already are as asked."""
    if isinstance(command, FromDevice):
        return _from_device(game, command.device, command.command, moment)
    return _from_host(game, command, moment)


def _from_device(
    game: Game, device: Device, command: c.HostCommand, moment: Moment
) -> list[e.Event]:
    """Decide as for the host, within the seats' rights."""
    if isinstance(command, c.SetDials):
        return _lock(game, device, command, moment.now)
    events = _from_host(game, command, moment)
    _check_rights(game, device, command)
    return events


def _lock(game: Game, device: Device, command: c.SetDials, now: float) -> list[e.Event]:
    """Take a device's dial, also while the game stands still. The last one brings the reveal."""
    turn = game.turn
    if game.ended or turn.closed or command.deal != turn.deal:
        if _was_counted(game, device, command):
            return []
        raise Refusal("game.over" if game.ended else "game.too_late")
    if game.gathering:
        raise Refusal("game.gathering")
    _check_dials(game, turn, command.dials)
    _check_rights(game, device, command)
    after = replace(turn, dials=turn.dials | command.dials)
    if after.all_in and game.clock.paused_at is None and not game.short_of_players:
        return [e.DialsSet(now, command.dials), e.Revealed(now, {})]
    return [] if after == turn else [e.DialsSet(now, command.dials)]


def _was_counted(game: Game, device: Device, command: c.SetDials) -> bool:
    """Whether a seat is sending its revealed dial again. A tablet could fish for others' so."""
    if not isinstance(device, Seat) or set(command.dials) != {device.player}:
        return False
    meant = (turn for turn in game.played if turn.deal == command.deal)
    return any(command.dials.items() <= turn.dials.items() for turn in meant)


def _check_rights(game: Game, device: Device, command: c.HostCommand) -> None:
    if not any(seat_may(game, player, command) for player in device.players):
        raise Refusal("room.not_yours")


def _from_host(game: Game, command: c.HostCommand, moment: Moment) -> list[e.Event]:
    if game is UNSTARTED and isinstance(command, c.Start):
        return [_start(command, moment)]
    if game is UNSTARTED or isinstance(command, c.Start):
        raise Refusal("game.stale")
    if isinstance(command, c.HindsightCommand):
        return _in_hindsight(game, command, moment)
    # An undo or a correction can reopen a game, so whoever has gone must be able to leave it.
    if game.ended and not isinstance(command, c.Leave | c.SetMembers):
        raise Refusal("game.over")
    if isinstance(command, c.ClockCommand):
        return _set_clock(game, command, moment.now)
    if isinstance(command, c.SeatCommand):
        return decide_seats(game, command, moment.now)
    if isinstance(command, c.TableCommand):
        return _change_table(game, command, moment)
    if game.turn.closed and command == c.TurnPage(game.turn.deal, game.page):
        return []
    return [_play(game, command, moment)]


def check_seat_count(count: int, setup: Setup) -> None:
    if setup.pair and count != PAIR:
        raise Refusal("game.not_two", count=count)
    if count < setup.min_seats:
        raise Refusal("game.too_few", count=count, least=setup.min_seats)
    if count > setup.max_seats:
        raise Refusal("game.too_many", count=count, most=setup.max_seats)


def _start(command: c.Start, moment: Moment) -> e.Started:
    seats = command.seats
    if not command.gathering or len(seats) > command.setup.max_seats:
        check_seat_count(len(seats), command.setup)
    if command.first not in (seats or (NOBODY,)) or len(set(seats)) != len(seats):
        raise Refusal("game.bad_seats")
    for kind in MOST:
        _check_amount(kind, getattr(command.setup.ending, kind))
    fresh = [card for card in command.deck if card not in command.familiar] or command.deck
    if seats and command.first not in (willing := command.marks.may_be_called(seats)):
        command = replace(command, first=left_of(command.first, seats, willing))
    return e.Started(at=moment.now, card=_one_of(fresh, command.setup, moment), **asdict(command))


def _check_amount(kind: str, amount: int | None) -> None:
    if amount is not None and not 1 <= amount <= MOST[kind]:
        raise Refusal(f"game.bad_{kind}", amount=amount, most=MOST[kind])


def _in_hindsight(game: Game, command: c.HindsightCommand, moment: Moment) -> list[e.Event]:
    """Decide on what is allowed even after the end."""
    match command:
        case c.Undo():
            return [_undo(game, command)]
        case c.ForgetUndo():
            return [e.UndoForgotten()] if game.earlier else []
        case c.CorrectDial():
            return [_correct(game, command, moment.now)]
        case c.SetMoves(moves):
            return [] if moves == game.moves else [e.MovesSet(moves)]
        case c.PlayOn():
            return _play_on(game, command, moment)
    assert_never(command)


def _undo(game: Game, command: c.Undo) -> e.Undone:
    if command.version != game.version:
        raise Refusal("game.stale")
    if not game.earlier:
        raise Refusal("game.nothing_to_undo")
    return e.Undone()


def _correct(game: Game, command: c.CorrectDial, now: float) -> e.DialCorrected:
    turn = next((turn for turn in game.played if turn.number == command.turn), None)
    if turn is None or turn.voided:
        raise Refusal("game.not_revealed", turn=command.turn)
    _check_dials(game, turn, {command.player: command.mood})
    _check_hands(game, turn, {command.player: command.mood}, turn.hands)
    return e.DialCorrected(now, command.turn, command.player, command.mood)


def _play_on(game: Game, command: c.PlayOn, moment: Moment) -> list[e.Event]:
    if command.deal != game.turn.deal or not game.may_play_on:
        raise Refusal("game.stale")
    return [e.PlayedOn(), _begin_turn(replace(game, plays_on=True), moment)]


def _set_clock(game: Game, command: c.ClockCommand, now: float) -> list[e.Event]:
    clock, paused_at = game.clock, game.clock.paused_at
    match command:
        case c.Pause(paused=True) if paused_at is None:
            clock = replace(clock, paused_at=now)
        case c.Pause(paused=False) if game.gathering and game.short_of_players:
            raise Refusal("game.waiting", least=game.setup.min_seats)
        case c.Pause(paused=False) if paused_at is not None:
            deadline = None if clock.deadline is None else clock.deadline + now - paused_at
            clock = replace(clock, paused_at=None, deadline=deadline)
        case c.SetTimer(minutes):
            _check_amount("minutes", minutes)
            begins = now if paused_at is None else paused_at
            clock = replace(clock, deadline=None if minutes is None else begins + 60 * minutes)
        case c.CallLastTurn(called):
            clock = replace(clock, last_turn=called)
    if clock == game.clock:
        return []
    turn, goes_on = game.turn, paused_at is not None and clock.paused_at is None
    if goes_on and turn.reveal_due and turn.all_in and not (turn.closed or game.short_of_players):
        return [e.ClockSet(now, clock), e.Revealed(now, {})]
    return [e.ClockSet(now, clock)]


def _change_table(game: Game, command: c.TableCommand, moment: Moment) -> list[e.Event]:
    match command:
        case c.UseDeck(deck, keep_card) if deck != game.deck:
            stays = keep_card or game.turn.closed or game.turn.card in deck
            card = game.turn.card if stays else _draw(game, deck, moment)
            return [e.DeckChanged(moment.now, deck, card)]
        case c.SetMarks(marks) if marks != game.marks:
            turn, after = game.turn, replace(game, marks=marks)
            if turn.closed or turn.protagonist in marks.may_be_called(turn.players):
                return [e.MarksSet(marks)]
            handed_on = e.TurnRedealt(moment.now, after.next_protagonist(), turn.card)
            return [handed_on, e.MarksSet(marks)]
        case c.SetPace(straight) if straight != game.straight_to_dials:
            return [e.PaceSet(moment.now, straight)]
        case c.SetScoring(scoring) if scoring != game.setup.scoring:
            return [e.ScoringSet(scoring)]
        case c.Resume(earlier_turns):
            return [e.Resumed(moment.now, earlier_turns, all_play=True)]
        case c.End():
            return [e.Ended("host")]
    return []


def _play(game: Game, command: c.TurnCommand, moment: Moment) -> e.Event:
    if _is_stale(game, command, moment.now):
        raise Refusal("game.stale")
    if game.clock.paused_at is not None:
        raise Refusal("game.paused")
    if isinstance(command, c.VoidTurn):
        return e.TurnVoided(moment.now)
    if isinstance(command, c.TurnPage):
        return e.PageTurned(command.page)
    if isinstance(command, c.NextTurn) and game.is_finished(moment.now):
        return e.Ended("goal")
    if game.short_of_players:
        raise Refusal("game.waiting", least=game.setup.min_seats)
    if isinstance(command, c.DealCommand):
        return _deal(game, command, moment)
    return _advance(game, command, moment.now)


def _is_stale(game: Game, command: c.TurnCommand, now: float) -> bool:
    turn = game.turn
    if command.deal != turn.deal or turn.closed != isinstance(command, c.NextTurn | c.TurnPage):
        return True
    if isinstance(command, c.NextTurn):
        return command.finish != game.is_finished(now)
    return isinstance(command, c.SwapCard | c.VoidTurn) and command.step != turn.step


def _deal(game: Game, command: c.DealCommand, moment: Moment) -> e.Event:
    match command:
        case c.NextTurn():
            return _begin_turn(game, moment)
        case c.SwapCard():
            return e.TurnRedealt(moment.now, game.turn.protagonist, _draw(game, game.deck, moment))
        case c.PickCard(card=picked):
            return e.TurnRedealt(moment.now, game.turn.protagonist, picked)
        case c.PickProtagonist(player=player):
            if player not in game.turn.players:
                raise Refusal("game.not_playing", player=player)
            return e.TurnRedealt(moment.now, player, game.turn.card)
    assert_never(command)


def _begin_turn(game: Game, moment: Moment) -> e.TurnBegun:
    is_on_top = game.put_back in game.deck and game.put_back != game.turn.card
    card = game.put_back if is_on_top else _draw(game, game.deck, moment)
    return e.TurnBegun(moment.now, game.next_protagonist(), card, game.first_step(card))


def _advance(
    game: Game, command: c.FinishStep | c.SetDials | c.CountHands | c.Reveal, now: float
) -> e.Event:
    turn = game.turn
    match command:
        case c.FinishStep(step=step, character=character):
            if step != turn.step or step >= Step.DIALS or character not in (None, 0, 1):
                raise Refusal("game.stale")
            return e.StepReached(now, Step(step + 1), character if step == Step.CHARACTER else None)
        case c.SetDials(dials=dials):
            _check_dials(game, turn, dials)
            return e.DialsSet(now, dials)
        case c.CountHands(mood=mood, count=count):
            _check_dials(game, turn, {turn.protagonist: mood})
            so_far = turn.hands or (0,) * len(game.setup.dial)
            hands = (*so_far[:mood], count, *so_far[mood + 1 :])
            if not 0 <= count < so_far[mood]:  # a count that outlasted some guessers must come down
                _check_hands(game, turn, {turn.protagonist: None}, hands)
            return e.HandsCounted(now, hands)
        case c.Reveal(dials=dials, hands=hands):
            _check_dials(game, turn, dials)
            if turn.protagonist not in turn.dials | dials:
                raise Refusal("game.needs_protagonist", player=turn.protagonist)
            _check_hands(game, turn, dials, hands)
            return e.Revealed(now, dials, hands if any(hands) else ())
    assert_never(command)


def _check_dials(game: Game, turn: Turn, dials: Dials) -> None:
    for player, mood in dials.items():
        if player not in turn.players:
            raise Refusal("game.not_playing", player=player)
        if mood is not None and not 0 <= mood < len(game.setup.dial):
            raise Refusal("game.no_such_mood", count=len(game.setup.dial))


def _check_hands(game: Game, turn: Turn, dials: Dials, hands: tuple[int, ...]) -> None:
    """Refuse a show of hands that would not fit beside the turn's dials and these."""
    if not hands:
        return
    if not game.setup.whole_class:
        raise Refusal("hands.only_whole_class")
    if len(hands) != len(game.setup.dial) or min(hands) < 0:
        raise Refusal("game.no_such_mood", count=len(game.setup.dial))
    without_a_dial = len(set(turn.players).difference(turn.dials, dials))
    if sum(hands) > without_a_dial:
        code = "hands.all_counted" if turn.closed else "hands.too_many"
        raise Refusal(code, count=sum(hands), most=without_a_dial)


def _draw(game: Game, deck: tuple[CardId, ...], moment: Moment) -> CardId | None:
    """Draw a card not seen since the last reshuffle, and never the same one twice running."""
    fresh = [card for card in deck if card not in game.seen]
    choices = fresh or [card for card in deck if card != game.turn.card] or deck
    return _one_of(choices, game.setup, moment)


def _one_of(cards: Sequence[CardId], setup: Setup, moment: Moment) -> CardId | None:
    if not cards:
        return None
    return cards[0] if setup.in_order else moment.random.choice(cards)
