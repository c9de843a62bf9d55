"""Lists and sheets as people type them, in which a line holds more or less than one pupil."""

import pytest

from core.feeling.paper_game import FeelingOnPaper
from core.feeling.score_sheet import read_feeling_sheet
from core.files.roster import read_roster
from core.packs.built_in import built_in_dials
from core.ratatat.score_sheet import read_match
from tests.core.files.answers import is_asked_and_settled, read_class

ENGLISH = ["Wren Lind", "Cosmo Ho", "Odile Farrow", "Bram Kestrel", "Isolde Vane", "Kit Harrow"]
KOREAN = ["노유찬", "심가은", "마동해", "길수빈", "옥태양", "반서율"]


@pytest.mark.parametrize(
    ("names", "layout"),
    [
        (ENGLISH, "Girls,Boys\n{0},{4}\n{1},{5}\n{2}\n{3}"),
        (KOREAN, "1모둠,2모둠\n{0},{3}\n{1},{4}\n{2},{5}"),
        (ENGLISH, "{0} & {1}\n{2} & {3}\n{4} & {5}"),
        (KOREAN, "{0} - {1}\n{2} - {3}\n{4} - {5}"),
        (KOREAN, "1조 {0} {1} {2}\n2조 {3} {4} {5}"),
        (KOREAN, "남: {0} {1} {2}\n여: {3} {4} {5}"),
        (KOREAN, "{0}·{1}·{2}·{3}·{4}·{5}"),
        (KOREAN, "1. {0}(남, 9세)\n2. {1}(여, 9세)\n3. {2}(남, 8세)\n4. {3}\n5. {4}\n6. {5}"),
        (ENGLISH, 'Table,Members\n1,"{0}, {1}, {2}"\n2,"{3}, {4}, {5}"'),
        (ENGLISH, "{0}: tuba\n{1}: flute\n{2}: tuba\n{3}: drums\n{4}: flute\n{5}: harp"),
        (ENGLISH, "; ".join(f"{{{n}}} <p{n}@school.example>" for n in range(6))),
    ],
)
def test_it_needs_no_question(names, layout):
    roster = read_roster(layout.format(*names).encode(), "list")
    assert (list(roster.names), roster.question) == (names, None)


@pytest.mark.parametrize(
    ("names", "layout"),
    [
        (ENGLISH, "Otters,Herons,Foxes\n{0},{2},{4}\n{1},{3},{5}"),
        (KOREAN, "가람,나래,다솜\n{0},{2},{4}\n{1},{3},{5}"),
        (ENGLISH, "Monday,{0},{2},{4}\nFriday,{1},{3},{5}"),
        (ENGLISH, "Red\n{0}\n{1}\n{2}\n\nBlue\n{3}\n{4}\n{5}"),
        (ENGLISH, "Hi Sam,\n\n{0}\n{1}\n{2}\n{3}\n{4}\n{5}\n\nMany Thanks,\nJo Penn"),
        (ENGLISH[:5], "Nro,Lapsi,Tila\n1,{0},Läsnä\n2,{1},Läsnä\n3,{2},Läsnä\n4,{3},Läsnä\n"
         "5,{4},Läsnä\n6,Bo Ek,Eronnut"),
    ],
)  # fmt: skip
def test_its_answers_settle_it(names, layout):
    assert is_asked_and_settled(read_class, layout.format(*names), names)


@pytest.mark.parametrize(
    "text",
    [
        "Wren,Cosmo\nhappy,excited\nsad,sad\ncalm,angry",
        "Zug,Wren,Cosmo\n1,happy,excited\n2,sad,sad\n3,calm,angry\nPunkte,8,8",
        "Tour,Carte,Wren,Cosmo\n1,31,happy,excited\n2,5,sad,sad\n3,47,calm,angry",
        "이름,1회,2회,3회\nWren,1,6,8\nCosmo,2,6,5",
        "|Turn|Wren|Cosmo|\n|---|---|---|\n|1|1|2|\n|2|6|6|\n|3|8|5|",
    ],
)
def test_a_pair_shares_its_score(text):
    dial = built_in_dials()["8"]
    sheet = read_feeling_sheet(text.encode(), "pair.csv", dial)
    assert sheet.turns == ((0, 1), (5, 5), (7, 4))
    assert FeelingOnPaper(sheet, dial).results() == [("Wren", 8, 1), ("Cosmo", 8, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Wren: 7, 15, 2\nCosmo: 12, 4, 8",
        "Spelkväll\nSpelare,Giv 1,Giv 2,Giv 3,Summa\nWren,7,15,2,24\nCosmo,12,4,8,24",
        "Nr,Navn,Spil 1,Spil 2,Spil 3\n1,Wren,7,15,2\n2,Cosmo,12,4,8",
    ],
)
def test_a_match_may_give_each_player_a_line(text):
    match = read_match(text.encode(), "match.csv")
    assert (match.names, list(match.sheet.totals.values())) == (("Wren", "Cosmo"), [24, 24])


def test_rounds_in_another_order_are_not_taken_for_a_player():
    match = read_match(b"Go,Wren,Cosmo\n3,2,8\n2,15,4\n1,7,12", "match.csv")
    assert (match.names, list(match.sheet.totals.values())) == (("Wren", "Cosmo"), [24, 24])


def test_a_line_of_which_no_name_is_left_does_not_stop_the_reader():
    content = "3 진하율 여 2016.03.Teacher11.\n,else,@,\x7f<#82".encode()
    assert "@" not in read_roster(content, "list").names
