import errno
import io
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.backup.backing_up import back_up
from core.backup.restoring import restore, restore_upload, restore_while_open
from core.engine.refusal import Refusal
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from core.store.copies import kept_copies
from core.store.rooms import find_room
from core.store.store import Store
from dashboard.server.instance import Instance
from dashboard.server.options import ServeOptions
from tests.support.disks import (
    DAMAGE,
    backup_bytes,
    contents,
    copy_on,
    data_bytes,
    execute,
    files_with,
    make_newer,
)
from tests.support.games import host_session, play_turn
from tests.support.room import open_room
from tests.support.server import ROOT, SAMPLES

MOODS = [0, 0, 1, 2, 4]


@pytest.fixture
def game(store):
    [game_id] = host_session(store, plan=preset_plan("classroom", "whole_class")).session.games
    play_turn(store, game_id, MOODS)
    return game_id


@pytest.fixture
def backup(store, game, tmp_path):
    """Made after one turn; a second turn follows it."""
    path = tmp_path / "100% 백업 #1.backup"
    back_up(store.folder, path)
    play_turn(store, game, MOODS)
    return path


def test_a_backup_is_one_file_with_everything(store, game, tmp_path):
    (tmp_path / "stick").mkdir()
    back_up(store.folder, tmp_path / "stick" / "class.backup")
    [written] = (tmp_path / "stick").iterdir()
    assert restore(tmp_path / "new laptop", written) == (None, None)
    assert contents(tmp_path / "new laptop") == contents(store.folder)
    with closing(Store(tmp_path / "new laptop")) as moved:
        assert moved.game(RULES, game) == store.game(RULES, game)


def test_a_downloaded_backup_is_as_good_as_a_written_one(store, game, tmp_path):
    (tmp_path / "downloaded").write_bytes(backup_bytes(store))
    assert contents(tmp_path / "downloaded") == contents(store.folder)
    play_turn(store, game, MOODS)
    back_up(store.folder, tmp_path / "downloaded")
    assert contents(tmp_path / "downloaded") == contents(store.folder)


def test_a_full_disk_is_backed_up_without_writing_to_it(store, game, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    back_up(store.folder, tmp_path / "with its log")
    store.close()
    back_up(store.folder, tmp_path / "at rest")
    assert list(store.folder.iterdir()) == [store.path]
    assert contents(tmp_path / "with its log") == contents(tmp_path / "at rest")
    assert contents(tmp_path / "at rest") == contents(store.folder)


def test_backups_made_during_play_each_hold_the_game_up_to_some_moment(store, game, tmp_path):
    logs = []
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(lambda: [play_turn(store, game, MOODS) for _ in range(60)])
        while len(logs) < 3 or not playing.done():
            acknowledged = store.game(RULES, game).version
            back_up(store.folder, tmp_path / "backup")
            logs.append(contents(tmp_path / "backup")["events"])
            assert len(logs[-1]) >= acknowledged
    assert playing.result()[-1].turn.number == 61
    whole = contents(store.folder)["events"]
    assert all(log == whole[: len(log)] for log in logs)


@pytest.mark.parametrize("target", ["essay.txt", "data", "data/catch-my-feeling.sqlite3"])
def test_a_backup_replaces_nothing_but_a_backup(store, game, tmp_path, target):
    (tmp_path / "essay.txt").write_text("mine")
    store.close()
    before = data_bytes(store.folder)
    with pytest.raises(Refusal, match="is not a backup, so it was left alone"):
        back_up(store.folder, tmp_path / target)
    assert (tmp_path / "essay.txt").read_text() == "mine"
    assert data_bytes(store.folder) == before


def test_a_good_backup_is_not_replaced_by_a_damaged_or_missing_database(store, backup, tmp_path):
    good = backup.read_bytes()
    store.close()
    DAMAGE["an index"](store.path)
    with pytest.raises(Refusal, match="is damaged"):
        back_up(store.folder, backup)
    with pytest.raises(Refusal, match="nothing to back up"):
        back_up(tmp_path / "mistyped", backup)
    assert backup.read_bytes() == good
    assert not (tmp_path / "mistyped").exists()


def test_a_backup_that_could_not_be_restored_is_not_made(store, backup):
    good = backup.read_bytes()
    execute(store.path, "UPDATE sessions SET way = 'uables'")
    with pytest.raises(Refusal, match="is damaged"):
        back_up(store.folder, backup)
    with pytest.raises(Refusal, match="is damaged"):
        backup_bytes(store)
    assert backup.read_bytes() == good


def test_a_restore_opens_no_room_to_the_network(store, game, tmp_path):
    open_room(store, 1)
    restore(tmp_path / "new laptop", store.path)
    with closing(Store(tmp_path / "new laptop")) as restored, restored.read() as db:
        assert not find_room(db, 1).open


@settings(max_examples=60)
@given(st.integers())
@example(478674675962545)  # a reference to a table that is not there
def test_a_file_damaged_anywhere_is_restored_or_refused_in_words(seed):
    random = Random(seed)
    content = bytearray((SAMPLES / "formats" / "0001.sqlite3").read_bytes())
    in_use = [at for at, byte in enumerate(content) if byte]
    for _ in range(random.choice((1, 1, 8))):
        content[random.choice(in_use[: random.choice((60, 5000, None))])] = random.randrange(256)
    with TemporaryDirectory() as stick:
        folder, backup = Path(stick, "data"), Path(stick, "backup")
        backup.write_bytes(content)
        try:
            restore(folder, backup)
        except Refusal as refusal:
            code = refusal.code
        else:
            Store(folder).close()
            return
        assert code in ("backup.damaged", "backup.not_a_backup", "backup.newer")
        assert list(Path(stick).iterdir()) == [backup]


def test_a_restore_keeps_what_it_replaces_so_it_can_be_taken_back(store, game, backup):
    present = contents(store.folder)
    kept = restore_while_open(store, backup)
    assert contents(store.folder) == contents(backup)
    assert store.game(RULES, game).turn.number == 1
    restore_while_open(store, kept)
    assert contents(store.folder) == present
    assert store.game(RULES, game).turn.number == 2
    assert kept.exists()


def test_screens_hear_of_a_restore_and_play_goes_on(store, game, backup):
    heard = []
    store.subscribers.append(heard.append)
    restore_while_open(store, backup)
    assert [change.shared_rows for change in heard] == [True]
    assert play_turn(store, game, MOODS).turn.number == 2
    with store.read() as db:
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_ids_are_not_used_again_after_a_restore(store, backup):
    lost = host_session(store, group="3-A").session
    restore_while_open(store, backup)
    new = host_session(store, group="3-B").session
    assert (new.id, new.group_id, *new.games) == (lost.id + 1, 2, lost.games[0] + 1)


SPOILED = {
    **DAMAGE,
    "empty": lambda path: path.write_bytes(b""),
    "an export": lambda path: path.write_text("player,points\nAna,5\n"),
    "newer": make_newer,
    "a session of no game": lambda path: execute(path, "UPDATE sessions SET kind = 'geeling'"),
    "a table gone": lambda path: execute(path, "DROP TABLE notes"),
    "players gone": lambda path: execute(path, "DELETE FROM players"),
}


@pytest.mark.parametrize("spoil", SPOILED)
def test_a_bad_backup_is_refused_before_anything_is_touched(store, backup, spoil):
    SPOILED[spoil](backup)
    before = data_bytes(store.folder), sorted(store.folder.iterdir())
    with pytest.raises(Refusal, match="Nothing was changed") as refused:
        restore_while_open(store, backup)
    assert (refused.value.code == "backup.newer") == (spoil == "newer")
    assert (data_bytes(store.folder), sorted(store.folder.iterdir())) == before


@pytest.mark.parametrize("spoil", [*DAMAGE, "newer"])
def test_an_unreadable_database_can_be_restored_over_and_is_kept_byte_for_byte(
    store, game, backup, spoil
):
    store.close()
    SPOILED[spoil](store.path)
    unreadable = store.path.read_bytes()
    assert restore_while_open(store, backup).read_bytes() == unreadable
    assert contents(store.folder) == contents(backup)
    assert play_turn(store, game, MOODS).turn.number == 2


def test_a_restore_gives_up_while_another_program_is_writing(store, backup):
    before = contents(store.folder)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="Another program"):
            restore_while_open(store, backup)
    assert (contents(store.folder), kept_copies(store.folder)) == (before, [])


def test_deleting_the_copies_leaves_the_present_data(store, backup):
    restore_while_open(store, backup)
    store.copies.delete_all()
    assert list((store.folder / "copies").iterdir()) == []
    assert contents(store.folder) == contents(backup)


@pytest.mark.parametrize("killed", [False, True])
def test_another_folders_database_is_restored_with_all_of_its_log(store, game, tmp_path, killed):
    assert all(data_bytes(store.folder))
    source = shutil.copytree(store.folder, tmp_path / "killed") if killed else store.folder
    before = data_bytes(source)
    restore(tmp_path / "new laptop", source / store.path.name)
    assert data_bytes(source) == before
    assert contents(tmp_path / "new laptop") == contents(store.folder)


def test_an_uploaded_database_comes_without_its_log_and_is_refused(store, game, tmp_path):
    with closing(Store(tmp_path / "new laptop")) as new:
        with pytest.raises(Refusal, match="a second file"):
            restore_upload(new, io.BytesIO(store.path.read_bytes()))
        restore_upload(new, io.BytesIO(backup_bytes(store)))
    assert contents(new.folder) == contents(store.folder)


def test_data_with_nothing_in_it_gives_no_backup(backup, tmp_path):
    good = backup.read_bytes()
    Store(tmp_path / "empty").close()
    with pytest.raises(Refusal, match="nothing to back up"):
        back_up(tmp_path / "empty", backup)
    assert backup.read_bytes() == good


def test_a_backup_does_not_replace_a_copy(store, game):
    with pytest.raises(Refusal, match="left alone"):
        back_up(store.folder, copy_on(store, "2020-01-01"))


def test_a_backup_can_be_downloaded_when_nothing_can_be_written(store, game, monkeypatch):
    usual = backup_bytes(store)

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Path, "touch", full)
    assert backup_bytes(store)[100:] == usual[100:]


def test_what_a_killed_backup_left_beside_its_file_goes_at_the_next_start(store, game, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    killed = "import os, dashboard.cli as cli; os.fsync = lambda _: os._exit(9); cli.main()"
    command = ["-c", killed, "backup", stick / "term.backup", "--data-dir", store.folder]
    assert subprocess.run([sys.executable, *command], cwd=ROOT).returncode == 9
    assert files_with(stick, "Chloé")
    instance = Instance(ServeOptions(store.folder))
    instance.store.close()
    instance.lock.release()
    assert [*stick.iterdir(), *store.folder.glob("*unfinished*")] == []
