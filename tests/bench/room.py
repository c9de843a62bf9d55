"""The room: reveals and bursts against the floor, and ten times the devices."""

from contextlib import closing

from tests.bench.classes import REST_SECONDS, Classes
from tests.bench.crowd import Crowd
from tests.bench.servers import open_session, product, yardstick

TABLES, SESSIONS = 30, 10


def measure_room(scratch, results):
    folder = scratch / "room"
    sessions = [open_session(folder, TABLES) for _ in range(SESSIONS)]
    with product(folder, *sessions), yardstick("floor") as port, closing(Crowd()) as crowd:
        classes = Classes(crowd)
        classes.join(sessions[0])
        listeners = [crowd.connect(f"ws://127.0.0.1:{port}") for _ in classes.devices]

        def floor():
            """With the very message of a device whose result was of the middle size."""
            by_size = sorted(classes.devices, key=lambda device: len(device.text["table"]))
            typical = by_size[len(by_size) // 2]
            results.message_bytes = len(typical.text["table"])
            return _broadcast(crowd, listeners, typical.latest["table"])

        results.repeat(reveal=classes.reveal, floor=floor, burst=classes.burst)
        for hosted in sessions[1:]:
            classes.join(hosted)
        results.repeat(reveal_2400=classes.reveal)


def _broadcast(crowd, listeners, message):
    crowd.send({listeners[0]: message})
    crowd.rest(REST_SECONDS)
    started = crowd.send({listeners[0]: "go"})
    crowd.wait(listeners, lambda client: client.arrived.get("table", 0) > started)
    return max(client.arrived["table"] for client in listeners) - started
