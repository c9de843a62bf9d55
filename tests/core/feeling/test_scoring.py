import pytest

from core.feeling.roles import Roles, roles_for
from core.feeling.scoring import points_for, score_turn
from core.packs.built_in import built_in_dials

EIGHT = built_in_dials()["8"]


def scored(*moods):
    """The first player is the protagonist."""
    players = range(len(moods))
    return score_turn(EIGHT, players, roles_for(0, players), dict(enumerate(moods)))


@pytest.mark.parametrize(
    ("moods", "points"),
    [
        pytest.param((0, 0, 7, 6, 4), [5, 5, 3, 1, 0], id="the ring wraps"),
        pytest.param((5, 5, 5, 5, 5), [5, 5, 5, 0, 5], id="all alike costs the storyteller"),
        pytest.param((4, 3, 3, 3, 3), [3, 3, 3, 3, 3], id="only the guessers agree"),
        pytest.param((2, 2, 2), [5, 5, 0], id="of three, the second to the left tells"),
        pytest.param((2, None, 2, 2), [5, 0, 5, 0], id="all alike is judged on the dials set"),
        pytest.param((2, None, None, 2), [5, 0, 0, 5], id="all alike needs two guesses"),
        pytest.param((2, None, None), [0, 0, 0], id="nobody guesses"),
        pytest.param((None, 1, 1), [], id="the protagonist passes"),
    ],
)
def test_points(moods, points):
    assert [score.points for score in scored(*moods)] == points


def test_every_score_has_its_reason():
    reasons = [score.reason for score in scored(0, 0, 1, 4, None)]
    assert reasons == ["protagonist", "exact", "near", "far", "passed"]
    assert scored(1, 1, 1)[2].reason == "too_easy"


@pytest.mark.parametrize("size", [8, 12, 16])
def test_a_blind_guess_averages_thirteen_over_the_number_of_moods(size):
    dial = built_in_dials()[str(size)]
    assert len(dial) == size
    for felt in range(size):
        assert sum(points_for(dial.steps(felt, guess)) for guess in range(size)) == 13


def test_roles_go_to_the_left_and_wrap():
    assert roles_for(4, [1, 2, 3, 4, 5]) == Roles(4, caster=5, namer=1, storyteller=2)
    assert roles_for(2, [1, 2, 3]) == Roles(2, caster=3, namer=3, storyteller=1)
