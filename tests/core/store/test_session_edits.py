import pytest
import sqlalchemy as sa

from core.feeling.rules import RULES
from core.lesson.plan import preset_plan
from core.lesson.start import play_again
from core.refusal import Refusal
from core.store import schema
from core.store.notes import set_note
from core.store.session_edits import delete_session, rename_session
from tests.support.games import play_turn, start_lesson
from tests.support.review import add_paper_match, history_of

GUESTS = ["Quillon", "Xanthe", "Zebedee"]


def on_disk(store):
    return b"".join(path.read_bytes() for path in store.folder.iterdir() if path.is_file())


def names(store):
    with store.read() as db:
        return set(db.scalars(sa.select(schema.players.c.name)))


def test_a_session_can_be_renamed_and_unnamed(store):
    session = start_lesson(store).session
    rename_session(store, session.id, " Friendship\tweek ")
    with pytest.raises(Refusal, match="at most 60"):
        rename_session(store, session.id, "x" * 61)
    assert history_of(store).sessions[0].title == "Friendship week"
    rename_session(store, session.id, "")
    assert history_of(store).sessions[0].title == ""
    with pytest.raises(Refusal, match="no longer there"):
        rename_session(store, session.id + 1, "Other")


def test_a_deleted_session_is_gone_from_the_file_and_from_the_door(store):
    kept = add_paper_match(store)
    session = start_lesson(store, [GUESTS]).session
    [game] = session.games
    play_turn(store, game, (0, 1, 2))
    set_note(store, game, 1, "a private remark")
    rename_session(store, session.id, "a private title")
    traces = [b"private remark", b"private title", b"Revealed", *map(str.encode, GUESTS)]
    assert all(trace in on_disk(store) for trace in traces)

    delete_session(store, session.id)

    assert not any(trace in on_disk(store) for trace in traces)
    assert [each.id for each in history_of(store).sessions] == [kept]
    with pytest.raises(Refusal, match="no longer there"):
        store.door.state(RULES, game)


def test_players_stay_until_their_last_session_goes(store):
    first = start_lesson(store, [GUESTS]).session
    with store.write() as db:
        second = play_again(db, first)
    delete_session(store, first.id)
    assert names(store) == set(GUESTS)
    delete_session(store, second)
    assert names(store) == set()


def test_a_group_keeps_its_pupils_and_loses_the_teams(store):
    teams = [[name] for name in GUESTS]
    lesson = start_lesson(store, teams, preset_plan("classroom", "teams"), group="Oak")
    delete_session(store, lesson.session.id)
    assert names(store) == set(GUESTS)


def test_listeners_hear_of_a_deletion_only_once_the_door_has_forgotten(store):
    lesson = start_lesson(store)
    lesson.tables()
    heard = []

    def listener(_games):
        with pytest.raises(Refusal) as refusal:
            lesson.tables()
        heard.append(refusal.value.code)

    store.listeners.append(listener)
    delete_session(store, lesson.session.id)
    assert heard == ["store.no_such_game"]
