"""Only the host opens a room, and none stays open unused."""

import io
import socket
import time
from types import SimpleNamespace

import pytest

from core.backup.restoring import restore_upload
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.rules import RULES
from core.store.rooms import open_rooms, set_room
from dashboard.room import closing
from dashboard.room.closing import RoomCloser
from tests.support.disks import backup_bytes
from tests.support.games import host_session
from tests.support.matches import store_match
from tests.support.review import give_title
from tests.support.room import listening_ports, open_room
from tests.support.server import direct


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def open_sessions(store):
    with store.read() as db:
        return {room.session_id for room in open_rooms(db)}


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(minutes=0)
    later = SimpleNamespace(time=lambda: time.time() + 60 * clock.minutes)
    monkeypatch.setattr(closing, "time", later)
    return clock


@pytest.mark.parametrize("options", [(), ("--public-url", "https://class.example")])
def test_a_start_serves_no_room_that_was_left_open(store, server, options):
    sessions = host_session(store).session.id, store_match(store)
    rooms = [open_room(store, session) for session in sessions]
    assert listening_ports(server.start(*options)) == {server.port}
    assert open_sessions(store) == set()
    for room in rooms:
        with pytest.raises(OSError, match="404"):
            direct.open(f"{server.url}/join/{room.record.token}")


def test_a_room_that_a_start_could_not_close_is_closed_at_the_next_try(store, monkeypatch):
    def disk_is_full(*_, **__):
        raise Refusal("store.disk_full")

    open_room(store, store_match(store))
    closer = RoomCloser(store)
    monkeypatch.setattr(closing, "set_room", disk_is_full)
    with pytest.raises(Refusal):
        closer.close_idle_rooms()
    monkeypatch.setattr(closing, "set_room", set_room)
    closer.close_idle_rooms()
    assert open_sessions(store) == set()


def test_a_restore_shuts_the_port_though_the_backups_room_was_open(classroom):
    room = classroom.open()
    ana = classroom.seated()[0]
    restore_upload(classroom.store, io.BytesIO(backup_bytes(classroom.store)))
    assert ana.hung_up() == 4404
    classroom.wait_for(lambda: not is_listening(room.port))


def test_each_room_closes_an_hour_after_its_own_last_move(store, clock):
    closer = RoomCloser(store)

    def open_after(minutes):
        clock.minutes += minutes
        closer.close_idle_rooms()
        return open_sessions(store)

    open_after(0)
    played, left = host_session(store).session, store_match(store)
    for session in (played.id, left):
        open_room(store, session)
    assert open_after(0) == open_after(59) == {played.id, left}
    store.send(RULES, played.games[0], c.Pause(True))
    assert open_after(2) == {played.id}
    open_room(store, left)
    assert open_after(0) == {played.id, left}
    store.send(RULES, played.games[0], c.Pause(False))  # and the lid is shut at once
    assert open_after(24 * 60) == set()


def test_closing_the_room_stops_the_listener_but_not_the_stage(classroom):
    room = classroom.open()
    ana, stage = classroom.seated()[0], classroom.stage()
    classroom.wait_for(lambda: stage.find(".stage-code"))  # once it has heard that all are in
    with classroom.store.write() as db:
        set_room(db, classroom.hosted.session.id, open=False)
    assert ana.hung_up() == 4404
    classroom.wait_for(lambda: not is_listening(room.port))
    assert stage.find(".stage-code") == []
    assert "Ana" in stage.heading


def test_the_room_closes_by_itself_half_an_hour_after_the_end(clock, classroom):
    room = classroom.open()
    ana = classroom.seated()[0]
    classroom.store.run(tell_all, classroom.hosted.session.id, c.End())
    ana.sees(status="over")
    clock.minutes = 31
    give_title(classroom.store, classroom.hosted.session.id, "Any change has it look again")
    assert ana.hung_up() == 4404
    classroom.wait_for(lambda: not is_listening(room.port))
