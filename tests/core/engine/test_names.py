import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.engine.names import clean_name, short_names, told_apart, typed_names
from core.engine.refusal import Refusal


@pytest.mark.parametrize("name", ["李", "Al", "Zoë", "NA", "*Mia*", "<b>Kim</b>", "=1+1", "x" * 40])
def test_a_name_stays_as_typed(name):
    assert typed_names(f"{name}\nBen") == [name, "Ben"]


@pytest.mark.parametrize("text", ["", " \u200b ", "x" * 41])
def test_a_name_has_one_to_forty_characters(text):
    with pytest.raises(Refusal):
        clean_name(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ana\r\n\r\n Ben \n하람",
        "Ana, Ben,하람,",
        "Ana, Ben\n하람",
        "1. Ana\n2) Ben\n- 하람",
        "Ana\tBen\t하람",
        unicodedata.normalize("NFD", "Ana\nBen\n하람"),
    ],
)
def test_lists_as_people_type_them(text):
    assert typed_names(text) == ["Ana", "Ben", "하람"]


def test_a_list_of_family_name_comma_given_name_is_one_person_a_line():
    assert len(typed_names("Lee, Ana\nKim, Ben\nRoe, Cy")) == 3


def test_namesakes_are_numbered():
    assert told_apart(typed_names("Sam\nsam \nSam 1")) == ["Sam 2", "sam 3", "Sam 1"]


@given(st.lists(st.sampled_from(["Sam", "sam", "Sam 1", "Sam 2", "Sam T.", "Sam Tor", "Sam Tell"])))
def test_no_two_pupils_ever_share_a_label(names):
    labels = short_names(dict(enumerate(names))).values()
    assert len({label.casefold() for label in labels}) == len(names)


def test_screens_show_the_shortest_name_that_tells_pupils_apart():
    full = ["Mia Albrook", "Liam Ash", "Liam Birch", "Noa Tell", "Noa Tor", "김 하람"]
    short = ["Mia", "Liam A.", "Liam B.", "Noa Tell", "Noa Tor", "김 하람"]
    assert list(short_names(dict(enumerate(full))).values()) == short
