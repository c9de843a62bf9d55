import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.feeling.commands import CorrectDial
from core.feeling.rules import RULES
from core.groups.erasing import erase_players
from core.store.file import FILE_NAME
from core.store.store import Store
from tests.support.disks import DAMAGE, contents, data_bytes, make_newer, overwrite
from tests.support.games import forget_games, host_session, play_turn


@contextmanager
def on_connecting(listener):
    sa.event.listen(sa.Engine, "connect", listener)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, "connect", listener)


@pytest.fixture
def game(store):
    [game_id] = host_session(store).session.games
    play_turn(store, game_id, [0, 0, 1, 2, 4])
    return game_id


def refusal_on_opening(folder):
    before = data_bytes(folder)
    with pytest.raises(Refusal) as refused:
        Store(folder)
    assert data_bytes(folder) == before
    assert str(folder) in str(refused.value)
    return refused.value.code


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_refused_and_left_as_it_is(store, game, damage):
    store.close()
    DAMAGE[damage](store.path)
    assert refusal_on_opening(store.folder) == "store.damaged"


def test_a_newer_database_is_refused_and_left_as_it_is(store, game):
    store.close()
    make_newer(store.path)
    assert refusal_on_opening(store.folder) == "store.newer"


def test_the_log_of_a_killed_newer_version_is_not_folded_in(store, game, tmp_path):
    make_newer(store.path)
    killed = shutil.copytree(store.folder, tmp_path / "killed")
    assert all(data_bytes(killed))
    assert refusal_on_opening(killed) == "store.newer"


@pytest.mark.parametrize("garbage", [b"Rev3aled", b"Rev\xff\xfeled", b'Rev"aled'])
def test_damage_within_an_event_is_a_refusal_for_that_game_alone(store, game, garbage):
    [other] = host_session(store).session.games
    store.close()
    overwrite(store.path, store.path.read_bytes().index(b"Revealed"), garbage)
    forget_games(store)
    with pytest.raises(Refusal, match="is damaged"):
        store.game(RULES, game)
    assert store.game(RULES, other).turn.number == 1


def test_a_start_killed_while_making_the_file_leaves_a_usable_folder(tmp_path):
    (tmp_path / "making").mkdir()
    with closing(sqlite3.connect(tmp_path / "making" / FILE_NAME)) as db:
        db.executescript(
            "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(99999)"
        )
        killed = shutil.copytree(tmp_path / "making", tmp_path / "killed")
    assert (killed / f"{FILE_NAME}-journal").exists()
    with closing(Store(killed)) as store:
        assert host_session(store).session.id == 1


def test_on_a_full_disk_an_action_is_refused_whole_and_works_once_there_is_space(store, game):
    def no_more_pages(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite takes the present size

    def play_until_refused():
        nonlocal shown, saved
        for _ in range(200):
            store.send(RULES, game, CorrectDial(1, 2, shown.version % 8))
            shown, saved = store.game(RULES, game), contents(store.folder)

    shown, saved = store.game(RULES, game), contents(store.folder)
    store.close()
    with on_connecting(no_more_pages), pytest.raises(Refusal, match="The disk is full"):
        play_until_refused()
    assert store.game(RULES, game) == shown
    assert contents(store.folder) == saved

    store.close()
    assert play_turn(store, game, [1, 1, 1, 1, 2]).turn.number == 2


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(Refusal, match="Nothing can be saved"):
        Store(tmp_path / "file" / "data")


def test_a_scrub_that_a_reader_holds_up_stays_due_until_it_succeeds(store, game):
    store.close()
    impatient = on_connecting(lambda db, _: db.execute("PRAGMA busy_timeout = 0"))
    with impatient, closing(sqlite3.connect(store.path)) as notebook:
        notebook.executescript("BEGIN; SELECT count(*) FROM players")
        with pytest.raises(Refusal, match="It is deleted, but traces"):
            store.run(erase_players, [3])
        notebook.rollback()
        assert "Chloé".encode() in b"".join(data_bytes(store.folder))
        with closing(Store(store.folder)) as restarted:
            restarted.scrub_if_due()
        assert "Chloé".encode() not in b"".join(data_bytes(store.folder))
    assert not (store.folder / "scrub-due").exists()
