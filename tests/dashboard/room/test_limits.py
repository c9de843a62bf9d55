"""What the room refuses, and that the others play on."""

import asyncio
import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from core.feeling.hosting.plan import preset_plan
from core.store import schema
from dashboard.room import limits
from dashboard.room.assets import edition
from dashboard.room.connection import Connection
from tests.support.server import direct


def get(url, **headers):
    try:
        response = direct.open(urllib.request.Request(url, headers=headers), timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.url, response.read().decode()


def test_the_network_listener_serves_the_room_and_nothing_else(classroom):
    room = classroom.open()
    assert get(room.url)[:2] == (200, f"{room.url}/join")
    for path in (
        "healthz",
        "_stcore/health",
        "stage",
        f"stage/{edition()}/styles.css",
        f"stage/{edition()}/stage/scripts/stage.js",
        "stage/note-for-it",
        "own-picture/x",
        "room/scripts/..%2Fhub.py",
        "room/scripts/room/hub.py",
        "room/scripts/stage/scripts/stage.js",
    ):
        assert get(f"{room.url}/{path}")[0] == 404


def test_names_and_own_pictures_need_the_code(classroom):
    room = classroom.open()
    with classroom.store.write() as db:
        row = {"id": "own", "body": "{}", "picture": b"photo", "retired": False}
        db.execute(schema.own_cards.insert(), row)
    assert get(f"{room.url}/room/picture/{room.record.token}/own")[2] == "photo"
    assert get(f"{room.url}/room/picture/guess/own")[0] == 404
    for wrong in ("guess", room.record.code):
        stranger = classroom.device(room.socket.replace(room.record.token, wrong), hello=False)
        stranger.send(type="hello", secret=stranger.secret)
        assert (stranger.hung_up(), stranger.heard) == (4404, [])
        assert get(f"{room.url}/join/{wrong}")[0] == 404


def test_a_code_is_read_as_people_type_it(classroom):
    room = classroom.open()
    code = room.record.code
    wide = "".join(chr(0xFF10 + int(digit)) for digit in code)
    for typed in (code, f" {code[:3]} {code[3:]}", f"{code[:3]}-{code[3:]}", wide):
        assert get(f"{room.url}/join?code={urllib.request.quote(typed)}")[:2] == (200, room.link)


def test_wrong_codes_are_slowed_while_the_qr_code_still_works(classroom, monkeypatch):
    room = classroom.open()
    now = limits.monotonic()
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    statuses = [get(f"{room.url}/join?code=1")[0] for _ in range(66)]
    assert statuses == [404] * 64 + [429] * 2
    assert get(f"{room.url}/join?code={room.record.code}")[0] == 429
    assert get(room.link)[0] == get(f"{room.url}/join")[0] == 200
    now += 3
    assert get(f"{room.url}/join?code={room.record.code}")[0] == 200


def test_32_pupils_behind_one_address_all_get_in_though_each_mistypes(classroom):
    room = classroom.open(
        [[f"Pupil {n}" for n in range(32)]], preset_plan("classroom", "whole_class")
    )
    for _ in range(32):
        assert get(f"{room.url}/join?code=1")[0] == 404
        assert get(f"{room.url}/join?code={room.record.code}")[:2] == (200, room.link)
    assert len({device.player for device in classroom.seated()}) == 32


def test_a_foreign_origin_is_refused(classroom):
    room = classroom.open()
    assert get(room.link, Origin="http://elsewhere.invalid")[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        classroom.device(origin="http://elsewhere.invalid")
    classroom.device(origin=room.url).until("lobby")


@pytest.mark.parametrize("on_dashboard_port", [False, True])
def test_bad_messages_close_only_their_own_socket(classroom, on_dashboard_port):
    room = classroom.open()
    url = room.socket.replace(str(room.port), str(classroom.port), on_dashboard_port)
    ana = classroom.seated()[0]
    deep = '{"type":"act","id":"1","game":1,"command":' + "[" * 2000 + "]" * 2000 + "}"
    for message, code in [
        ('{"type":"ping"}' + " " * 4082, 1009),
        (json.dumps({"type": "guest", "id": "1", "name": "가" * 1400}, ensure_ascii=False), 1009),
        ("{", 1003),
        (b'{"type":"guest","id":"1","name":"\xff"}', 1003),
        ('{"type":"guest","id":"1","name":"\\ud800"}', 1003),
        (deep, 1003),
        (json.dumps({"type": "hello", "secret": "x" * 16}), 1003),
    ]:
        device = classroom.device(url)
        device.until("lobby")
        device.socket.send(message)
        assert device.hung_up() == code
    assert ana.act("SwapCard", step=2) is None


def test_a_flood_is_cut_off(classroom):
    classroom.open()
    ana, flooder, *_ = classroom.seated()
    with suppress(ConnectionClosed):
        for _ in range(5000):
            flooder.send(type="ping")
    assert flooder.hung_up() == 1008
    assert ana.act("SwapCard", step=2) is None


def test_one_device_cannot_hold_more_than_four_sockets(classroom):
    classroom.open()
    first = classroom.seated()[0]
    for _ in range(4):
        classroom.device(secret=first.secret).until("table")
    assert first.hung_up() == 4409


SCALARS = st.none() | st.booleans() | st.integers() | st.integers(-1, 8) | st.text(max_size=8)
VALUES = SCALARS | st.dictionaries(st.sampled_from(["1", "2", "player", "table", "x"]), SCALARS)
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(["SetDials", "FinishStep", "Reveal", "SwapCard"]), "deal": st.just(1)},
    optional=dict.fromkeys(["dials", "step", "character"], VALUES),
)
MESSAGES = st.one_of(
    st.fixed_dictionaries({"type": st.just("act"), "game": st.just(1), "command": COMMANDS}),
    st.fixed_dictionaries({"type": st.just("sit"), "place": VALUES}),
    st.fixed_dictionaries({"type": st.just("guest"), "name": VALUES}),
).map(lambda message: json.dumps(message | {"id": "1"}))


def test_any_message_gets_an_answer_or_a_clean_close(classroom):
    classroom.open()
    ana = classroom.seated()[0]
    ana.close()

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(MESSAGES | st.binary(max_size=40), st.booleans())
    def send(message, seated):
        device = classroom.device(secret=ana.secret if seated else None)
        device.socket.send(message)
        try:
            while (answer := device.receive())["type"] != "answer":
                pass
            outcome = answer.get("refusal")
        except ConnectionClosed as closed:
            outcome = closed.rcvd.code
        device.close()
        assert outcome == 1003 or not isinstance(outcome, int)
        assert outcome != "room.not_saved"

    send()


def test_a_stalled_socket_holds_only_the_latest_screen_and_blocks_nobody():
    class Socket:
        def __init__(self):
            self.sent, self.flowing = [], asyncio.Event()

        async def send_text(self, text):
            await self.flowing.wait()
            self.sent.append(text)

    async def play():
        stalled, quick = Socket(), Socket()
        quick.flowing.set()
        connections = [Connection(stalled), Connection(quick)]
        writers = [asyncio.create_task(each.write()) for each in connections]
        for number in range(1000):
            for connection in connections:
                connection.show("screen", str(number))
            await asyncio.sleep(0)
        stalled.flowing.set()
        await asyncio.sleep(0)
        for writer in writers:
            writer.cancel()
        return stalled.sent, len(quick.sent)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, play()).result() == (["0", "999"], 1000)
