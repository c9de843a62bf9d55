import msgspec
import pytest

from core.engine.refusal import Refusal
from core.ratatat import commands as do
from core.ratatat.match import RULES
from core.ratatat.sheet import Ending
from core.ratatat.statistics import PlayerStatistics, player_records
from tests.core.ratatat.playing import ANA, BEN, CHLOE, DEV, Driver

OUT_AT_40 = Ending("out_at", 40)


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code, refused.value.details.get("player")


def test_equal_lowest_totals_share_the_win():
    game = Driver(ending=Ending("rounds", 1))
    game.enter(9, 9, 12)
    assert game.sheet.ranks == {ANA: 1, BEN: 1, CHLOE: 3}
    assert game.sheet.winners == game.sheet.lines[0].winners == (ANA, BEN)


def test_a_hand_of_zero_counts_as_played_and_wins():
    game = Driver(ending=Ending("rounds", 1))
    game.enter(5, 0, 1)
    assert game.sheet.winners == (BEN,)


def test_correcting_round_two_during_round_four_moves_totals_ranks_and_who_is_out():
    game = Driver(ending=OUT_AT_40)
    game.enter(10, 5, 8)
    game.enter(31, 5, 8)
    game.enter(None, 5, 8)
    assert game.sheet.out == (ANA,)

    game.correct(2, 3, 35, 8)
    assert game.sheet.out == (BEN,)
    assert game.sheet.totals == {ANA: 13, BEN: 40, CHLOE: 24}
    assert refusal(game.enter, 1, None, 1) == ("ratatat.hand_needed", ANA)

    game.correct(3, 4, None, 8)
    assert game.sheet.ranks == {ANA: 1, CHLOE: 2, BEN: 3}
    game.enter(1, None, 1)
    assert game.sheet.totals == {ANA: 18, BEN: 40, CHLOE: 25}


def test_those_who_are_out_rank_by_how_long_they_lasted_then_by_total():
    game = Driver((ANA, BEN, CHLOE, DEV), OUT_AT_40)
    game.enter(20, 19, 19, 19)
    game.enter(20, 19, 19, 19)
    game.enter(None, 30, 20, 1)
    assert game.sheet.ranks == {DEV: 1, CHLOE: 2, BEN: 3, ANA: 4}
    assert game.sheet.winners == (DEV,)


def test_when_the_last_players_go_out_together_the_lowest_total_wins():
    game = Driver((ANA, BEN), Ending("out_at", 10))
    game.enter(12, 11)
    assert game.sheet.winners == (BEN,)


def test_the_deal_passes_left_and_skips_those_who_are_out():
    game = Driver(ending=Ending("out_at", 30))
    dealers = [game.sheet.dealer]
    for hands in [(1, 30, 1), (1, None, 1), (1, None, 1)]:
        game.enter(*hands)
        dealers.append(game.sheet.dealer)
    assert dealers == [ANA, CHLOE, ANA, CHLOE]


def test_when_time_is_up_the_round_in_play_is_finished():
    game = Driver(ending=Ending("minutes", 10))
    game.now += 599
    game.enter(1, 2, 3)
    game.now += 60
    assert game.match.seconds_left(game.now) == 0
    assert not game.sheet.is_over
    game.enter(1, 2, 3)
    assert game.sheet.winners == (ANA,)


def test_a_paused_clock_keeps_its_time_for_next_week():
    game = Driver(ending=Ending("minutes", 10))
    game.now += 100
    game.send(do.SetClock(running=False))
    game.now += 7 * 24 * 3600
    game.send(do.SetClock(running=True))
    assert RULES.replay(game.log).seconds_left(game.now + 20) == 480


def test_a_player_who_leaves_ranks_last_and_returns_with_their_points():
    game = Driver()
    game.enter(0, 20, 30)
    game.send(do.Leave(ANA))
    assert game.sheet.ranks == {BEN: 1, CHLOE: 2, ANA: 3}
    game.send(do.Return(ANA))
    assert game.sheet.ranks == {ANA: 1, BEN: 2, CHLOE: 3}


def test_going_home_after_the_match_does_not_cost_the_win():
    game = Driver(ending=Ending("rounds", 1))
    game.enter(0, 20, 30)
    assert game.send(do.Leave(ANA)) == []


def test_deleting_a_round_asks_nothing_of_a_player_who_had_left():
    game = Driver()
    game.enter(1, 2, 3)
    game.send(do.Leave(ANA))
    game.enter(None, 5, 6)
    game.send(do.DeleteRound(game.match.revision, 1))
    assert game.sheet.incomplete is None
    assert game.sheet.totals == {ANA: 0, BEN: 5, CHLOE: 6}


def test_undo_takes_back_every_change_in_turn():
    game = Driver()
    sheets = []
    for change in [
        lambda: game.enter(1, 2, 3),
        lambda: game.enter(4, 5, 6),
        lambda: game.correct(1, 9, 9, 9),
        lambda: game.send(do.DeleteRound(game.match.revision, 2)),
        lambda: game.send(do.Leave(BEN)),
        lambda: game.send(do.Stop(game.match.revision)),
    ]:
        sheets.append(game.sheet)
        change()
        assert game.sheet != sheets[-1]
    while sheets:
        game.undo()
        assert game.sheet == sheets.pop()
    assert refusal(game.undo) == ("ratatat.nothing_to_undo", None)


def test_an_undone_round_is_offered_again_until_the_next_change():
    game = Driver()
    game.enter(1, 2, 3)
    game.undo()
    assert game.match.withdrawn.hands == {ANA: 1, BEN: 2, CHLOE: 3}
    game.enter(4, 5, 6)
    assert game.match.withdrawn is None


def test_a_second_press_changes_nothing():
    game = Driver()
    command = do.EnterRound(game.match.revision, {ANA: 1, BEN: 2, CHLOE: 3})
    game.send(command)
    assert refusal(game.send, command) == ("game.stale", None)
    assert refusal(game.send, do.Start((ANA, BEN), OUT_AT_40)) == ("game.stale", None)


def test_bad_rounds_are_refused_with_the_player():
    game = Driver(ending=Ending("rounds", 1))
    assert refusal(game.enter, 1, None, 3) == ("ratatat.missing_hand", BEN)
    assert refusal(game.enter, 1, 2, 37) == ("ratatat.sum_out_of_range", CHLOE)
    game.enter(1, 2, 3)
    assert refusal(game.enter, 1, 2, 3) == ("ratatat.match_over", None)


@pytest.mark.parametrize("players", [(ANA,), (ANA, ANA), range(7)])
def test_a_match_needs_two_to_six_players(players):
    assert refusal(Driver, players) == ("ratatat.player_count", None)


def test_records_count_wins_hands_and_knocks_that_paid_off():
    finished, unfinished = Driver(ending=Ending("rounds", 2)), Driver()
    finished.enter(4, 4, 9, knocker=ANA)
    finished.enter(8, (0, 1, 2, 3), 9, knocker=ANA)
    unfinished.enter(0, 20, 9)
    records = player_records([finished.sheet, unfinished.sheet])
    assert records[ANA] == PlayerStatistics(1, wins=0, hands=3, points=12, knocks=2, knocks_won=1)
    assert (records[BEN].wins, records[BEN].average_hand) == (1, 10)


def test_a_log_in_the_stored_format_replays():
    stored = b"""[
      {"type":"Started","at":5.0,"players":[1,2],"ending":{"kind":"rounds","limit":2},"options":{}},
      {"type":"RoundEntered","entry":{"hands":{"1":7,"2":[0,3,9,2]},"knocker":1,"seconds":9.0}},
      {"type":"RoundCorrected","number":1,"entry":{"hands":{"1":30,"2":1}}},
      {"type":"Undone"},
      {"type":"Dealt","seats":[1,2],"deck":[5,6,0,"peek",1,1,1,1,2,2,2,2]},
      {"type":"Played","player":1,"move":{"type":"GotIt"}},
      {"type":"Skipped","player":2},
      {"type":"Played","player":1,"move":{"type":"Take","place":3}}
    ]"""
    match = RULES.replay(msgspec.json.decode(stored, type=list[RULES.event_type]))
    assert match.sheet.totals == {1: 7, 2: 14}
    assert match.table.hands == {1: (2, 2, 2, 0), 2: (1, 1, 1, 1)}
