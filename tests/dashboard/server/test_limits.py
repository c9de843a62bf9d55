"""What the dashboard's port does with requests that are too large or too deep."""

import json
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.dashboard_socket import first_screen, host_cookie
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, open_room
from tests.support.server import direct

HUGE = ("9" * 19, "9" * 5000)
REVEAL = {"session": 1, "game": 1, "deal": 1, "dials": {1: 0}, "language": "en"}


def status(server, path, body=None):
    try:
        with direct.open(Request(server.url + path, body, host_cookie(server))) as answer:
            return answer.status
    except HTTPError as error:
        return error.code


def test_the_hosts_routes_refuse_cleanly(server, store):
    host_session(store)
    server.start()
    bodies = {
        b'{"x":' + b"[" * 15_000: 409,
        b'{"language":"\xff"}': 409,
        json.dumps(REVEAL | {"session": int(HUGE[0])}).encode(): 409,
        json.dumps(REVEAL | {"dials": {1: int(HUGE[0]) ** 2}}).encode(): 409,
        json.dumps(REVEAL | {"x": "x" * 5_000_000}).encode(): 413,
    }
    assert [status(server, "/reveal", body) for body in bodies] == [*bodies.values()]
    for number in HUGE:
        for path in (f"/projector/{number}", f"/projector/of/{number}"):
            assert status(server, path) == 404
        assert status(server, f"/read-dials?tally=a&dial={number}", b"x") == 400
        socket = f"ws://127.0.0.1:{server.port}/projector/{number}/socket"
        with pytest.raises(InvalidStatus, match="403"):
            connect(socket, additional_headers=host_cookie(server), proxy=None)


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
