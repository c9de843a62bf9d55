from datetime import date, timedelta

import pytest

from core.engine.refusal import Refusal
from core.groups.filing import file_sheet, find_pupils
from core.packs.built_in import built_in_course
from core.review.class_record import read_class_record
from core.store.groups import add_group, add_pupils, pupils
from core.store.session_edits import today
from tests.support.games import paper_game
from tests.support.review import history_of

CLASS = ["Ana Roth", "Chloé Weber", "Mia Albrook", "Mia Brandt", "김하람", "Dev Rao"]
ANA, CHLOE, MIA_A, MIA_B, HARAM, DEV = range(1, 7)
DAY = date(2024, 3, 5)


@pytest.fixture
def group(store):
    with store.write() as db:
        group = add_group(db, "Oak")
        add_pupils(db, group, CLASS)
    return group


def file(store, group, chosen, day=DAY, text="A,B,C\n1,2,3\n4,4,5\n", lesson=None):
    paper = paper_game(text)
    with store.write() as db:
        return file_sheet(db, paper, group, day, chosen, lesson)


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["ana", "Chloe", "Mia B.", "하람", "Dev Rao"], [ANA, CHLOE, MIA_B, HARAM, DEV]),
        (["Mia", "Ana Zeller", "Zed"], [None, None, None]),
        (["Ana", "Ana Roth", "Dev"], [None, None, DEV]),
    ],
)
def test_a_name_is_matched_only_if_one_pupil_fits_and_no_other_name_does(
    store, group, names, found
):
    with store.read() as db:
        assert find_pupils(db, group, names) == found


def test_two_tables_sheets_make_one_lesson_of_the_record_and_a_guest_joins_no_list(store, group):
    file(store, group, [ANA, CHLOE, MIA_A], lesson=built_in_course()["naming"])
    file(store, group, [MIA_B, HARAM, None], lesson=built_in_course()["naming"])
    with store.read() as db:
        [held] = read_class_record(db, group).meetings
        assert list(pupils(db, group).values()) == CLASS
    assert (held.day, held.lesson.number, len(held.people), len(held.stories)) == (DAY, 1, 6, 4)


@pytest.mark.parametrize(
    ("chosen", "day", "said"),
    [
        ([ANA, CHLOE, DEV], DAY, "already saved"),
        ([ANA, ANA, DEV], DAY, "Ana Roth is chosen for two names"),
        ([ANA, CHLOE, DEV], today() + timedelta(2), "can have been played"),
    ],
)
def test_a_sheet_that_cannot_be_right_changes_nothing(store, group, chosen, day, said):
    file(store, group, [ANA, CHLOE, DEV])
    with pytest.raises(Refusal, match=said):
        file(store, group, chosen, day)
    assert len(history_of(store).sessions) == 1


def test_the_same_sheet_with_its_guest_is_known_again(store, group):
    file(store, group, [ANA, CHLOE, None])
    with pytest.raises(Refusal, match="already saved"):
        file(store, group, [ANA, CHLOE, None])


def test_a_match_of_rat_a_tat_cat_is_filed_too_and_is_no_lesson(store, group):
    paper = paper_game("Ana,Dev\n7,3\n2,9\n", "rat-a-tat-cat")
    with store.write() as db:
        file_sheet(db, paper, group, DAY, [ANA, DEV])
    [match] = history_of(store).matches
    assert (match.session.group_id, match.sheet.players) == (group, (ANA, DEV))
    with store.read() as db, pytest.raises(Refusal, match="no lesson to record"):
        read_class_record(db, group)
