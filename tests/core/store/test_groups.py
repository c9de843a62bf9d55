import pytest

from core.engine.refusal import Refusal
from core.groups.matching import match_names
from core.store import groups


@pytest.fixture
def db(store):
    with store.write() as connection:
        yield connection


@pytest.fixture
def group(db):
    return groups.create_group(db, " 4B ", ["Mia", "Sam", "Sam", "Leo Roth"])


def import_again(db, group, names, drop_others=False):
    known = groups.pupils(db, group) | groups.former_pupils(db, group)
    listed = [(match.name, match.player) for match in match_names(names, known)]
    groups.import_again(db, group, listed, drop_others=drop_others)
    return list(groups.pupils(db, group).items())


def test_the_same_list_again_changes_nothing(db, group):
    before = list(groups.pupils(db, group).items())
    assert import_again(db, group, ["Mia", "Sam", "Sam", "Leo Roth"]) == before


def test_a_short_list_adds_its_newcomers_and_drops_nobody(db, group):
    after = import_again(db, group, ["Ava", "Mia"])
    assert after == [(1, "Mia"), (2, "Sam"), (3, "Sam"), (4, "Leo Roth"), (5, "Ava")]


def test_a_pupil_who_left_and_comes_back_is_the_same_pupil(db, group):
    both = [(2, "Sam"), (3, "Sam")]
    assert import_again(db, group, ["Sam", "Sam", "Mia"], drop_others=True) == [*both, (1, "Mia")]
    assert groups.former_pupils(db, group) == {4: "Leo Roth"}
    assert import_again(db, group, ["Leo Roth"]) == [*both, (1, "Mia"), (4, "Leo Roth")]


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        ([("Mia", 1), ("Ava", 1)], "groups.matched_twice"),
        ([("Mia", 99)], "groups.changed"),
        ([], "groups.nobody"),
    ],
)
def test_a_list_that_cannot_be_merged_is_refused(db, group, listed, code):
    with pytest.raises(Refusal) as refused:
        groups.import_again(db, group, listed, drop_others=True)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("name", "names", "code"),
    [
        ("4b", ["Ava"], "groups.name_taken"),
        (" ", ["Ava"], "groups.name_length"),
        ("4C", [], "groups.nobody"),
        ("4C", ["Ava"] * (groups.MAX_PUPILS + 1), "groups.too_many"),
    ],
)
def test_a_new_group_needs_a_name_of_its_own_and_a_sensible_size(db, group, name, names, code):
    with pytest.raises(Refusal) as refused:
        groups.create_group(db, name, names)
    assert refused.value.code == code


def test_a_group_can_be_renamed_to_its_own_name_in_another_case(db, group):
    groups.rename_group(db, group, "4b")
    assert groups.get_group(db, group).name == "4b"


def test_a_pair_is_kept_once_whichever_way_round(db, group):
    groups.keep_apart(db, 1, 4)
    groups.keep_apart(db, 4, 1)
    assert groups.pairs_kept_apart(db, group) == [(1, 4)]
    groups.keep_apart(db, 4, 1, apart=False)
    assert groups.pairs_kept_apart(db, group) == []
