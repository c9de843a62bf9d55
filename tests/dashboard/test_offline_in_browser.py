"""Neither the server nor its pages contact any other host. `new_page` watches the pages."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from core.demo import add_made_up_group, add_term
from tests.support.dashboard_socket import host_cookie
from tests.support.games import FIVE
from tests.support.review import NOON
from tests.support.streamlit_markup import CHART

# Runs first in the server and in every Python that it starts. It records each attempt to reach
# or look up another host, and stops it.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        target = arguments[1]
    elif event.startswith(("socket.getaddrinfo", "socket.gethostby", "socket.getnameinfo")):
        target = arguments[0]
    else:
        return
    host = target[0] if isinstance(target, tuple) else target
    with open(os.environ["CONTACTS"], "a", encoding="utf-8") as contacts:
        print(host, file=contacts)
    if host not in (None, "127.0.0.1", "::1"):
        raise OSError("not during this test")

open(os.environ["CONTACTS"], "a").close()
sys.addaudithook(watch)
"""


@pytest.fixture
def watched(tmp_path):
    (tmp_path / "watcher").mkdir()
    (tmp_path / "watcher" / "sitecustomize.py").write_text(WATCHER)
    return {"PYTHONPATH": str(tmp_path / "watcher"), "CONTACTS": str(tmp_path / "contacts")}


def contacts(watched):
    return set(Path(watched["CONTACTS"]).read_text(encoding="utf-8").split())


def test_the_watcher_sees_a_connection(watched):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        code = f"import socket; socket.socket().connect({ours.getsockname()})"
        subprocess.run([sys.executable, "-c", code], env=os.environ | watched, check=True)
    assert contacts(watched) == {"127.0.0.1"}


def test_the_server_contacts_nobody_while_it_is_used(host, page, store, server, watched):
    with store.write() as db:
        add_term(db, add_made_up_group(db, "en"), 2, NOON, Random(0))
    host.open(server.start(env=watched))
    host.click_on("A game night")
    host.type("Their names", "\n".join(FIVE))
    host.press("Start the game")
    host.stage.play_turn(1, 1, 2, 3, 5)
    host.stage.tools("game")
    host.stage.press("Feelings so far")
    expect(page.locator(".mood-chart")).to_be_visible()
    host.stage.tools("devices")
    host.stage.press("Let devices join")
    expect(page.locator(".invitation")).to_contain_text("192.0.2.10")
    host.stage.tools("game")
    host.click(page.get_by_role("link", name="See the charts"), delayed=True)
    expect(page.locator(CHART).first).to_be_visible()
    for tab, words in [
        ("Review", "5 dials in 1 turn"),
        ("Rat-a-Tat Cat", "How will you play?"),
        ("Groups", "Your groups"),
        ("Library", "New games use 64"),
    ]:
        host.open_tab(tab)
        expect(page.get_by_text(words)).to_be_visible()

    # Streamlit answers a foreign Origin by asking a web service for this computer's address.
    upgrade = {"Origin": "http://elsewhere.example", **host_cookie(server)}
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", additional_headers=upgrade, proxy=None
        )
    assert contacts(watched) <= {"127.0.0.1", "::1", "None"}
