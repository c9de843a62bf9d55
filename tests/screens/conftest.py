import asyncio
import threading
from functools import partial

import pytest

from dashboard.room.hub import Hub
from dashboard.room.routes import network_app
from dashboard.shell.context import Services
from tests.support.screen import Screen


@pytest.fixture
def hub(store):
    """The real hub, on an event loop of its own."""
    hub, loop = Hub(store, None), asyncio.new_event_loop()
    running, started, done = hub.running(network_app(hub)), threading.Event(), asyncio.Event()

    async def serve():
        async with running:
            started.set()
            await done.wait()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    assert started.wait(60)
    yield hub
    loop.call_soon_threadsafe(done.set)
    thread.join()


@pytest.fixture
def visit(store, hub):
    """Opens a tab afresh, as in `visit("review", session=1)`."""
    return partial(Screen, Services(store, hub))
