"""No message and no drawing of the stage holds a secret.

Random games of every way to play run through a real room. At each step the game gets a twin that
differs only in what one audience must not know, and that audience must be sent the same bytes.
"""

import json
import time
from contextlib import closing, suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.backup.backing_up import back_up
from core.engine.audience import HOST, FromDevice, Seat
from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.feeling import commands as c
from core.feeling import views
from core.feeling.hosting.plan import dial_inputs, preset_plan, scorings
from core.feeling.rules import RULES
from core.feeling.views import view
from core.ratatat import commands as do
from core.ratatat import views as match_views
from core.ratatat.round import legal_moves
from core.room.snapshot import read_snapshot
from core.store.rooms import Place, SeatClaim, set_room
from core.store.store import Store
from dashboard.directors import DIRECTORS
from dashboard.renderers import RENDERERS
from dashboard.room.hub import Hub
from dashboard.room.live import LiveRoom
from dashboard.room.network.port import NetworkPort
from dashboard.stage.theatre import Theatre
from tests.support.games import host_session, next_turn, reach_the_dials
from tests.support.listener import Listener
from tests.support.matches import store_match
from tests.support.stage import Stage

TABLET = "tablet"
SECTIONS = (
    None,
    "turn",
    "game",
    "dials",
    "players",
    "devices",
    "screen",
)  # None: the drawer is shut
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


def stage_of(store, session_id):
    """A window past the screens that come before a game. Its room is served behind a proxy."""
    hub = Hub(store, RENDERERS, "https://class.example")
    hub.port = NetworkPort(store, None, None)
    stage = Stage(Theatre(hub, DIRECTORS), session_id)
    tell(stage, "be_done_with", slide="invitation")
    if stage.screen == "cards":
        stage.on()
    return stage


def tell(stage, order, **fields):
    stage.send(json.dumps({"order": order, **fields}))
    assert stage.news is None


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
        self.store, self.stage, self.now = store, stage_of(store, session_id), time.time()
        self.live, self.screens = self._open(self.tables, places)

    @property
    def state(self):
        return self.tables[self.table]

    def play(self, command, random):
        with suppress(Refusal):
            state, _ = self.snapshot.game.rules.play(self.state, command, Moment(self.now, random))
            self.live.update({self.table: state})

    def sent_for(self, twin, audience):
        """What a new room would send this audience alone, if the twin were the game."""
        _, screens = self._open(self.tables | {self.table: twin}, [audience])
        return screens[audience].sent

    def check_stage(self, twin, section):
        """The stage must be drawn alike for the game and its twin."""
        self.stage.window.drawer = section
        real, would_be = map(self._drawn_for, (self.state, twin))
        assert 'id="stage-tools"' in real.markup  # or else it shows only a fault
        assert real == would_be, "the stage gives a secret away"

    def _drawn_for(self, state):
        tables = self.tables | {self.table: state}
        with patch.object(self.store, "game", lambda _rules, table: tables[table]):
            return self.stage.drawing

    def _open(self, tables, audiences):
        live = LiveRoom(self.snapshot, tables, RENDERERS)
        screens = {audience: Listener(str(audience)) for audience in audiences}
        for screen in screens.values():
            live.add(screen)
        return live, screens


def comparable(sent, *, without_standings=False):
    """Leaves out what depends on when a room was opened."""
    messages = {slot: json.loads(text) for slot, text in sent.items()}
    screen = messages["screen"]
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
    return msgspec.structs.replace(game, turn=twin.turn, past=twin.past, totals=twin.totals)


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


def check_host(room, random):
    game = room.state
    twin = with_other_open_dials(game, None, random)
    assert view(twin, HOST) == view(game, HOST)
    check_stage(room, random)


def check_stage(room, random):
    game = room.state
    twin = with_other_open_dials(game, None, random)
    if len(room.tables) > 1 and random.random() < 0.5:
        room.stage.window.table, twin = None, with_dial_turned(twin)
    else:
        room.stage.window.table = 1
        if game.setup.whole_class and game.setup.classroom:
            twin = with_guesses_shuffled(twin, None, random)
    if twin != game:
        room.check_stage(twin, random.choice(SECTIONS))


def play_at_random(store, seed, checks, preset, way, scoring, tables):
    """Each way of collecting the dials has its share of the game."""
    random = Random(seed)
    names = [[f"Pupil {table}{seat}" for seat in "abcde"] for table in range(tables)]
    plan = msgspec.structs.replace(preset_plan(preset, way), scoring=scoring)
    room = Room(store, host_session(store, names, plan).session.id)
    inputs = random.sample(dial_inputs(way), len(dial_inputs(way)))
    for step in range(STEPS):
        if step % (STEPS // len(inputs)) == 0:
            tell(room.stage, "collect_by", dial_input=inputs[step * len(inputs) // STEPS])
        room.play(c.End() if step == STEPS - 1 else some_command(room.state, random), random)
        for check in checks:
            check(room, random)
    return room


@pytest.mark.parametrize(("preset", "way", "scoring", "tables"), WAYS)
@settings(max_examples=3)
@given(seed=seeds)
def test_no_dial_reaches_anyone_who_may_not_see_it(store, preset, way, scoring, tables, seed):
    room = play_at_random(store, seed, (check_devices, check_host), preset, way, scoring, tables)
    assert room.state.ended


def showing_who_passed(game, audience, now):
    seen = view(game, audience, now)
    chose = tuple(player for player in seen.locked if game.turn.dials[player] is not None)
    return msgspec.structs.replace(seen, locked=chose)


def naming_every_guess(game, _audience):
    return tuple(
        views.ShownScore(each.player, each.mood, each.steps, each.points, each.reason)
        for each in game.turn.scores
    )


def telling_the_feeling(table):
    return str(table.look.store.game(RULES, table.id).turn.dials)


@pytest.mark.parametrize(
    ("target", "leak", "way", "tables"),
    [
        ("dashboard.feeling.stage.tables.view", showing_who_passed, "tables", 1),
        ("core.feeling.views._scores", naming_every_guess, "whole_class", 1),
        ("dashboard.feeling.stage.overview._wait", telling_the_feeling, "tables", 2),
    ],
)
def test_a_stage_that_gave_a_dial_away_would_be_caught(
    store, monkeypatch, target, leak, way, tables
):
    monkeypatch.setattr(target, leak)
    with pytest.raises(AssertionError, match="gives a secret away"):
        play_at_random(store, 0, [check_stage], "classroom", way, "none", tables)


def by_typing(stage, player, number):
    tell(stage, "point_at", table=1, player=player)
    stage.type(number)


def by_tapping(stage, _player, number):
    [button] = [each for each in stage.find("button") if each.get("data-number") == str(number)]
    stage.send(button.get("data-do"))


def by_camera(stage, player, number):
    tell(stage, "read_cards", table=1, deal=1, cards=[[player, (number - 1) % 8, None]])


@pytest.mark.parametrize(
    ("way", "dial_input", "enter"),
    [
        ("tables", "form", by_typing),
        ("tables", "form", by_tapping),
        ("tables", "camera", by_typing),
        ("tables", "camera", by_camera),
        ("teams", "form", by_tapping),
        ("whole_class", "form", by_typing),
        ("whole_class", "camera", by_typing),
        ("whole_class", "camera", by_camera),
    ],
)
def test_dials_entered_on_the_stage_leave_no_trace_on_it(tmp_path, way, dial_input, enter):
    """Two computers have the same game, and are given different dials."""
    plan = msgspec.structs.replace(preset_plan("classroom", way), dial_input=dial_input)
    names = [["Al"], ["Bo"], ["Cy"], ["Di"]] if way == "teams" else [["Al", "Bo", "Cy", "Di"]]
    with closing(Store(tmp_path / "one")) as one:
        host_session(one, names, plan, group="4B")
        reach_the_dials(one, 1)
        with one.write() as db:
            set_room(db, 1, open=True)
        (tmp_path / "other").mkdir()
        back_up(one.folder, tmp_path / "other" / one.path.name)
        with closing(Store(tmp_path / "other")) as other:
            stages = [stage_of(each, 1) for each in (one, other)]
            for player, numbers in enumerate([(1, 6), (0, 3), (4, 0)], start=1):
                for stage, number in zip(stages, numbers, strict=True):
                    enter(stage, player, number)
                assert_drawn_alike(*stages)
            for stage in stages:
                stage.on()  # which asks about the missing dial
                assert stage.question or dial_input == "camera"
            assert_drawn_alike(*stages)
            ours, theirs = (each.game(RULES, 1).turn.dials for each in (one, other))
    assert len(ours) == 3
    assert all(ours[player] != theirs[player] for player in ours)


def test_a_protagonist_who_types_before_a_show_of_hands_leaves_no_trace(tmp_path):
    plan = msgspec.structs.replace(preset_plan("classroom", "whole_class"), dial_input="hands")
    with closing(Store(tmp_path)) as store:
        host_session(store, [["Al", "Bo", "Cy", "Di"]], plan, group="4B")
        reach_the_dials(store, 1)
        stage, seen = stage_of(store, 1), []
        for number in (2, 7):
            stage.type(number)
            seen.append([stage.drawing])
            for move in ("on", "on", "on", "back", "back"):
                stage.key(move)
                seen[-1].append(stage.drawing)
        assert list(store.game(RULES, 1).turn.dials.values()) == [6]
    assert seen[0] == seen[1]


def assert_drawn_alike(one, other):
    for section in reversed(SECTIONS):
        one.window.drawer = other.window.drawer = section
        assert (one.news, one.drawing) == (other.news, other.drawing)
        assert one.screen == "form"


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
@settings(max_examples=3)
@given(seed=seeds)
def test_no_card_reaches_anyone_who_may_not_see_it(store, outer_face_up, seed):
    random = Random(seed)
    room = Room(store, store_match(store, ("Ana", "Ben", "Cy", "Di"), outer_face_up=outer_face_up))
    for _ in range(2 * STEPS):
        room.play(some_move(room.state, random), random)
        match = room.state
        awaited = match.in_play.waiting_for if match.in_play else ()
        holder = next((each for each in awaited if each in room.on_tablet), None)
        viewers = {each: each for each in room.on_phones} | {TABLET: holder}
        for audience, viewer in viewers.items():
            would_be = room.sent_for(with_other_hidden_cards(match, viewer, random), audience)
            assert comparable(room.screens[audience].sent) == comparable(would_be)
        room.check_stage(with_other_hidden_cards(match, None, random), random.choice(SECTIONS))
    assert room.state.step > STEPS


def test_a_stage_that_gave_a_card_away_would_be_caught(store, monkeypatch):
    def as_the_first_player(match, _audience):
        return match_views.view(match, Seat(match.sheet.players[0]))

    monkeypatch.setattr("dashboard.ratatat.stage.view", as_the_first_player)
    room, random = Room(store, store_match(store, ("Ana", "Ben", "Cy", "Di"))), Random(0)
    room.play(do.Deal(room.state.step), random)
    with pytest.raises(AssertionError, match="gives a secret away"):
        room.check_stage(with_other_hidden_cards(room.state, None, random), None)
