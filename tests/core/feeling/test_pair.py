import pytest

from core.engine.audience import HOST
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.roles import Step
from core.feeling.state import Ending
from core.feeling.views import view
from core.feeling.wording import instruction, reason
from tests.support.table import NAMES, Table


def pair(**setup):
    return Table(2, pair=True, classroom=True, ending=Ending(), **setup)


@pytest.mark.parametrize("seats", [1, 3])
def test_a_pair_is_two(seats):
    with pytest.raises(Refusal, match="needs two players"):
        Table(seats, pair=True)


def test_the_partner_tells_the_story_and_they_take_turns():
    table = pair()
    seen = view(table.game, HOST)
    assert seen.steps == (Step.STORY, Step.DIALS, Step.REVEAL)
    assert instruction(seen, NAMES, "en").startswith("Ben tells a story about Ana")
    assert [table.play(0, 1).turn.protagonist for _ in range(3)] == [2, 1, 2]


def test_choosing_the_same_is_never_too_easy():
    assert pair(scoring="shared").reveal(3, 3).shared_points == 10


@pytest.mark.parametrize(
    ("guess", "said"), [(0, "the same feeling"), (1, "another feeling"), (4, "another feeling")]
)
def test_without_points_no_guess_is_near_or_far(guess, said):
    [_, score] = view(pair(scoring="none").reveal(0, guess), HOST).scores
    assert (reason(score, False, "en"), score.points) == (said, 0)


def test_picking_a_card_starts_the_dials_afresh_and_can_be_undone():
    table = pair()
    before = table.do(c.SetDials(table.deal, {1: 0})).turn
    turn = table.do(c.PickCard(table.deal, "chosen")).turn
    assert (turn.card, turn.step, turn.dials) == ("chosen", Step.STORY, {})
    assert table.undo().turn == before


def test_a_pair_waits_for_one_who_has_left_and_seats_no_third():
    table = pair()
    assert table.refusal(c.Join(3)) == "game.table_full"
    assert view(table.do(c.Leave(2)), HOST).status == "waiting"
