from collections import Counter

import pytest

from core.engine.refusal import Refusal
from core.ratatat.cards import DECK, check_hands, read_hand


def test_the_deck_has_28_cats_17_rats_and_9_power_cards():
    kinds = Counter(c if isinstance(c, str) else "cat" if c <= 6 else "rat" for c in DECK)
    assert kinds == {"cat": 28, "rat": 17, "peek": 3, "swap": 3, "draw2": 3}
    assert DECK.count(9) == 9


@pytest.mark.parametrize("text", ["14", " 14 ", "14.0", "14,00", "１４", "14점", "+14", "14 pts"])
def test_a_sum_is_read_however_it_is_written(text):
    assert read_hand(text, 1) == 14


@pytest.mark.parametrize(
    "text", ["0 3 9 2", "0+3+9+2", "0 + 3 + 9 + 2", "0,3,9,2", "0-3-9-2", "=0+3+9+2", "0+3+9+2=14"]
)
def test_four_cards_are_read_however_they_are_parted(text):
    assert read_hand(text, 1) == (0, 3, 9, 2)


@pytest.mark.parametrize("text", ["", "  ", "-", "OUT", "탈락"])
def test_a_blank_is_no_hand_rather_than_zero(text):
    assert read_hand(text, 1) is None


@pytest.mark.parametrize(
    "text", ["-1", "37", "7.5", "peek 1 2 3", "1 2 3", "1 2 3 4 5", "10 1 1 1", "0012", "1+1+1+1=5"]
)
def test_an_impossible_hand_is_refused_with_its_players_name(text):
    with pytest.raises(Refusal) as refused:
        check_hands({1: read_hand(text, 1)})
    assert refused.value.message("en", {1: "Ana"}).startswith("Ana: ")


def test_a_fifth_three_is_refused_but_nine_nines_are_not():
    check_hands({1: (9, 9, 9, 9), 2: (9, 9, 9, 9), 3: (9, 3, 3, 3), 4: (3, 0, 0, 0)})
    with pytest.raises(Refusal) as refused:
        check_hands({1: (3, 3, 3, 1), 2: 12, 3: (3, 3, 0, 0)})
    assert refused.value.details == {"player": 3, "card": 3, "count": 5, "copies": 4}
