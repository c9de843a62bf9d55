import pytest

from core.engine.refusal import Refusal
from core.files.grid import GridPlace, read_grids
from core.files.reading import Choices
from core.files.sheet import SheetRow, sheet_from
from core.ratatat.score_sheet import MATCH_SCORING
from tests.core.files.answers import read_game
from tests.core.files.workbooks import xlsx

ROWS = [["Round", "Ana", "Ben"], [1, 3, 4], [2, 0, 9]]


def reading(content, choices=None):
    tables = read_grids(content.encode() if isinstance(content, str) else content, "sheet.csv")
    return sheet_from(tables, MATCH_SCORING, choices or Choices())


def read(content, **choices):
    sheet = reading(content, Choices(**choices))
    return sheet.settled_players(), [row.cells for row in sheet.rows]


@pytest.mark.parametrize(
    "content",
    [
        *(f"{label},Ana,Ben\n1,3,4\n2,0,9" for label in ("TURN", "No.", "#", "턴", "라운드", "")),
        "Ana,Ben\n3,4\n0,9",
        "Friday club\n\nAna,Ben\n3,4\n\n0,9\n",
        "Date:,2026-09-01\nAna,Ben\n3,4\n0,9",
        "Friday,club\n\nAna,Ben\n3,4\n0,9",
        "Round,two\nRound,Ana,Ben\n1,3,4\n2,0,9",
        ",,Round,Ana,Ben\n,,1,3,4\n,,2,0,9",
        "Round,Ana,Ben\n1,3,4\n2,0,9\n3\n4,,\n합계,3,13\nPrinted on Friday",
        "Round,Ana,Ben\n1,3,4\nRound,Ana,Ben\n2,0,9",
        "Round,Ana,Ben,Notes\n1,3,4,close one\n2,0,9",
        "Round;Ana;Ben\n1;3,00;４\n2;0.0; 9",
        "Round,Ana,Ben\n1,3,4\nTotal,3,4\n2,0,9",
        "Round,Ana,Ben\nTotal,3,13\n1,3,4\n2,0,9",
        "Ana,Ben\n3,4\n0,9\n3,13",
        "Round,Ana,Ben\n1,3,4\nBreak\n2,0,9\nWinner,Ana",
        ",1,2\nAna,3,0\nBen,4,9",
        xlsx(Notes=[["Played at", "the club"]], Scores=ROWS),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else None,
)
def test_the_layout_around_the_scores_does_not_matter(content):
    assert read(content) == (("Ana", "Ben"), [("3", "4"), ("0", "9")])


def test_a_row_with_only_its_label_is_kept_unless_it_is_at_the_end():
    assert reading("Title\nTurn,Ana,Ben\n1\n\n2,5,4\n3").rows == (
        SheetRow(3, "1", ("", "")),
        SheetRow(5, "2", ("5", "4")),
    )


def test_players_may_go_by_numbers_under_a_label():
    assert read("Turn,1,2,3\n1,1,2,4")[0] == ("1", "2", "3")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("3,4\n0,9", "under a header"),
        ("Ana\n3", "under a header"),
        ("Title\nRound,Ana,Ben\n1\nTotal,0,0", "under the names in row 2"),
        ("Ana,Ben\n3,4\n0,9,7", "Row 3 has “7” in column C"),
        ("Round,Ana,,Ben\n1,3,5,4", "Row 2 has “5” in column C"),
        ("Round,Ana,Ben\n1,3,4\n2,0,9\nTotal,3,14", "has 3, 14 in row 4.* add up to 3, 13"),
        ("Round,Ana,Ben\n1,3,4\n2,,9\nTotal,8,13", "Row 3, Ana: the hand is missing"),
        (f"Round,Ana,{'B' * 41}\n1,3,4", "too long"),
        (xlsx(Monday=ROWS, Friday=ROWS), "Monday, Friday"),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else None,
)
def test_a_sheet_that_cannot_be_read_safely_is_refused(content, said):
    with pytest.raises(Refusal, match=said):
        read(content)


@pytest.mark.parametrize(
    ("content", "results"),
    [
        ("Giro,Ivo,Remy\n1,9,0\n2,5,7", {"take": ["1", "9", "0"], "skip": ["9", "0"]}),
        ("Round,Ivo,Remy\n1,9,0\nBonus,5,7", {"take": ["5", "7"], "skip": ["9", "0"]}),
        ("Ivo,Remy\n9,0\n14,7\n20,9", {"hands": ["20", "9"], "totals": ["6", "2"]}),
        (",Ivo,Remy\nEins,9,0\nZwei,5,7", {"as-is": ["5", "7"], "turned": ["0", "7"]}),
    ],
)
def test_each_answer_to_a_question_settles_it_in_its_own_way(content, results):
    for answer in reading(content).question.answers:
        _, rows = read(content, **{answer.choice: answer.value})
        expected = results.pop(answer.choice if answer.choice in results else answer.value)
        assert expected in (list(rows[0]), list(rows[-1]))
    assert not results


def test_a_turned_sheet_is_spoken_of_as_the_file_has_it():
    text = "Player,R1,R2,Total\nIvo,9,5,15\nRemy,0,7,7\nBram,1,1,2"
    with pytest.raises(Refusal, match=r'in column D(.|\n)*--skip "D"'):
        read(text)
    assert read(text, skip="D,4") == (("Ivo", "Remy"), [("9", "0"), ("5", "7")])


def test_a_click_on_a_name_toggles_its_column_and_on_a_score_its_row():
    text, choices = "Round,Ivo,Remy,Bram\n1,9,0,4\n2,5,7,3", Choices()
    for place, skipped in [
        (GridPlace(1, 3), "D"),
        (GridPlace(3, 1), "D,3"),
        (GridPlace(2, 3), "3"),
    ]:
        choices = reading(text, choices).toggled(choices, place)
        assert choices.skip == skipped


def test_a_player_with_no_feeling_at_all_is_asked_about():
    tables = read_grids(b"Turn,Ana,Ben,Cy,Di\n1,1,2,,4\n2,5,5,,3", "game.csv")
    assert "“Cy” in column D has nothing to score" in read_game(tables, Choices()).text["en"]
