"""Windows' faults, injected. `tests/platforms` has real resets, under Wine."""

import asyncio
import errno
import socket
from types import SimpleNamespace

import pytest

from core.engine.refusal import Refusal
from dashboard.web.ports import listen, listen_from
from dashboard.web.resets import survive_resets


@pytest.fixture
def reserved_below_9000(monkeypatch):
    def create_server(address, **_options):
        if address[1] < 9000:
            raise OSError(errno.EACCES, "[WinError 10013]")
        return address[1]

    monkeypatch.setattr(socket, "create_server", create_server)


def test_the_search_goes_past_blocks_of_reserved_ports(reserved_below_9000):
    assert listen_from("127.0.0.1", 8501) == 9000
    with pytest.raises(Refusal, match="Port 8501 is in use"):
        listen("127.0.0.1", 8501)


def accept_on_windows(listener, *outcomes):
    outcomes = iter(outcomes)

    async def accept(_listener):
        if isinstance(outcome := next(outcomes), OSError):
            raise outcome
        return outcome

    async def serve():
        loop = asyncio.get_running_loop()
        loop._proactor = SimpleNamespace(accept=accept)
        survive_resets(loop)
        return await loop._proactor.accept(listener)

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(serve())


def test_a_reset_is_passed_over_until_we_close_the_port():
    with socket.socket() as listener:
        assert accept_on_windows(listener, OSError(), ConnectionResetError(), "phone") == "phone"
    with pytest.raises(ConnectionAbortedError):
        accept_on_windows(listener, ConnectionAbortedError(), "phone")
