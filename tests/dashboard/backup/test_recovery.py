"""From the copy that a server keeps, to the offer at a start that finds the file damaged."""

import os
import shlex
import subprocess

import pytest

from core.store.copies import daily_copies
from tests.support.dashboard_socket import first_screen
from tests.support.device import Device
from tests.support.disks import DAMAGE, contents
from tests.support.games import host_session
from tests.support.room import let_in, open_room
from tests.support.server import COMMAND, ROOT, run_command


@pytest.fixture
def saved(server, store):
    """All that was saved by the end of a day, after which the file was damaged."""
    room = open_room(store, host_session(store).session.id)
    store.close()
    let_in(server.start(), room)
    phone = Device(room.socket)
    phone.sit(player=2)
    assert phone.act("FinishStep", step=2, character=0) is None
    phone.close()
    server.process.terminate()
    server.process.wait(60)
    events = contents(store.folder)["events"]
    assert [contents(copy.path)["events"] for copy in daily_copies(store.folder)] == [events]
    DAMAGE["an index"](store.path)
    return events


def test_a_script_is_given_the_command_that_goes_back(saved, server, store):
    refused = run_command("--no-browser", "--data-dir", store.folder)
    assert refused.returncode == 2
    assert "nothing was played since" in refused.stderr
    command = shlex.split(refused.stderr.split("run: catch-my-feeling")[1], posix=True)
    assert run_command(*command).returncode == 0
    assert contents(store.folder)["events"] == saved
    assert first_screen(server.start()).errors == []


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_someone_at_a_terminal_is_asked_and_then_served(saved, server, store):
    keyboard, terminal = os.openpty()
    command = [*COMMAND, "--no-browser", "--port", str(server.port), "--data-dir", store.folder]
    with subprocess.Popen(command, cwd=ROOT, stdin=terminal, stdout=subprocess.PIPE) as process:
        try:
            os.write(keyboard, b"y\n")
            assert any(server.link.encode() in line for line in process.stdout)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    assert contents(store.folder)["events"] == saved
