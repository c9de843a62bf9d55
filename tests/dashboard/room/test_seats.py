"""Who holds which seat."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.actions import seat, unseat
from core.feeling.hosting.guests import seat_new
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.start import play_again
from core.feeling.rules import RULES
from core.room import seats
from core.store import schema
from core.store.players import rename_player
from core.store.rooms import Place, set_room
from tests.support.games import FIVE, next_turn, play_turn, reach_the_dials


def switch(classroom, **switches):
    with classroom.store.write() as db:
        set_room(db, classroom.hosted.session.id, **switches)


def answer(classroom, allow, **how):
    [device] = [key for key, claim in classroom.snapshot.claims.items() if claim.status == "asking"]
    classroom.store.run(seats.answer_request, classroom.room.record.id, device, allow=allow, **how)


def test_the_lobby_lists_the_names_and_marks_those_that_are_taken(classroom):
    classroom.open()
    watcher = classroom.device()
    watcher.until("lobby")
    classroom.seated(classroom.game.present[1:2])
    lobby = watcher.until("lobby", lambda lobby: lobby["tables"][0]["seats"][1]["taken"])
    assert [(seat["name"], seat["taken"]) for seat in lobby["tables"][0]["seats"]] == [
        (name, name == "Ben") for name in FIVE
    ]


def test_a_device_that_comes_back_has_its_seat_and_its_dial(classroom):
    classroom.open()
    ana, *_ = classroom.seated()
    reach_the_dials(classroom.store, classroom.table)
    ana.lock(4)
    ana.close()
    back = classroom.device(secret=ana.secret).until("table")
    assert (back["you"]["name"], back["private"]) == ("Ana", {"mood": 4})


@pytest.mark.parametrize("allow", [True, False])
def test_a_taken_seat_moves_only_with_the_hosts_yes(classroom, allow):
    classroom.open()
    [old], new = classroom.seated(classroom.game.present[:1]), classroom.device()
    assert new.sit(player=old.player) is None
    assert new.until("waiting")["why"] == "asking"
    swap = {"type": "SwapCard", "deal": 1, "step": 2}
    assert new.request("act", game=classroom.table, command=swap)
    assert classroom.device().sit(player=old.player) == "room.already_asked"
    answer(classroom, allow)
    keeps, loses = (new, old) if allow else (old, new)
    told = loses.until("lobby").get("declined")
    assert told == (None if allow else {"name": "Ana", "typed": False})
    assert keeps.act("SwapCard", step=2) is None


def test_of_two_who_tap_one_name_at_once_only_one_sits(classroom):
    classroom.open()
    rivals = [classroom.device(), classroom.device()]
    for rival in rivals:
        rival.send(type="sit", id="1", place={"player": classroom.game.present[0]})
    classroom.wait_for(lambda: len(classroom.snapshot.claims) == 2)
    assert sorted(each.status for each in classroom.snapshot.claims.values()) == [
        "asking",
        "seated",
    ]


def test_tapping_a_name_does_not_show_the_dial_that_was_set_on_the_tablet(classroom):
    classroom.open()
    ana, tablet, curious = classroom.game.present[0], classroom.device(), classroom.device()
    tablet.sit(table=1)
    reach_the_dials(classroom.store, classroom.table)
    tablet.act("SetDials", dials={ana: 3})
    curious.sit(player=ana)
    assert curious.until("waiting")["why"] == "asking"


def test_a_wrong_name_can_be_given_back_and_the_host_can_free_a_seat(classroom):
    classroom.open()
    ana, ben, *_ = classroom.game.present
    [device] = classroom.seated([ana])
    assert device.request("stand") is None
    device.sit(player=ben)
    assert device.screen["you"]["name"] == "Ben"
    classroom.store.run(seats.free, classroom.room.record.id, Place(ben))
    device.until("lobby")
    assert ben in classroom.game.present


@pytest.mark.parametrize("how", ["freed", "given up", "handed over"])
def test_nobody_is_scored_on_the_dial_of_a_child_who_sat_there_by_mistake(classroom, how):
    room, ana = classroom.open().record.id, classroom.game.present[0]
    [mistaken], own = classroom.seated([ana]), classroom.device()
    reach_the_dials(classroom.store, classroom.table)
    assert mistaken.lock(4) is None
    if how == "freed":
        classroom.store.run(seats.free, room, Place(ana))
    elif how == "given up":
        mistaken.request("stand")
    own.sit(player=ana)
    if how == "handed over":
        answer(classroom, allow=True, unlock=True)
    assert own.until("table")["private"] is None
    assert classroom.game.turn.dials == {}


def test_a_guest_corrects_their_name_or_takes_another_and_nobody_waits_for_the_first(classroom):
    classroom.open([FIVE[:3]])
    guest = classroom.device()
    guest.request("guest", name="Evq")
    assert guest.request("rename", name="Eve") is None
    guest.until("table", lambda table: table["you"]["name"] == "Eve")
    guest.request("stand")
    guest.request("guest", name="Eva")
    assert [*classroom.snapshot.names["en"].values()] == [*FIVE[:3], "Eva"]
    assert len(classroom.game.seats) == 4
    assert classroom.seated([1])[0].request("rename", name="Boss") == "room.not_yours"


def typed_guest(classroom, name="Eva"):
    guest = classroom.device()
    assert guest.request("guest", name=name) is None
    return guest


def names(classroom):
    return [classroom.snapshot.names["en"][player] for player in classroom.game.present]


def test_a_phone_that_was_told_no_chooses_again(classroom):
    classroom.open()
    classroom.seated([1])
    phone = classroom.device()
    phone.sit(player=1)
    phone.until("waiting")
    answer(classroom, allow=False)
    assert "declined" in phone.until("lobby")
    assert "declined" not in classroom.device().until("lobby")
    assert phone.sit(player=2) is None
    assert phone.player == 2


def test_a_seated_name_typed_on_a_second_phone_is_the_same_person_if_the_host_says_so(classroom):
    classroom.open([FIVE[:3]])
    eva = typed_guest(classroom).player
    second = typed_guest(classroom, " eva")
    assert second.until("waiting") == {"type": "waiting", "why": "asking", "name": "Eva"}
    assert second.request("rename", name="Boss") == "room.not_yours"
    assert classroom.device().request("guest", name="EVA") == "room.already_asked"
    answer(classroom, allow=True)
    assert (second.player, names(classroom)) == (eva, [*FIVE[:3], "Eva"])


@pytest.mark.parametrize(
    ("again", "shown"), [("Eva K", ["Eva", "Eva K"]), ("eva", ["Eva 1", "eva 2"])]
)
def test_a_namesake_whom_the_host_tells_no_joins_as_someone_else(classroom, again, shown):
    classroom.open([FIVE[:3]])
    first, second = typed_guest(classroom), typed_guest(classroom, "eva")
    second.until("waiting")
    answer(classroom, allow=False)
    assert second.until("lobby")["declined"] == {"name": "Eva", "typed": True}
    assert second.request("guest", name=again) is None
    assert second.player != first.player
    assert names(classroom)[3:] == shown


def test_a_guest_cannot_correct_their_name_to_someone_elses(classroom):
    classroom.open()
    guest = typed_guest(classroom, "eva")
    assert guest.request("rename", name="ana") == "room.name_taken"
    assert guest.request("rename", name="Eva") is None


@pytest.mark.parametrize("then", ["stays", "types it again", "types another", "is told no"])
def test_a_guest_who_looks_for_another_name_keeps_their_seat_turn_and_dial(classroom, then):
    classroom.open([FIVE[:3]])
    classroom.seated([1])
    guest = typed_guest(classroom)
    eva = guest.player
    while (game := classroom.game).turn.protagonist != eva:
        if game.turn.closed:
            classroom.store.send(RULES, classroom.table, next_turn(game))
        else:
            play_turn(classroom.store, classroom.table, [0] * len(game.turn.players))
    reach_the_dials(classroom.store, classroom.table)
    guest.sees(deal=game.turn.deal, step=5)
    guest.lock(4)
    before = classroom.game
    assert guest.request("stand") is guest.request("stand") is None
    assert guest.until("lobby")["kept"] == {"player": eva, "name": "Eva"}
    if then == "is told no":
        guest.sit(player=1)
        guest.until("waiting")
        answer(classroom, allow=False)
        assert {"kept", "declined"} <= guest.until("lobby").keys()
    name = "Evie" if then == "types another" else "Eva"
    assert (guest.request("guest", name=name) if "types" in then else guest.sit(player=eva)) is None
    table = guest.until("table")
    assert (table["you"]["name"], table["private"]) == (name, {"mood": 4})
    assert table["you"]["may_rename"]
    assert classroom.game == before


@pytest.mark.parametrize("taken", [False, True])
def test_a_guest_who_takes_a_listed_name_leaves_no_seat_behind(classroom, taken):
    classroom.open([FIVE[:3]])
    if taken:
        classroom.seated([2])
    guest = typed_guest(classroom)
    guest.request("stand")
    guest.until("lobby")
    guest.sit(player=2)
    if taken:
        assert names(classroom) == [*FIVE[:3], "Eva"]
        answer(classroom, allow=True)
    assert (guest.player, names(classroom)) == (2, FIVE[:3])
    assert len(classroom.snapshot.claims) == 1


def test_a_guest_who_shares_their_phone_with_the_table_plays_on(classroom):
    classroom.open([FIVE[:3]])
    guest = typed_guest(classroom)
    eva = guest.player
    guest.request("stand")
    guest.until("lobby")
    guest.sit(table=1)
    assert eva in guest.until("table")["you"]["seats"]


def test_a_guest_who_is_removed_while_choosing_can_take_no_other_name(classroom):
    room = classroom.open().record.id
    guest = typed_guest(classroom)
    eva = guest.player
    guest.request("stand")
    classroom.store.run(seats.remove, room, eva)
    assert guest.until("waiting")["why"] == guest.sit(player=1).removeprefix("room.") == "removed"


def test_a_latecomer_whom_the_host_added_asks_a_locked_room_by_name(classroom):
    classroom.open()
    classroom.seated([1])
    switch(classroom, locked=True)
    late = classroom.device()
    for name in ("Ida", "Ana", " "):
        assert late.request("guest", name=name) == "room.not_expected"
    ida = classroom.store.run(seat_new, classroom.hosted.session.id, "Ida Berg")
    assert late.request("guest", name="ida") is None
    late.until("waiting", lambda screen: screen["why"] == "asking")
    answer(classroom, allow=True)
    assert late.player == ida


@pytest.mark.parametrize("how", ["gives up", "is told no"])
def test_asking_a_locked_room_by_name_never_leads_to_its_list(classroom, how):
    classroom.open()
    switch(classroom, locked=True)
    stranger = typed_guest(classroom, "Ben")
    stranger.until("waiting", lambda screen: screen["why"] == "asking")
    if how == "is told no":
        answer(classroom, allow=False)
        stranger.until("waiting", lambda screen: "declined" in screen)
    stranger.request("stand")
    stranger.until("waiting", lambda screen: screen == {"type": "waiting", "why": "locked"})
    assert stranger.sit(player=1) == "room.locked"
    assert "lobby" not in {message["type"] for message in stranger.heard}


@pytest.mark.parametrize("how", ["removed", "unseated"])
def test_a_phone_whose_player_is_out_of_the_game_sees_its_ending(classroom, how):
    room = classroom.open().record.id
    [phone] = classroom.seated([2])
    play_turn(classroom.store, classroom.table, [1, 1, 2, 3, 4])
    if how == "removed":
        classroom.store.run(seats.remove, room, 2)
    else:
        classroom.store.run(unseat, classroom.hosted.session.id, 2)
    phone.until("waiting")
    ended = classroom.store.send(RULES, classroom.table, c.End())
    assert [each["player"] for each in phone.sees(status="over")["standings"] if each["gone"]] == [
        2
    ]
    classroom.store.send(RULES, classroom.table, c.Undo(ended.version))
    phone.until("waiting")


def test_a_phone_whose_player_was_removed_can_take_a_seat_in_the_next_game(classroom):
    room = classroom.open().record.id
    [phone] = classroom.seated([2])
    classroom.store.run(seats.remove, room, 2)
    classroom.store.send(RULES, classroom.table, c.End())
    with classroom.store.write() as db:
        play_again(db, classroom.hosted.session)
    phone.until("lobby")
    assert phone.sit(player=3) is None
    assert phone.player == 3


def test_choosing_another_name_in_a_locked_room_asks_the_host(classroom):
    classroom.open()
    [phone] = classroom.seated([1])
    switch(classroom, locked=True)
    phone.request("stand")
    phone.until("lobby")
    assert phone.sit(player=2) is None
    assert phone.until("waiting")["why"] == "asking"
    answer(classroom, allow=True)
    assert phone.player == 2


def test_a_pupil_removed_by_mistake_is_let_back_in_with_their_points(classroom):
    classroom.open()
    play_turn(classroom.store, classroom.table, [1, 1, 2, 3, 4])
    [ben] = classroom.seated(classroom.game.present[1:2])
    player = ben.player
    classroom.store.run(seats.remove, classroom.room.record.id, player)
    ben.until("waiting", lambda screen: screen["why"] == "removed")
    assert ben.request("stand") == ben.request("guest", name="Ben again") == "room.removed"
    classroom.store.run(seats.readmit, classroom.room.record.id, player)
    assert {"player": player, "points": 5, "rank": 1, "gone": False} in ben.sees()["standings"]


def test_a_locked_room_shows_no_names_but_keeps_those_who_are_in(classroom):
    classroom.open()
    [ana], early = classroom.seated(classroom.game.present[:1]), classroom.device()
    switch(classroom, locked=True)
    early.until("waiting")
    late = classroom.device()
    assert late.until("waiting") == {"type": "waiting", "why": "locked"}
    assert late.sit(player=classroom.game.present[1]) == "room.locked"
    assert classroom.device(secret=ana.secret).player == ana.player


def test_names_are_typed_only_where_the_host_allows_it(classroom):
    classroom.open(plan=preset_plan("classroom"))
    guest = classroom.device()
    assert not guest.until("lobby")["guests"]
    assert guest.request("guest", name="Kim") == "room.no_guests"
    switch(classroom, guests=True)
    guest.until("lobby", lambda lobby: lobby["guests"])
    assert guest.request("guest", name="\u3164") == "names.empty"
    assert guest.request("guest", name="Kim") is guest.request("guest", name="Kim") is None
    assert len(classroom.game.present) == 6


@pytest.mark.parametrize("place", [{}, {"player": 99}, {"table": 2}, {"player": 1, "table": 1}])
def test_a_seat_that_is_not_there_is_refused(classroom, place):
    classroom.open()
    assert classroom.device().sit(**place) == "room.no_such_seat"


def test_a_device_follows_its_pupil_to_another_table(classroom):
    classroom.open([FIVE, ["Al", "Bo", "Cy"]])
    [dev] = classroom.seated(classroom.game.present[3:4])
    classroom.store.run(
        seat, classroom.hosted.session.id, dev.player, classroom.hosted.session.games[1]
    )
    table = dev.until("table", lambda table: table["you"]["table"] == 2)
    assert "Al" in table["shared"]["names"].values()


def test_a_team_is_one_seat_that_lists_its_members(classroom):
    classroom.open([["Al", "Bo"], ["Cy"], ["Di"], ["Ed"]], preset_plan("classroom", "teams"))
    device = classroom.device()
    team = device.until("lobby")["tables"][0]["seats"][0]
    assert (team["name"], team["members"]) == ("Team 1", ["Al", "Bo"])
    device.sit(player=team["player"])
    classroom.store.run(seats.remove, classroom.room.record.id, team["player"])
    device.until("waiting")
    classroom.store.run(seats.readmit, classroom.room.record.id, team["player"])
    assert device.player == team["player"]


def test_a_new_name_reaches_devices_and_an_erased_pupil_loses_their_seat(classroom):
    classroom.open()
    ana, ben, *_ = classroom.seated()
    erased = ben.player
    with classroom.store.write() as db:
        rename_player(db, ana.player, "Anabel")
        db.execute(schema.players.update().where(schema.players.c.id == erased).values(name=None))
    ana.until("table", lambda table: table["you"]["name"] == "Anabel")
    assert "Ben" not in str(ana.screen) + str(ben.until("lobby"))


def test_deleting_the_session_closes_its_room(classroom):
    classroom.open()
    ana = classroom.seated()[0]
    with classroom.store.write() as db:
        db.execute(schema.sessions.delete())
    assert ana.hung_up() == 4404


def test_another_room_under_the_same_id_is_not_shown_to_the_old_ones_devices(classroom):
    classroom.open()
    ana = classroom.seated()[0]
    with classroom.store.write() as db:  # as a restored database could have it
        db.execute(schema.rooms.update().values(token="another"))
    assert ana.hung_up() == 4404


def test_the_host_hears_who_is_connected(classroom):
    room = classroom.open().record.id
    ana, *_ = classroom.seated()
    classroom.wait_for(lambda: len(classroom.hub.presence(room)) == 5)
    heard = []
    classroom.hub.watchers.append(lambda: heard.append(len(classroom.hub.presence(room))))
    ana.close()
    classroom.wait_for(lambda: 4 in heard)
    assert "Who is connected 4/5" in classroom.stage().tools("Devices").text
