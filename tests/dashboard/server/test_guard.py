"""The guard, on the real server."""

import http.client
import socket
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.server import Server

PUBLIC = "https://games.school.example"
GUARDED = [
    "/",
    "/review",
    "/demo",
    "/quit",
    "/stage",
    "/stage/any/styles.css",
    "/stage/any/stage/scripts/stage.js",
    "/stage/note-for-it",
    "/lessons/1/all",
    "/favicon.png",
    "/_stcore/health",
    "/_stcore/host-config",
    "/_stcore/metrics",
    "/media/anything",
    "/no/such/page",
    "/healthz/more",
    "/joined",
    "/join/no/such/page",
    "/room/no-such-page",
    "/room/../_stcore/host-config",
    "/?key=",
    "/?key=wrong",
    "/?key=%ED%82%A4",
]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("guard") / "data") as server:
        yield server.start("--public-url", PUBLIC)
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def key(running):
    return urlsplit(running.link).query


@pytest.fixture(scope="module")
def cookie(running, key):
    return ask(running, f"/?{key}").getheader("set-cookie").split(";")[0]


def ask(server, path, method="GET", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


def socket_status(server, path="/_stcore/stream", **headers):
    address = f"ws://127.0.0.1:{server.port}{path}"
    try:
        with connect(address, additional_headers=headers, proxy=None, open_timeout=60) as opened:
            return opened.response.status_code
    except InvalidStatus as refused:
        return refused.response.status_code


@pytest.mark.parametrize("path", GUARDED)
def test_without_the_link_the_answer_is_403_and_where_to_find_it(running, path):
    response = ask(running, path)
    assert response.status == 403
    assert "window where it was started" in response.text
    assert "링크" in response.text


def test_an_upload_needs_the_link_too(running):
    assert ask(running, "/_stcore/upload_file/a/b", "PUT").status == 403


def test_healthz_is_open(running):
    response = ask(running, "/healthz")
    assert (response.status, response.text) == (200, "ok")


def test_the_rooms_pictures_are_open(running):
    assert ask(running, "/room/art/emblem.svg").status == 200


def test_the_link_is_swapped_for_a_cookie_and_leaves_the_address_bar(running, key):
    response = ask(running, f"/review?session=7&{key}")
    assert (response.status, response.getheader("location")) == (303, "/review?session=7")
    assert {"HttpOnly", "SameSite=lax"} <= set(response.getheader("set-cookie").split("; "))


@pytest.mark.parametrize("path", ["//elsewhere.example/", "/%5Celsewhere.example", "/%5C/else"])
def test_the_link_never_redirects_to_another_host(running, key, path):
    location = ask(running, f"{path}?{key}").getheader("location")
    assert location[0] == "/"
    assert location[1] not in "/\\"


def test_the_cookie_opens_the_dashboard_and_its_socket(running, cookie):
    response = ask(running, "/", Cookie=cookie)
    assert response.status == 200
    assert "default-src 'self'" in response.getheader("content-security-policy")
    assert socket_status(running, Cookie=cookie, Origin=running.url) == 101


def test_a_wrong_cookie_opens_nothing(running, cookie):
    assert ask(running, "/", Cookie=cookie[:-1]).status == 403
    assert socket_status(running, Cookie=cookie[:-1]) == 403


def test_the_socket_is_refused_without_the_cookie(running):
    assert socket_status(running, Origin=running.url) == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused_even_with_the_cookie(running, cookie, origin):
    assert ask(running, "/", Cookie=cookie, Origin=origin).status == 403
    assert ask(running, "/healthz", Origin=origin).status == 403
    assert socket_status(running, Cookie=cookie, Origin=origin) == 403


def test_the_public_url_is_no_foreign_origin(running, cookie):
    assert socket_status(running, Cookie=cookie, Origin=PUBLIC) == 101
    assert socket_status(running, Origin=PUBLIC) == 403


def test_the_server_listens_on_loopback_alone(running):
    connections = psutil.Process(running.process.pid).net_connections()
    listening = [(c.family, *c.laddr) for c in connections if c.status == psutil.CONN_LISTEN]
    assert listening == [(socket.AF_INET, "127.0.0.1", running.port)]
