"""Starting and stopping, and each reason not to start."""

import os
import signal
import socket

import pytest

from core.engine.refusal import Refusal
from dashboard.server.options import ServeOptions
from dashboard.web.ports import listen, listen_from
from tests.support.disks import DAMAGE, contents, data_bytes, make_newer, run_unprivileged
from tests.support.games import host_session
from tests.support.server import direct, run_command


def serve(folder, *options, run=run_command):
    """The message of a start that is refused."""
    result = run("--no-browser", "--data-dir", folder, *options)
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_a_taken_port_that_was_asked_for_gets_a_plain_message(tmp_path, taken):
    assert serve(tmp_path, "--port", taken).startswith(f"Port {taken} is in use.")


def test_with_no_port_asked_for_the_next_free_one_is_used(taken):
    with listen_from("127.0.0.1", taken) as listener:
        assert taken < listener.getsockname()[1] < taken + 200


def test_an_address_that_is_none_is_refused():
    with pytest.raises(Refusal, match="cannot listen"):
        listen("::not-an-address::", 0)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Games.School.example/", "https://games.school.example"),
        ("https://games.example:443", "https://games.example"),
        ("http://games.example:8080", "http://games.example:8080"),
    ],
)
def test_the_public_url_is_read_as_a_browser_sends_it(tmp_path, url, origin):
    assert ServeOptions(tmp_path, public_url=url).public_origin == origin


@pytest.mark.parametrize(
    "url",
    ["", "games.example", "ftp://a", "https://a/path", "https://a:port", "https://[", "http://"],
)
def test_a_public_url_that_cannot_work_is_refused(tmp_path, url):
    with pytest.raises(Refusal, match="plain address"):
        _ = ServeOptions(tmp_path, public_url=url).public_origin


def test_a_second_server_gives_the_link_of_the_first_and_changes_nothing(store, server):
    host_session(store)
    before = contents(store.folder)
    server.start()
    message = serve(store.folder, "--language", "ko")
    assert "이미 실행 중" in message
    assert server.link in message
    assert contents(store.folder) == before
    assert direct.open(f"{server.url}/healthz").read() == b"ok"


def test_after_a_kill_the_server_starts_again_with_the_same_link_and_tidies_up(store, server):
    link = server.start().link
    server.kill()
    left_undone = [store.folder / "scrub-due", store.folder / "catch-my-feeling-unfinished-x1"]
    for path in left_undone:
        path.touch()
    assert server.start().link == link
    assert not any(path.exists() for path in left_undone)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and permissions")
def test_ctrl_c_ends_quietly_and_leaves_a_private_folder_with_one_whole_database(server):
    server.cold = True
    # A test run in the background inherits an order to ignore Ctrl+C.
    ignored = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        server.start("--language", "en")
    finally:
        signal.signal(signal.SIGINT, ignored)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0
    assert not (server.folder / "catch-my-feeling.sqlite3-wal").exists()
    for path in (server.folder, server.folder / "host-secret", server.folder / "server-link"):
        assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("spoil", "words"),
    [(DAMAGE["a table in the middle"], "is damaged"), (make_newer, "newer version")],
)
def test_a_database_that_cannot_be_used_stops_the_start_untouched(store, spoil, words):
    host_session(store)
    store.close()
    spoil(store.path)
    before = data_bytes(store.folder)
    assert words in serve(store.folder)
    assert data_bytes(store.folder) == before


@pytest.mark.parametrize("locked", [".", "catch-my-feeling.sqlite3"])
def test_a_read_only_folder_or_file_stops_the_start_untouched(store, locked):
    host_session(store)
    store.close()
    before = data_bytes(store.folder)
    (store.folder / locked).chmod(0o555)
    assert serve(store.folder, run=run_unprivileged).startswith("Nothing can be saved in")
    assert data_bytes(store.folder) == before
