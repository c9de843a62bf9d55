"""What the dashboard's port does with requests that are too large or too deep."""

from urllib.error import HTTPError
from urllib.request import Request

import pytest

from dashboard.room.protocol import Close
from tests.support.dashboard_socket import first_screen, host_cookie
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, open_room
from tests.support.server import direct
from tests.support.stage_socket import StageSocket

HUGE = ("9" * 19, "9" * 5000)
REVEAL = {"type": "Reveal", "deal": 1}


def status(server, path, body=None):
    try:
        with direct.open(Request(server.url + path, body, host_cookie(server))) as answer:
            return answer.status
    except HTTPError as error:
        return error.code


def test_the_hosts_routes_refuse_cleanly(server, store):
    host_session(store)
    server.start()
    assert status(server, f"/lessons/unit/{'9' * 18}/paper/all") == 404
    for number in HUGE:
        assert status(server, f"/lessons/unit/{number}/paper/all") == status(
            server, "/no/such/page"
        )
        assert status(server, f"/read-dials?tally=a&dial={number}", b"x") == 400
    with StageSocket(server, 1) as stage:
        before = stage.shows("Ana")
        large = int(HUGE[0]) ** 2
        for table, dials in [(large, {1: 0}), (1, {1: large}), (1, {large: 0})]:
            assert stage.order("tell", table=table, command=REVEAL | {"dials": dials})
        assert stage.drawing == before
    with StageSocket(server, int(HUGE[0])) as stage:
        assert stage.hung_up() == Close.MALFORMED
    with StageSocket(server, 1) as stage:
        stage.socket.send('{"type":"press","order":{"x":' + "[" * 4000)
        assert stage.hung_up() == Close.MALFORMED


@pytest.mark.parametrize("hello", [False, True])
def test_a_room_message_is_refused_by_the_length_that_it_announces(server, store, hello):
    room = open_room(store, host_session(store).session.id)
    let_in(server.start(), room)
    device = Device(f"ws://127.0.0.1:{server.port}/room/socket/{room.record.token}", hello=hello)
    text_frame_of_a_megabyte = b"\x81\xff" + (2**20).to_bytes(8) + b"mask"
    device.socket.socket.sendall(text_frame_of_a_megabyte)
    assert device.hung_up() == 1009
    device.close()
    assert first_screen(server).errors == []
