"""A match bends as the evening does: latecomers, returns, seats, and one more round."""

import pytest

from core.engine.refusal import Refusal
from core.ratatat import commands as do
from core.ratatat.moves import Knock
from core.ratatat.round import legal_moves
from core.ratatat.sheet import Ending
from core.ratatat.statistics import feats, player_records
from tests.core.ratatat.playing import ANA, BEN, CHLOE, DEV, Driver


def tell(game, command, *fields):
    game.send(command(game.match.revision, *fields))


def test_a_latecomer_takes_each_highest_hand_in_the_total_and_in_no_average():
    game = Driver()
    game.enter(4, 9, 6)
    game.enter(20, 3, 7)
    tell(game, do.Join, DEV)
    assert (game.sheet.totals[DEV], game.sheet.dealer) == (29, CHLOE)
    game.enter(5, 5, 5, 1)
    assert (game.sheet.dealer, player_records([game.sheet])[DEV].average_hand) == (DEV, 1)
    game.correct(2, 10, 3, 7, None)
    assert game.sheet.totals[DEV] == 20
    game.correct(1, 4, 9, 6, 2)
    assert (game.sheet.totals[DEV], game.sheet.lines[0].winners) == (13, (DEV,))
    tell(game, do.DeleteRound, 1)
    assert (game.sheet.totals[DEV], game.sheet.incomplete) == (11, None)


def test_one_who_leaves_misses_two_rounds_comes_back_and_leaves_holds_nothing_up():
    game = Driver(ending=Ending("rounds", 4))
    game.enter(1, 2, 3)
    game.send(do.Leave(BEN))
    game.enter(8, None, 5)
    game.enter(4, None, 6)
    dealer = game.sheet.dealer
    game.send(do.Return(BEN))
    assert (game.sheet.totals[BEN], game.sheet.dealer) == (16, BEN if dealer == CHLOE else dealer)
    game.send(do.Leave(BEN))
    game.enter(9, None, 9)
    assert (game.sheet.winners, game.sheet.ranks[BEN]) == ((ANA,), 3)


def test_a_latecomer_sits_out_the_round_that_is_on_the_devices():
    game = Driver()
    game.deal()
    tell(game, do.Join, DEV)
    with pytest.raises(Refusal, match="being played"):
        tell(game, do.Reseat, (DEV, ANA, BEN, CHLOE))
    for player in game.table.waiting_for:
        game.send(do.Skip(game.match.step, player))
    while game.match.in_play:
        [player] = game.table.waiting_for
        moves = legal_moves(game.table, player)
        game.play(player, next((each for each in moves if isinstance(each, Knock)), moves[0]))
    [line] = game.sheet.lines
    assert line.points[DEV] == max(line.held.values())


def test_every_change_of_seats_is_undone_and_brought_back():
    game = Driver()
    game.enter(1, 2, 3, knocker=BEN)
    sheets = [game.sheet]
    for change in ((do.Join, DEV), (do.Reseat, (DEV, CHLOE, BEN, ANA)), (do.Substitute, BEN, 55)):
        tell(game, *change)
        sheets.append(game.sheet)
    assert (game.sheet.totals, game.sheet.dealer) == ({DEV: 3, CHLOE: 3, 55: 2, ANA: 1}, DEV)
    assert game.sheet.entries[0].knocker == 55
    for sheet in reversed(sheets[:-1]):
        game.undo()
        assert game.sheet == sheet
    for sheet in sheets[1:]:
        game.redo()
        assert game.sheet == sheet


def test_no_seventh_player_and_nobody_twice():
    game = Driver(range(1, 7))
    for player, why in ((7, "2 to 6"), (3, "already")):
        with pytest.raises(Refusal, match=why):
            tell(game, do.Join, player)


@pytest.mark.parametrize("ending", [Ending("rounds", 1), Ending("minutes", 1), Ending("rounds", 9)])
def test_one_more_round_follows_any_end(ending):
    game = Driver(ending=ending)
    game.now += 61
    game.enter(1, 2, 3)
    if not game.sheet.is_over:
        tell(game, do.Stop)
    tell(game, do.Extend)
    with pytest.raises(Refusal):
        tell(game, do.Extend)
    game.enter(9, 2, 3)
    assert game.sheet.winners == (BEN,)


def test_a_matchs_awards_are_for_hands_that_were_held():
    game = Driver()
    game.enter(4, 9, 6, knocker=ANA)
    game.enter(3, 3, 7, knocker=CHLOE)
    tell(game, do.Join, DEV)
    assert feats(game.sheet) == [
        ("lowest_hand", (ANA, BEN), 3),
        ("most_rounds", (ANA,), 2),
        ("best_knocker", (ANA,), 1),
    ]
