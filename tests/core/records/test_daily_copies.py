import io
from contextlib import closing

import pytest

from core.feeling.homemade import CardDraft
from core.feeling.rules import RULES
from core.lesson.decks import save_own_card
from core.records.backup import backup_bytes, kept_copies, restore_while_open
from core.records.erasing import erase_group, erase_players
from core.records.mentions import find_mentions
from core.records.recovery import Recovery
from core.store.comments import set_comment
from core.store.daily_copies import daily_copies
from core.store.players import rename_player
from core.store.session_edits import delete_session, rename_session
from core.store.store import Store
from tests.support.disks import DAMAGE, contents
from tests.support.games import play_turn, start_lesson
from tests.support.review import add_note

MOODS = [0, 0, 1]


def copy_on(store, day):
    store.daily_copies.renew()
    today = daily_copies(store.folder)[0]
    return today.rename(today.with_name(f"2020-01-{day:02}-120000-daily.sqlite3"))


def files_with(store, word):
    files = (path for path in store.folder.rglob("*") if path.is_file())
    return [path.name for path in files if word.encode() in path.read_bytes()]


@pytest.fixture
def lesson(store):
    lesson = start_lesson(store, [["Quillon", "Ben", "Cy"]], group="4B")
    play_turn(store, 1, MOODS)
    return lesson


def test_the_latest_of_each_of_seven_days_is_kept(store, lesson):
    earlier = [copy_on(store, day) for day in range(1, 10)]
    store.daily_copies.renew()
    play_turn(store, 1, MOODS)
    store.daily_copies.renew()
    today, *others = daily_copies(store.folder)
    assert others == earlier[:2:-1]
    assert contents(today) == contents(store.folder)


def test_an_erased_name_leaves_every_copy_in_all_its_earlier_forms(store, lesson):
    add_note(store, 1, 1, "Quillon was tired")
    store.run(save_own_card, CardDraft("home", "Quillon's cat"), None)
    with store.write() as db:
        rename_session(db, 1, "Quillon's birthday")
        set_comment(db, 1, "Quillon did well")
    copies = [copy_on(store, 1)]
    add_note(store, 1, 1, "")
    with store.write() as db:
        rename_player(db, 1, "Quillon Tervane")
    copies.append(copy_on(store, 2))
    events = [contents(copy)["events"] for copy in copies]

    store.run(erase_players, [1], find_mentions(store, [1]))
    assert files_with(store, "Quillon") == []
    assert [contents(copy)["events"] for copy in copies] == events
    with copies[0].open("rb") as file:
        restore_while_open(store, file)
    assert [row[1] for row in contents(store.folder)["players"]] == [None, "Ben", "Cy"]


@pytest.mark.parametrize("erase", [erase_group, delete_session])
def test_so_do_a_group_and_a_session(store, erase):
    start_lesson(store, [["Quillon", "Ben", "Cy"]], group="Quillon" * (erase is erase_group))
    copy = copy_on(store, 1)
    store.run(erase, 1)
    assert (files_with(store, "Quillon"), copy.exists()) == ([], True)


def test_a_copy_that_cannot_be_cleared_is_deleted(store, lesson):
    DAMAGE["an index"](copy_on(store, 1))
    store.run(erase_players, [1])
    assert files_with(store, "Quillon") == []


def test_copies_of_data_that_a_backup_replaced_are_left_as_they_are(store, lesson):
    backup = backup_bytes(store.folder)
    start_lesson(store)
    before = contents(copy_on(store, 1))
    restore_while_open(store, io.BytesIO(backup))
    store.run(erase_players, [2])
    assert contents(kept_copies(store.folder)[-1]) == before


@pytest.mark.parametrize(
    ("damage", "lost"),
    [("an index", "play in 1 session"), ("header", "does not show how much")],
)
def test_the_latest_good_copy_is_offered_and_the_damaged_file_kept(store, lesson, damage, lost):
    copy_on(store, 1)
    play_turn(store, 1, MOODS)
    copy_on(store, 2)
    play_turn(store, 1, MOODS)
    DAMAGE["cut short"](copy_on(store, 3))
    store.close()
    DAMAGE[damage](store.path)
    damaged, recovery = store.path.read_bytes(), Recovery.find(store.folder)
    assert "a good copy from 2020-01-02 12:00" in recovery.offer["en"]
    assert lost in recovery.offer["en"]
    recovery.accept()
    with closing(Store(store.folder)) as restarted:
        assert restarted.game(RULES, 1).turn.number == 2
    assert kept_copies(store.folder)[0].read_bytes() == damaged
    assert len(daily_copies(store.folder)) == 3


def test_with_no_good_copy_the_way_on_is_to_begin_afresh(store, lesson):
    store.close()
    DAMAGE["header"](store.path)
    damaged, recovery = store.path.read_bytes(), Recovery.find(store.folder)
    assert "no good copy" in recovery.offer["en"]
    recovery.accept()
    with closing(Store(store.folder)) as restarted:
        assert start_lesson(restarted).session.id == 1
    assert kept_copies(store.folder)[0].read_bytes() == damaged
