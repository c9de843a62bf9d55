"""The host's controls for devices."""

from contextlib import closing

import pytest

from core.feeling.rules import RULES
from core.room.snapshot import read_snapshot
from core.store.rooms import ROOM_PORT, Place, SeatClaim, find_room, put_claim, set_room
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import OpenRoom, wait_until
from tests.support.server import free_port

SEATS = "Free a seat, remove or let back in"


def the_room(store):
    with store.read() as db:
        return OpenRoom(find_room(db, 1), ROOM_PORT.get(db))


@pytest.fixture
def screen(visit, store):
    """A game whose room has just been opened."""
    host_session(store)
    with store.write() as db:
        ROOM_PORT.set(db, free_port())
    screen = visit(session=1)
    screen.press("Let devices join", commits=2)  # it may also have to remember another port
    return screen


@pytest.fixture
def ana(screen, store, hub):
    wait_until(lambda: hub.open_rooms)  # until then the hub may still shut the port, as for no room
    hub.listen()
    with closing(Device(the_room(store).socket)) as device:
        assert device.sit(player=1) is None
        screen.redraw()
        yield device


def test_the_invitation_opens_by_itself_and_the_room_is_locked_and_closed(screen, store):
    room = the_room(store)
    [invitation] = screen.find(".invitation")
    assert invitation.get("data-link") == room.link.replace("127.0.0.1", "192.0.2.10")
    screen.toggle("Lock the room")
    assert the_room(store).record.locked
    screen.press("Close the room")
    closed = the_room(store).record
    assert (closed.open, closed.locked) == (False, False)
    assert "Let devices join" in screen.buttons


def test_the_way_back_in_stands_out_unless_the_host_closed_the_room(screen, ana, store):
    screen.press("Close the room")
    assert screen.widget("Let devices back in", "button").proto.type == "secondary"
    screen.press("Let devices back in")
    with store.write() as db:
        set_room(db, 1, open=False)  # as after a long pause
    screen.redraw()
    assert screen.widget("Let devices back in", "button").proto.type == "primary"


def test_a_devices_player_is_removed_and_let_back_in(screen, ana, store):
    screen.choose(SEATS, "Ana")
    screen.press("Remove from the game")
    assert 1 not in store.game(RULES, 1).present
    assert screen.chosen(SEATS) == "Ana (not playing)"
    screen.press("Let back in")
    assert 1 in store.game(RULES, 1).present


def test_a_seat_is_freed(screen, ana, store):
    room = the_room(store).record.id
    assert Place(1) in read_snapshot(store, room).holders()
    screen.choose(SEATS, "Ana")
    screen.press("Free the seat")
    assert read_snapshot(store, room).holders() == {}


@pytest.mark.parametrize(("answer", "changes_hands"), [("Allow", True), ("No", False)])
def test_a_request_for_a_taken_seat_is_answered(screen, ana, store, answer, changes_hands):
    room = the_room(store)
    before = read_snapshot(store, room.record.id).holders()
    with closing(Device(room.socket)) as other:
        other.sit(player=1)
        screen.redraw()
        assert "Ana on a new device?" in screen.text
        screen.press(answer)
    assert "Ana on a new device?" not in screen.text
    assert (read_snapshot(store, room.record.id).holders() != before) == changes_hands


def test_at_a_new_address_one_click_gives_back_every_seat_that_is_not_in_use(
    screen, ana, store, hub
):
    room = the_room(store)
    with store.write() as db:
        for player in (2, 3):
            put_claim(db, room.record.id, f"old {player}", SeatClaim(Place(player), "seated"))
        for player in (1, 2, 3):
            put_claim(db, room.record.id, f"new {player}", SeatClaim(Place(player), "asking"))
    wait_until(lambda: hub.presence(room.record.id).devices)
    screen.redraw()
    screen.press("Allow all 2")
    holders = read_snapshot(store, room.record.id).holders()
    assert [holders[Place(p)] == f"new {p}" for p in (1, 2, 3)] == [False, True, True]
    assert "Ana on a new device?" in screen.text


def test_when_nobody_gets_through_the_panel_says_why_and_what_else_to_do(screen, store, hub):
    assert screen.notices == ""
    hub.port.unreached_since -= 61
    screen.redraw()
    assert screen.notices.startswith("**No device has got through yet.**")
    assert "Everyone shows a paper dial" in screen.text
    note = screen.download("Save a note for IT").decode("utf-8-sig")
    assert f"inbound TCP on ports {the_room(store).port}-" in note
    hub.port.unreached_since = None
    screen.redraw()
    assert screen.notices == ""
