"""The copies in the data folder: keeping them, erasing from them, and going back to one."""

import os
import shutil
from contextlib import closing

import pytest

from core.backup.backing_up import back_up
from core.backup.recovery import Recovery
from core.backup.restoring import restore, restore_while_open
from core.engine.refusal import Refusal
from core.feeling.hosting.decks import delete_own_card, save_own_card
from core.feeling.rules import RULES
from core.groups.comments import set_comment
from core.groups.erasing import erase_group, erase_players
from core.packs import library
from core.packs.built_in import built_in_dials
from core.review.loading import read_folder
from core.store.copies import daily_copies, kept_copies
from core.store.erasure import everybody
from core.store.file import FILE_NAME
from core.store.groups import add_pupils, create_group, rename_group
from core.store.players import rename_player
from core.store.session_edits import delete_session, rename_session
from core.store.store import Store
from tests.support.disks import DAMAGE, contents, copy_on, execute, files_with
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import add_note
from tests.support.server import SAMPLES

MOODS = [0, 0, 1]
CLASS = ["Quillon", "Ben", "Cy"]


def paths(copies):
    return [copy.path for copy in copies]


def names_in(path):
    return [row[1] for row in contents(path)["players"]]


@pytest.fixture
def hosted(store):
    hosted = host_session(store, [CLASS], group="4B")
    play_turn(store, 1, MOODS)
    return hosted


@pytest.fixture
def backup(store, hosted, tmp_path):
    back_up(store.folder, tmp_path / "backup")
    return tmp_path / "backup"


def test_the_latest_of_each_of_seven_days_is_kept(store, hosted):
    earlier = [copy_on(store, f"2020-01-0{day}") for day in range(1, 10)]
    store.copies.renew()
    play_turn(store, 1, MOODS)
    store.copies.renew()
    today, *others = paths(daily_copies(store.folder))
    assert others == earlier[:2:-1]
    assert contents(today) == contents(store.folder)


def test_copies_from_a_clock_that_was_ahead_are_neither_offered_nor_kept_longer(store, hosted):
    for day in range(1, 8):
        copy_on(store, f"2099-01-0{day}")
    real = []
    for day in range(1, 4):
        host_session(store)
        real.insert(0, copy_on(store, f"2020-01-0{day}"))
    assert paths(daily_copies(store.folder))[:3] == real
    assert Recovery.find(store.folder).copy.path == real[0]


def test_a_copy_that_a_screen_shows_does_not_make_way(store, hosted):
    store.copies.renew()
    [shown] = store.copies.to_choose_from()
    play_turn(store, 1, MOODS)
    store.copies.renew()
    restore_while_open(store, shown.path)
    assert store.game(RULES, 1).turn.number == 1


def test_an_erased_name_leaves_every_copy_in_all_its_earlier_forms(store, hosted):
    add_note(store, 1, 1, "Quillon was tired")
    store.run(save_own_card, draft_of("home", "Quillon's cat"), None)
    with store.write() as db:
        rename_session(db, 1, "Quillon's birthday")
        set_comment(db, 1, "Quillon did well")
    copies = [copy_on(store, "2020-01-01")]
    add_note(store, 1, 1, "")
    with store.write() as db:
        rename_player(db, 1, "Wex Tervane")
    copies.append(copy_on(store, "2020-01-02"))
    events = [contents(copy)["events"] for copy in copies]

    store.run(erase_players, [1])
    assert files_with(store.folder, "Quillon") == files_with(store.folder, "Tervane") == []
    assert [contents(copy)["events"] for copy in copies] == events
    restore_while_open(store, copies[0])
    assert names_in(store.folder) == [None, "Ben", "Cy"]
    assert store.game(RULES, 1).present == (2, 3)


@pytest.mark.parametrize("erase", [erase_group, delete_session])
def test_so_do_a_group_and_a_session(store, erase):
    host_session(store, [CLASS], group="Quillon" * (erase is erase_group))
    copy = copy_on(store, "2020-01-01")
    store.run(erase, 1)
    assert (files_with(store.folder, "Quillon"), copy.exists()) == ([], True)


def test_so_do_the_copies_from_before_a_restore_and_a_backup_saved_among_them(store, backup):
    store.copies.renew()
    shutil.copy(backup, store.folder / "term.backup")
    restore_while_open(store, backup)
    assert [copy.occasion for copy in kept_copies(store.folder)] == [
        "daily",
        *["before-restore"] * 2,
    ]
    store.run(erase_players, [1])
    assert files_with(store.folder, "Quillon") == []
    for path in (*paths(kept_copies(store.folder)), store.folder / "term.backup"):
        assert names_in(path) == [None, "Ben", "Cy"]


@pytest.mark.parametrize("old", ["0001", "0002"])
def test_so_does_the_copy_from_before_an_update_which_still_restores(tmp_path, old):
    shutil.copy(SAMPLES / "formats" / f"{old}.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        before = read_folder(tmp_path)
        assert files_with(tmp_path / "copies", "하람")
        with store.read() as db:
            haram = [p for p, each in everybody(db).items() if "하람" in "".join(each.names)]
        store.run(erase_players, haram)
        assert files_with(tmp_path, "하람") == []
    [copy] = kept_copies(tmp_path)
    assert [table.played for table in read_folder(copy.path).tables] == [
        table.played for table in before.tables
    ]


def test_a_daily_copy_of_an_older_format_stays_one_when_it_loses_a_name(tmp_path):
    (tmp_path / "copies").mkdir()
    old = tmp_path / "copies" / "2020-01-01-120000-daily.sqlite3"
    for path in (old, tmp_path / FILE_NAME):
        shutil.copy(SAMPLES / "formats" / "0002.sqlite3", path)
    with closing(Store(tmp_path)) as store:
        store.run(erase_players, [1])
        store.copies.renew()
    assert (names_in(old)[0], paths(daily_copies(tmp_path))[1]) == (None, old)


def test_an_update_takes_out_of_old_copies_whom_an_earlier_version_left_there(tmp_path):
    (tmp_path / "copies").mkdir()
    old = tmp_path / "copies" / "2020-01-01-120000-before-restore.sqlite3"
    for path in (old, tmp_path / FILE_NAME):
        shutil.copy(SAMPLES / "formats" / "0002.sqlite3", path)
    first, *others = names_in(old)
    execute(tmp_path / FILE_NAME, "UPDATE players SET name = NULL WHERE id = 1")
    with closing(Store(tmp_path)) as store:
        store.scrub_if_due()
    assert first
    assert names_in(old) == [None, *others]


@pytest.mark.parametrize(
    ("group", "pupils", "left"),
    [
        ("5A", ["Ida", "Kai", "Quillon"], ["Ida", "Kai", "Quillon"]),
        ("4B", ["Ida", "Kai", "Noé"], ["Ida", "Kai", "Noé"]),
        ("Oak", ["Cy", "Ben", "Quillon"], ["Cy", "Ben", None]),
    ],
    ids=["another class", "another class of that name", "the same class, typed again"],
)
def test_an_id_in_a_copy_of_other_data_is_another_child(
    store, hosted, tmp_path, group, pupils, left
):
    with closing(Store(tmp_path / "other laptop")) as other:
        host_session(other, [pupils], group=group)
        other.copies.renew()
    [theirs] = daily_copies(other.folder)
    restore_while_open(store, restore_while_open(store, theirs.path))
    copy = kept_copies(store.folder)[1]
    store.run(erase_players, [1])
    assert names_in(copy.path) == left
    store.run(erase_group, 1)
    assert any(names_in(copy.path)) == (left == pupils)


def test_a_newcomer_on_another_laptop_is_not_the_one_who_got_that_id_here(store, backup, tmp_path):
    restore(tmp_path / "other laptop", backup)
    with closing(Store(tmp_path / "other laptop")) as other:
        for laptop, name in ((store, "Wanda"), (other, "Yusuf")):
            with laptop.write() as db:
                assert add_pupils(db, 1, [name]) == [4]
    kept = restore_while_open(store, other.path)
    store.run(erase_players, [1, 4])
    assert names_in(kept) == [None, "Ben", "Cy", "Wanda"]


def test_recovery_offers_what_was_restored_and_not_what_that_replaced(store, backup):
    host_session(store)
    restore_while_open(store, backup)
    assert Recovery.find(store.folder).copy.holdings.sessions == 1


def test_a_pupil_who_never_played_is_known_in_a_copy_under_any_other_name(store, tmp_path):
    with store.write() as db:
        create_group(db, "Tuesdays", ["Quillon"])
    back_up(store.folder, tmp_path / "backup")
    restore_while_open(store, tmp_path / "backup")
    with store.write() as db:
        rename_player(db, 1, "Tervane")
        rename_group(db, 1, "Fridays")
    store.run(erase_players, [1])
    assert files_with(store.folder, "Quillon") == []


def test_a_copy_loses_nothing_that_was_merely_changed(store, hosted):
    host_session(store)
    with store.write() as db:
        set_comment(db, 1, "A good term")
        dial = library.save_dial(db, "Ours", built_in_dials()["8"].moods)
    copy = copy_on(store, "2020-01-01")
    before = contents(copy)
    with store.write() as db:
        set_comment(db, 1, "A better term")
        library.delete_dial(db, dial.key)
    store.run(delete_session, 2)
    after = contents(copy)
    assert (after["groups"], after["settings"]) == (before["groups"], before["settings"])
    assert after["sessions"] == before["sessions"][:1]


def test_a_copy_with_nothing_to_lose_keeps_its_bytes(store, hosted):
    before = (copy := copy_on(store, "2020-01-01")).read_bytes()
    host_session(store, [["Ida", "Kai", "Noé"]], group="5A")
    store.run(erase_group, 2)
    assert copy.read_bytes() == before


def test_an_erased_picture_leaves_the_copies_in_every_version(store, hosted):
    with store.write() as db:
        library.save_card(db, draft_of("home", "Our pet"), b"another photo")
        card = library.save_card(db, draft_of("home", "Our trip"), b"first class photo")
    copy = copy_on(store, "2020-01-01")
    with store.write() as db:
        card = library.save_card(db, draft_of("home", "Our trip"), b"second class photo", card.id)
    store.run(delete_own_card, card.id)
    assert files_with(store.folder, "class photo") == []
    assert [row[2] for row in contents(copy)["own_cards"]] == [b"another photo", None]


def test_a_copy_that_cannot_be_cleared_is_deleted(store, hosted):
    DAMAGE["an index"](copy_on(store, "2020-01-01"))
    store.run(erase_players, [1])
    assert files_with(store.folder, "Quillon") == []


def test_a_damaged_file_goes_with_a_person_and_not_with_a_session(store, backup):
    store.close()
    DAMAGE["header"](store.path)
    kept = restore_while_open(store, backup)
    store.run(delete_session, 1)
    assert kept.exists()
    with store.write() as db:
        rename_player(db, 1, "Tervane")
    store.run(erase_players, [1])
    assert files_with(store.folder, "Quillon") == []


def test_an_erasing_that_is_cut_off_reaches_the_copies_at_the_next_start(store, hosted):
    def power_cut(_change):
        raise KeyboardInterrupt

    copy = copy_on(store, "2020-01-01")
    store.subscribers.append(power_cut)
    with pytest.raises(KeyboardInterrupt):
        store.run(erase_players, [1])
    with closing(Store(store.folder)) as restarted:
        restarted.scrub_if_due()
    assert (files_with(store.folder, "Quillon"), names_in(copy)) == ([], [None, "Ben", "Cy"])


def test_the_daily_copies_of_replaced_data_are_retired_even_after_a_kill(
    store, backup, monkeypatch
):
    host_session(store)
    before = contents(copy_on(store, "2020-01-01"))
    store.close()
    with monkeypatch.context() as killed:
        killed.setattr("core.backup.restoring._copy_at_once", lambda _: None)
        restore(store.folder, backup)
    today = copy_on(store, "2020-01-01")
    assert paths(daily_copies(store.folder)) == [today]
    assert [contents(path) for path in paths(kept_copies(store.folder))[1:]] == [before, before]


@pytest.mark.parametrize(
    ("damage", "lost"),
    [("an index", "play in 1 session"), ("header", "does not show how much")],
)
def test_the_latest_good_copy_is_offered_and_the_damaged_file_kept(store, hosted, damage, lost):
    copy_on(store, "2020-01-01")
    play_turn(store, 1, MOODS)
    copy_on(store, "2020-01-02")
    play_turn(store, 1, MOODS)
    DAMAGE["cut short"](copy_on(store, "2020-01-03"))
    store.close()
    DAMAGE[damage](store.path)
    damaged, recovery = store.path.read_bytes(), Recovery.find(store.folder)
    assert "2020-01-02 12:00:00 · daily copy · 4B, 1 session" in recovery.offer["en"]
    assert lost in recovery.offer["en"]
    recovery.accept()
    with closing(Store(store.folder)) as restarted:
        assert restarted.game(RULES, 1).turn.number == 2
    assert damaged in [path.read_bytes() for path in paths(kept_copies(store.folder))]
    assert len(daily_copies(store.folder)) == 4


@pytest.mark.parametrize("loss", ["emptied", "deleted", "its log"])
def test_data_that_is_behind_its_copies_is_not_taken_for_a_new_start(store, hosted, tmp_path, loss):
    store.close()
    play_turn(store, 1, MOODS)
    copy_on(store, "2020-01-01")
    folder = shutil.copytree(store.folder, tmp_path / "killed")
    if loss == "emptied":
        os.truncate(folder / FILE_NAME, 0)
    else:
        (folder / (FILE_NAME if loss == "deleted" else f"{FILE_NAME}-wal")).unlink()
    for attempt in (Store, read_folder, lambda folder: back_up(folder, tmp_path / "backup")):
        with pytest.raises(Refusal, match="is damaged"):
            attempt(folder)
    Recovery.find(folder).accept()
    with closing(Store(folder)) as restarted:
        assert restarted.game(RULES, 1).turn.number == 2


def test_with_no_daily_copy_yet_the_one_from_before_an_update_is_offered(tmp_path):
    shutil.copy(SAMPLES / "formats" / "0002.sqlite3", tmp_path / FILE_NAME)
    Store(tmp_path).close()
    before = contents(tmp_path)["events"]
    DAMAGE["header"](tmp_path / FILE_NAME)
    Recovery.find(tmp_path).accept()
    assert contents(tmp_path)["events"][: len(before)] == before


def test_with_no_good_copy_the_way_on_is_to_begin_afresh(store, hosted):
    DAMAGE["an index"](copy_on(store, "2020-01-01"))
    store.close()
    DAMAGE["header"](store.path)
    damaged, recovery = store.path.read_bytes(), Recovery.find(store.folder)
    assert "no good copy" in recovery.offer["en"]
    recovery.accept()
    with closing(Store(store.folder)) as restarted:
        assert len(read_folder(restarted.folder).sessions) == 0
    assert damaged in [path.read_bytes() for path in paths(kept_copies(store.folder))]
