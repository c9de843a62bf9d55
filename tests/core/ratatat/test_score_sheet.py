from pathlib import Path
from random import Random

import pytest

from core.engine.refusal import Refusal
from core.engine.rules import Moment
from core.ratatat.match import RULES
from core.ratatat.score_sheet import read_match

SAMPLE = Path(__file__).parents[2] / "samples" / "sheets" / "rat-a-tat-cat.csv"


def read(text, out_at=None):
    return read_match(text.encode(), "match.csv", out_at)


def test_the_sample_gives_its_listed_result_and_saves_as_the_same_match():
    paper = read_match(SAMPLE.read_bytes(), SAMPLE.name)
    assert paper.names == ("Ana", "Ben", "Chloé")
    assert (paper.sheet.totals, paper.sheet.ranks) == ({0: 9, 1: 9, 2: 12}, {0: 1, 1: 1, 2: 3})
    match, _ = RULES.play(RULES.initial, paper.start([7, 5, 6]), Moment(0, Random()))
    assert (match.sheet.totals, match.sheet.winners) == ({7: 9, 5: 9, 6: 12}, (7, 5))


def test_an_empty_cell_is_fine_only_for_a_player_who_is_out():
    text = "Round,Ana,Ben,Cy\n1,30,2,3\n2,,4,27\n3,,,\n"
    assert read(text, out_at=30).sheet.ranks == {1: 1, 2: 2, 0: 3}
    with pytest.raises(Refusal, match="Row 3, Ana: the hand is missing"):
        read(text)


def test_every_row_is_scored_even_past_the_end_of_the_match():
    assert read("Ana,Ben\n30,2\n,4\n", out_at=30).sheet.totals == {0: 30, 1: 6}


@pytest.mark.parametrize("cell", ["37", "lots", "1 2 3", "3 3 1 1"])
def test_a_bad_cell_is_named_by_row_and_player_in_both_languages(cell):
    with pytest.raises(Refusal) as refused:
        read(f"Friday\nRound,Ana,Ben\n1,4,5\n2,3 3 3 0,{cell}\n")
    assert refused.value.message("en").startswith("Row 4, Ben: ")
    assert refused.value.message("ko").startswith("4행, Ben: ")


def test_seven_players_are_refused():
    with pytest.raises(Refusal, match="2 to 6"):
        read("A,B,C,D,E,F,G\n1,2,3,4,5,6,7\n")
