"""What each audience may see of a game. Every live screen and message is drawn from here."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from core.engine.audience import (
    ANYONE_AT_THE_TABLE,
    Audience,
    Device,
    Host,
    Overview,
    Seat,
    SharedTablet,
)
from core.engine.rules import PlayerId
from core.feeling import finale
from core.feeling.roles import Roles, Step
from core.feeling.scoring import Reason, Score
from core.feeling.state import Clock, Game, Members, Page, Setup, Turn, Undoable
from core.packs.deck import CardId

Status = Literal["playing", "paused", "waiting", "over"]


class Standing(msgspec.Struct, frozen=True):
    player: PlayerId
    points: int
    rank: int
    gone: bool


class ShownScore(msgspec.Struct, frozen=True):
    """A revealed dial with its points."""

    player: PlayerId | None  # None where the audience may not know whose guess it is
    mood: int | None
    steps: int | None
    points: int
    reason: Reason
    missed: bool = False  # no dial came in, which scores as a pass


class View(msgspec.Struct, frozen=True):
    """A table as one audience may see it. It never holds a dial before its reveal."""

    setup: Setup
    clock: Clock
    status: Status
    gathering: bool  # paused before its start, while people join. The roles may be `NOBODY`'s
    version: int
    turn: int
    deal: int
    step: Step
    steps: tuple[Step, ...]  # this turn's, which every screen counts
    page: Page
    since: float  # when the wait for `waiting_for` began
    straight_to_dials: bool
    card: CardId | None
    has_deck: bool  # or else the cards are physical
    character: int | None
    roles: Roles
    seats: tuple[PlayerId, ...]  # everyone who ever sat here
    players: tuple[PlayerId, ...]
    present: tuple[PlayerId, ...]
    members: Members
    adults: tuple[PlayerId, ...]
    waiting_for: tuple[PlayerId, ...]
    locked: tuple[PlayerId, ...]  # a pass looks like any other dial
    hands: tuple[int, ...]  # by mood: all have seen them go up
    begun: bool  # someone has done their step, or set a dial
    void: bool  # the turn closed with nothing to reveal
    scores: tuple[ShownScore, ...]
    next_protagonist: PlayerId | None  # set once the turn is closed, unless it was the last
    standings: tuple[Standing, ...]  # best first; empty unless each player has their own points
    shared_points: int | None
    may_play_on: bool
    together: finale.Together  # empty until the end
    awards: tuple[finale.Award, ...]  # at the end of a game night
    laps: dict[PlayerId, list[int]]  # with them: the points of each turn
    undoes: Undoable | None  # what an undo would take back
    due_first: tuple[PlayerId, ...]  # for the host to pick from. A gap would give a mark away
    played: tuple[Turn, ...]  # the closed turns, which the host alone gets, to correct them

    @property
    def felt(self) -> int | None:
        """The protagonist's mood, if it is revealed to this audience."""
        return next((score.mood for score in self.scores if score.reason == "protagonist"), None)

    @property
    def winners(self) -> list[Standing]:
        return [each for each in self.standings if each.rank == 1 and each.points and not each.gone]


class OwnDial(msgspec.Struct, frozen=True):
    mood: int | None  # None is a pass


def view(game: Game, audience: Audience, now: float = 0) -> View:
    """Filter a game for one audience. `now` tells whether its timer has run out since."""
    turn, is_host = game.turn, isinstance(audience, Host)
    was_last = turn.closed and game.is_finished(max(now, turn.at))
    status, has_awards = _status(game, was_last), _has_awards(game, audience)
    first_step = min(turn.step, game.setup.first_step(turn.card))
    return View(
        setup=replace(game.setup, ending=game.ending),
        clock=game.clock,
        status=status,
        gathering=game.gathering and not game.ended,
        version=game.version,
        turn=turn.number,
        deal=turn.deal,
        step=turn.step,
        steps=tuple(step for step in Step if step >= first_step),
        page=game.page if turn.scores else "guesses",
        since=max(turn.at, game.went_on_at),
        straight_to_dials=game.straight_to_dials,
        card=turn.card,
        has_deck=bool(game.deck),
        character=turn.character,
        roles=turn.roles,
        seats=game.seats,
        players=turn.players,
        present=game.present,
        members=game.members,
        adults=game.marks.adults,
        waiting_for=_waiting_for(game) if status == "playing" else (),
        locked=tuple(player for player in turn.players if player in turn.dials),
        hands=turn.hands,
        begun=turn.begun or turn.closed,
        void=turn.closed and not turn.scores,
        scores=_scores(game, audience),
        next_protagonist=game.next_protagonist() if turn.closed and not was_last else None,
        standings=_standings(game, audience),
        shared_points=game.shared_points if game.setup.scoring == "shared" else None,
        may_play_on=game.may_play_on,
        together=finale.together(game.played if game.ended else ()),
        awards=tuple(finale.awards(game.played, game.at_the_end)) if has_awards else (),
        laps=finale.laps(game) if has_awards else {},
        undoes=game.latest if game.earlier and is_host else None,
        due_first=tuple(dict.fromkeys((*game.due_first(), *game.present))) if is_host else (),
        played=game.played if is_host else (),
    )


def own_dial(game: Game, device: Device) -> OwnDial | None:
    """Get the dial that a device has locked. A tablet gets none: the next hands could look."""
    turn = game.turn
    if isinstance(device, Seat) and not turn.closed and device.player in turn.dials:
        return OwnDial(turn.dials[device.player])
    return None


def sees_as(game: Game, device: Device) -> Device:
    """Find whose `view` a device gets. Nearly always one serves the table, and is drawn once."""
    setup = game.setup
    has_own_points = setup.whole_class and (game.turn.closed or setup.scoring == "each")
    return device if has_own_points else ANYONE_AT_THE_TABLE


def _scores(game: Game, audience: Audience) -> tuple[ShownScore, ...]:
    if isinstance(audience, Overview):  # a table's feelings stay at that table
        return ()
    setup, turn = game.setup, game.turn
    # A whole class's guesses by name would rank it. Only a game night's host is shown them.
    all_named = not setup.whole_class or (isinstance(audience, Host) and not setup.classroom)
    own = (turn.protagonist, *(audience.players if isinstance(audience, Seat) else ()))

    def shown(score: Score, player: PlayerId | None) -> ShownScore:
        missed = score.mood is None and score.player not in turn.dials
        if setup.scoring != "none":
            return ShownScore(player, score.mood, score.steps, score.points, score.reason, missed)
        reason = "exact" if score.reason == "too_easy" else score.reason
        return ShownScore(player, score.mood, score.steps, 0, reason, missed)

    named = [shown(each, each.player) for each in turn.scores if all_named or each.player in own]
    nameless = [shown(each, None) for each in turn.scores if not (all_named or each.player in own)]
    # In seat order, the list itself would say whose each one is.
    nameless.sort(key=lambda each: (each.mood is None, each.mood, each.reason, each.missed))
    return (*named, *nameless)


def _has_awards(game: Game, audience: Audience) -> bool:
    """Awards tell of guesses by name, so they go only to those who were shown these."""
    setup = game.setup
    if not game.ended or setup.classroom or setup.scoring == "none":
        return False
    named_only_for_host = setup.whole_class or isinstance(audience, Overview)
    return isinstance(audience, Host) or not named_only_for_host


def _standings(game: Game, audience: Audience) -> tuple[Standing, ...]:
    if game.setup.scoring != "each":
        return ()
    visible, points, gone = _visible_totals(game, audience), game.points, game.gone
    ranked = sorted(game.ranks().items(), key=lambda each: each[1])
    return tuple(Standing(p, points[p], rank, p in gone) for p, rank in ranked if p in visible)


def _visible_totals(game: Game, audience: Audience) -> tuple[PlayerId, ...]:
    match audience:
        case Overview():  # no table's winner is named before the class
            return game.seats if game.ended and not game.setup.classroom else ()
        case Seat() | SharedTablet() if game.setup.whole_class and not game.ended:
            # From one turn to the next, the others' totals would give their guesses away.
            return audience.players if isinstance(audience, Seat) else ()
    return game.seats


def _status(game: Game, was_last: bool) -> Status:
    if game.ended:
        return "over"
    if game.clock.paused_at is not None:
        return "paused"
    return "waiting" if game.short_of_players and not was_last else "playing"


def _waiting_for(game: Game) -> tuple[PlayerId, ...]:
    turn = game.turn
    holder = turn.roles.holder(turn.step)
    if holder is None:
        return tuple(player for player in turn.players if player not in turn.dials)
    return (holder if holder in game.present else game.next_protagonist(),)
