"""A match as it stands, and how each event changes it."""

from dataclasses import dataclass, field, replace

from core.engine.rules import PlayerId
from core.ratatat import events as ev
from core.ratatat import round as rounds
from core.ratatat.round import Options, Round
from core.ratatat.sheet import Ending, Entry, ScoreSheet

MatchChange = ev.SheetEvent | ev.DealEvent


@dataclass(frozen=True)
class Clock:
    banked: float = 0
    running_since: float | None = None

    def seconds(self, now: float) -> float:
        if self.running_since is None:
            return self.banked
        return self.banked + max(0, now - self.running_since)


@dataclass(frozen=True)
class Match:
    sheet: ScoreSheet = field(default_factory=ScoreSheet)
    agreed: Ending | None = None  # at the start; one more round changes the sheet's
    revision: int = 0  # goes up with each change, undo and redo
    sheet_revision: int = 0  # the same, but not for deals
    undoable: tuple[
        tuple[MatchChange, ScoreSheet], ...
    ] = ()  # each change, with the sheet before it
    redoable: tuple[tuple[MatchChange, Round | None], ...] = ()  # a deal with its cards as they lay
    cancelled: tuple[Round, ...] = ()  # the cards of each cancelling in `undoable`
    withdrawn: Entry | None = None  # the round just undone, which can be entered again
    clock: Clock = Clock()
    options: Options = field(default_factory=Options)
    table: Round | None = None  # the round on devices; it lies turned up until the next change
    step: int = 0
    table_scored: bool = False

    @property
    def in_play(self) -> Round | None:
        """The round being played on devices, if any.

        A round that the end of the match interrupts is kept, so that an undo resumes it.
        """
        return None if self.table_scored or self.sheet.is_over else self.table

    def seconds_left(self, now: float) -> float | None:
        if self.sheet.ending.kind != "minutes":
            return None
        return max(0, self.sheet.ending.limit * 60 - self.clock.seconds(now))


def evolve(match: Match, event: ev.Event) -> Match:
    if isinstance(event, ev.TableEvent):
        return _at_table(match, event)
    match event:
        case ev.Started(at, players, ending, options):
            return Match(ScoreSheet(players, ending), ending, clock=Clock(0, at), options=options)
        case ev.TotalsGiven(totals):
            return replace(match, sheet=replace(match.sheet, given=totals, stopped=True))
        case ev.ClockSet(at, running):
            return replace(match, clock=Clock(match.clock.seconds(at), at if running else None))
        case ev.OptionsSet(options):
            return replace(match, options=options)
        case ev.Dealt() | ev.DealCancelled():
            return _change(_forget_undone_deals(match), event, _cards_of(event, match.options))
        case ev.RoundFinished(entry):
            cleared = replace(_forget_latest(match, ev.Dealt), table=None)
            scored = evolve(cleared, ev.RoundEntered(entry))
            return replace(scored, table=match.table, table_scored=True)
        case ev.Undone() | ev.DealUndone():
            return _undo_on_sheet(match) if isinstance(event, ev.Undone) else _undo_deal(match)
        case ev.Redone():
            return _change(replace(match, redoable=match.redoable[:-1]), *match.redoable[-1])
        case _:
            return _change(replace(match, redoable=()), event)


def _cards_of(event: ev.DealEvent, options: Options) -> Round | None:
    return rounds.deal(event.seats, event.deck, options) if isinstance(event, ev.Dealt) else None


def _change(match: Match, change: MatchChange, dealt: Round | None = None) -> Match:
    """Make a change that can be undone."""
    match = replace(match, undoable=(*match.undoable, (change, match.sheet)))
    if isinstance(change, ev.SheetEvent):
        return _with_sheet(replace(match, withdrawn=None), _on_sheet(match.sheet, change))
    if isinstance(change, ev.DealCancelled):
        assert match.table is not None
        match = replace(match, cancelled=(*match.cancelled, match.table))
    return _revised(match, dealt)


def _undo_on_sheet(match: Match) -> Match:
    change, before = next(e for e in reversed(match.undoable) if isinstance(e[0], ev.SheetEvent))
    undone = replace(
        _forget_latest(match, type(change)),
        redoable=(*match.redoable, (change, None)),
        withdrawn=change.entry if isinstance(change, ev.RoundEntered) else None,
    )
    return _with_sheet(undone, before)


def _undo_deal(match: Match) -> Match:
    change, _ = match.undoable[-1]
    redoable = (*match.redoable, (change, match.table))
    match = replace(match, undoable=match.undoable[:-1], redoable=redoable)
    if isinstance(change, ev.Dealt):
        return _revised(match, None)
    return _revised(replace(match, cancelled=match.cancelled[:-1]), match.cancelled[-1])


def _forget_latest(match: Match, kind: type[MatchChange]) -> Match:
    undoable = match.undoable
    at = max(at for at, (change, _) in enumerate(undoable) if isinstance(change, kind))
    return replace(match, undoable=undoable[:at] + undoable[at + 1 :])


def _forget_undone_deals(match: Match) -> Match:
    """Keep only the sheet's changes to redo: any dealer's tap would else cost an undone round."""
    on_sheet = tuple(each for each in match.redoable if isinstance(each[0], ev.SheetEvent))
    return replace(match, redoable=on_sheet)


def _on_sheet(sheet: ScoreSheet, event: ev.SheetEvent) -> ScoreSheet:
    entries = sheet.entries
    match event:
        case ev.RoundEntered(entry):
            came_since_the_deal = set(sheet.playing).difference(entry.hands)
            missed = sheet.missed | {(len(entries) + 1, player) for player in came_since_the_deal}
            return replace(sheet, entries=(*entries, entry), missed=missed)
        case ev.RoundCorrected(number, entry):
            return replace(sheet, entries=(*entries[: number - 1], entry, *entries[number:]))
        case ev.RoundDeleted(number):
            return _without_round(sheet, number)
        case ev.Stopped():
            return replace(sheet, stopped=True)
        case ev.Extended():
            return replace(sheet, ending=Ending("rounds", len(entries) + 1), stopped=False)
    return _at_the_seats(sheet, event)


def _at_the_seats(sheet: ScoreSheet, event: ev.SeatEvent) -> ScoreSheet:
    played = len(sheet.entries)

    def with_missed(player: PlayerId, after: int) -> frozenset[tuple[int, PlayerId]]:
        return sheet.missed | {(number + 1, player) for number in range(after, played)}

    match event:
        case ev.Left(player):
            return replace(sheet, left={**sheet.left, player: played})
        case ev.Returned(player):
            left = {other: after for other, after in sheet.left.items() if other != player}
            return replace(sheet, left=left, missed=with_missed(player, sheet.left[player]))
        case ev.Joined(player):
            return replace(sheet, players=(*sheet.players, player), missed=with_missed(player, 0))
        case ev.Reseated(order):
            return replace(sheet, players=order, reseated_after=played)
        case ev.Substituted(player, by):
            return sheet.renumbered({player: by})


def _without_round(sheet: ScoreSheet, number: int) -> ScoreSheet:
    def moved(count: int) -> int:
        return count - (count >= number)

    return replace(
        sheet,
        entries=sheet.entries[: number - 1] + sheet.entries[number:],
        left={player: moved(played) for player, played in sheet.left.items()},
        missed=frozenset((moved(each), player) for each, player in sheet.missed if each != number),
        reseated_after=moved(sheet.reseated_after),
    )


def _at_table(match: Match, event: ev.TableEvent) -> Match:
    assert match.table is not None
    match event:
        case ev.Played(player, move):
            table = rounds.play(match.table, player, move)
        case ev.Skipped(player):
            table = rounds.skip(match.table, player)
        case ev.Refilled(pile):
            table = rounds.refill(match.table, pile)
        case ev.PowerReplaced(player, place):
            table = rounds.replace_power(match.table, player, place)
    if table.phase == "first_look":  # all look at once, so one's "Got it" must not stale another's
        return replace(match, table=table)
    return _with_table(match, table)


def _with_sheet(match: Match, sheet: ScoreSheet) -> Match:
    changed = replace(match, sheet=sheet, sheet_revision=match.sheet_revision + 1)
    return _revised(changed, None if match.table_scored else match.table)


def _revised(match: Match, table: Round | None) -> Match:
    """Count a change. Whoever has left or is corrected out loses their cards in play."""
    if table and not match.sheet.is_over:
        table = rounds.seat_only(table, match.sheet.playing)
        if table is None:
            match = _forget_undone_deals(_forget_latest(match, ev.Dealt))
    return _with_table(replace(match, revision=match.revision + 1), table)


def _with_table(match: Match, table: Round | None) -> Match:
    return replace(match, table=table, table_scored=False, step=match.step + 1)
