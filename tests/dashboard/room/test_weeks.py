"""A class plays for weeks through the real store and room, while all goes wrong that can.

After each step, `School.check` compares what is stored with a simple model. For 200 classes:

CLASSES=200 pytest tests/dashboard/room/test_weeks.py
"""

import os
import time
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import msgspec
import pytest

import core.engine.rules
from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions, seating
from core.feeling.hosting.due import earlier_turns
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import play_again, start_session
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.feeling.views import view
from core.groups.erasing import erase_players
from core.review.roles import roles_held
from core.room import seats
from core.room.snapshot import read_snapshot
from core.store.groups import add_pupils, create_group, pupils
from core.store.rooms import Place, set_room
from core.store.store import Store
from dashboard.renderers import RENDERERS
from dashboard.room.live import LiveRoom
from dashboard.room.protocol import Act
from tests.support.games import next_turn, reach_the_dials
from tests.support.listener import Listener
from tests.support.review import NOON, WEEK, history_of

pytestmark = pytest.mark.thorough

CLASSES = int(os.environ.get("CLASSES", "6"))
WEEKS, STEPS_A_WEEK, PUPILS, PHONES = 4, 60, 11, 5
GROUP = 1


class Phone(Listener):
    """Like the real page, it keeps a request until it hears the answer."""

    def __init__(self, device):
        super().__init__(device)
        self.unanswered = {}  # a newer dial replaces an older one for the same seat
        self.online = True
        self.last_seen = None


class School:
    def __init__(self, store, random):
        self.store, self.random, self.now = store, random, NOON
        self.hosted = self.live = None
        self.phones = [Phone(f"phone {number}") for number in range(PHONES)]
        self.requests = self.newcomers = 0
        with store.write() as db:
            create_group(db, "4B", [f"Pupil{number}" for number in range(PUPILS)])
        # The model
        self.here = set()
        self.erased = set()
        self.dials = defaultdict(dict)  # acknowledged ones, by table and deal
        self.counted = set()  # requests
        self.closed = defaultdict(list)  # turns, by table
        self.credited = {}  # the people whose turn it was, by table and turn
        self.stood_at = defaultdict(list)  # what an undo may return to, by table

    # A week

    def begin_week(self):
        self.now += WEEK
        with self.store.write() as db:
            if self.random.random() < 0.3:
                self.newcomers += 1
                add_pupils(db, GROUP, [f"Newcomer{self.newcomers}"])
            listed = [*pupils(db, GROUP)]
        come = self.random.sample(listed, len(listed) - self.random.randint(0, 3))
        if self.hosted and self.hosted.in_play() and self.random.random() < 0.7:
            with suppress(Refusal):
                teams = self.hosted.teams()
                self.store.run(resume, self.session, come)
                for team in (team for team in teams if set(teams[team]).isdisjoint(come)):
                    self.forget_dial(team)  # even if others have taken its seat
                self.here = set(come)
                self.connect()
                self.check(were_here=self.here)
                return
        self.start(come)

    def start(self, come):
        way = self.random.choice(["tables", "tables", "teams", "whole_class"])
        counts = (seating.team_counts if way == "teams" else seating.table_counts)(len(come))
        tables = seating.make_tables(come, self.random.choice(counts[:2]), [], self.random)
        plan = preset_plan(self.random.choice(["classroom", "game_night"]), way)
        with self.store.write() as db:
            session = start_session(db, plan, tables, group_id=GROUP)
            self.room = set_room(db, session, open=True, guests=True).id
        self.hosted, self.here = HostedSession(self.store, session), set(come)
        self.connect()

    def step(self):
        self.now += 5
        [action] = self.random.choices([*self.WEIGHTS], [*self.WEIGHTS.values()])
        were_here = set(self.here)
        with suppress(Refusal):
            action(self)
        self.check(were_here)

    def end_week(self):
        """Review, the game's "who is due" and the model count the same turns."""
        credited = (person for people in self.credited.values() for person in people)
        expected = Counter(person for person in credited if person not in self.erased)
        with self.store.read() as db:
            due_by = earlier_turns(db, GROUP)
        assert {person: n for person, n in due_by.items() if person not in self.erased} == expected
        in_review = roles_held(history_of(self.store), "en").values()
        assert sorted(n for held in in_review if (n := held["protagonist"])) == sorted(
            expected.values()
        )

    @property
    def session(self):
        return self.hosted.session.id

    def some_table(self):
        return self.random.choice([*self.hosted.tables().items()])

    def some_of(self, options):
        if not options:
            raise Refusal("game.stale")
        return self.random.choice([*options])

    def connect(self):
        snapshot = read_snapshot(self.store, self.room)
        self.live = LiveRoom(snapshot, snapshot.tables(self.store), RENDERERS)
        for phone in self.phones:
            self.live.add(phone)
        self.live.show_lobby()

    # The host

    def play(self):
        table, game = self.some_table()
        turn = game.turn
        if turn.closed:
            self.store.send(RULES, table, next_turn(game))
        elif turn.step < Step.DIALS:
            self.store.send(RULES, table, c.FinishStep(turn.deal, turn.step))
            if self.random.random() < 0.5:
                reach_the_dials(self.store, table)
        elif self.random.random() < 0.5:
            on_paper = {p: self.random.randrange(2) for p in turn.players if p not in turn.dials}
            self.store.send(RULES, table, c.Reveal(turn.deal, on_paper))
            self.dials[table, turn.deal] |= on_paper

    def change_the_turn(self):
        table, game = self.some_table()
        change = self.random.choice([c.SwapCard, c.VoidTurn])
        self.store.send(RULES, table, change(game.turn.deal, game.turn.step))

    def pause_or_go_on(self):
        self.store.run(actions.tell_all, self.session, c.Pause(self.random.random() < 0.3))

    def undo(self):
        table, game = self.some_table()
        self.store.run(actions.undo, self.session, table, game.version)
        game = self.hosted.tables()[table]
        assert (game.played, game.turn.dials) in self.stood_at[table]
        for turn in self.closed[table][len(game.played) :]:
            del self.credited[table, turn.number]
        del self.closed[table][len(game.played) :]
        self.dials[table, game.turn.deal] = dict(game.turn.dials)
        self.here = self.hosted.here()

    def someone_leaves(self):
        pupil = self.some_of(sorted(self.here))
        self.store.run(actions.unseat, self.session, pupil)
        self.here.remove(pupil)

    def someone_comes(self):
        pupil = self.some_of(self.hosted.away())
        self.store.run(actions.seat, self.session, pupil)
        self.here.add(pupil)

    def someone_moves(self):
        place = self.some_of(self.hosted.teams() or self.hosted.in_play())
        self.store.run(actions.seat, self.session, self.some_of(sorted(self.here)), place)

    def erase(self):
        if len(self.erased) < 2:
            pupil = self.some_of(sorted(self.here))
            self.store.run(erase_players, [pupil])
            self.erased.add(pupil)
            self.here.remove(pupil)

    def end_and_play_again(self):
        self.store.run(actions.tell_all, self.session, c.End())
        with self.store.write() as db:
            session = play_again(db, self.hosted.session)
        self.hosted = HostedSession(self.store, session)

    def restart(self):
        games = self.hosted.tables()
        self.store.close()
        self.store = Store(self.store.folder)
        self.hosted = HostedSession(self.store, self.session)
        assert self.hosted.tables() == games
        self.connect()

    def lock_or_unlock(self):
        with self.store.write() as db:
            set_room(db, self.session, locked=self.random.random() < 0.4)

    def free_a_seat(self):
        place = self.some_of(self.live.snapshot.holders())
        self.store.run(seats.free, self.room, place)
        self.forget_dial(place.player)

    def remove_a_seat(self):
        player = self.some_of([p.player for p in self.live.snapshot.holders() if p.player])
        if not self.hosted.teams():
            self.store.run(seats.remove, self.room, player)
            self.here.discard(player)

    def forget_dial(self, player):
        for table, game in self.hosted.in_play().items():
            if not game.turn.closed:
                self.dials[table, game.turn.deal].pop(player, None)

    # The phones

    def use_a_phone(self):
        """Do the next thing that a phone's screen offers, or that the host can do for it."""
        phone = self.random.choice(self.phones)
        screen = phone.screen if phone.online else phone.last_seen
        if screen["type"] == "table":
            self.lock_a_dial(phone, screen)
        elif not phone.online:
            return
        elif screen["type"] == "lobby":
            table = self.random.choice(screen["tables"])
            places = [Place(seat["player"]) for seat in table["seats"]]
            place = self.some_of([*places, Place(table=table["number"])])
            self.store.run(seats.sit, self.room, phone.device, place)
        elif screen["why"] == "asking":
            self.store.run(seats.answer_request, self.room, phone.device, allow=True)
            self.note_return(phone)
        elif screen["why"] == "removed":
            player = self.live.snapshot.claims[phone.device].place.player
            self.store.run(seats.readmit, self.room, player)
            self.note_return(phone)
        elif screen["why"] == "away":
            self.store.run(seats.stand, self.room, phone.device)

    def note_return(self, phone):
        player = self.live.snapshot.claims[phone.device].place.player
        if player and player not in self.hosted.teams():
            self.here.add(player)

    def lock_a_dial(self, phone, screen):
        shared, you = screen["shared"], screen["you"]
        if shared["step"] == Step.DIALS:
            seat = self.some_of(you["seats"])
            dials = {seat: self.random.choice([0, 1, None])}
            self.requests += 1
            command = msgspec.Raw(msgspec.json.encode(c.SetDials(shared["deal"], dials)))
            phone.unanswered[shared["deal"], seat] = Act(str(self.requests), you["game"], command)
            self.send_from(phone)

    def choose_another_name(self):
        phone = self.random.choice(self.phones)
        if phone.online and phone.screen["type"] == "table":
            self.store.run(seats.stand, self.room, phone.device)
            self.forget_dial(self.live.snapshot.claims[phone.device].place.player)

    def lose_or_find_the_network(self):
        phone = self.random.choice(self.phones)
        if phone.online and self.random.random() < 0.5:
            phone.online, phone.last_seen = False, phone.screen
        else:
            phone.online = True
            self.send_from(phone)

    def send_from(self, phone):
        for about, act in [*phone.unanswered.items()] if phone.online else ():
            if self.random.random() < 0.7:  # or else the answer is lost, and it is sent again
                del phone.unanswered[about]
            with suppress(Refusal):
                sent = self.live.command_from(phone, act)
                [refusal] = self.store.send_each([sent])
                if refusal is None and act.id not in self.counted:
                    self.count(act, sent.command.command)
            self.check(self.here)

    def count(self, act, locked):
        dials = self.dials[act.game, locked.deal]
        if not locked.dials.items() <= dials.items():
            self.counted.add(act.id)
            dials |= locked.dials

    WEIGHTS = {  # noqa: RUF012
        play: 22,
        use_a_phone: 45,
        lose_or_find_the_network: 9,
        pause_or_go_on: 5,
        undo: 4,
        someone_leaves: 3,
        someone_comes: 4,
        someone_moves: 3,
        change_the_turn: 2,
        lock_or_unlock: 1,
        free_a_seat: 1,
        remove_a_seat: 1,
        choose_another_name: 1,
        restart: 1,
        end_and_play_again: 1,
        erase: 0.4,
    }

    # What must hold

    def check(self, were_here):
        snapshot = read_snapshot(self.store, self.room)
        self.live.reload(snapshot, snapshot.tables(self.store))
        self.live.show_lobby()
        seated = [player for game in self.live.tables.values() for player in game.present]
        assert len(seated) == len(set(seated))
        assert self.hosted.here() == self.here
        assert not self.here & self.erased
        for table, game in self.live.tables.items():
            self.check_dials(table, game)
            self.check_turns(table, game, were_here)
            check_it_can_finish(game, self.now)
            # Undoing a reveal keeps the last dial that brought it.
            self.stood_at[table] += [(turns, game.turn.dials) for turns in (game.past, game.played)]
        for phone in self.phones:
            self.check_way_forward(phone, snapshot, seated)

    def check_dials(self, table, game):
        """Each acknowledged dial counts, once. It goes only with its player or its story."""
        for turn in (*game.past[-1:], game.turn):
            dials = self.dials[table, turn.deal]
            for gone in dials.keys() - set(turn.players):
                del dials[gone]
            assert turn.dials == ({} if turn.voided else dials)
        points = Counter()
        for turn in game.played:
            points.update({score.player: score.points for score in turn.scores})
        assert +points == +Counter(game.totals)

    def check_turns(self, table, game, were_here):
        """Past turns are unchanged, and a new one credits nobody who is absent."""
        known = self.closed[table]
        assert [*game.played[: len(known)]] == known
        for turn in game.played[len(known) :]:
            scorers = [score.player for score in turn.scores]
            for seat in (turn.protagonist, *scorers):
                assert set() < set(turn.people(seat)) <= were_here
            known.append(turn)
            self.credited[table, turn.number] = turn.people(turn.protagonist)

    def check_way_forward(self, phone, snapshot, seated):
        screen, claim = phone.screen, snapshot.claims.get(phone.device)
        if screen["type"] == "table":
            assert (
                set(screen["you"]["seats"]) <= set(seated) or screen["shared"]["status"] == "over"
            )
        elif screen.get("why") == "locked":
            assert (snapshot.room.locked, claim) == (True, None)
        elif screen.get("why") == "removed":  # the host's list offers to let them back in
            ever_seated = {player for game in self.live.tables.values() for player in game.seats}
            assert claim.place.player in ever_seated - set(seated) - self.erased
        else:
            assert screen["type"] == "lobby" or screen["why"] in ("asking", "away")


def check_it_can_finish(game, now):
    """Whoever is waited for is here, and the last turn leads to the end."""
    seen = view(game, HOST, now)
    if seen.status == "playing" and game.present:
        assert set(seen.waiting_for) <= set(game.present)
        assert seen.waiting_for or game.turn.all_in

    def after(command):
        return RULES.play(game, command, core.engine.rules.Moment(now, Random(0)))[0]

    if not game.ended:
        game = after(c.Pause(False))
        game = after(c.CallLastTurn())
        if not game.turn.closed:
            deal, dials = game.turn.deal, dict.fromkeys(game.turn.players, 0)
            void = c.VoidTurn(deal, game.turn.step)
            game = after(void if game.short_of_players else c.Reveal(deal, dials))
        assert after(c.NextTurn(game.turn.deal, finish=True)).ended


@pytest.mark.parametrize("seed", range(CLASSES))
def test_a_class_over_several_weeks(store, monkeypatch, seed):
    school = School(store, Random(seed))
    monkeypatch.setattr(time, "time", lambda: school.now)
    monkeypatch.setattr(core.engine.rules, "SystemRandom", lambda: school.random)
    try:
        for _ in range(WEEKS):
            school.begin_week()
            for _ in range(STEPS_A_WEEK):
                school.step()
            school.end_week()
    finally:
        school.store.close()
    assert school.credited
