"""What Rat-a-Tat Cat's devices may do and what they are sent, over the real socket."""

import hashlib
from contextlib import ExitStack, closing

import pytest

from core.store.rooms import Place, SeatClaim, put_claim
from tests.support.device import Device
from tests.support.matches import store_dealt_match, store_match
from tests.support.room import let_in, open_room

# Ana deals: Ben's hand, Chloé's and her own, the first discard, and then the pile.
DECK = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 0, 6)
TABLET = "the table's own tablet"


@pytest.fixture
def join(store, server):
    """Opens a session's room, and returns a way to connect devices to it."""
    with ExitStack() as devices:

        def open_session(session, tablet=None):
            room = open_room(store, session)
            if tablet:  # seated before the deal
                key = hashlib.sha256(tablet.encode()).hexdigest()[:32]
                with store.write() as db:
                    put_claim(db, room.record.id, key, SeatClaim(Place(table=1), "seated"))
            let_in(server.start(), room)
            return lambda secret=None: devices.enter_context(closing(Device(room.socket, secret)))

        yield open_session


def send(device, kind, **fields):
    table = device.until("table")
    command = {"type": kind, "step": table["shared"]["step"], **fields}
    return device.request("act", game=table["you"]["game"], command=command)


def play(device, player, kind, **fields):
    return send(device, "Play", player=player, move={"type": kind, **fields})


def secrets_in(screen):
    views = (screen.get("shared") or {}, screen.get("private") or {})
    tables = [each["table"] for each in views if each.get("table")]
    cards = [card for table in tables for hand in table["hands"] for card in hand["cards"]]
    return [card for card in cards + [table["held"] for table in tables] if card is not None]


def turn_of(device, player):
    device.until("table", lambda screen: screen["shared"]["waiting_for"] == [player])


def test_a_card_goes_to_its_viewer_alone_and_never_again_after_got_it(store, join):
    session, (ana, ben, chloe) = store_dealt_match(store, DECK)
    connect = join(session, tablet=TABLET)
    tablet = connect(TABLET)
    for player, outer in [(ben, [1, 4]), (chloe, [5, 8]), (ana, [9, 9])]:
        screen = tablet.until("table", lambda s, p=player: s["shared"]["waiting_for"][0] == p)
        assert secrets_in(screen) == outer
        assert play(tablet, player, "GotIt") is None
    turn_of(tablet, ben)
    reloaded = connect(tablet.secret)
    assert secrets_in(reloaded.until("table")) == []

    assert play(tablet, ben, "Draw") is None
    assert tablet.until("table", secrets_in)["private"]["table"]["held"] == 6
    stranger = connect()
    stranger.sit(player=ben)
    assert stranger.until("waiting")["why"] == "asking"
    assert not any(map(secrets_in, stranger.heard))


def test_a_seat_can_neither_deal_nor_move_for_another(store, join):
    connect = join(store_match(store, outer_face_up=True))
    ana, ben = connect(), connect()
    for device, seat in zip((ana, ben), ana.until("lobby")["tables"][0]["seats"], strict=False):
        device.sit(player=seat["player"])
    assert send(ben, "Deal") == "room.not_yours"
    assert send(ana, "Deal") is None
    turn_of(ana, ben.player)
    turn_of(ben, ben.player)
    assert play(ana, ben.player, "Draw") == "room.not_yours"
    assert play(ana, ana.player, "Draw") == "ratatat.not_their_turn"

    assert play(ben, ben.player, "Draw") is None
    drawn = ana.until("table", lambda screen: screen["shared"]["table"]["phase"] == "holding")
    assert not isinstance(drawn["shared"]["table"]["held"], int)
    assert drawn["private"] is None


def test_a_phone_that_would_become_the_tablet_in_a_round_must_ask_the_host(store, join):
    session, (ana, *_) = store_dealt_match(store, DECK)
    phone = join(session)()
    phone.sit(player=ana)
    phone.request("stand")
    phone.heard.clear()
    phone.sit(table=1)
    assert phone.until("waiting")["why"] == "asking"
    assert not any(map(secrets_in, phone.heard))
