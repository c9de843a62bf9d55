import pytest

from core.groups.matching import match_names


def players(names, *known):
    return [match.player for match in match_names(names, dict(enumerate(known, start=1)))]


def test_the_same_names_in_another_order_and_case_are_the_same_pupils():
    matches = match_names(["LEO ROTH", "Mia Ho"], {1: "Mia Ho", 2: "Leo Roth"})
    assert [(match.player, match.is_sure) for match in matches] == [(2, True), (1, True)]


def test_two_namesakes_stay_two_and_a_third_is_new():
    assert players(["Sam", "Sam", "Sam"], "Sam", "Sam") == [1, 2, None]


def test_an_exact_spelling_goes_before_a_loose_one():
    assert players(["Zoe", "Zoë"], "Zoë") == [None, 1]


@pytest.mark.parametrize(
    ("name", "known"),
    [("José Peña", "Jose Pena"), ("Ho Mia", "Mia Ho"), ("Mia Ho", "Mia"), ("Zoë Kim", "Zoë K.")],
)
def test_another_spelling_is_offered_for_the_teacher_to_check(name, known):
    [match] = match_names([name], {1: known})
    assert (match.player, match.is_sure) == (1, False)


@pytest.mark.parametrize(
    ("name", "known"), [("Sam", ("Sam 1", "Sam 2")), ("김하람", ("김하람A", "김하람B"))]
)
def test_namesakes_whom_the_teacher_told_apart_are_not_doubled(name, known):
    assert players([name, name], *known) == [1, 2]


def test_nothing_is_guessed_where_different_people_fit():
    assert players(["Mia Ho", "Mia Roth"], "Mia") == [None, None]
    assert players(["Mia"], "Mia Ho", "Mia Roth") == [None]
    assert players(["Mia Ho"], "Mia Roth") == [None]
