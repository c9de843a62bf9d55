"""The step from format 0001, beyond what its sample holds."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from core.engine.refusal import Refusal
from core.feeling.hosting.plan import Plan
from core.feeling.rules import RULES
from core.packs import library
from core.packs.built_in import built_in_dials
from core.packs.homemade import read_moods
from core.store.copies import kept_copies
from core.store.file import FILE_NAME
from core.store.folder_lock import FolderLock
from core.store.store import Store
from tests.support.disks import contents, execute
from tests.support.games import host_session, play_turn
from tests.support.packs import draft_of
from tests.support.review import WEEK, history_of
from tests.support.server import SAMPLES

HAPPY = "Things are good and I feel like smiling."


@pytest.fixture
def old(tmp_path):
    return shutil.copy(SAMPLES / "formats" / "0001.sqlite3", tmp_path / FILE_NAME)


def change_json(path, table, column, which, change):
    with closing(sqlite3.connect(path)) as db, db:
        [(stored,)] = db.execute(f"SELECT {column} FROM {table} WHERE {which}")
        change(value := json.loads(stored))
        db.execute(f"UPDATE {table} SET {column} = ? WHERE {which}", [json.dumps(value)])


def test_none_of_our_words_is_stored_before_or_after_the_update(old):
    assert HAPPY in str(contents(old))
    with closing(Store(old.parent)) as store:
        play_turn(store, host_session(store, plan=Plan(dial="16")).session.games[0], [0] * 5)
        with store.write() as db:
            library.save_dial(db, "Ours", read_moods("happy, sad, calm, angry, bored, proud"))
            library.save_card(db, draft_of("home", "Our trip"), None)
    stored = str(contents(old))
    assert [words for words in (HAPPY, "행복해요", "the person on the") if words in stored] == []


def test_games_that_were_stored_with_different_wordings_share_one_dial(old):
    def reword(started):
        started["setup"]["dial"]["moods"][0]["definition"]["en"] = "Things are god."

    change_json(old, "events", "body", "game_id = 2 AND number = 1", reword)
    with closing(Store(old.parent)) as store:
        dials = [store.game(RULES, game).setup.dial for game in (2, 3)]
    assert dials == [built_in_dials()["8"]] * 2


def test_typed_words_stay_and_our_stand_ins_follow_the_language(old):
    def define(dials):
        dials[0]["moods"][0]["definition"] = {"en": "Sun inside", "ko": "Sun inside"}

    def leave_empty(card):
        card["people"][1] = {"en": "the person on the right", "ko": "오른쪽 사람"}

    change_json(old, "settings", "value", "key = 'own_dials'", define)
    change_json(old, "own_cards", "body", "true", leave_empty)
    with closing(Store(old.parent)) as store, store.read() as db:
        happy = library.OWN_DIALS.get(db)[0].moods[0]
        *_, card = library.all_cards(db).values()
    assert (happy.word["ko"], happy.definition["ko"]) == ("행복해요", "Sun inside")
    assert [person["ko"] for person in card.people] == ["A pupil", "오른쪽 사람"]
    assert [each["en"] for each in card.people] == ["A pupil", "the person on the right"]


@pytest.mark.parametrize("damage", ["'{'", "'[]'", "CAST(x'7bff7d' AS TEXT)"])
def test_one_damaged_game_does_not_stop_the_update(old, damage):
    execute(old, f"UPDATE events SET body = {damage} WHERE game_id = 2 AND number = 1")
    with closing(Store(old.parent)) as store:
        assert store.game(RULES, 3).played
        with pytest.raises(Refusal, match="damaged"):
            store.game(RULES, 2)


def test_the_file_is_not_updated_under_an_older_server(old):
    before, lock = contents(old), FolderLock(old.parent)
    with pytest.raises(Refusal, match=r"An older version .* is still running"):
        Store(old.parent)
    assert (contents(old), kept_copies(old.parent)) == (before, [])

    Store(old.parent, lock).close()
    lock.release()
    [copy] = kept_copies(old.parent)
    assert contents(copy.path) == before != contents(old)


def test_the_one_setting_for_the_pace_moves_into_its_sessions_game(old):
    execute(old, "INSERT INTO settings VALUES ('straight_to_dials', '1')")
    with closing(Store(old.parent)) as store:
        assert [store.game(RULES, game).straight_to_dials for game in (1, 2)] == [True, False]
    assert "'straight_to_dials'" not in str(contents(old)["settings"])


def test_a_note_on_any_turn_stays_on_that_turn(old):
    execute(old, "DELETE FROM notes")
    for turn in (1, 2, 3):
        execute(old, f"INSERT INTO notes VALUES (1, {turn}, 'On turn {turn}')")
    with closing(Store(old.parent)) as store:
        history = history_of(store)
    noted = {each.turn.number: note for each in history.turns if (note := history.note(each))}
    assert noted == {turn: f"On turn {turn}" for turn in (1, 2, 3)}


def test_a_lesson_that_went_on_a_week_later_is_marked_so(old):
    execute(old, f"UPDATE sessions SET started_at = started_at - {WEEK} WHERE id = 1")
    with closing(Store(old.parent)) as store:
        resumed = {each.id for each in history_of(store).sessions if each.resumed_at}
    assert resumed == {1}
