import pytest

from core.files.sheet import SheetRow, read_sheet
from core.refusal import Refusal
from tests.core.files.workbooks import xlsx

ROWS = [["Round", "Ana", "Ben"], [1, 3, 4], [2, 0, 9]]


def read(content):
    return read_sheet(content.encode() if isinstance(content, str) else content, "sheet.csv")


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
        xlsx(Notes=[["Played at", "the club"]], Scores=ROWS),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else None,
)
def test_the_layout_around_the_scores_does_not_matter(content):
    sheet = read(content)
    assert sheet.players == ("Ana", "Ben")
    assert [row.cells for row in sheet.rows] == [("3", "4"), ("0", "9")]


def test_a_row_with_only_its_label_is_kept_unless_it_is_at_the_end():
    assert read("Title\nTurn,Ana,Ben\n1\n\n2,,4\n3").rows == (
        SheetRow(3, "1", ("", "")),
        SheetRow(5, "2", ("", "4")),
    )


def test_players_may_go_by_numbers_under_a_label():
    assert read("Turn,1,2,3\n1,1,2,3").players == ("1", "2", "3")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("3,4\n0,9", "no header"),
        ("Ana\n3", "no header"),
        ("Title\nRound,Ana,Ben\n1\nTotal,0,0", "under the names in row 2"),
        ("Ana,Ben\n3,4\n0,9,7", "Row 3 has “7” in column C"),
        ("Round,Ana,,Ben\n1,3,5,4", "Row 2 has “5” in column C"),
        ("Round,Ana,Ben\n1,3,4\nTotal,3,4\n2,0,9", "Row 3 holds totals"),
        (f"Round,Ana,{'B' * 41}\n1,3,4", "too long"),
        (xlsx(Monday=ROWS, Friday=ROWS), "Monday, Friday"),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else None,
)
def test_a_sheet_that_cannot_be_read_safely_is_refused(content, said):
    with pytest.raises(Refusal, match=said):
        read(content)
