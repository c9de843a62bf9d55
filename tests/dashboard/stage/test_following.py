"""Every change reaches an open window: unasked if it is made elsewhere, and if the window lags."""

import asyncio
import json

import pytest

from core.backup.backing_up import back_up
from core.backup.restoring import restore_while_open
from core.groups.erasing import erase_players
from core.store.players import rename_player
from core.store.session_edits import delete_session
from dashboard.directors import DIRECTORS
from dashboard.room.assets import edition
from dashboard.stage import sockets
from dashboard.stage.theatre import Theatre
from tests.support.device import PATIENCE
from tests.support.games import host_session, play_turn, reach_the_dials
from tests.support.markup import parse, text_of


class Browser:
    """Stands in for the socket of a window that shows the first session."""

    def __init__(self):
        self._says, self.drawings = asyncio.Queue(), asyncio.Queue()
        self.say(type="enter", edition=edition(), session=1)

    def say(self, **message):
        self._says.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def accept(self):
        pass

    async def receive(self):
        return await self._says.get()

    async def send_text(self, text):
        self.drawings.put_nowait(text_of(parse(json.loads(text)["markup"])))

    def close_tab(self):
        self._says.put_nowait({"type": "websocket.disconnect"})


@pytest.fixture
def around(hub, store, monkeypatch):
    """Gives what an open window reads before a change, and the next that it is sent."""
    monkeypatch.setattr(sockets, "_CLOCK_SECONDS", 10 * PATIENCE)  # the change must wake it
    host_session(store, group="4B")

    async def watch(change):
        stage, browser = sockets.StageSockets(Theatre(hub, DIRECTORS)), Browser()
        async with stage.running(), asyncio.timeout(PATIENCE):
            serving = asyncio.create_task(stage.serve(browser))
            before = await browser.drawings.get()
            await asyncio.to_thread(change)
            after = await browser.drawings.get()
            browser.close_tab()
            await serving
        return before, after

    return lambda change: asyncio.run(watch(change))


def test_a_new_name_reaches_it(around, store):
    def rename():
        with store.write() as db:
            rename_player(db, 1, "Joana")

    before, after = around(rename)
    assert ("Joana" in before, "Joana" in after) == (False, True)


def test_an_erased_pupil_leaves_it(around, store):
    play_turn(store, 1, [0, 0, 1, 2, 4])
    before, after = around(lambda: store.run(erase_players, [3]))
    assert ("Chloé" in before, "Chloé" in after, "Ben" in after) == (True, False, True)


def test_a_deleted_session_leaves_no_name_but_a_way_home(around, store):
    before, after = around(lambda: store.run(delete_session, 1))
    assert ("Ana" in before, "Ana" in after) == (True, False)
    assert after.endswith("Home")
    assert "went wrong" not in after


def test_a_restore_takes_it_back(around, store, tmp_path):
    reach_the_dials(store, 1)
    back_up(store.folder, tmp_path / "backup")
    play_turn(store, 1, [0, 0, 1, 2, 4])
    before, after = around(lambda: restore_while_open(store, tmp_path / "backup"))
    assert ("Set your dials" in before, "Set your dials" in after) == (False, True)


def test_a_window_that_lags_gets_each_answer_with_its_drawing(hub, store):
    host_session(store)

    class Lagging(Browser):
        """Takes nothing in until all that it has said has been answered."""

        caught_up = asyncio.Event()

        async def receive(self):
            if self._says.empty():
                self.caught_up.set()
            return await super().receive()

        async def send_text(self, text):
            await self.caught_up.wait()
            self.drawings.put_nowait(json.loads(text))

    async def press_twice():
        stage, browser = sockets.StageSockets(Theatre(hub, DIRECTORS)), Lagging()
        for _ in range(2):
            browser.say(type="press", order={"order": "open_drawer", "section": "game"})
        async with stage.running(), asyncio.timeout(PATIENCE):
            serving = asyncio.create_task(stage.serve(browser))
            heard = [await browser.drawings.get() for _ in range(3)]
            browser.close_tab()
            await serving
        return heard

    _, first, second = asyncio.run(press_twice())
    assert "End the game" in first["markup"]
    assert second == {"type": "answer", "message": None}
