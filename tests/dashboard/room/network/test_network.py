"""Where the room listens and what it tells phones."""

import socket
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from dashboard.room.network import addresses as network
from tests.support.device import Device
from tests.support.games import host_session
from tests.support.room import let_in, listening_ports, open_room
from tests.support.stage_socket import StageSocket


def links_on(stage):
    return [each.get("data-link") for each in stage.find(".invitation")]


@pytest.fixture
def ranked(monkeypatch):
    """Ranks adapters, given as psutil reports them. An address may end in `/MASK`."""

    def described(address):
        address, _, mask = address.partition("/")
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return [SimpleNamespace(family=family, address=address, netmask=mask or "255.255.255.0")]

    def rank(adapters, down=()):
        addresses = {name: described(address) for name, address in adapters.items()}
        states = {name: SimpleNamespace(isup=name not in down) for name in adapters}
        monkeypatch.delenv(network.PRETEND)
        monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
        return [each.name for each in network.networks()]

    return rank


def test_the_likeliest_network_comes_first_and_loopback_never(ranked):
    odd = {
        "docker0": "172.17.0.1",
        "vEthernet (Switch)": "192.168.137.1",
        "Ethernet 2": "169.254.3.4",
        "Ethernet 3": "192.168.56.1",
        "Ethernet 4": "10.8.0.2/255.255.255.255",
    }
    others = {"lo": "127.0.0.1", "eth0": "10.0.0.8", "awdl0": "fe80::1", "Wi-Fi": "192.168.1.20"}
    assert ranked(odd | others) == ["Wi-Fi", "eth0", *odd]


def test_the_address_of_a_network_that_was_left_is_not_offered(ranked):
    assert ranked({"Wi-Fi": "192.168.1.20", "이더넷": "10.0.0.8"}, down=["Wi-Fi"]) == ["이더넷"]


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Local Area Connection* 2", "192.168.137.1"),
        ("로컬 영역 연결* 12", "192.168.137.1"),
        ("bridge100", "192.168.2.1"),
        ("wlp2s0", "10.42.0.1"),
    ],
)
def test_the_computers_own_hotspot_comes_first(ranked, name, address):
    assert ranked({"Wi-Fi": "192.168.1.20", name: address}) == [name, "Wi-Fi"]


def test_the_qr_code_holds_the_chosen_networks_address_and_never_localhost(classroom, monkeypatch):
    monkeypatch.setenv(network.PRETEND, "lo=127.0.0.1,Wi-Fi=192.0.2.10,Cable=198.51.100.7")
    room = classroom.open()
    stage = classroom.stage()
    assert links_on(stage) == [f"http://192.0.2.10:{room.port}/join/{room.record.token}"]
    stage.tools("Devices").press("Cable")
    assert links_on(stage) == [f"http://198.51.100.7:{room.port}/join/{room.record.token}"]
    assert stage.control("Cable").get("aria-pressed") == "true"


def test_with_no_network_no_address_is_offered(classroom, monkeypatch):
    monkeypatch.setenv(network.PRETEND, "lo=127.0.0.1")
    classroom.open()
    stage = classroom.stage()
    assert (links_on(stage), stage.find(".stage-code")) == ([None], [])
    assert "on no network" in stage.heading


def test_a_proxy_is_served_from_the_dashboards_port_alone(store, server):
    opened = open_room(store, host_session(store).session.id)
    let_in(server.start("--public-url", "https://class.example"), opened)
    room = opened.record
    assert listening_ports(server) == {server.port}
    base = server.url.replace("http", "ws")
    device = Device(f"{base}/room/socket/{room.token}", origin="https://class.example")
    device.until("lobby")
    with pytest.raises(InvalidStatus, match="403"):
        Device(f"{base}/stage/socket")
    device.close()
    with StageSocket(server, room.session_id) as stage:
        drawn = stage.shows("have joined")["markup"]
    assert f'"https://class.example/join/{room.token}"' in drawn
    assert ">https://class.example/join<" in drawn


def test_stopping_the_server_sends_devices_away_cleanly(store, server):
    room = open_room(store, host_session(store).session.id)
    let_in(server.start(), room)
    device = Device(room.socket)
    device.until("lobby")
    server.process.terminate()
    server.process.wait(60)
    assert device.hung_up() != 4404  # so it keeps its seat and tries again
    device.close()
