"""The stage's socket on the real server: who may use it, what it refuses and what it follows."""

import json
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from msgspec.structs import replace
from websockets.exceptions import InvalidStatus

from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.language import translate
from core.store.store import Store
from dashboard.room.protocol import MAX_MESSAGE_BYTES, Close
from tests.support.dashboard_socket import host_cookie
from tests.support.device import Device
from tests.support.games import forget_games, host_session, reach_the_dials
from tests.support.room import let_in, open_room
from tests.support.server import Server, direct
from tests.support.stage_socket import StageSocket, edition_of

END = {"order": "tell_all", "command": {"type": "End"}}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """One server, whose one game is at the dials and stays as it is."""
    folder = tmp_path_factory.mktemp("school") / "data"
    with closing(Store(folder)) as store, Server(folder) as server:
        reach_the_dials(store, host_session(store).session.games[0])
        before, server.room = store.game(RULES, 1), open_room(store, 1)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CATCH_MY_FEELING_PRETEND_NETWORKS", "Wi-Fi=192.0.2.10")
            let_in(server.start(), server.room)
        yield server
        forget_games(store)
        assert store.game(RULES, 1) == before
    assert "Traceback" not in server.output


def status(url, **headers):
    try:
        with direct.open(Request(url, headers=headers)) as answer:
            return answer.status
    except HTTPError as error:
        error.close()
        return error.code


def is_working(server):
    with StageSocket(server, 1) as stage:
        return stage.order("open_drawer", section="game") is None and "End the game" in stage.text


@pytest.mark.parametrize(
    "path", ["", "/{}/styles.css", "/{}/stage/scripts/stage.js", "/note-for-it"]
)
def test_the_stages_files_need_the_hosts_port_and_cookie(school, path):
    path, cookie = "/stage" + path.format(edition_of(school)), host_cookie(school)
    assert status(school.url + path, **cookie) == 200
    assert status(school.url + path) == 403
    assert status(school.room.url + path, **cookie) == 404


def test_so_does_its_socket_and_no_other_site_may_open_it(school):
    cookie = host_cookie(school)
    for port, headers in [
        (school.port, {}),
        (school.port, cookie | {"Origin": school.room.url}),
        (school.room.port, cookie),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            Device(f"ws://127.0.0.1:{port}/stage/socket", additional_headers=headers)
    assert is_working(school)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "enter", "edition": "any", "session": 1},
        {"type": "press", "order": END},
        {"type": "act", "id": "1", "game": 1, "command": END},
    ],
)
def test_a_hosts_order_does_nothing_on_a_devices_socket(school, message):
    with closing(Device(school.room.socket, secret="Ana's own telephone")) as phone:
        assert phone.sit(player=1) is None
        phone.send(**message)
        assert phone.hung_up() == Close.MALFORMED
    assert is_working(school)


@pytest.mark.parametrize("entered", [False, True])
@pytest.mark.parametrize(
    "message",
    ["", "[]", b"\xff", '{"type": "press"}', '{"type": "press", "order": 1}', '{"type": "enter"}'],
)
def test_a_malformed_message_closes_only_its_own_socket(school, message, entered):
    with StageSocket(school, 1) as other, StageSocket(school, 1, enter=entered) as stage:
        stage.socket.send(message)
        assert stage.hung_up() == Close.MALFORMED
        assert other.order("open_drawer", section=None) is None


def test_a_message_larger_than_any_order_is_refused_by_its_length(school):
    with StageSocket(school, 1) as stage:
        stage.send(type="press", order={"order": "add_player", "name": "x" * MAX_MESSAGE_BYTES})
        assert stage.hung_up() == Close.TOO_BIG
    assert is_working(school)


def test_an_order_before_entering_is_not_carried_out(school):
    with StageSocket(school, enter=False) as stage:
        stage.send(type="press", order=END)
        assert stage.hung_up() == Close.MALFORMED


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("no_such_order", {}),
        ("set_blank", {}),
        ("set_blank", {"blank": [1]}),
        ("tell", {"table": 1, "command": {"type": "Start"}}),
        ("tell", {"table": 2, "command": {"type": "Reveal", "deal": 1}}),
        ("set_dial", {"table": 1, "deal": 1, "player": 99, "number": 1}),
        ("set_dial", {"table": 1, "deal": 1, "player": 1, "number": 99}),
        ("set_dial", {"table": 1, "deal": 1, "player": 1, "number": -1}),
        ("set_dial", {"table": 1, "deal": 7, "player": 1, "number": 1}),
        ("start_timer", {"minutes": "soon"}),
        ("start_timer", {"minutes": -1}),
        ("start_timer", {"minutes": 10**30}),
        ("add_player", {"name": " "}),
        ("rename", {"player": 1, "name": "x" * 500}),
        ("rename", {"player": 10**30, "name": "Al"}),
        ("seat", {"player": 99}),
        ("readmit", {"player": 99}),
        ("correct_dial", {"table": 1, "turn": 9, "player": 1, "number": 1}),
        ("count_hands", {"table": 1, "deal": 1, "mood": 99, "count": 1}),
    ],
)
def test_an_order_with_wrong_fields_is_refused_in_words(school, name, fields):
    with StageSocket(school, 1) as stage:
        news = stage.order(name, **fields)
        assert news not in (None, translate("app.fault", "en"))
        assert stage.order("open_drawer", section="game") is None
        assert "End the game" in stage.text


@pytest.mark.parametrize(
    ("dial_input", "order"),
    [
        ("form", {"order": "point_at", "table": 1, "player": 99}),
        ("form", {"order": "point_at", "table": 1, "number": 99}),
        ("hands", {"order": "go_to_hands", "table": 1, "step": "counting", "number": 99}),
        ("form", {"order": "pick_card", "table": 1, "deal": 1, "card": "no-such-card"}),
        ("form", {"order": "show_slide", "slide": "learn", "page": -9}),
        ("form", {"order": "show_slide", "slide": "no such slide"}),
        ("form", {"order": "open_table", "number": 99}),
        ("form", {"order": "open_drawer", "section": "no such section", "chosen": "nobody"}),
    ],
)
def test_after_an_order_for_what_is_not_there_a_reload_finds_the_game(
    stage, store, dial_input, order
):
    host_session(
        store, plan=replace(preset_plan("classroom", "whole_class"), dial_input=dial_input)
    )
    reach_the_dials(store, 1)
    window = stage(1)
    window.send(json.dumps(order))
    assert window.text
    assert stage(1).screen in ("story", dial_input)


def test_a_page_from_before_an_update_is_told_to_reload(school):
    with StageSocket(school, 1, edition="earlier") as stage:
        assert (stage.hung_up(), stage.drawing) == (Close.OUTDATED, None)


def test_only_todays_edition_may_be_kept_by_the_browser(school):
    def keeping(edition):
        request = Request(f"{school.url}/stage/{edition}/styles.css", headers=host_cookie(school))
        with direct.open(request) as answer:
            return answer.headers["cache-control"]

    assert "immutable" in keeping(edition_of(school))
    assert keeping("earlier") == "no-store"


def test_the_other_window_is_sent_what_a_press_changes_and_nothing_twice(school):
    with StageSocket(school, 1) as first, StageSocket(school, 1, own=True) as second:
        second.shows("Tools")
        first.order("open_drawer", section="game")
        first.order("show_slide", slide="learn")
        second.shows("How to play · 1/4")
        first.order("show_slide", slide="")
        drawn = [each["markup"] for each in second.heard]
        assert len(set(drawn)) == len(drawn)
        assert not any("stage-drawer" in each for each in drawn)
