"""Whatever the host does is one transaction. Each of its writes is made to fail in turn."""

import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions, decks, guests, notes, start
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.resuming import resume
from core.feeling.rules import RULES
from core.game_list import GAMES, read_paper_game
from core.groups import filing, friends
from core.groups.erasing import erase_group, erase_players
from core.groups.marks import mark
from core.lessons import mornings, teaching
from core.lessons.year import close_class
from core.packs import editing, library, sharing
from core.packs.archive import read_pack
from core.packs.built_in import built_in_course, built_in_dials
from core.ratatat import hosting
from core.ratatat.commands import Join
from core.room import seats
from core.store import groups, recognising
from core.store.rooms import Place, set_room
from core.store.session_edits import EARLIEST_DAY, delete_session, redate_session, today
from core.store.sessions import get_session, list_sessions
from core.store.store import Store
from core.store.table_groups import TableGroup, keep_tables
from tests.support.disks import contents
from tests.support.games import host_session, play_turn
from tests.support.matches import store_match
from tests.support.packs import draft_of, pets, zipped
from tests.support.review import add_note
from tests.support.server import SAMPLES

CLASSROOM = preset_plan("classroom")
LESSON = next(iter(built_in_course().values()))
TABLES = [["Ana", "Ben", "Cy", "Di"], ["Eli", "Flo", "Gus", "Hal"]]
ANA, BEN, CY, DI, ELI, FLO, GUS, HAL = range(1, 9)


@pytest.fixture
def school(store):
    """One class with a past lesson, a lesson and a team game in play, and beside it a match."""
    with store.write() as db:
        card = library.save_card(db, draft_of("home", "Our trip"), b"photo")
    past = host_session(store, TABLES, CLASSROOM, group="4B").session
    play_turn(store, past.games[0], [0, 0, 1, 4])
    add_note(store, past.games[0], 1, "Ask Ana")
    store.run(teaching.begin_lesson, past.id, LESSON)
    store.run(teaching.finish_lesson, past.id)
    pupils, group = [[ANA, BEN, CY, DI], [ELI, FLO, GUS, HAL]], past.group_id
    in_teams = [[ANA], [BEN, CY], [DI, ELI], [FLO, GUS]]
    match = store_match(store)
    with store.write() as db:
        today = get_session(db, start.start_session(db, CLASSROOM, pupils, group_id=group))
        teams = start.start_session(db, preset_plan("classroom", "teams"), in_teams, group_id=group)
        room, match_room = (set_room(db, id_, guests=True).id for id_ in (today.id, match))
        [match_player, *_] = recognising.players_named(db, ["Ana"])
    for device, player in (("Ben's", BEN), ("Ben's other", BEN), ("Hal's", HAL)):
        store.run(seats.sit, room, device, Place(player))
    store.run(seats.sit, match_room, "phone", Place(match_player))
    store.run(seats.remove, room, HAL)
    store.run(seats.sit_as_guest, room, "guest's", "Evq")
    store.run(seats.sit_as_guest, room, "chooser's", "Kim")
    store.run(seats.stand, room, "chooser's")
    store.send(RULES, today.games[0], c.SetDials(1, {BEN: 0}))
    return SimpleNamespace(
        group=group,
        pupils=pupils,
        past=past.id,
        today=today,
        teams=teams,
        room=room,
        card=card,
        match=match,
        match_room=match_room,
        match_player=match_player,
    )


def _save_sheet(name, kind):
    def keep(work, _):
        paper = read_paper_game(SAMPLES / "sheets" / name, kind)
        filing.keep_sheet(work.db, paper, recognising.recognise(work.db, paper.names))

    return keep


ACTIONS = {
    "start": lambda w, s: start.start_session(w.db, CLASSROOM, s.pupils, group_id=s.group),
    "resume, with two absent": lambda w, s: teaching.resume_in_its_phase(
        w, s.today.id, [CY, DI, ELI, FLO, GUS, HAL]
    ),
    "resume teams": lambda w, s: resume(w, s.teams, [BEN, CY, DI, HAL]),
    "move a pupil": lambda w, s: actions.seat(w, s.today.id, ANA, s.today.games[1]),
    "move a team's last member": lambda w, s: actions.unseat(w, s.teams, ANA),
    "seat a latecomer": lambda w, s: guests.seat_new(w, s.today.id, "Ida"),
    "pause all": lambda w, s: actions.tell_all(w, s.today.id, c.Pause(True)),
    "end all": lambda w, s: actions.tell_all(w, s.today.id, c.End()),
    "straight to the dials": lambda w, s: actions.tell_all(w, s.today.id, c.SetPace(True)),
    "switch to the camera": lambda w, s: actions.set_dial_input(w, s.today.id, "camera"),
    "note a line": lambda w, s: notes.set_turn_note(w, s.today.games[0], 1, "Ask Ben"),
    "start a lesson": lambda w, s: teaching.start_lesson(
        w, LESSON, CLASSROOM, s.pupils, group_id=s.group, first=None, table_names=(), language="en"
    ),
    "begin a lesson": lambda w, s: teaching.begin_lesson(w, s.today.id, LESSON),
    "finish a lesson": lambda w, s: teaching.finish_lesson(w, s.today.id),
    "reopen a lesson": lambda w, s: teaching.reopen_lesson(w, s.past),
    "show no points": lambda w, s: actions.tell_all(w, s.today.id, c.SetScoring("none")),
    "keep tables": lambda w, s: keep_tables(w.db, s.group, [TableGroup("", t) for t in s.pupils]),
    "play again": lambda w, s: start.play_again(w.db, s.today),
    "play a match again": lambda w, s: hosting.play_again(w, get_session(w.db, s.match)),
    "erase a match's player": lambda w, s: erase_players(w, [s.match_player]),
    "erase a group": lambda w, s: erase_group(w, s.group),
    "delete a session": lambda w, s: delete_session(w, s.today.id),
    "import again": lambda w, s: groups.import_again(
        w.db, s.group, [("Ana Silva", ANA), ("Ida", None), ("Ben", BEN)], drop_others=True
    ),
    "leave a card out": lambda w, s: decks.set_card_used(w, "blanket-fort", False),
    "leave a theme out": lambda w, s: decks.set_shelf_used(w, "school", False),
    "edit an own card": lambda w, s: decks.save_own_card(
        w, draft_of("home", "Our walk"), None, s.card.id
    ),
    "delete an own card": lambda w, s: decks.delete_own_card(w, s.card.id),
    "save a dial": lambda w, s: library.save_dial(w.db, "Ours", built_in_dials()["8"].moods),
    "remove a device's player": lambda w, s: seats.remove(w, s.room, BEN),
    "remove a match's player": lambda w, s: seats.remove(w, s.match_room, s.match_player),
    "readmit a player": lambda w, s: seats.readmit(w, s.room, HAL),
    "allow another device": lambda w, s: seats.answer_request(w, s.room, "Ben's other", allow=True),
    "seat a guest": lambda w, s: seats.sit_as_guest(w, s.room, "new", "Ida"),
    "a guest looks for another name": lambda w, s: seats.stand(w, s.room, "guest's"),
    "a guest takes another name": lambda w, s: seats.sit(w, s.room, "chooser's", Place(CY)),
    "free a seat with its dial": lambda w, s: seats.free(w, s.room, Place(BEN)),
    "undo": lambda w, s: actions.undo(
        w, s.today.id, s.today.games[0], w.game(RULES, s.today.games[0]).version
    ),
    "erase a pupil and what names her": lambda w, s: erase_players(w, [ANA]),
    "keep players as a group": lambda w, s: friends.keep_as_group(w, s.match, "en"),
    "make a group of friends": lambda w, s: friends.create_friends(w.db, "Us", ["Ana", "Ben"]),
    "keep totals": lambda w, s: filing.keep_totals(w.db, "feeling", {1: 2, 2: 9, 3: 0}, today()),
    "redate a session": lambda w, s: redate_session(w.db, s.past, EARLIEST_DAY),
    "hand a seat over": lambda w, s: guests.hand_seat_over(w, s.today.id, BEN, "Bea"),
    "seat a match's latecomer": lambda w, s: hosting.send(
        w, get_session(w.db, s.match), Join(0, ANA)
    ),
    "mark a pupil": lambda w, s: mark(w, s.group, ANA, "guesses_only", True),
    "open a morning": lambda w, s: mornings.open_morning(w.db, s.group, today()),
    "close a class": lambda w, s: close_class(w.db, s.group, today()),
    "copy a course": lambda w, s: editing.copy_course(w.db, "unit"),
    "add a pack": lambda w, s: sharing.add_pack(w.db, read_pack(zipped(pets())), "en"),
    "keep a sheet": _save_sheet("feeling-five-players.csv", "feeling"),
    "keep a match's sheet": _save_sheet("rat-a-tat-cat.csv", "rat-a-tat-cat"),
}


@contextmanager
def disk_full_at(failing_step):
    """Yields the steps so far: each statement that writes, and each commit."""
    steps = []

    def step(name):
        steps.append(name)
        if len(steps) == failing_step:
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    def executing(_db, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            step("write")

    listeners = {"before_cursor_execute": executing, "commit": lambda _db: step("commit")}
    for name, listener in listeners.items():
        sa.event.listen(sa.Engine, name, listener)
    try:
        yield steps
    finally:
        for name, listener in listeners.items():
            sa.event.remove(sa.Engine, name, listener)


def games_in(store):
    with store.read() as db:
        sessions = list_sessions(db)
    return {id_: store.game(GAMES[each.kind].rules, id_) for each in sessions for id_ in each.games}


@pytest.mark.parametrize("name", ACTIONS)
def test_a_failure_at_any_step_leaves_nothing_half_done(store, school, name):
    rows, games, heard = contents(store.folder), games_in(store), []
    store.subscribers.append(heard.append)

    for failing_step in range(1, 200):
        with disk_full_at(failing_step) as steps:
            try:
                store.run(ACTIONS[name], school)
                break
            except Refusal as refusal:
                code = refusal.code
        assert code == "store.disk_full"
        assert (contents(store.folder), games_in(store), heard) == (rows, games, [])

    assert len(steps) == failing_step - 1 >= 2
    assert (steps.count("commit"), len(heard)) == (1, 1)
    assert contents(store.folder) != rows
    with closing(Store(store.folder)) as restarted:
        assert games_in(restarted) == games_in(store)


def test_a_refusal_late_in_an_action_undoes_its_beginning(store):
    hosted = host_session(store, [[f"Pupil {n}" for n in range(8)]])
    before = contents(store.folder)
    with pytest.raises(Refusal) as refusal:
        store.run(guests.seat_new, hosted.session.id, "Ninth")
    assert refusal.value.code == "game.table_full"
    assert contents(store.folder) == before


def test_nobody_else_sees_a_unit_of_work_before_its_commit(store):
    hosted = host_session(store)
    with store.unit_of_work() as work:
        actions.unseat(work, hosted.session.id, BEN)
        assert BEN in hosted.here()
    assert BEN not in hosted.here()


def test_an_action_cannot_open_a_second_transaction(store):
    hosted = host_session(store)
    with pytest.raises(RuntimeError, match="one unit of work"), store.unit_of_work():
        store.run(actions.unseat, hosted.session.id, BEN)
    store.run(actions.unseat, hosted.session.id, BEN)
    assert BEN not in hosted.here()


def test_an_action_that_changes_nothing_redraws_no_screen(store):
    hosted = host_session(store)
    revision = store.revision
    store.run(actions.tell_all, hosted.session.id, c.Pause(False))
    assert store.revision == revision


def test_an_erasing_that_is_cut_off_after_its_commit_is_scrubbed_at_the_next_start(store):
    host_session(store, [["Quillon", "Ben", "Cy"]])

    def power_cut(_change):
        raise KeyboardInterrupt

    def on_disk():
        return any(b"Quillon" in file.read_bytes() for file in store.folder.glob("*.sqlite3*"))

    store.subscribers.append(power_cut)
    with pytest.raises(KeyboardInterrupt):
        store.run(erase_players, [ANA])
    assert on_disk()
    with closing(Store(store.folder)) as restarted:
        restarted.scrub_if_due()
    assert not on_disk()
