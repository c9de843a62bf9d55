"""Why no device gets through. `tests/platforms` reads real rules from Wine's registry."""

import asyncio

import pytest

from dashboard.room.network import trouble as network_trouble
from dashboard.room.network.addresses import Network
from dashboard.room.network.firewall import judge
from dashboard.room.network.port import NetworkPort
from dashboard.room.network.trouble import likely_cause, note_for_it

PROGRAM = r"C:\Users\홍길동\catch-my-feeling\runtime\pythonw.exe"
OURS = f"App={PROGRAM.lower()}"
WIFI, VPN = Network("Wi-Fi", "192.168.0.5"), Network("School VPN", "10.8.0.2")


def rule(action, *fields, active="TRUE", direction="In"):
    return "|".join(["v2.30", f"Action={action}", f"Active={active}", f"Dir={direction}", *fields])


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ([], "no_rule"),
        ([rule("Allow", "Protocol=6", OURS)], "allowed"),
        ([rule("Allow", "Protocol=6", "LPort=80", "LPort2_10=8600-8609")], "allowed"),
        ([rule("Allow", OURS), rule("Block", "Protocol=6", OURS)], "blocked"),
        ([rule("Block", "Protocol=17", OURS)], "no_rule"),
        ([rule("Block", OURS, active="FALSE"), rule("Block", OURS, direction="Out")], "no_rule"),
        ([rule("Allow", OURS, "LPort=8501"), rule("Allow", "LPort=RPC")], "no_rule"),
        ([rule("Allow", r"App=C:\Python\pythonw.exe", "LPort=8600"), "", "nonsense"], "no_rule"),
    ],
)
def test_the_firewalls_rules_are_judged_for_our_program_and_port(rules, verdict):
    assert judge(rules, PROGRAM, 8600, {"Public": "by_rules"}) == verdict


AT_HOME = [rule("Allow", "Profile=Private", "Profile=Domain", OURS)]
NOT_IN_PUBLIC = [*AT_HOME, rule("Block", "Profile=Public", OURS)]


@pytest.mark.parametrize(
    ("rules", "profiles", "verdict"),
    [
        (AT_HOME, {"Public": "by_rules"}, "no_rule"),
        (AT_HOME, {"Private": "by_rules", "Domain": "by_rules"}, "allowed"),
        (AT_HOME, {"Private": "blocks_all"}, "blocked"),
        (NOT_IN_PUBLIC, {"Private": "by_rules"}, "allowed"),
        (NOT_IN_PUBLIC, {"Public": "by_rules"}, "blocked"),
        (NOT_IN_PUBLIC, {"Public": "off"}, None),
        (NOT_IN_PUBLIC, {"Private": "by_rules", "Public": "by_rules"}, None),
        (NOT_IN_PUBLIC[1:], {"Private": "by_rules", "Public": "by_rules"}, "no_rule"),
    ],
)
def test_a_rule_counts_only_on_its_own_kind_of_network(rules, profiles, verdict):
    assert judge(rules, PROGRAM, 8600, profiles) == verdict


@pytest.mark.parametrize(
    ("network", "verdict", "cause"),
    [
        (VPN, "blocked", "blocked"),
        (VPN, "allowed", "odd_network"),
        (Network("Ethernet", "169.254.3.4"), None, "odd_network"),
        (Network("bridge100", "192.168.2.1"), None, "unknown"),
        (WIFI, "no_rule", "no_rule"),
        (WIFI, "allowed", "other_network"),
        (WIFI, None, "unknown"),
    ],
)
def test_the_likeliest_cause_is_named(network, verdict, cause):
    assert likely_cause(network, verdict) == cause


def test_on_windows_the_note_removes_block_rules_and_then_allows_the_ports(monkeypatch):
    monkeypatch.setattr(network_trouble, "this_program", lambda: PROGRAM)
    monkeypatch.setattr(network_trouble, "sys", type("Windows", (), {"platform": "win32"}))
    assert note_for_it("192.0.2.10", 8600, "ko").splitlines()[-2:] == [
        f'netsh advfirewall firewall delete rule name=all dir=in program="{PROGRAM}"',
        f'netsh advfirewall firewall add rule name="Catch My Feeling" dir=in program="{PROGRAM}"'
        " action=allow protocol=TCP localport=8600-8609",
    ]


@pytest.mark.parametrize(("client", "since"), [("192.0.2.10", 1), ("192.0.2.77", None)])
def test_only_another_computer_counts_as_getting_through(client, since):
    port = NetworkPort(None, lambda *_: asyncio.sleep(0), None)
    port.unreached_since = 1
    scope = {"client": (client, 50000), "server": ("192.0.2.10", 8600)}
    asyncio.run(port._note_arrival(scope, None, None))
    assert port.unreached_since == since
