from pathlib import Path

import pytest

from core.engine.refusal import Refusal
from core.feeling.paper_game import FeelingOnPaper
from core.feeling.score_sheet import FeelingSheet, read_feeling_sheet
from core.packs.built_in import built_in_dials

SAMPLES = Path(__file__).parents[2] / "samples" / "sheets"


def read(text, dial="8"):
    return read_feeling_sheet(text.encode(), "game.csv", built_in_dials()[dial])


def test_a_korean_excel_file_mixes_words_and_numbers():
    content = (SAMPLES / "feeling-three-players-cp949.csv").read_bytes()
    assert read_feeling_sheet(content, "game.csv", built_in_dials()["8"]) == FeelingSheet(
        ("다온", "도담", "이솔"), ((4, 4, 4), (0, 7, 7), (5, 5, 3))
    )


def test_an_empty_cell_or_a_dash_is_a_pass():
    assert read("Ana,Ben,Dev\nHAPPY.,,–\n02,3.0,-").turns == ((0, None, None), (1, 2, None))


@pytest.mark.parametrize("void", ["1", "1,-", "-", "1,-,-,-"])
def test_a_void_turn_is_kept_so_that_the_protagonist_moves_on(void):
    assert read(f"Turn,Ana,Ben,Dev\n{void}\n2,1,1,1").turns == ((None,) * 3, (0, 0, 0))


def test_a_player_may_be_called_like_a_mood():
    assert read("Happy,Ben,Dev\nsad,sad,sad").players == ("Happy", "Ben", "Dev")


def test_a_sheet_without_names_does_not_lose_its_first_turn():
    with pytest.raises(Refusal, match="under a header"):
        read("happy,sad,calm\nsad,sad,sad")


@pytest.mark.parametrize("cell", ["hapy", "0", "17", "1.5", "happy sad"])
def test_an_unreadable_cell_is_named_with_what_would_be_valid(cell):
    with pytest.raises(Refusal) as refused:
        read(f"Title\nSam,sam,Dev\n\nsad,{cell},sad")
    assert f"Row 4, sam 2: “{cell}”" in refused.value.message("en")
    assert "happy, excited" in refused.value.message("en")
    assert "행복해요" in refused.value.message("ko")
    assert "--dial" not in refused.value.message("en")


@pytest.mark.parametrize(
    ("cell", "dial", "position"), [("proud", "12", 1), ("9", "12", 8), ("Jealous", "16", 7)]
)
def test_a_mood_of_a_larger_dial_points_to_that_dial(cell, dial, position):
    text = f"Ana,Ben,Dev\n{cell},1,1"
    with pytest.raises(Refusal, match=f"--dial {dial}"):
        read(text)
    assert read(text, dial).turns == ((position, 0, 0),)


def test_a_word_of_the_making_up_dial_is_read_on_it_and_points_to_it_elsewhere():
    text = "Ana,Ben,Cy\n억울해요,Treated unfairly,8"
    assert read(text, "making-up").turns == ((4, 4, 7),)
    with pytest.raises(Refusal, match="“Making up”, choose it"):
        read(text)


def test_a_player_who_only_passes_is_no_doubt():
    written = "Mo,Pim,Oz\nhappy,happy,pass\nsad,sad,패스\n".encode()
    sheet = read_feeling_sheet(written, "a.csv", built_in_dials()["8"])
    assert sheet.turns == ((0, 0, None), (5, 5, None))


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("Protagonist", "Ellie mum Dad"),
        ("주인공", "Ellie Mum Dad"),
        ("Storyteller", "Dad Ellie Mum"),
    ],
)
def test_a_column_of_protagonists_or_storytellers_says_whose_turn_each_was(header, column):
    dials = ("happy,calm,happy", "sad,sad,angry", "happy,calm,sad")
    rows = [f"{name},{row}" for name, row in zip(column.split(), dials, strict=True)]
    sheet = read("\n".join([f"{header},Mum,Dad,Ellie", *rows]))
    results = FeelingOnPaper(sheet, built_in_dials()["8"]).results()
    assert ([each.points for each in results], sheet.notes) == ([13, 11, 9], ())


def test_a_protagonist_who_is_no_player_is_named():
    with pytest.raises(Refusal, match="row 3, “Gran”"):
        read("Protagonist,Mum,Dad,Ellie\nMum,1,2,3\nGran,4,4,5")


@pytest.mark.parametrize("last", ["Answer", "Cards left"])
def test_a_column_that_repeats_the_protagonist_or_is_headed_by_a_phrase_is_asked_about(last):
    cells = ("happy", "sad", "calm") if last == "Answer" else ("bored", "angry", "scared")
    rows = ("happy,calm,happy", "sad,sad,angry", "calm,sad,calm")
    with pytest.raises(Refusal, match=f"“{last}” in column D .* Is it a player"):
        read("\n".join([f"Mum,Dad,Ellie,{last}", *map(",".join, zip(rows, cells, strict=True))]))
