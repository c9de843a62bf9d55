"""Catch My Feeling through devices."""

import json

import pytest

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting.actions import unseat
from core.feeling.hosting.plan import preset_plan
from core.feeling.roles import Step
from core.feeling.rules import RULES
from core.store.log import read_log
from tests.support.games import FIVE, reach_the_dials


def host(classroom, command):
    return classroom.store.send(RULES, classroom.table, command)


def at_the_dials(classroom, **options):
    classroom.open(**options)
    devices = classroom.seated()
    reach_the_dials(classroom.store, classroom.table)
    return devices


def stored(classroom):
    with classroom.store.read() as db:
        return [type(event).__name__ for _, event in read_log(db, RULES, classroom.table)]


def play_by_themselves(devices):
    """Each does what their own screen says, to the end."""
    by_player = {device.player: device for device in devices}
    seen = devices[0].sees()
    while seen["status"] != "over":
        deal, step = seen["deal"], seen["step"]
        for player in seen["waiting_for"]:
            device = by_player[player]
            device.sees(deal=deal, step=step)
            if step == Step.DIALS:
                assert device.lock(player % 8) is None
            elif step == Step.REVEAL:
                assert device.next_turn() is None
            else:
                assert device.act("FinishStep", step=step) is None
        seen = device.sees()


def test_five_tables_play_to_the_end_without_the_host(classroom):
    tables = [[f"Pupil {table}{seat}" for seat in range(3)] for table in range(5)]
    classroom.open(tables, preset_plan("classroom"))
    for game in classroom.hosted.tables().values():
        play_by_themselves(classroom.seated(game.present))
    games = classroom.hosted.tables().values()
    assert [(game.ended, len(game.played)) for game in games] == [("goal", 3)] * 5


def test_the_last_dial_brings_the_reveal_and_the_points(classroom):
    devices = at_the_dials(classroom)
    for device, mood in zip(devices, [2, 2, 3, 4, None], strict=True):
        assert device.lock(mood) is None
    for device in devices:
        assert [each["points"] for each in device.sees(step=6)["scores"]] == [5, 5, 3, 1, 0]


def test_locking_five_times_is_one_dial(classroom):
    ana, *_ = at_the_dials(classroom)
    assert [ana.lock(2) for _ in range(5)] == [None] * 5
    assert stored(classroom).count("DialsSet") == 1


def test_a_dial_that_is_sent_again_does_not_undo_a_later_change(classroom):
    ana, *_ = at_the_dials(classroom)
    ana.lock(2, "first")
    ana.lock(5, "second")
    assert ana.lock(2, "first") is None
    assert classroom.game.turn.dials == {ana.player: 5}


def test_two_devices_may_use_the_same_request_id(classroom):
    ana, ben, *_ = at_the_dials(classroom)
    ana.lock(2, "1")
    ben.lock(3, "1")
    assert classroom.game.turn.dials == {ana.player: 2, ben.player: 3}


def test_nobody_hears_of_anothers_dial_before_the_reveal(classroom):
    """Whatever the others choose, a device and the stage hear exactly the same."""
    ana, ben, chloe, *_ = at_the_dials(classroom)
    tablet, stage = classroom.device(), classroom.stage()
    tablet.sit(table=1)
    heard = []
    for moods in [(0, 1), (6, None), (None, 4)]:
        ben.lock(moods[0])
        chloe.lock(moods[1])
        fresh = [classroom.device(secret=each.secret) for each in (ana, tablet)]
        screens = [each.until("table") for each in fresh]
        heard.append([*screens, stage.drawing])
        assert heard[-1] == heard[0]
    host(classroom, c.Pause(True))
    for device, first in [(ana, heard[0][0]), (tablet, heard[0][1])]:
        device.sees(status="paused")
        tables = [each for each in device.heard if each["type"] == "table"]
        assert all(each["private"] is None and not each["shared"]["scores"] for each in tables)
        assert first in tables
    assert stage.screen == "paused"
    assert "/face/" not in stage.drawing.markup


def test_a_device_acts_for_its_own_seat_only(classroom):
    classroom.open()
    ana, ben, *_ = classroom.seated()
    assert ana.act("FinishStep", step=2) == "room.not_yours"
    assert ben.act("SwapCard", step=2) == "room.not_yours"
    assert ben.lock(1) == "room.not_yours"  # the story has not been told
    reach_the_dials(classroom.store, classroom.table)
    assert ben.act("SetDials", dials={ana.player: 1}) == "room.not_yours"
    assert ben.act("Reveal", dials={ana.player: 1}) == "room.not_yours"
    ana.lock(1)
    assert ana.act("Reveal") == "room.not_yours"
    assert classroom.game.turn.dials == {ana.player: 1}


def test_the_hosts_commands_cannot_be_sent_at_all(classroom):
    ana, *_ = at_the_dials(classroom)
    ana.send(type="act", id="1", game=classroom.table, command={"type": "End"})
    assert ana.hung_up() == 1003
    assert classroom.game.ended is None


def test_phones_a_tablet_and_the_host_mix_within_a_turn(classroom):
    classroom.open()
    ana, ben, chloe, dev, haram = classroom.game.present
    [phone], tablet = classroom.seated([ana]), classroom.device()
    tablet.sit(table=1)
    reach_the_dials(classroom.store, classroom.table)
    assert tablet.until("table")["you"]["seats"] == [ben, chloe, dev, haram]
    assert tablet.act("SetDials", dials={ana: 0}) == "room.not_yours"
    phone.lock(1)
    for player in (ben, chloe, dev):
        assert tablet.act("SetDials", dials={player: 2}) is None
    host(classroom, c.Reveal(1, {haram: 3}))
    assert [each["mood"] for each in phone.sees(step=6)["scores"]] == [1, 2, 2, 2, 3]
    assert all(each.get("private") is None for each in tablet.heard)


@pytest.mark.parametrize(("entered", "points"), [(True, 5), (False, 0)])
def test_when_the_last_battery_dies_the_host_enters_that_dial_or_not(classroom, entered, points):
    *others, last = at_the_dials(classroom)
    for device, mood in zip(others, [1, 2, 2, 2], strict=True):
        device.lock(mood)
    dials = {last.player: 1} if entered else {}
    last.close()
    host(classroom, c.Reveal(1, dials))
    assert others[0].sees(step=6)["scores"][-1]["points"] == points


def test_a_table_can_reveal_when_the_one_it_waited_for_has_left(classroom):
    *others, last = at_the_dials(classroom)
    for device in others:
        device.lock(1)
    classroom.store.run(unseat, classroom.hosted.session.id, last.player)
    assert others[1].act("Reveal") is None
    assert classroom.game.turn.closed


def test_a_guest_who_joins_during_a_reveal_plays_from_the_next_turn(classroom):
    devices = at_the_dials(classroom)
    for device in devices:
        device.lock(1)
    guest = classroom.device()
    assert guest.request("guest", name=" <b>Kim</b> ") is None
    assert guest.player not in guest.sees(step=6)["players"]
    devices[0].next_turn()
    assert guest.player in guest.sees(turn=2)["players"]
    assert guest.screen["you"]["name"] == "<b>Kim</b>"
    assert "<b>Kim</b>" in classroom.stage().texts(".seats li b")


def test_dials_that_arrive_during_a_pause_count_and_are_revealed_on_going_on(classroom):
    devices = at_the_dials(classroom)
    host(classroom, c.Pause(True))
    devices[0].sees(status="paused")
    assert [device.lock(mood) for mood, device in enumerate(devices)] == [None] * 5
    assert not classroom.game.turn.closed
    host(classroom, c.Pause(False))
    assert [each["mood"] for each in devices[0].sees(step=6)["scores"]] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("kind", ["SwapCard", "VoidTurn"])
def test_an_old_tap_for_another_card_wipes_no_dials(classroom, kind):
    ana, ben, *_ = at_the_dials(classroom)
    ben.lock(3)
    assert ana.act(kind, step=2) == "game.stale"
    assert (ana.heard[-1]["advice"], classroom.game.turn.dials) == ("drop", {ben.player: 3})


def test_a_dial_that_arrives_after_the_reveal_is_called_late_and_not_a_pass(classroom):
    ana, ben, chloe, *_ = at_the_dials(classroom)
    chloe.lock(None)
    host(classroom, c.Reveal(1, {ana.player: 1}))
    assert ben.sees(step=6)["reasons"][1:3] == ["no dial came in time", "passed"]
    assert ben.lock(1) == "game.too_late"
    answer = ben.heard[-1]
    assert (answer["advice"], "too late" in answer["message"]) == ("tell", True)


def test_each_device_has_its_own_language(classroom):
    ana, ben, *_ = at_the_dials(classroom)
    ana.send(type="speak", language="ko")
    ana.sees(say="쉿, 몰래 기분을 골라요. Ana의 기분은 어떨까요?")
    assert "행복해요" in [each for each in ana.heard if each["type"] == "kit"][-1]["kit"]["dial"]
    ana.lock(1)
    ben.sees(locked=[ana.player], say="Set your dials in secret. How does Ana feel?")


def test_a_dial_that_could_not_be_saved_is_retried_and_the_host_is_told(classroom, monkeypatch):
    ana, *_ = at_the_dials(classroom)

    def full(**_):
        raise Refusal("store.disk_fault", folder="/private-folder")

    with monkeypatch.context() as patch:
        patch.setattr(classroom.store, "unit_of_work", full)
        assert ana.lock(1) == "room.not_saved"
    assert "private-folder" not in json.dumps(ana.heard)
    assert (ana.heard[-1]["advice"], classroom.hub.fault.code) == ("retry", "store.disk_fault")
    assert "Devices’ moves are not being saved" in classroom.stage().text
    assert ana.lock(1) is None
    classroom.wait_for(lambda: classroom.hub.fault is None)


def test_the_end_shows_the_debrief_and_devices_follow_into_the_next_game(classroom):
    devices = at_the_dials(classroom)
    ana, stage, old = devices[0], classroom.stage(), classroom.table
    for mood, device in enumerate(devices):
        device.lock(mood)
    host(classroom, c.End())
    assert "debrief-story" in ana.sees(status="over")["debrief"]
    stage.tools("Game").press("Stories to talk about")
    assert stage.find(".debrief-story")

    stage.tools("Game").press("Play again")
    assert ana.sees(status="playing", turn=1)["names"][str(ana.player)] == FIVE[0]
    classroom.wait_for(lambda: "Turn 1" in stage.text)
    late = {"type": "FinishStep", "deal": 1, "step": 1}
    assert devices[1].request("act", game=old, command=late) == "game.stale"


def test_the_overview_shows_no_pupils_feeling_to_other_tables(classroom):
    devices = at_the_dials(classroom, tables=[FIVE[:3], ["Al", "Bo", "Cy"]])
    for device in devices:
        device.lock(1)
    stage = classroom.stage()
    stage.on()  # past the code, which the other table has yet to scan
    assert stage.texts(".tile .progress")[0] == "Turn 1 · Reveal"
    assert "/face/" not in stage.drawing.markup


def test_the_qr_code_is_large_until_everyone_is_in(classroom):
    classroom.open()
    stage = classroom.stage()
    assert stage.screen == "invitation"
    classroom.seated()
    classroom.wait_for(lambda: stage.screen == "story")
    assert stage.find(".stage-code")


def test_a_second_screen_follows_an_undo_of_the_ending_and_the_hosts_language(classroom):
    at_the_dials(classroom)
    first, second = classroom.stage(), classroom.stage(own=True)
    host(classroom, c.Reveal(1, dict.fromkeys(classroom.game.present, 1)))
    host(classroom, c.End())
    first.tools("Game").press("Stories to talk about")
    assert second.screen == "stories"
    first.tools().press("Undo the ending")
    assert second.screen == "reveal"
    first.tools("Screen").press("한국어")
    assert second.drawing.language == "ko"
    host(classroom, c.End())
    assert second.screen == "finale"


def test_the_stage_says_who_is_in_which_team(classroom):
    classroom.open([["Al", "Bo"], ["Cy"], ["Di"]], preset_plan("classroom", "teams"))
    stage = classroom.stage()
    stage.on()
    assert "Al, Bo" in stage.text
