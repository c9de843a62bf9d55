"""From which turn a newcomer plays."""

import pytest

from core.feeling import commands as c
from core.feeling import events as e
from core.feeling.roles import Step, roles_for
from core.feeling.rules import RULES
from tests.support.table import Table


def test_a_newcomer_plays_in_a_first_turn_that_has_not_begun():
    turn = Table(3).do(c.Join(4)).turn
    assert (turn.players, turn.roles) == ((1, 2, 3, 4), roles_for(1, (1, 2, 3, 4)))


def test_a_newcomer_waits_once_it_has_begun_and_in_later_turns():
    table = Table(3)
    table.reach(Step.PARTNER)
    assert table.do(c.Join(4)).turn.players == (1, 2, 3)
    table.play(0, 0, 0)
    assert table.do(c.Join(5)).turn.players == (1, 2, 3, 4)


def test_nobody_overtakes_a_newcomer_who_is_waiting():
    table = Table(3)
    table.reach(Step.PARTNER)
    table.do(c.Join(4))
    table.do(c.SwapCard(table.deal, Step.PARTNER))
    assert table.do(c.Join(5)).turn.players == (1, 2, 3, 4, 5)


@pytest.mark.parametrize("resumed", [False, True])
def test_a_newcomer_who_sat_out_in_a_stored_log_still_does(resumed):
    table = Table(3)
    if resumed:
        table.reach(Step.DIALS)
    game = RULES.evolve(table.game, e.Joined(4, table.game.turn.roles))
    game = RULES.evolve(game, e.Resumed(0, {})) if resumed else game
    assert game.turn.players == (1, 2, 3)
