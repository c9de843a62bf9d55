import pytest

from core.engine.refusal import Refusal
from core.ratatat import commands as do
from core.ratatat.moves import Discard, Draw, EndTurn, GotIt, Keep, Knock, Peek, Swap, Take
from core.ratatat.round import Options
from tests.core.ratatat.playing import ANA, BEN, CHLOE, Driver, seen_by

KEEPS = tuple(map(Keep, range(4)))
FACE_DOWN = (None,) * 4


def dealt(*pile, ben=(1, 2, 3, 4), look=True, **options):
    """Ana deals, so Ben starts. A 0 lies on the discard pile."""
    game = Driver(options=Options(**options))
    game.deal(*ben, 5, 6, 7, 8, 9, 9, 9, 9, 0, *pile)
    for player in tuple(game.table.looking) if look else ():
        game.play(player, GotIt())
    return game


def moves(game, player):
    return seen_by(game.match, player).moves


def seen(game, viewer, player):
    return next(
        hand.cards for hand in seen_by(game.match, viewer).table.hands if hand.player == player
    )


def test_the_outer_cards_are_shown_until_got_it_and_never_again():
    game = dealt(look=False)
    assert seen(game, BEN, BEN) == (1, None, None, 4)
    assert seen(game, ANA, BEN) == seen(game, None, BEN) == FACE_DOWN
    game.play(BEN, GotIt())
    assert seen(game, BEN, BEN) == FACE_DOWN
    assert moves(game, BEN) == ()


def test_all_can_say_got_it_at_the_same_moment():
    game = dealt(look=False)
    step = game.match.step
    for player in (CHLOE, ANA, BEN):
        game.send(do.Play(step, player, GotIt()))
    assert moves(game, BEN) == (Draw(), *map(Take, range(4)))


def test_a_power_card_turned_up_at_the_deal_is_buried():
    game = Driver((ANA, BEN))
    game.deal(1, 1, 1, 1, 2, 2, 2, 2, "swap", "peek", 7)
    assert (game.table.discards, game.table.pile[:2]) == ((7,), ("peek", "swap"))


def test_a_taken_discard_replaces_a_card_which_goes_face_up():
    game = dealt()
    game.play(BEN, Take(2))
    assert (game.table.hands[BEN], game.table.discards) == ((1, 2, 0, 4), (3,))
    assert moves(game, BEN) == (EndTurn(), Knock())


def test_a_drawn_number_is_secret_and_may_be_kept_or_discarded():
    game = dealt(6)
    game.play(BEN, Draw())
    assert [seen_by(game.match, each).table.held for each in (BEN, ANA, None)] == [6, None, None]
    assert moves(game, BEN) == (*KEEPS, Discard())
    game.play(BEN, Keep(0))
    assert (game.table.hands[BEN], game.table.discards) == ((6, 2, 3, 4), (0, 1))


def test_a_power_card_from_a_hand_does_nothing_and_cannot_be_taken():
    game = dealt(ben=(1, "swap", 3, 4))
    game.play(BEN, Take(1), EndTurn())
    assert moves(game, CHLOE) == (Draw(),)
    with pytest.raises(Refusal, match="not possible"):
        game.play(CHLOE, Take(0))


def test_peek_shows_one_own_card_until_got_it():
    game = dealt("peek")
    game.play(BEN, Draw())
    assert seen_by(game.match, None).table.held == "peek"
    game.play(BEN, Peek(1))
    assert seen(game, BEN, BEN) == (None, 2, None, None)
    game.play(BEN, GotIt())
    assert (seen(game, BEN, BEN), game.table.discards[-1]) == (FACE_DOWN, "peek")


def test_everyone_sees_which_places_were_swapped_and_nobody_the_cards():
    game = dealt("swap")
    game.play(BEN, Draw())
    assert Discard() in moves(game, BEN)
    game.play(BEN, Swap(3, CHLOE, 0))
    assert (game.table.hands[BEN], game.table.hands[CHLOE]) == ((1, 2, 3, 5), (4, 6, 7, 8))
    assert seen_by(game.match, ANA).table.deeds == ((BEN, Swap(3, CHLOE, 0)),)
    assert seen(game, BEN, BEN) == seen(game, BEN, CHLOE) == FACE_DOWN


@pytest.mark.parametrize(("publishers", "extra"), [(False, ()), (True, (Discard(),))])
def test_the_second_number_of_a_draw_two_is_kept_unless_the_setting_frees_it(publishers, extra):
    game = dealt("draw2", 6, 8, may_discard_second=publishers)
    game.play(BEN, Draw(), Draw(), Discard())
    assert (game.table.held, moves(game, BEN)) == (8, (*KEEPS, *extra))


def test_using_a_power_card_ends_the_draw_two():
    game = dealt("draw2", "peek")
    game.play(BEN, Draw(), Draw(), Peek(1), GotIt())
    assert moves(game, BEN) == (EndTurn(), Knock())


def test_another_draw_two_starts_afresh():
    game = dealt("draw2", 6, "draw2", 7, 8)
    game.play(BEN, Draw(), Draw(), Discard(), Draw(), Discard())
    assert (game.table.held, moves(game, BEN)) == (8, KEEPS)


def test_after_a_knock_the_others_have_one_turn_and_the_round_lands_on_the_sheet():
    game = dealt(6, "swap", 7, "draw2", 2, ben=(1, "peek", 3, 4))
    game.play(BEN, Draw(), Discard(), Knock())
    game.play(CHLOE, Draw(), Swap(3, BEN, 0))
    game.play(ANA, Draw(), Discard())
    (line,) = game.sheet.lines
    assert line.entry.hands == {BEN: (8, 2, 3, 4), CHLOE: (5, 6, 7, 1), ANA: (9, 9, 9, 9)}
    assert (line.entry.knocker, line.winners) == (BEN, (BEN,))
    bens = seen_by(game.match, None).table.hands[1]
    assert (bens.replaced, bens.points, bens.won) == ((None, "peek", None, None), 17, True)
    assert [seen_by(game.match, each).may_deal for each in (ANA, BEN)] == [False, True]


def test_an_empty_pile_is_refilled_with_all_discards_but_the_top_one():
    game = dealt()
    while len(game.table.pile) > 1 or game.table.phase != "choosing":
        game.send(do.Skip(game.match.step, game.table.player))
        game.play(game.table.player, Draw())
        game.send(do.Skip(game.match.step, game.table.player))
    *under, top = game.table.discards
    game.play(game.table.player, Draw())
    assert game.table.discards == (top,)
    assert sorted(game.table.pile, key=str) == sorted(under, key=str)


def test_young_children_play_with_their_outer_places_face_up():
    game = dealt("peek", outer_face_up=True)
    game.play(BEN, Take(0), EndTurn())
    assert seen(game, None, BEN) == (0, None, None, 4)
    game.play(CHLOE, Draw())
    assert moves(game, CHLOE) == (Peek(1), Peek(2))


def test_a_knock_stands_when_the_knocker_leaves():
    game = dealt()
    game.play(BEN, Take(0), Knock())
    game.send(do.Leave(BEN))
    game.play(CHLOE, Take(0))
    game.play(ANA, Take(0))
    assert game.sheet.lines[0].points == {ANA: 32, CHLOE: 22}


def test_a_player_removed_by_mistake_gets_their_cards_back():
    game = dealt()
    game.send(do.Leave(BEN))
    assert game.table.player == CHLOE
    game.send(do.Return(BEN))
    assert game.table.hands[BEN] == (1, 2, 3, 4)


def test_a_move_meant_for_an_earlier_step_is_refused():
    game = dealt("draw2")
    draw = do.Play(game.match.step, BEN, Draw())
    game.send(draw)
    with pytest.raises(Refusal) as refused:
        game.send(draw)
    assert refused.value.code == "game.stale"


def test_a_round_cannot_be_typed_over_one_in_play():
    game = dealt()
    with pytest.raises(Refusal, match="being played on devices"):
        game.enter(1, 2, 3)
    game.send(do.CancelDeal(game.match.step))
    game.enter(1, 2, 3)
    assert len(game.sheet.lines) == 1
