"""No message holds a secret.

Random games of every way to play run through a real room. At each step the game gets a twin that
differs only in what one audience must not know, and that audience must be sent the same bytes.
"""

import json
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.audience import HOST, FromDevice, Seat
from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan, scorings
from core.feeling.rules import RULES
from core.feeling.views import view
from core.ratatat import commands as do
from core.ratatat import views as match_views
from core.ratatat.round import legal_moves
from core.room.snapshot import read_snapshot
from core.store.rooms import Place, SeatClaim, set_room
from core.store.store import Store
from dashboard.feeling.markup.reveal import draw_reveal
from dashboard.ratatat.markup import draw_table
from dashboard.renderers import RENDERERS
from dashboard.room.live import LiveRoom
from dashboard.room.projector import show_projectors
from tests.support.games import host_session, next_turn
from tests.support.listener import Listener
from tests.support.matches import store_match

PROJECTOR, TABLET = "projector", "tablet"
STEPS = 30
WAYS = [
    (preset, way, scoring, tables)
    for preset in ("game_night", "classroom", "circle")
    for way, tables in (("tables", 1), ("tables", 2), ("teams", 4), ("whole_class", 2))
    for scoring in scorings(preset, way)
]
seeds = st.integers(0, 2**32)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("secrets"))) as opened:
        yield opened


class Room:
    """At the first table, two share a tablet and the others have phones."""

    def __init__(self, store, session_id):
        with store.write() as db:
            room = set_room(db, session_id, open=True)
        snapshot = read_snapshot(store, room.id)
        self.tables = snapshot.tables(store)
        self.table = snapshot.session.games[0]
        seats = snapshot.game.seats(self.state)
        self.on_tablet, self.on_phones = seats[-2:], seats[:-2]
        places = {player: Place(player) for player in self.on_phones} | {TABLET: Place(table=1)}
        claims = {str(who): SeatClaim(place, "seated") for who, place in places.items()}
        self.snapshot = replace(snapshot, claims=claims)
        self.names = snapshot.names["en"]
        self.live, self.screens = self._open(self.tables, [*places, PROJECTOR])

    @property
    def state(self):
        return self.tables[self.table]

    def play(self, command, random):
        with suppress(Refusal):
            state, _ = self.snapshot.game.rules.play(self.state, command, Moment(9, random))
            self.live.update({self.table: state})
            show_projectors(self.live, None, public=False)

    def sent_for(self, twin, audience):
        """What a new room would send this audience alone, if the twin were the game."""
        _, screens = self._open(self.tables | {self.table: twin}, [audience])
        return screens[audience].sent

    def _open(self, tables, audiences):
        live = LiveRoom(self.snapshot, tables, RENDERERS)
        screens = {audience: Listener(str(audience)) for audience in audiences}
        for audience, screen in screens.items():
            (live.projectors.add if audience == PROJECTOR else live.add)(screen)
        show_projectors(live, None, public=False)
        return live, screens


def comparable(sent, *, without_standings=False):
    """Leaves out what depends on when a room was opened."""
    messages = {slot: json.loads(text) for slot, text in sent.items()}
    screen = messages["screen"]
    screen.pop("gathering", None)
    if screen["type"] != "table":
        messages.pop("kit", None)
    elif without_standings:
        del screen["shared"]["standings"]
    return messages


# Catch My Feeling


def some_command(game, random):
    turn = game.turn
    player = random.choice(game.seats)
    if random.random() < 0.15:
        return random.choice(
            [
                *(c.Leave(player), c.Join(player), c.Join(player), c.Undo(game.version)),
                *(kind(turn.deal, turn.step) for kind in (c.SwapCard, c.VoidTurn, c.FinishStep)),
                c.CorrectDial(random.randint(1, turn.number), player, some_mood(random)),
            ]
        )
    if turn.closed:
        return next_turn(game)
    waiting = [each for each in turn.players if each not in turn.dials]
    if len(waiting) > 2:
        return c.SetDials(
            turn.deal, {each: some_mood(random) for each in random.sample(waiting, 2)}
        )
    if not waiting:
        return c.Reveal(turn.deal)
    return FromDevice(Seat(waiting[0]), c.SetDials(turn.deal, {waiting[0]: some_mood(random)}))


def some_mood(random):
    return random.choice([None, *range(8)])


def with_other_open_dials(game, viewer, random):
    """Before the reveal, a dial is its owner's alone."""
    if game.turn.closed:
        return game
    dials = {p: m if p == viewer else some_mood(random) for p, m in game.turn.dials.items()}
    return msgspec.structs.replace(game, turn=msgspec.structs.replace(game.turn, dials=dials))


def with_revealed_dials(game, change):
    twin = game
    for turn in (each for each in game.played if each.scores):
        for player, mood in change(turn).items():
            twin, _ = RULES.play(twin, c.CorrectDial(turn.number, player, mood), Moment(9, None))
    return msgspec.structs.replace(twin, ended=game.ended)


def with_guesses_shuffled(game, viewer, random):
    """In a whole class, all may know what was guessed, and nobody by whom."""

    def shuffled(turn):
        others = [each for each in turn.dials if each not in (viewer, turn.protagonist)]
        if any(score.reason == "too_easy" for score in turn.scores):  # it is the storyteller's 0
            others = [each for each in others if turn.dials[each] is not None]
        moods = [turn.dials[each] for each in others]
        return dict(zip(others, random.sample(moods, len(moods)), strict=True))

    return with_revealed_dials(game, shuffled)


def with_dial_turned(game):
    """Other feelings for the same points."""
    return with_revealed_dials(
        game, lambda turn: {p: (m + 3) % 8 for p, m in turn.dials.items() if m is not None}
    )


def check_devices(room, random):
    game = room.state
    has_leaderboard = game.setup.whole_class and game.setup.scoring == "each"
    for audience in (*random.sample(room.on_phones, 2), TABLET):
        twin = with_other_open_dials(game, audience, random)
        if game.setup.whole_class and not (has_leaderboard and game.ended):
            twin = with_guesses_shuffled(twin, audience, random)
        sent, would_be = room.screens[audience].sent, room.sent_for(twin, audience)
        assert comparable(sent, without_standings=has_leaderboard) == comparable(
            would_be, without_standings=has_leaderboard
        )
        screen = json.loads(sent["screen"])
        if has_leaderboard and not game.ended and screen["type"] == "table":
            assert {each["player"] for each in screen["shared"]["standings"]} <= {audience}


def check_projector(room, random):
    game = room.state
    twin = with_other_open_dials(game, None, random)
    if len(room.tables) > 1:
        twin = with_dial_turned(twin)
    elif game.setup.whole_class and game.setup.scoring != "each":
        twin = with_guesses_shuffled(twin, None, random)
    assert comparable(room.screens[PROJECTOR].sent) == comparable(room.sent_for(twin, PROJECTOR))


def check_host(room, random):
    game = room.state
    assert view(with_other_open_dials(game, None, random), HOST) == view(game, HOST)
    if game.turn.closed and game.setup.whole_class and game.setup.classroom:
        pair = game, with_guesses_shuffled(game, None, random)
        real, twin = (draw_reveal(view(each, HOST), room.names, None, "en") for each in pair)
        assert real == twin


@pytest.mark.parametrize(("preset", "way", "scoring", "tables"), WAYS)
@settings(max_examples=3)
@given(seed=seeds)
def test_no_dial_reaches_anyone_who_may_not_see_it(store, preset, way, scoring, tables, seed):
    random = Random(seed)
    names = [[f"Pupil {table}{seat}" for seat in "abcde"] for table in range(tables)]
    plan = msgspec.structs.replace(preset_plan(preset, way), scoring=scoring)
    room = Room(store, host_session(store, names, plan).session.id)
    for step in range(STEPS):
        room.play(c.End() if step == STEPS - 1 else some_command(room.state, random), random)
        for check in (check_devices, check_projector, check_host):
            check(room, random)
    assert room.state.ended


def test_in_a_whole_class_a_phone_gets_its_own_guess_and_the_others_without_names(store):
    names = [["Ana", "Ben", "Cy", "Di", "Eli", "Flo"]]
    room = Room(
        store, host_session(store, names, preset_plan("classroom", "whole_class")).session.id
    )
    protagonist, me, *others = room.state.seats
    room.play(c.Reveal(1, dict(zip(room.state.seats, (0, 1, 4, None, 0, 4), strict=True))), None)

    shared = json.loads(room.screens[me].sent["screen"])["shared"]
    assert [(each["player"], each["mood"], each["points"]) for each in shared["scores"]] == [
        *((protagonist, 0, 5), (me, 1, 3)),
        *((None, 0, 5), (None, 4, 0), (None, 4, 0), (None, None, 0)),
    ]
    assert (len(shared["reasons"]), shared["shared_points"]) == (len(others) + 2, 13)


# Rat-a-Tat Cat


def some_move(match, random):
    if (table := match.in_play) is None:
        return do.Deal(match.step)
    player = random.choice(table.waiting_for)
    move = random.choice(legal_moves(table, player))
    return FromDevice(Seat(player), do.Play(match.step, player, move))


def with_other_hidden_cards(match, viewer, random):
    if (table := match.in_play) is None:
        return match

    def other_row(player, row):
        seen = table.face_up + (table.looking.get(player, ()) if player == viewer else ())
        return tuple(card if at in seen else random.randrange(10) for at, card in enumerate(row))

    hides_held = isinstance(table.held, int) and viewer != table.player
    twin = replace(
        table,
        hands={player: other_row(player, row) for player, row in table.hands.items()},
        pile=tuple(random.sample(table.pile, len(table.pile))),
        held=random.randrange(10) if hides_held else table.held,
    )
    return replace(match, table=twin)


@pytest.mark.parametrize("outer_face_up", [False, True])
@settings(max_examples=4)
@given(seed=seeds)
def test_no_card_reaches_anyone_who_may_not_see_it(store, outer_face_up, seed):
    random = Random(seed)
    room = Room(store, store_match(store, ("Ana", "Ben", "Cy", "Di"), outer_face_up=outer_face_up))
    for _ in range(2 * STEPS):
        room.play(some_move(room.state, random), random)
        match = room.state
        awaited = match.in_play.waiting_for if match.in_play else ()
        holder = next((each for each in awaited if each in room.on_tablet), None)
        viewers = {each: each for each in room.on_phones} | {TABLET: holder, PROJECTOR: None}
        for audience, viewer in viewers.items():
            would_be = room.sent_for(with_other_hidden_cards(match, viewer, random), audience)
            assert comparable(room.screens[audience].sent) == comparable(would_be)
        pair = match, with_other_hidden_cards(match, None, random)
        real, twin = (draw_table(match_views.view(each, HOST), room.names, "en") for each in pair)
        assert real == twin
    assert room.state.step > STEPS
