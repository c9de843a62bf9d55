"""A game keeps the day and time at which it was played, wherever it is looked at."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date, datetime

import pytest

from core.engine.refusal import Refusal
from core.feeling.hosting.resuming import resume
from core.feeling.hosting.start import play_again
from core.groups.filing import file_sheet
from core.review.class_record import read_class_record
from core.review.exports import export, export_rows
from core.review.meetings import meetings_of
from core.review.rows import attendance_rows, dial_rows, session_rows
from core.review.trends import sittings
from core.store.file import FILE_NAME
from core.store.groups import add_group, add_pupils
from core.store.sessions import get_session, note_resumed
from core.store.store import Store
from tests.support.games import host_session, paper_game, play_turn
from tests.support.review import history_of
from tests.support.server import SAMPLES

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be changed")

SEOUL, SHANGHAI, NEW_YORK = "KST-9", "CST-8", "EST5EDT,M3.2.0,M11.1.0"
DAY = date(2025, 12, 1)
SHEETS = {"feeling": b"A,B,C\n1,2,3\n4,4,5\n", "rat-a-tat-cat": b"A,B,C\n7,3,4\n2,9,5\n"}
TURN = [0, 0, 1, 2, 4]


@pytest.fixture
def go_to():
    with pytest.MonkeyPatch.context() as patch:

        def go(zone, now=None):
            patch.setenv("TZ", zone)
            time.tzset()
            if now:
                patch.setattr(time, "time", datetime.fromisoformat(now).timestamp)

        yield go
    time.tzset()


@pytest.fixture
def group(store):
    with store.write() as db:
        group = add_group(db, "Oak")
        add_pupils(db, group, ["Ana", "Ben", "Dev"])
    return group


def file(store, group, kind="feeling", sheet=None):
    paper = paper_game((sheet or SHEETS[kind]).decode(), kind)
    with store.write() as db:
        file_sheet(db, paper, group, DAY, [1, 2, 3])


def times(rows):
    column = list(rows.columns).index("time")
    return sorted({row[column].isoformat() for row in rows.values})


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_from_seoul_keeps_its_day_in_new_york_and_is_known_in_shanghai(
    store, group, go_to, kind
):
    go_to(SEOUL)
    file(store, group, kind)
    go_to(NEW_YORK)
    history = history_of(store).between(DAY, DAY)
    [session] = history.sessions
    assert (session.when(), session.last_day) == ("2025-12-01 12:00", DAY)
    assert times(session_rows(history)) == ["2025-12-01T12:00:00+09:00"]
    assert b"2025-12-01 12:00:00" in export(export_rows(history, [kind], "en", False), "csv")
    go_to(SHANGHAI)
    with pytest.raises(Refusal, match="already saved"):
        file(store, group, kind)


def test_a_days_sheets_are_one_lesson_wherever_each_was_typed_in(store, group, go_to):
    go_to(SEOUL)
    file(store, group)
    go_to(NEW_YORK)
    file(store, group, sheet=b"A,B,C\n2,2,3\n")
    with store.read() as db:
        record = read_class_record(db, group)
    assert [(each.day, len(each.stories)) for each in record.meetings] == [(DAY, 3)]
    assert len(sittings(record.history.turns)) == 1


def test_each_sitting_keeps_its_own_clock_and_counts_for_the_day_it_began(store, go_to):
    go_to(NEW_YORK, "2025-10-20 23:45")
    session = host_session(store).session
    for now in ("2025-10-20 23:50", "2025-10-21 00:15"):
        go_to(NEW_YORK, now)
        play_turn(store, session.games[0], TURN)
    for zone, now in ((NEW_YORK, "2025-11-17 23:30"), (SEOUL, "2025-12-01 08:00")):
        go_to(zone, now)
        with store.write() as db:
            note_resumed(db, session.id, time.time())
        play_turn(store, session.games[0], TURN)
    go_to(SHANGHAI)
    history = history_of(store)
    assert times(dial_rows(history, "en")) == [
        "2025-10-20T23:50:00-04:00",
        "2025-10-21T00:15:00-04:00",
        "2025-11-17T23:30:00-05:00",
        "2025-12-01T08:00:00+09:00",
    ]
    days = [str(each.day) for each in history.turns]
    assert days == ["2025-10-20", "2025-10-20", "2025-11-17", "2025-12-01"]
    assert history.sessions[0].last_day == DAY


def test_an_evening_that_passes_midnight_is_one_lesson_even_if_they_play_again(store, go_to):
    go_to(SEOUL, "2025-12-01 23:45")
    session = host_session(store, group="Family").session
    play_turn(store, session.games[0], TURN)
    go_to(SEOUL, "2025-12-02 00:01")
    play_turn(store, session.games[0], TURN)
    for now in ("2025-12-02 00:05", "2025-12-02 00:15", "2025-12-02 09:00"):
        go_to(SEOUL, now)
        with store.write() as db:
            again = get_session(db, play_again(db, session))
        play_turn(store, again.games[0], TURN)
    with store.read() as db:
        record = read_class_record(db, session.group_id)
    assert [(each.day.day, len(each.stories)) for each in record.meetings] == [(1, 4), (2, 1)]
    assert record.history.between(DAY, DAY).sessions[-1].when() == "2025-12-02 00:15"


def test_an_older_session_gets_the_offsets_that_this_computer_had_at_its_times(tmp_path, go_to):
    path = shutil.copy(SAMPLES / "formats" / "0002.sqlite3", tmp_path / FILE_NAME)
    go_to(NEW_YORK)
    with closing(sqlite3.connect(path)) as db, db:
        [(played,)] = db.execute("SELECT started_at FROM sessions WHERE id = 1")
        # Begun in the other half of the year, and resumed when the sample was made.
        begun = datetime.fromisoformat(
            f"2020-0{1 if time.localtime(played).tm_isdst else 7}-01 23:30"
        )
        db.execute("UPDATE sessions SET started_at = ? WHERE id = 1", [begun.timestamp()])
    with closing(Store(tmp_path)) as store:
        turn = next(each.turn for each in history_of(store).turns if each.table.session.id == 1)
        on_the_wall = time.strftime("%Y-%m-%d %H:%M", time.localtime(turn.at))
        go_to(SEOUL)
        session = history_of(store).sessions[0]
    assert (session.when(), session.first_day) == (f"{begun:%Y-%m-%d %H:%M}", begun.date())
    assert session.when(turn.at) == on_the_wall
    assert len({each.utc_offset for each in session.sittings}) == 2


@pytest.mark.parametrize("saved_in", [SEOUL, NEW_YORK, "IST-5:30"])
def test_a_sheet_of_an_earlier_format_keeps_its_day_wherever_it_is_updated(
    tmp_path, go_to, saved_in
):
    go_to(saved_in)
    noon = time.mktime((2025, 12, 1, 12, 0, 0, 0, 0, -1))
    path = shutil.copy(SAMPLES / "formats" / "0002.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE sessions SET started_at = ?", [noon])
        db.execute("UPDATE events SET body = json_replace(body, '$.at', ?)", [noon])
    go_to(SEOUL if saved_in == NEW_YORK else NEW_YORK)
    with closing(Store(tmp_path)) as store, store.read() as db:
        assert get_session(db, 1).first_day == DAY


def test_a_table_with_no_turn_on_one_of_two_days_was_there_on_both(store, go_to):
    go_to(SEOUL, "2025-12-01 20:00")
    tables = [["A", "B", "C", "D", "E"], ["F", "G", "H", "I"]]
    session = host_session(store, tables, group="4B").session
    play_turn(store, 1, TURN)
    go_to(SEOUL, "2025-12-02 07:30")
    store.run(resume, session.id, range(1, 9))
    play_turn(store, 2, TURN[:3])
    history = history_of(store)
    assert [(each.day.day, len(each.people)) for each in meetings_of(history)] == [(1, 9), (2, 8)]
    assert len(attendance_rows(history, "en").values) == 9
