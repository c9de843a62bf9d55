"""A match of Rat-a-Tat Cat: one log for rounds typed by the host and rounds played on devices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.engine.audience import Device, FromDevice
from core.engine.refusal import Refusal
from core.engine.rules import Moment, PlayerId, Rules
from core.ratatat import commands as do
from core.ratatat import events as ev
from core.ratatat.cards import DECK, Hand, PlayingCard
from core.ratatat.round import legal_moves, power_to_replace
from core.ratatat.sheet import MAX_PLAYERS, Entry, Line, ScoreSheet, blank_sheet, check_entry
from core.ratatat.state import Match, evolve


def decide(match: Match, command: do.Command, moment: Moment) -> list[ev.Event]:
    """Check a command, and return its events with all that follows without anyone's choice."""
    if isinstance(command, FromDevice):
        return _from_device(match, command.device, command.command, moment)
    return _from_host(match, command, moment)


def _from_device(
    match: Match, device: Device, command: do.HostCommand, moment: Moment
) -> list[ev.Event]:
    """Decide as for the host, if it is these players' own move or deal."""
    # Before the rules are asked, so that a refusal tells nothing about another seat's card.
    is_own_move = isinstance(command, do.Play) and command.player in device.players
    if not (is_own_move or isinstance(command, do.Deal)):
        raise Refusal("room.not_yours")
    events = _from_host(match, command, moment)
    if isinstance(command, do.Deal) and match.sheet.dealer not in device.players:
        raise Refusal("room.not_yours")
    return events


def _from_host(match: Match, command: do.HostCommand, moment: Moment) -> list[ev.Event]:
    if isinstance(command, do.Start) == bool(match.sheet.players):
        raise Refusal("game.stale")
    if isinstance(command, do.Start):
        return list(_start(command, moment))
    events = []
    event = _answer(match, command, moment)
    while event is not None:
        events.append(event)
        match = evolve(match, event)
        event = _dealers_chore(match, moment)
    return events


def _start(command: do.Start, moment: Moment) -> Iterator[ev.Event]:
    sheet = replace(blank_sheet(command.players, command.ending), entries=command.entries)
    yield ev.Started(moment.now, command.players, command.ending, command.options)
    for line in sheet.lines:
        check_entry(sheet, line.entry, line.players)
        yield ev.RoundEntered(line.entry)


def _answer(match: Match, command: do.HostCommand, moment: Moment) -> ev.Event | None:
    """Decide a command's own event. There is none where things already are as asked."""
    if isinstance(command, do.SheetCommand):
        return _on_sheet(match, command, moment)
    if isinstance(command, do.TableCommand):
        return _at_table(match, command, moment)
    sheet = match.sheet
    match command:
        case do.Leave(player) if player in sheet.playing and not sheet.is_over:
            return ev.Left(player)
        case do.Return(player) if player in sheet.left:
            return ev.Returned(player)
        case do.SetClock(running) if running == (match.clock.running_since is None):
            return ev.ClockSet(moment.now, running)
        case do.SetOptions(options) if options != match.options:
            return ev.OptionsSet(options)
    return None


def _on_sheet(match: Match, command: do.SheetCommand, moment: Moment) -> ev.Event:
    sheet = match.sheet
    if command.revision != match.revision:
        raise Refusal("game.stale")
    if isinstance(command, do.SeatCommand):
        return _at_the_seats(match, command)
    match command:
        case do.EnterRound(_, hands, knocker):
            _check_between_rounds(match)
            entry = Entry(hands, knocker, match.clock.seconds(moment.now))
            check_entry(sheet, entry, sheet.playing)
            return ev.RoundEntered(entry)
        case do.CorrectRound(_, number, hands, knocker):
            line = _line(sheet, number)
            entry = Entry(hands, knocker, line.entry.seconds)
            check_entry(sheet, entry, [each for each in line.players if each not in line.away])
            return ev.RoundCorrected(number, entry)
        case do.DeleteRound(_, number):
            return ev.RoundDeleted(_line(sheet, number).number)
        case do.Stop():
            _check_open(sheet)
            return ev.Stopped()
    return _take_back(match, command)


def _take_back(match: Match, command: do.Extend | do.Undo | do.Redo) -> ev.Event:
    """Take back the end, a change or an undo."""
    match command:
        case do.Extend() if match.sheet.may_extend:
            return ev.Extended()
        case do.Undo():
            if not match.undoable:
                raise Refusal("ratatat.nothing_to_undo")
            latest, _ = match.undoable[-1]
            return ev.DealUndone() if isinstance(latest, ev.DealEvent) else ev.Undone()
        case do.Redo() if match.redoable:
            return ev.Redone()
    raise Refusal("game.stale")


def _at_the_seats(match: Match, command: do.SeatCommand) -> ev.Event:
    sheet = match.sheet
    match command:
        case do.Join(_, player) | do.Substitute(_, _, player) if player in sheet.players:
            raise Refusal("ratatat.seated_already", player=player)
        case do.Join(_, player):
            _check_open(sheet)
            if len(sheet.players) == MAX_PLAYERS:
                raise Refusal("ratatat.player_count", count=MAX_PLAYERS + 1)
            if sheet.is_too_late_to_join:
                raise Refusal("ratatat.too_late_to_join")
            return ev.Joined(player)
        case do.Reseat(_, order):
            _check_between_rounds(match)
            if sorted(order) != sorted(sheet.playing):
                raise Refusal("ratatat.order_of_all", count=len(sheet.playing))
            return ev.Reseated((*order, *(each for each in sheet.players if each not in order)))
        case do.Substitute(_, player, by):
            if match.in_play or player not in sheet.players:
                raise Refusal("ratatat.round_in_play" if match.in_play else "ratatat.not_seated")
            return ev.Substituted(player, by)


def _at_table(match: Match, command: do.TableCommand, moment: Moment) -> ev.Event:
    if command.step != match.step:
        raise Refusal("game.stale")
    if isinstance(command, do.Deal):
        _check_between_rounds(match)
        return ev.Dealt(_from_dealers_left(match.sheet), _shuffled(DECK, moment))
    table = match.in_play
    if table is None:
        raise Refusal("game.stale")
    if isinstance(command, do.CancelDeal):
        return ev.DealCancelled()
    if command.player not in table.waiting_for:
        raise Refusal("ratatat.not_their_turn", player=command.player)
    if isinstance(command, do.Skip):
        return ev.Skipped(command.player)
    if command.move not in legal_moves(table, command.player):
        raise Refusal("ratatat.illegal_move")
    return ev.Played(command.player, command.move)


def _dealers_chore(match: Match, moment: Moment) -> ev.Event | None:
    """What happens next without anyone's choice."""
    table = match.in_play
    if table is None:
        return None
    if not table.pile:
        return ev.Refilled(_shuffled(table.discards[:-1], moment))
    if table.phase != "showdown":
        return None
    if power := power_to_replace(table):
        return ev.PowerReplaced(*power)
    hands: dict[PlayerId, Hand] = {
        player: tuple(map(int, row)) for player, row in table.hands.items()
    }
    return ev.RoundFinished(Entry(hands, table.knocker, match.clock.seconds(moment.now)))


def _check_open(sheet: ScoreSheet) -> None:
    if sheet.is_over:
        raise Refusal("ratatat.match_over")
    if line := sheet.incomplete:
        raise Refusal("ratatat.hand_needed", player=line.missing[0], round=line.number)


def _check_between_rounds(match: Match) -> None:
    _check_open(match.sheet)
    if match.in_play:
        raise Refusal("ratatat.round_in_play")


def _line(sheet: ScoreSheet, number: int) -> Line:
    if not 1 <= number <= len(sheet.lines):
        raise Refusal("game.stale")
    return sheet.lines[number - 1]


def _from_dealers_left(sheet: ScoreSheet) -> tuple[PlayerId, ...]:
    after = sheet.playing.index(sheet.dealer) + 1
    return sheet.playing[after:] + sheet.playing[:after]


def _shuffled(cards: Sequence[PlayingCard], moment: Moment) -> tuple[PlayingCard, ...]:
    return tuple(moment.random.sample(cards, len(cards)))


RULES: Rules[Match, do.Command, ev.Event] = Rules(
    kind="rat-a-tat-cat",
    event_type=ev.Event,
    initial=Match(),
    decide=decide,
    evolve=evolve,
    is_over=lambda match: match.sheet.is_over,
)
