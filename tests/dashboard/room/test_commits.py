import json

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.rules import RULES
from core.store.players import add_players, full_name
from core.store.unit_of_work import GameCommand
from tests.support.disks import execute
from tests.support.games import FIVE, forget_games, host_session


def test_a_class_that_sits_down_during_one_commit_shares_the_next(classroom):
    classroom.open([[f"Pupil {table}-{seat}" for seat in range(8)] for table in range(3)])
    devices, commits, asked = [classroom.device() for _ in range(24)], classroom.hub.commits, []
    outcome = commits.outcome
    commits.outcome = lambda action: asked.append(action) or outcome(action)
    before = classroom.store.revision
    with classroom.store.unit_of_work():  # in place of a slow disk
        for player, device in enumerate(devices, start=1):
            device.send(type="sit", id="sit", place={"player": player})
        classroom.wait_for(lambda: len(asked) == 24)
    assert [device.player for device in devices] == [*range(1, 25)]
    assert classroom.store.revision - before <= 2


def test_an_action_that_is_refused_halfway_leaves_its_neighbours_whole(store):
    host_session(store)

    def half(work):
        add_players(work.db, ["Ida"])
        work.send(RULES, 1, c.Leave(2))
        raise Refusal("room.locked")

    dials = [GameCommand(RULES, 1, c.SetDials(1, {player: 0})) for player in (1, 2)]
    refusals = store.send_each([dials[0], half, dials[1]])
    assert [bool(each) for each in refusals] == [False, True, False]
    game = store.game(RULES, 1)
    forget_games(store)
    assert (game.turn.dials, store.game(RULES, 1)) == ({1: 0, 2: 0}, game)
    with store.read() as db:
        assert full_name(db, 6) is None


def test_devices_play_on_at_the_tables_beside_a_damaged_one(classroom):
    classroom.open([FIVE, ["Fay", "Gus", "Hal"]], group="4B")
    execute(classroom.store.path, "UPDATE events SET checksum = 1 WHERE game_id = 1")
    forget_games(classroom.store)
    tablet = classroom.device()
    assert [table["number"] for table in tablet.until("lobby")["tables"]] == [2]
    assert tablet.sit(table=1) == "room.no_such_seat"
    assert tablet.sit(table=2) is None
    assert tablet.until("table")["you"]["seats"] == [6, 7, 8]
    assert "4B" not in json.dumps(tablet.heard)
