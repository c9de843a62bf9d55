from random import Random

import pytest

from core.camera.cards import Octagon, Sighting
from core.camera.tally import Tally
from core.camera.tilt import levelled

MOOD = 2


def cards(leans):
    return [
        Sighting(Octagon(card), 22.5 + 45 * MOOD + lean, card % 7 / 6, 0.5)
        for card, lean in enumerate(leans, 1)
    ]


def a_class(tilt, fan=0):
    """Hands are up to 10° off, so that a tilt carries many cards past the halfway mark."""
    random = Random(1)
    return cards(
        tilt + fan * (card % 7 / 6 - 0.5) + random.uniform(-10, 10) for card in range(1, 29)
    )


def moods(seen, lines, rows):
    tally = Tally(8)
    tally.add_photo(levelled(seen, lines, rows))
    return [reading.mood for reading in tally.moods.values()]


@pytest.mark.parametrize(
    ("tilt", "lines", "rows"), [(15, 14, 17), (-15, -15, None), (15, None, 13)]
)
def test_a_tilt_that_the_room_or_the_rows_confirm_is_taken_out(tilt, lines, rows):
    assert moods(a_class(tilt), lines, rows) == [MOOD] * 28


def test_cards_that_fan_out_below_a_high_camera_are_read():
    assert moods(a_class(0, fan=24), 0, 0) == [MOOD] * 28


@pytest.mark.parametrize(
    ("tilt", "lines", "rows"),
    [(22, 22, 22), (30, 30, None), (30, None, None), (30, 0, None), (45, None, 41), (90, 0, -88)],
)
def test_a_steep_tilt_is_not_taken_for_a_slight_one(tilt, lines, rows):
    assert levelled(a_class(tilt), lines, rows).tilted


def test_a_lone_card_in_a_tilted_room_is_not_guessed():
    assert levelled(cards([30]), 29, None).tilted


def test_a_staircase_behind_an_upright_class_is_no_tilt():
    assert moods(a_class(0), 24, 0) == [MOOD] * 28


@pytest.mark.parametrize(("lean", "other"), [(15, -14), (-12, 16), (9, -17)])
def test_friends_who_lean_together_do_not_turn_another_childs_card(lean, other):
    assert moods(cards([lean] * 9 + [other]), 0, None) == [MOOD] * 10


def test_where_the_tilt_is_in_doubt_a_card_is_read_only_if_that_changes_nothing():
    assert moods(cards([14] * 20 + [-14]), 0, 14) == [MOOD] * 20 + [None]
    assert moods(cards([6] * 20 + [-22]), None, None) == [MOOD] * 20 + [None]
