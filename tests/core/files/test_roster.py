import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.refusal import Refusal
from core.files.reading import Choices
from core.files.roster import read_roster
from tests.core.files.answers import is_asked_and_settled, read_class
from tests.core.files.workbooks import ods, xlsx

SAMPLES = Path(__file__).parents[2] / "samples" / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))

BOTH = ["Mia Albrook", "Noah Tervane"]
THREE = ["Mia", "Noah", "Leo"]


def read(text, **choices):
    content = text.encode() if isinstance(text, str) else text
    return read_roster(content, "class.csv", Choices(**choices))


def names(text, **choices):
    roster = read(text, **choices)
    assert roster.question is None
    return list(roster.names)


def notes(text):
    return " ".join(note["en"] for note in read(text).notes)


@pytest.mark.parametrize("sample", EXPECTED)
def test_each_sample_gives_its_pupils(sample):
    assert names((SAMPLES / sample).read_bytes()) == EXPECTED[sample]


@pytest.mark.parametrize(
    "header",
    [
        "Surname,Forename",
        "LAST_NAME,FIRST_NAME",
        "Student Last Name,Student First Name",
        "Child's surname,Child's first name",
        "Legal Surname *,Legal Forename *",
        "familyName,givenName",
        "StudentLastName,StudentFirstName",
        "Surname,Name",
        "Name,Vorname",
        "Nom de l'élève,Prénom de l'élève",
        "NOM,PRENOM",
        "Apellidos,Nombre",
        "Cognome,Nome",
        "Achternaam,Voornaam",
        "Nazwisko,Imię",
        "Фамилия,Имя",
        "SOYADI,ADI",
        "성 (Last name),이름 (First name)",
    ],
)
def test_given_and_family_names_are_joined_in_any_language(header):
    assert names(f"{header}\nAlbrook,Mia\nTervane,Noah\n") == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Guardian name,Student name\nOdette Albrook,Mia Albrook\nCal Tervane,Noah Tervane",
        "School name,Name,User name\nOak Hill,Mia Albrook,mia\nOak Hill,Noah Tervane,noah",
        "Student,Name\n1001,Mia Albrook\n1002,Noah Tervane",
        "Student,Quiz\nMia Albrook,3\nNoah Tervane,4",
        "First name,Preferred name,Middle name,Last name\nMia,Mimi,Rose,Albrook\nNoah,,,Tervane",
        "Name,First name,Last name\nM. Albrook,Mia,Albrook\nN. Tervane,Noah,Tervane",
        "Name,Role\nMia Albrook,Student\nCal Holloran,Non-editing teacher\nNoah Tervane,Student",
        "Name,Status\nMia Albrook,active\nLeo Whitlark,tobedeleted\nNoah Tervane,active",
        "No,Name\n1,Mia Albrook\nPage 1 of 2\n\nNo,Name\n2,Noah Tervane\nPage 2 of 2",
        "Name,Mark\nMia Albrook,3\nNoah Tervane,4\nClass average,3.5\nPrinted by Mrs Holloran",
        "Name,Mark\nMia Albrook,3\nNoah Tervane,4\nStudents,2",
        "Name\nAlbrook, Mia\nTervane, Noah",
        "Albrook, Mia\nTervane, Noah",
        '"Albrook, Mia"\n"Tervane, Noah"',
        "Albrook, Mia; Tervane, Noah",
        "Mia\tAlbrook\nNoah\tTervane",
        "1\tAlbrook\tMia\tF\n2\tTervane\tNoah\tM",
        "Mia Albrook,Student,p1@school.example\nNoah Tervane,Student,p2@school.example",
        "Rhif,Enw,Oed\n1,Mia Albrook,9\n2,Noah Tervane,10",
        "Ysgol Bryn\n\nRhif,Enw\n1,Mia Albrook\n2,Noah Tervane",
        "Scout,Gender,Parent\nMia Albrook,F,Odette Albrook\nNoah Tervane,M,Cal Tervane",
        "Mia Albrook <p1@school.example>; Noah Tervane <p2@school.example>",
        "| Name | Age |\n|---|---|\n| Mia Albrook | 9 |\n| Noah Tervane | 9 |",
        "Name,User Action\nMia Albrook,Joined\nNoah Tervane,Joined\nMia Albrook,Left",
        "Timestamp,What is your name?,Colour\n9:00,Mia Albrook,Red\n9:01,Noah Tervane,Blue",
        "Name\nMia Albrook\nNoah Tervane\n\nStaff\nName,Room\nCal,1\nPercy,2\nImogen,3",
        "Mia Albrook - 4B\nNoah Tervane - needs a front seat",
        "No  Name          Age\n1   Mia Albrook   9\n2   Noah Tervane  10",
        "Name,Mark\nMia Albrook,3\nNoah Tervane,4\nMean,3.5",
        "Name\nMia Albrook (Guest)\nNoah Tervane (he/him)",
    ],
)
def test_only_the_pupils_are_taken(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Pupil,,Guardian\nNo,Name,Name\n1,Mia Albrook,Odette Albrook\n2,Noah Tervane,Cal Tervane",
        "Name,Age,Mark\nMia Albrook,9,3\nNoah Tervane,9,4\n\nTulostettu Wilmasta",
        "Mia Albrook,female,Oak\nNoah Tervane,male,4",
        "Name\nCal Holloran (Host)\nMia Albrook\nNoah Tervane (iPad)",
        "Name:,Cal Holloran\nClass:,4B\n\nMia,Albrook\nNoah,Tervane",
        "Mia Albrook,Red\nNoah Tervane,Blue",
        "Name,Writing hand\nMia Albrook,Right\nNoah Tervane,Left",
    ],
)
def test_what_may_be_another_pupil_or_another_list_is_asked_about(text):
    assert is_asked_and_settled(read_class, text, BOTH)


@pytest.mark.parametrize(
    "text",
    [
        "Mia 🌟\nNoah\nLeo",
        "- Mia\n- Noah\n- Leo",
        "• Mia\n• Noah\n• Leo",
        "1 Mia\n2 Noah\n3 Leo",
        "1.\tMia\n2.\tNoah\n3.\tLeo",
        "1. Mia, 2. Noah, 3. Leo",
        "Mia,\nNoah,\nLeo",
        "Mia, Noah,\nLeo",
        "Mia;Noah;Leo",
        "Mia\tNoah\tLeo",
        "Mia、Noah、Leo",
        "Name,Mia,Noah,Leo",
        "Class 4B: Mia, Noah and Leo.",
        "Class 4B\nMia, Noah, Leo",
        "Students:\nMia\nNoah\nLeo",
        "Mrs Holloran's class\n\nMia\nNoah\nLeo\n\nTotal: 3",
        "Oak Tree\n\n1. Mia\n2. Noah\n3. Leo",
        "Table 1\nMia\nNoah\nTable 2\nLeo",
        "Table 1,Table 2\nMia,Leo\nNoah",
        "1,Mia,,3,Leo\n2,Noah",
        "No,Name,No,Name\n1,Mia,3,Leo\n2,Noah,4,",
    ],
)
def test_lists_are_read_as_people_type_them(text):
    assert names(text) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "성,이름\n김,하람\n남궁,새봄\n이,솔",
        "번호,학생명,보호자 성명\n1,김하람,김도윤\n2,남궁새봄,남궁현\n3,이솔,이수진",
        "번 호,성 명\n1,김하람\n2,남궁새봄\n3,이솔\n계,3명",
        "4학년 2반 명단\n1번 김하람\n2번 남궁새봄\n3번 이솔\n총 3명",
        "1\t김하람\t남\n2\t남궁새봄\t여\n3\t이솔\t여",
        "김\t하람\n남궁\t새봄\n이\t솔",
        "김하람 남궁새봄 이솔",
        "1 김하람 2 남궁새봄 3 이솔",
        "김하람/남궁새봄/이솔",
        "성명,비고\n김하람,\n박도담,전출\n남궁새봄,전입\n이솔,",
    ],
)
def test_korean_names_keep_the_family_name_first(text):
    assert names(text) == ["김하람", "남궁새봄", "이솔"]


@pytest.mark.parametrize("header", ["", "Name\n"])
def test_odd_names_stay_text(header):
    odd = ["李", "Al", "NA", "Mia Page", "Sam 2", "*Mia*", "<b>Kim</b>", "Leo"]
    assert is_asked_and_settled(read_class, header + "\n".join(odd), odd)


def test_a_list_number_vouches_for_a_name_that_is_also_a_title_word():
    assert names("Nr;Name;Vorname\n1;Roth;Mia\n2;Klasse;Anna") == ["Mia Roth", "Anna Klasse"]


def test_a_name_that_is_also_a_header_word_does_not_cut_the_list():
    assert names("Adi\nMia\nNoah\nNimi\nLeo") == ["Adi", "Mia", "Noah", "Nimi", "Leo"]
    assert names("Last,First\nRoth,Leo\nHo,Mia\nChild,Noah") == ["Leo Roth", "Mia Ho", "Noah Child"]


def test_pupils_may_go_by_codes():
    codes = [f"Pupil {number}" for number in range(1, 29)]
    assert names("\n".join(["Name", *codes])) == codes


def test_names_in_several_parts_come_in_spoken_order():
    assert names("Achternaam;Tussenvoegsel;Roepnaam\nWielk;van der;Sanne") == [
        "Sanne van der Wielk"
    ]
    assert names("Apellido 1;Apellido 2;Nombre\nNúñez;Orlo;María") == ["María Núñez Orlo"]
    assert names('Name\n"King, Jr., Sam"\n"Leo Roth, III"') == ["Sam King Jr.", "Leo Roth III"]
    assert names("Élève\nLE GALL Zoé\nROUX Noé") == ["Zoé LE GALL", "Noé ROUX"]


def test_what_was_assumed_and_left_out_is_said():
    said = notes((SAMPLES / "german-excel-cp1252.csv").read_bytes())
    assert "Windows-1252" in said
    assert "columns C (Vorname) + B (Name)" in said
    assert "adults: “Marguerite Holloran”" in notes((SAMPLES / "oneroster-users.csv").read_bytes())
    assert "“Test Student”" in notes((SAMPLES / "canvas-gradebook.csv").read_bytes())
    assert notes("Mia\nNoah") == ""


def test_a_name_that_is_too_long_is_kept_for_the_teacher_to_shorten():
    long = "María de los Ángeles Núñez Orlo y Bellavoine"
    assert names(f"Mia\n{long}") == ["Mia", long]
    assert "Shorten to 40" in notes(f"Mia\n{long}")


def test_two_columns_that_could_be_either_way_round_are_asked_about():
    text = "Tervane,Quillon\nWexcombe,Brannoch"
    question = read(text).question
    assert {answer.choice for answer in question.answers} == {"column"}
    assert [answer.value for answer in question.answers] == ["A+B", "B+A", "A", "B", "A,B"]
    assert names(text, column="B+A") == ["Quillon Tervane", "Brannoch Wexcombe"]
    assert names(text, column="A,B") == ["Tervane", "Wexcombe", "Quillon", "Brannoch"]


@pytest.mark.parametrize("column", ["b", "2", "buddy"])
def test_a_column_is_chosen_by_letter_number_or_header(column):
    assert names("Name,Buddy\nMia,Leo\nNoah,Ava", column=column) == ["Leo", "Ava"]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_the_class_list_is_found_among_other_sheets(workbook):
    content = workbook(
        Cover=[["Oak Hill"], ["Autumn"]],
        Staff=[["Name"], ["Cal Holloran"], ["Percy Dunmarrow"], ["Imogen Thackwell"]],
        Class=[["Name"], ["Mia"], ["Noah"]],
        Marks=[["Name", "Mark"], ["Noah", 3], ["Mia", 4]],
    )
    assert names(content) == ["Mia", "Noah"]
    assert "“Class”" in notes(content)


def test_a_sheet_for_each_class_is_asked_about():
    content = xlsx(Oak=[["Name"], ["Mia"], ["Noah"]], Elm=[["Name"], ["Leo"], ["Ava"]])
    question = read(content).question
    assert [(it.choice, it.value) for it in question.answers] == [
        ("sheet", "Oak"),
        ("sheet", "Elm"),
    ]
    assert names(content, sheet="elm") == names(content, sheet="2") == ["Leo", "Ava"]


def test_one_class_can_be_picked_from_a_whole_year():
    text = "학년,반,번호,성명\n4,1,1,김하람\n4,1,2,이솔\n4,2,1,김하람"
    assert names(text) == ["김하람", "이솔", "김하람"]
    assert read(text).classes == ("4-1", "4-2")
    assert names(text, class_name="4-1") == ["김하람", "이솔"]


@pytest.mark.parametrize("choice", ["sheet", "column", "class_name"])
def test_a_choice_that_is_not_in_the_file_is_refused(choice):
    with pytest.raises(Refusal, match="“nowhere”"):
        read("Name\nMia", **{choice: "nowhere"})


@pytest.mark.parametrize(
    "text", ["Name", "First name,Last name,Email", "1,2\n3,4", "번호\n1\n2", "2026-09-01"]
)
def test_a_file_without_pupils_gives_no_names(text):
    assert names(text) == []


def test_names_side_by_side_count_toward_the_row_limit():
    with pytest.raises(Refusal, match="over 5,000 names"):
        read("Mia Roth, " * 5_001)


CELLS = st.sampled_from(
    ["", "", "Name", "Vorname", "Surname", "Student", "Role", "teacher", "No", "1", "김", "하람",
     "Mia", "Roth, Leo", "Jr.", "Total: 3", "p@s.example", "-", "Guardian", "Class", "and"]
) | st.text(max_size=5)  # fmt: skip


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=7), st.sampled_from([",", ", ", "\t", ";"]))
def test_any_table_gives_names_or_a_refusal(rows, separator):
    text = "\n".join(separator.join(row) for row in rows)
    try:
        roster = read(text)
    except Refusal as refusal:
        said = [refusal.message("en"), refusal.message("ko")]
    else:
        said = list(roster.names)
        for answer in roster.question.answers if roster.question else ():
            assert read(text, **{answer.choice: answer.value}).question != roster.question
    assert all(each and each == each.strip() for each in said)


@pytest.mark.parametrize(
    "text",
    [
        "1모둠: 김민준, 이서연\n2모둠: 정하람, 강도윤",
        "번호,성명\n1,김민준\n2,이서연\n3,결번\n4,정하람\n5,강도윤\n6,이하 여백",
    ],
)
def test_labels_and_empty_numbers_on_a_korean_list_are_no_pupils(text):
    assert list(names(text)) == ["김민준", "이서연", "정하람", "강도윤"]
