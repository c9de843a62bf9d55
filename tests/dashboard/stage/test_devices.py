"""The host's tools for devices."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from core.feeling.rules import RULES
from core.room.snapshot import read_snapshot
from core.store.rooms import ROOM_PORT, Place, SeatClaim, find_room, put_claim, set_room
from dashboard.stage.trouble import PATIENCE_SECONDS, download_note
from tests.support.device import Device
from tests.support.games import host_session, reach_the_dials
from tests.support.room import OpenRoom, wait_until
from tests.support.server import free_port


def the_room(store):
    with store.read() as db:
        return OpenRoom(find_room(db, 1), ROOM_PORT.get(db))


def holders(store):
    return read_snapshot(store, the_room(store).record.id).holders()


@pytest.fixture
def window(stage, store):
    """A game whose room has just been opened."""
    host_session(store)
    with store.write() as db:
        ROOM_PORT.set(db, free_port())
    window = stage(1)
    window.tools("Devices").press("Let devices join")
    return window


@pytest.fixture
def ana(window, store, hub):
    wait_until(lambda: hub.open_rooms)  # until then the hub may still shut the port, as for no room
    hub.listen()
    with closing(Device(the_room(store).socket)) as device:
        assert device.sit(player=1) is None
        wait_until(lambda: "1 of 5 have joined" in window.text)
        yield device


def test_the_invitation_opens_by_itself_and_the_room_is_locked_and_closed(window, store):
    [invitation] = window.find(".invitation")
    assert invitation.get("data-link") == the_room(store).link.replace("127.0.0.1", "192.0.2.10")
    window.tools("Devices").press("Lock the room")
    assert the_room(store).record.locked
    assert window.find(".stage-code") == []
    window.press("Close the room")
    closed = the_room(store).record
    assert (closed.open, closed.locked) == (False, False)
    assert "Let devices join" in window.buttons


def test_the_code_is_shown_again_in_the_middle_of_a_game(window, store):
    reach_the_dials(store, 1)
    window.on()
    assert window.screen == "form"
    window.tools("Devices").press("Show the code")
    assert (window.screen, window.find(".stage-drawer")) == ("invitation", [])


def test_the_host_decides_whether_guests_type_a_name(window, store):
    before = the_room(store).record.guests
    window.tools("Devices").press("Guests type a name")
    assert the_room(store).record.guests != before


def test_the_way_back_in_stands_out_unless_the_host_closed_the_room(window, ana, store):
    window.tools("Devices").press("Close the room")
    assert window.find(".request") == []
    window.press("Let devices back in")
    with store.write() as db:
        set_room(db, 1, open=False)  # as after a long pause
    assert window.texts(".request .primary") == ["Let devices back in"]
    window.press("Play without")
    assert window.find(".request") == []


def test_a_devices_player_is_removed_and_let_back_in(window, ana, store):
    window.tools("Devices").press("● Ana")
    window.press("Remove from the game")
    assert 1 not in store.game(RULES, 1).present
    assert window.control("Ana (not playing)").get("aria-pressed") == "true"
    window.press("Let back in")
    assert 1 in store.game(RULES, 1).present


def test_a_seat_is_freed_and_the_host_is_warned_that_its_dial_goes(window, ana, store):
    window.tools("Devices").press("● Ana")
    assert "also clears the dial" not in window.text
    reach_the_dials(store, 1)
    assert ana.lock(3) is None
    assert "also clears the dial" in window.text
    window.press("Free the seat")
    assert (holders(store), store.game(RULES, 1).turn.dials) == ({}, {})


@pytest.mark.parametrize(
    ("answer", "changes_hands", "dials"),
    [("Allow", True, {1: 3}), ("Allow, and clear the dial", True, {}), ("No", False, {1: 3})],
)
def test_a_request_for_a_taken_seat_is_answered(window, ana, store, answer, changes_hands, dials):
    before = holders(store)
    reach_the_dials(store, 1)
    ana.lock(3)
    with closing(Device(the_room(store).socket)) as other:
        other.sit(player=1)
        assert window.texts(".request p") == ["Ana on a new device?"]
        window.press(answer)
    assert window.find(".request") == []
    assert (holders(store) != before, store.game(RULES, 1).turn.dials) == (changes_hands, dials)


@pytest.mark.parametrize(
    ("language", "question"), [("en", "Is this the same Eva?"), ("ko", "Eva, 같은 사람인가요?")]
)
def test_a_name_typed_on_a_second_phone_may_be_a_namesakes(classroom, language, question):
    classroom.open()
    assert classroom.device().request("guest", name="Eva") is None
    classroom.device().request("guest", name="eva")
    assert classroom.stage(language=language).texts(".request p") == [question]


def test_at_a_new_address_one_click_gives_back_every_seat_that_is_not_in_use(window, ana, store):
    room = the_room(store).record.id
    with store.write() as db:
        for player in (2, 3):
            put_claim(db, room, f"old {player}", SeatClaim(Place(player), "seated"))
        for player in (1, 2, 3):
            put_claim(db, room, f"new {player}", SeatClaim(Place(player), "asking"))
    window.press("Allow all 2")
    assert [holders(store)[Place(p)] == f"new {p}" for p in (1, 2, 3)] == [False, True, True]
    assert "Ana on a new device?" in window.text


def test_when_nobody_gets_through_the_stage_says_why_and_what_else_to_do(window, store, hub):
    wait_until(lambda: hub.open_rooms)
    hub.listen()
    assert window.find(".warning") == []
    hub.port.unreached_since -= PATIENCE_SECONDS + 1
    assert window.texts(".warning")[0].startswith("No device has got through yet.")
    assert "Everyone shows a paper dial" in window.tools("Devices").text
    assert window.control("Save a note for IT").get("href") == "/stage/note-for-it?language=en"
    note = download_note(hub, SimpleNamespace(query_params={"language": "en"}))
    assert f"inbound TCP on ports {the_room(store).port}-" in note.body.decode("utf-8-sig")
    hub.port.unreached_since = None
    assert window.find(".warning") == []
