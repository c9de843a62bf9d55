import pytest

from core.engine.calling import NameFinder


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Mia Albrook", "Mia Albrook, Mia, Albrook and Ms Albrook", "…, …, … and Ms Albrook"),
        ("Ms Han", "Ms Han met Ms Kim", "… met Ms Kim"),
        ("Omar Haddad", "omar was kind", "… was kind"),
        ("Anne-Marie", "Anne, or anne marie", "…, or …"),
        ("O'Neil", "O’Neil, ONeil", "…, …"),
        ("Chloé", "CHLOE'S turn", "…'S turn"),
        ("Jack", "Jacks jacket, TeamJack, Jackson", "…s jacket, Team…, Jackson"),
        ("May", "Mays big day, as days may be", "…s big day, as days may be"),
        ("Ada van Dyk", "the van", "the van"),
        ("Will Brown", "Will said he will paint it brown", "… said he will paint it brown"),
        ("Thế An", "The cat and an owl", "The cat and an owl"),
        ("Иван Петров", "иван и Анна", "… и Анна"),
        ("李小明", "小明的生日", "…的生日"),
        ("김하람A", "김하람 생일, 하람이가", "… 생일, …이가"),
        ("김하람(B)", "우리하람이는", "우리…이는"),
        ("남궁민수", "민수에게", "…에게"),
        ("김민수", "국민수준", "국민수준"),
        ("김솔", "솔이가 솔직하게, 솔아!", "…가 솔직하게, …!"),
        ("김지우", "지우가 지우개를", "…가 지우개를"),
        ("하람", "사람이", "사람이"),
        ("Ben", "Ben이 웃었어요", "…이 웃었어요"),
    ],
)
def test_a_pupil_is_found_by_what_they_are_called_and_not_in_other_words(name, text, left):
    assert NameFinder({1: [name]}).blanked(text) == left


def test_the_longest_name_says_who_is_meant():
    names = NameFinder({1: ["Mia Albrook"], 2: ["Mia Stone"], 3: ["김민수"], 4: ["박민수"]})
    found = names.find("Mia Stone, Mia, 박민수, 민수")
    assert [set(each.bearers) for each in found] == [{2}, {1, 2}, {4}, {3, 4}]
