import os
import shutil
from collections import Counter
from contextlib import closing
from random import Random

import pytest

import catch_my_feeling
from core.backup.backing_up import back_up
from core.backup.restoring import restore
from core.demo import add_made_up_group, add_played_session
from core.feeling import commands as c
from core.feeling.hosting.actions import seat, tell_all
from core.feeling.hosting.decks import set_card_used
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.groups.erasing import erase_players
from core.packs import library
from core.packs.built_in import built_in_dials
from core.review.loading import read_folder
from core.store.file import FILE_NAME
from core.store.store import Store
from tests.support.disks import contents, execute
from tests.support.flips import flip, goes_on, results, started
from tests.support.games import FIVE, forget_games, host_session, play_turn
from tests.support.matches import store_match
from tests.support.packs import draft_of
from tests.support.review import add_note
from tests.support.room import open_room
from tests.support.server import SAMPLES, run_command

FLIPS = int(os.environ.get("FLIPS", "20"))
ANOTHER_DIAL = """UPDATE events SET body = replace(body, '"2":0', '"2":1') WHERE game_id = 1"""


@pytest.mark.thorough
def test_no_flipped_bit_changes_a_result_unseen_or_leaves_no_way_on(store, tmp_path):
    random = Random(1)
    with store.write() as db:
        group = add_made_up_group(db, "ko")
        for week in range(4):
            add_played_session(db, group, 1_770_000_000 + week * 604_800, random)
        library.save_card(db, draft_of("home", "Our trip"), b"photo")
        library.save_dial(db, "Ours", built_in_dials()["8"].moods)
    add_note(store, 1, 1, "Talk about this again")
    store_match(store, rounds=[(9, 0, 7)])
    open_room(store, host_session(store).session.id)
    store.copies.renew()
    store.close()
    before, outcomes = results(read_folder(store.folder)), Counter()
    in_use = [at for at, byte in enumerate(store.path.read_bytes()) if byte]
    for _ in range(FLIPS):
        bit = 8 * random.choice(in_use) + random.randrange(8)
        folder = shutil.copytree(store.folder, tmp_path / "flipped" / "data")
        flip(folder / FILE_NAME, bit)
        print("bit", bit)
        outcomes[goes_on(folder, before)] += 1
        shutil.rmtree(folder.parent)
    print(outcomes)
    assert {"set aside", "went back"} <= outcomes.keys()


@pytest.fixture
def hosted(store):
    """Of its two tables, the first has a dial that reads well and is not the one that was set."""
    hosted = host_session(store, [FIVE, ["Fay", "Gus", "Hal"]], preset_plan("classroom"), "4B")
    play_turn(store, 1, [0, 0, 1, 2, 4])
    play_turn(store, 2, [0, 0, 1])
    add_note(store, 1, 1, "Ask again")
    execute(store.path, ANOTHER_DIAL)
    forget_games(store)
    return hosted


def test_the_other_table_plays_on_and_takes_in_the_pupils(store, hosted):
    store.run(seat, hosted.session.id, 1)
    store.run(set_card_used, "blanket-fort", False)
    store.run(tell_all, hosted.session.id, c.Pause(False))
    assert play_turn(store, 2, [0, 0, 1, 1]).turn.number == 2
    assert [*HostedSession(store, hosted.session.id).tables()] == [2]


def test_erasing_goes_on_and_reaches_the_damaged_games_notes(store, hosted):
    execute(store.path, "UPDATE notes SET text = 'Ask Fay again'")
    store.run(erase_players, [6])
    assert contents(store.folder)["notes"] == []
    assert store.game(RULES, 2).present == (7, 8)


def test_a_backup_keeps_the_damaged_bytes(store, hosted, tmp_path):
    back_up(store.folder, tmp_path / "backup")
    restore(tmp_path / "new laptop", tmp_path / "backup")
    assert contents(tmp_path / "new laptop")["events"] == contents(store.folder)["events"]


@pytest.mark.parametrize(
    "command",
    [["export", "--out", "{}.csv"], ["backup", "{}"], ["report", "--group=4B", "--out", "{}.html"]],
)
def test_a_command_names_the_game_that_it_leaves_out(store, hosted, tmp_path, command):
    arguments = [each.format(tmp_path / "out") for each in command]
    done = run_command(*arguments, "--data-dir", store.folder)
    assert done.returncode == 0
    assert "1 game is damaged, and set aside: 4B 20" in done.stderr
    assert "(table 1)" in done.stderr


def test_a_notebook_is_warned_and_the_other_table_keeps_its_number(store, hosted):
    with pytest.warns(UserWarning, match="1 game is damaged"):
        assert set(catch_my_feeling.load(store.folder).dials["table"]) == {2}


@pytest.mark.parametrize("body", ["'{'", "'[]'", """'{"type":"Started","setup":7}'""", "x'ff'"])
def test_the_migration_takes_a_damaged_game_along_and_names_it(tmp_path, body):
    path = shutil.copy(SAMPLES / "formats" / "0001.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(shutil.copytree(tmp_path, tmp_path / "sound"))) as sound:
        whole = results(read_folder(sound.folder))
    execute(path, f"UPDATE events SET body = {body} WHERE game_id = 1 AND number = 1")
    store, said = started(tmp_path)
    assert (said, store.damaged) == ("set aside", {1})
    assert results(read_folder(tmp_path)) == {g: was for g, was in whole.items() if g != 1}
