"""A show of hands: guesses as a count for each mood."""

from collections import Counter

import pytest

from core.engine.audience import HOST, FromDevice, Seat
from core.feeling import commands as c
from core.feeling.moods import mood_counts
from core.feeling.roles import Step
from core.feeling.views import view
from tests.support.table import Table

HANDS = (2, 1, 0, 0, 1, 0, 0, 0)


@pytest.fixture
def table():
    return Table(7, whole_class=True, classroom=True, scoring="shared")


def test_hands_score_for_the_shared_total_beside_dials_and_name_nobody(table):
    table.do(c.SetDials(table.deal, {2: 2}))
    game = table.do(c.Reveal(table.deal, {1: 0}, HANDS))
    assert [(s.player, s.mood, s.points) for s in game.turn.scores] == [
        *[(1, 0, 5), (2, 2, 1)],
        *[(None, 0, 5), (None, 0, 5), (None, 1, 3), (None, 4, 0), (None, None, 0)],
    ]
    assert view(game, HOST).shared_points == 19
    assert [s.mood for s in view(game, Seat(3)).scores if s.missed] == [None]
    assert mood_counts(game.played) == (Counter([0]), Counter([0, 0, 1, 2, 4]))
    assert view(table.undo(), HOST).shared_points == 0


def test_the_storyteller_keeps_their_points_when_all_hands_agree(table):
    storyteller = table.game.turn.roles.storyteller
    game = table.do(c.Reveal(table.deal, {1: 0, storyteller: 0}, (5, 0, 0, 0, 0, 0, 0, 0)))
    assert (game.totals[storyteller], game.shared_points) == (5, 35)


def test_a_correction_scores_the_hands_again_and_counts_nobody_twice(table):
    table.do(c.Reveal(table.deal, {1: None, 2: 4}, HANDS))
    assert table.next().shared_points == 0
    assert table.do(c.CorrectDial(1, 1, 4)).shared_points == 15
    assert table.do(c.CorrectDial(1, 3, 5)).shared_points == 18
    assert table.refusal(c.CorrectDial(1, 4, 5)) == "hands.all_counted"


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        ((7, 0, 0, 0, 0, 0, 0, 0), "hands.too_many"),
        ((1, 1), "game.no_such_mood"),
        ((3, -1, 0, 0, 0, 0, 0, 0), "game.no_such_mood"),
    ],
)
def test_counts_that_cannot_be_are_refused(table, hands, code):
    assert table.refusal(c.Reveal(table.deal, {1: 0}, hands)) == code


def test_only_the_host_of_a_whole_class_counts_hands(table):
    assert Table().refusal(c.Reveal(1, {1: 0}, HANDS)) == "hands.only_whole_class"
    table.do(c.SetDials(table.deal, {1: 0}))
    assert table.refusal(FromDevice(Seat(1), c.Reveal(table.deal, {}, HANDS))) == "room.not_yours"


def test_each_count_is_kept_as_it_comes_and_is_undone_alone(table):
    table.reach(Step.DIALS)
    for mood, count in [(0, 4), (4, 1), (0, 2), (1, 1)]:
        table.do(c.CountHands(table.deal, mood, count))
    seen = view(table.game, HOST)
    assert (seen.hands, seen.scores, seen.undoes) == (HANDS, (), "count")
    assert table.undo().turn.hands == (2, 0, 0, 0, 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("mood", "count", "code"),
    [(1, 3, "hands.too_many"), (8, 1, "game.no_such_mood"), (1, -1, "game.no_such_mood")],
)
def test_a_single_count_that_cannot_be_is_refused(table, mood, count, code):
    table.do(c.CountHands(table.deal, 0, 4))
    assert table.refusal(c.CountHands(table.deal, mood, count)) == code


def test_a_count_belongs_to_its_card(table):
    deal, turn = table.deal, table.do(c.CountHands(table.deal, 0, 4)).turn
    assert table.do(c.SwapCard(deal, turn.step)).turn.hands == ()
    assert table.refusal(c.CountHands(deal, 0, 4)) == "game.stale"


def test_no_device_and_no_table_keeps_a_count(table):
    assert Table().refusal(c.CountHands(1, 0, 1)) == "hands.only_whole_class"
    assert table.refusal(FromDevice(Seat(1), c.CountHands(table.deal, 0, 1))) == "room.not_yours"
