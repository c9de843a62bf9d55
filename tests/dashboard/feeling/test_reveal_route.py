import json
from urllib.error import HTTPError
from urllib.request import Request

from core.feeling.rules import RULES
from dashboard.server.guard import cookie_name
from tests.support.games import host_session
from tests.support.server import direct


def test_only_the_host_reveals_and_only_once_and_the_drawing_follows_the_commit(server, store):
    host_session(store, [["Ana", "<b>Kim</b>", "Cy"]])
    secret = server.start().link.split("key=")[1]
    hosts = f"{cookie_name(secret)}={secret}"

    def post(cookie=hosts, **changes):
        asked = {"session": 1, "game": 1, "deal": 1, "dials": {1: 0, 2: 1}, "language": "en"}
        body = json.dumps(asked | changes).encode()
        try:
            with direct.open(Request(f"{server.url}/reveal", body, {"Cookie": cookie})) as answer:
                return answer.read().decode()
        except HTTPError as error:
            return error.code

    assert post(cookie="") == 403
    assert [post(game=2), post(deal=2), post(dials={1: 8}), post(language=7)] == [409] * 4
    drawing = post()
    server.kill()
    assert "&lt;b&gt;Kim&lt;/b&gt;" in drawing
    assert store.game(RULES, 1).totals == {1: 3, 2: 3, 3: 0}
    server.start()
    assert post() == 409
